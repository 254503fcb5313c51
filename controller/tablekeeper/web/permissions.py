"""What a device that has been let in may do. Each check raises `NotAllowed`, saying why."""

from collections.abc import Callable

from tablekeeper.api.places import Seat
from tablekeeper.api.text import Text, _, ngettext, who
from tablekeeper.api.view import View
from tablekeeper.web.admission import Admission
from tablekeeper.web.admitted_devices import Device
from tablekeeper.web.refusal import NotAllowed


def objection(check: Callable[[Device], None], device: Device) -> Text | None:
    try:
        check(device)
    except NotAllowed as refusal:
        return refusal.advice
    return None


class Permissions:
    def __init__(self, view: Callable[[], View], admission: Admission) -> None:
        self._view = view
        self._admission = admission

    def check_holds(self, device: Device, seat: Seat) -> None:
        if seat not in self._seats_of(device):
            raise NotAllowed(_("This device does not play seat {number}.", number=seat))

    def check_seated(self, device: Device) -> None:
        """The machine itself and the referee need no seat."""
        if not self.is_host(device) and not self._seats_of(device):
            raise NotAllowed(_("Take a seat first."))

    def check_player(self, device: Device) -> None:
        """As `check_seated`, but a seat that waits for the next game has no say in this one."""
        self.check_seated(device)
        view = self._view()
        playing = any(view.seat(seat).plays_as for seat in self._seats_of(device))
        if view.match and not playing and not self.is_host(device):
            raise NotAllowed(_("Only this game's players can do that. You are in the next game."))

    def check_judge(self, device: Device) -> None:
        """The machine itself and the referee. With none: the starter, or between games a player."""
        if self.is_host(device):
            return
        if self._admission.guests.referee:
            raise NotAllowed(_("Another device is the referee, and has the Judge's page."))
        view = self._view()
        if not self._seats_of(device):
            raise NotAllowed(_("The Judge's page is for the players, or for a referee."))
        if not view.in_play or view.starter is None:
            self.check_player(device)
        elif view.starter not in self._seats_of(device):
            raise NotAllowed(
                ngettext(
                    "{player} started this game, and has the Judge's page until it is over.",
                    "{player} started this game, and have the Judge's page until it is over.",
                    player=who(view.starter),
                )
            )

    def check_rules(self, device: Device) -> None:
        """For a game's rulings: the machine itself and the referee, or with none, any player."""
        (self.check_judge if self._admission.guests.referee else self.check_player)(device)

    def check_admits(self, device: Device, seat: Seat, naming: bool) -> None:
        """Without a referee, latecomers may let themselves in. Nobody names another's seat."""
        guests = self._admission.guests
        if guests.referee or seat not in self._seats_of(device):
            self.check_rules(device)
        if naming and seat in guests.seats:
            self.check_holds(device, seat)

    def is_host(self, device: Device) -> bool:
        return device.here or device == self._admission.guests.referee

    def _seats_of(self, device: Device) -> tuple[Seat, ...]:
        return self._admission.guests.seats_of(device)
