"""Taking, moving between and losing seats."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tablekeeper.api.names import tidy_name
from tablekeeper.api.places import SEATS, Seat
from tablekeeper.api.text import Text, _
from tablekeeper.engine import Table
from tablekeeper.engine.commands.daemon import Say
from tablekeeper.engine.commands.lobby import Join, Leave, MoveSeat, NameSeat
from tablekeeper.web.admission import Admission
from tablekeeper.web.admitted_devices import MOST_GUESTS, Device
from tablekeeper.web.permissions import in_play
from tablekeeper.web.protocol import Barred, LostSeat
from tablekeeper.web.refusal import NotAllowed, raise_if_refused

TAKEOVER_SECONDS = 20.0
"""How long the only phone in a game must be away before another may take over."""


class Seating:
    """Knows which devices are connected, since when the others are away, and who lost a seat."""

    def __init__(self, table: Callable[[], Table], admission: Admission) -> None:
        self.lost: dict[Device, LostSeat] = {}
        self._table = table
        self._admission = admission
        self._open_pages: Counter[Device] = Counter()
        self._started = table().clock.now()
        self._left_at: dict[Seat, float] = {}

    @contextmanager
    def present(self, device: Device) -> Iterator[None]:
        self._open_pages += {device: 1}
        try:
            yield
        finally:
            self._open_pages -= {device: 1}
            now = self._table().clock.now()
            self._left_at |= dict.fromkeys(self._admission.guests.seats_of(device), now)

    @property
    def away(self) -> tuple[Seat, ...]:
        holders = self._admission.guests.seats
        return tuple(seat for seat, holder in holders.items() if holder not in self._open_pages)

    def barred(self, device: Device, seat: Seat) -> Barred | None:
        """A phone that sleeps keeps its seat in a game, unless the players have paused it."""
        table, holders = self._table(), self._admission.guests.seats
        holder, view = holders.get(seat), table.view
        if holder in (None, device):
            return None
        if holder in self._open_pages:
            return Barred(
                _("Another phone plays this seat. If it has died, wait up to 30 seconds.")
            )
        if not in_play(view) or view.menu or not view.seat(seat).joined:
            return None
        if any(holders.get(player.number) not in (holder, device) for player in view.joined):
            return Barred(_("Its phone is away. Ask a player to pause the game, and take over."))
        until = self._left_at.get(seat, self._started) + TAKEOVER_SECONDS
        if table.clock.now() < until:
            return Barred(_("Its phone is away. If it stays away, you can take over."), until)
        return None

    def sit(self, device: Device, seat: Seat, name: str, leaving: Seat | None) -> None:
        """During a game, a seat that is not in it joins the next one."""
        table, name = self._table(), tidy_name(name)
        _check_exists(seat)
        if barred := self.barred(device, seat):
            raise NotAllowed(barred.text)
        if leaving not in (None, seat):
            if self._is_playing(leaving):
                raise NotAllowed(_("Your seat is in this game. Move when it is over."))
            self._take(device, seat)
            self._admission.free(leaving)
            raise_if_refused(table.submit(MoveSeat(leaving, seat)))
        elif self._admission.guests.seats.get(seat) != device:
            self._take(device, seat)
            raise_if_refused(table.submit(Join(seat)))
        if name:
            table.submit(NameSeat(seat, name))

    def hand_on(self, seat: Seat) -> None:
        """In a game the seat plays on, for whoever takes it. Otherwise its player leaves."""
        self._admission.free(seat)
        if not self._is_playing(seat):
            raise_if_refused(self._table().submit(Leave(seat)))

    def free(self, seat: Seat) -> None:
        self._unseat(seat, _("The Judge freed seat {number} for another phone.", number=seat))

    def remove(self, seat: Seat) -> None:
        _check_exists(seat)
        if self._is_playing(seat):
            raise NotAllowed(_("A player cannot be removed during a game."))
        self._unseat(seat, _("The Judge removed you from seat {number}.", number=seat))
        raise_if_refused(self._table().submit(Leave(seat)))

    def rename(self, seat: Seat, name: str) -> None:
        _check_exists(seat)
        self._table().submit(NameSeat(seat, name))

    def _take(self, device: Device, seat: Seat) -> None:
        self._unseat(
            seat, _("Another phone took over seat {number} while you were away.", number=seat)
        )
        self._admission.seat(device, seat)
        self.lost.pop(device, None)
        if self._is_playing(seat):
            self._table().submit(Say(_("A phone now plays seat {number}.", number=seat)))

    def _unseat(self, seat: Seat, why: Text) -> None:
        if holder := self._admission.guests.seats.get(seat):
            self.lost[holder] = LostSeat(seat, why)
            self._admission.free(seat)
        if len(self.lost) > MOST_GUESTS:
            del self.lost[next(iter(self.lost))]

    def _is_playing(self, seat: Seat) -> bool:
        view = self._table().view
        return in_play(view) and view.seat(seat).joined


def _check_exists(seat: Seat) -> None:
    if seat not in SEATS:
        raise NotAllowed(_("Choose a seat from {first} to {last}.", first=SEATS[0], last=SEATS[-1]))
