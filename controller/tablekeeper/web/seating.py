"""Taking, moving between and losing seats."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from tablekeeper.api.places import SEATS, Seat
from tablekeeper.api.text import Text, _, all_of, who
from tablekeeper.engine import Table
from tablekeeper.engine.commands.daemon import Say
from tablekeeper.engine.commands.lobby import Join, Leave, MoveSeat
from tablekeeper.engine.commands.people import DealTeams, SeatPeople, Someone, checked_name
from tablekeeper.web import lost_seats
from tablekeeper.web.admission import Admission
from tablekeeper.web.admitted_devices import MOST_GUESTS, Device
from tablekeeper.web.consent import Consent, Petition
from tablekeeper.web.following import followed
from tablekeeper.web.protocol import Barred
from tablekeeper.web.refusal import NotAllowed, raise_if_refused

TAKEOVER_SECONDS = 20.0
"""How long the only phone in a game must be away before another may take over."""


class Seating:
    """Knows which devices are connected, since when the others are away, and who lost a seat."""

    def __init__(self, table: Callable[[], Table], admission: Admission, consent: Consent) -> None:
        self.lost: dict[Device, dict[Seat, lost_seats.Reason]] = {}
        self._table = table
        self._admission = admission
        self._consent = consent
        self._open_pages: Counter[Device] = Counter()
        self._started = table().clock.now()
        self._left_at: dict[Seat, float] = {}
        self._handed_on: dict[Seat, str | None] = {}
        """The match in which each seat was last left for any phone to take."""
        self._roster = table().roster

    @contextmanager
    def present(self, device: Device) -> Iterator[None]:
        self._open_pages += {device: 1}
        self._admission.stranded.discard(device)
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
        if holder in self._admission.stranded:  # its owner comes back as a new device
            return None
        if not view.in_play or view.menu or not view.seat(seat).joined:
            return None
        if any(holders.get(player.number) not in (holder, device) for player in view.joined):
            return Barred(_("Its phone is away. Ask a player to pause the game, and take over."))
        until = self._left_at.get(seat, self._started) + TAKEOVER_SECONDS
        if table.clock.now() < until:
            return Barred(_("Its phone is away. If it stays away, you can take over."), until)
        return None

    def sit(
        self, device: Device, seat: Seat | None, team: Sequence[Someone], replacing: bool
    ) -> Seat:
        """With no `team`, the seat keeps its people. So it does in a game, unless `replacing`."""
        view, seat = self._table().view, self._free_seat() if seat is None else seat
        self._check_may_take(device, seat)
        self._check_team(device, seat, team)
        holder, playing = self._admission.guests.seats.get(seat), self._is_playing(seat)
        if playing and holder != device and view.seat(seat).named and not replacing:
            team = ()
        sit_down = partial(self._sit_down, device, seat, team)
        if playing and holder is None and self._handed_on.get(seat) != view.match:
            self._consent.ask(device, _petition(seat, team, sit_down))
        else:
            sit_down()
        return seat

    def move(self, device: Device, old: Seat, new: Seat) -> None:
        self._check_may_take(device, new)
        raise_if_refused(self._table().submit(MoveSeat(old, new)))
        self.follow_people()
        if self._admission.guests.seats.get(old) == device:
            self._admission.free(old)
        self._take(device, new)

    def deal(self, device: Device, present: Sequence[Someone], teams: int) -> None:
        """A team in which nobody had a phone is played on the dealer's, if that had a seat."""
        table, plays = self._table(), self._admission.guests.seats_of(device)
        before = table.roster.sitting
        raise_if_refused(table.submit(DealTeams(tuple(present), teams)))
        self.follow_people()
        for seat, team in table.roster.sitting.items():
            if plays and team != before.get(seat) and seat not in self._admission.guests.seats:
                self._take(device, seat)

    def hand_on(self, seat: Seat) -> None:
        """In a game the seat plays on, for whoever takes it. Otherwise its player leaves."""
        self._admission.free(seat)
        self._handed_on[seat] = self._table().view.match if self._is_playing(seat) else None
        if not self._is_playing(seat):
            raise_if_refused(self._table().submit(Leave(seat)))

    def free(self, seat: Seat) -> None:
        if seat in self._admission.guests.seats:
            self._handed_on[seat] = self._table().view.match
        self._unseat(seat, lost_seats.freed)

    def remove(self, seat: Seat) -> None:
        _check_exists(seat)
        if self._is_playing(seat):
            raise NotAllowed(_("A player cannot be removed during a game."))
        self._unseat(seat, lost_seats.removed)
        raise_if_refused(self._table().submit(Leave(seat)))

    def rename(self, seat: Seat, name: str) -> None:
        _check_exists(seat)
        raise_if_refused(self._table().submit(SeatPeople(seat, (Someone(name),))))

    def follow_people(self) -> None:
        """A phone goes with its people, however they were moved: a piece, a deal, or an undo."""
        roster, guests = self._table().roster, self._admission.stored.guests
        if roster is self._roster:
            return
        before, self._roster = self._roster, roster
        holders, left_out = followed(guests.seats, before, roster)
        for seat, phone in left_out:
            self._tell(phone, seat, lost_seats.shared)
        if holders != guests.seats:
            self._admission.reseat(holders)

    def _sit_down(self, device: Device, seat: Seat, team: Sequence[Someone]) -> None:
        table, is_new = self._table(), self._admission.guests.seats.get(seat) != device
        if team:
            raise_if_refused(table.submit(SeatPeople(seat, tuple(team))))
        table.submit(Join(seat))
        self.follow_people()
        self._take(device, seat)
        if is_new and self._is_playing(seat):
            table.submit(Say(_("A phone now plays seat {number}.", number=seat)))

    def _free_seat(self) -> Seat:
        taken = self._admission.guests.seats
        for seat in self._table().roster.free:
            if seat not in taken and not self._is_playing(seat):
                return seat
        raise NotAllowed(_("No seat is free. Pick one from the list, or join a team."))

    def _check_may_take(self, device: Device, seat: Seat) -> None:
        _check_exists(seat)
        if barred := self.barred(device, seat):
            raise NotAllowed(barred.text)

    def _check_team(self, device: Device, seat: Seat, team: Sequence[Someone]) -> None:
        """A slip in a name is for its page alone, so the table does not get to sound it."""
        for someone in team:
            checked_name(someone.name)
            theirs = self._table().roster.seat_of(someone.id) or seat
            if theirs != seat and (self.barred(device, theirs) or self._is_playing(theirs)):
                raise NotAllowed(
                    _(
                        "{name} has seat {number}, and cannot be moved from here.",
                        name=someone.name,
                        number=theirs,
                    )
                )

    def _take(self, device: Device, seat: Seat) -> None:
        self._unseat(seat, lost_seats.taken_over)
        self._admission.seat(device, seat)
        self._handed_on.pop(seat, None)
        self.lost.pop(device, None)

    def _unseat(self, seat: Seat, why: lost_seats.Reason) -> None:
        if holder := self._admission.guests.seats.get(seat):
            self._tell(holder, seat, why)
            self._admission.free(seat)

    def _tell(self, device: Device, seat: Seat, why: lost_seats.Reason) -> None:
        self.lost.setdefault(device, {})[seat] = why
        if len(self.lost) > MOST_GUESTS:
            del self.lost[next(iter(self.lost))]

    def _is_playing(self, seat: Seat) -> bool:
        view = self._table().view
        return view.in_play and view.seat(seat).joined


def _petition(seat: Seat, team: Sequence[Someone], grant: Callable[[], None]) -> Petition:
    about: Text = _("A phone asks to play for you.")
    if team:
        about = _("A phone asks to put {name} in your place.", name=all_of(p.name for p in team))
    return Petition(_("{player}, agree?", player=who(seat)), about, grant, seat)


def _check_exists(seat: Seat) -> None:
    if seat not in SEATS:
        raise NotAllowed(_("Choose a seat from {first} to {last}.", first=SEATS[0], last=SEATS[-1]))
