"""What a device that has been let in may do. Each check raises `NotAllowed`, saying why."""

from collections.abc import Set

from tablekeeper.api.game import LOBBY, OVER
from tablekeeper.api.places import SEATS, Seat
from tablekeeper.errors import BadInput
from tablekeeper.web.admitted_devices import Device
from tablekeeper.web.phones import Phones


class NotAllowed(BadInput):
    pass


def check_holds(phones: Phones, device: Device, seat: Seat) -> None:
    if phones.guests.seats.get(seat) != device:
        raise NotAllowed(f"This device does not play seat {seat}.")


def check_seated(phones: Phones, device: Device) -> None:
    if not device.here and not phones.guests.seats_of(device):
        raise NotAllowed("Take a seat first.")


def check_judge(phones: Phones, device: Device) -> None:
    """The machine itself; during a game, whoever started it; between games, any player."""
    view = phones.table.view
    if device.here or view.starter is None or view.phase == OVER:
        check_seated(phones, device)
    elif view.starter not in phones.guests.seats_of(device):
        starter = view.seat(view.starter).name
        raise NotAllowed(f"{starter} started this game, and has the Judge's page until it is over.")


def check_may_sit(phones: Phones, device: Device, seat: Seat, present: Set[Device]) -> None:
    """A phone that sleeps keeps its seat, unless everybody can see that play has stopped."""
    if seat not in SEATS:
        raise NotAllowed(f"Choose a seat from {SEATS[0]} to {SEATS[-1]}.")
    view, holder = phones.table.view, phones.guests.seats.get(seat)
    if holder == device:
        return
    if not device.here and phones.guests.seats_of(device):
        raise NotAllowed("Hand on the seat that you have first.")
    if holder in present:
        raise NotAllowed("Another phone plays this seat.")
    if holder and view.phase not in (LOBBY, OVER) and view.menu is None:
        raise NotAllowed("Its phone is away. Have the game paused to take over.")
