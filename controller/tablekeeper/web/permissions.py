"""What a device that has been let in may do. Each check raises `NotAllowed`, saying why."""

from collections.abc import Callable

from tablekeeper.api.game import OVER
from tablekeeper.api.places import Seat
from tablekeeper.api.text import Text, _, who
from tablekeeper.api.view import View
from tablekeeper.web.admitted_devices import Device
from tablekeeper.web.phones import Phones
from tablekeeper.web.refusal import NotAllowed

Check = Callable[[Phones, Device], None]


def in_play(view: View) -> bool:
    return view.match is not None and view.phase != OVER


def objection(check: Check, phones: Phones, device: Device) -> Text | None:
    try:
        check(phones, device)
    except NotAllowed as refusal:
        return refusal.text
    return None


def check_holds(phones: Phones, device: Device, seat: Seat) -> None:
    if phones.guests.seats.get(seat) != device:
        raise NotAllowed(_("This device does not play seat {number}.", number=seat))


def check_seated(phones: Phones, device: Device) -> None:
    """The machine itself and the referee need no seat."""
    if not _is_host(phones, device) and not phones.guests.seats_of(device):
        raise NotAllowed(_("Take a seat first."))


def check_player(phones: Phones, device: Device) -> None:
    """As `check_seated`, but a seat that only waits for the next game has no say in this one."""
    check_seated(phones, device)
    view = phones.table.view
    playing = any(view.seat(seat).joined for seat in phones.guests.seats_of(device))
    if view.match and not playing and not _is_host(phones, device):
        raise NotAllowed(_("Only this game's players can do that. You are in the next game."))


def check_judge(phones: Phones, device: Device) -> None:
    """The machine itself and the referee. With none: the starter, or between games any player."""
    if _is_host(phones, device):
        return
    if phones.guests.referee:
        raise NotAllowed(_("Another device is the referee, and has the Judge's page."))
    view = phones.table.view
    if not phones.guests.seats_of(device):
        raise NotAllowed(_("The Judge's page is for the players, or for a referee."))
    if not in_play(view) or view.starter is None:
        check_player(phones, device)
    elif view.starter not in phones.guests.seats_of(device):
        raise NotAllowed(
            _(
                "{player} started this game, and has the Judge's page until it is over.",
                player=who(view.starter),
            )
        )


def _is_host(phones: Phones, device: Device) -> bool:
    return device.here or device == phones.guests.referee
