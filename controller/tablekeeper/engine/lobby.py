"""Which game is chosen for next, which seats have joined, and who sits there. This is stored."""

from collections.abc import Collection, Mapping

from msgspec import Struct, field
from msgspec.structs import replace

from tablekeeper.api.places import SEATS, Seat

Team = tuple[str, ...]
"""The ids of the people at one seat."""


class Lobby(Struct, frozen=True):
    game: str
    seats: tuple[Seat, ...] = ()
    people: dict[Seat, Team] = field(default_factory=dict)
    preset: str | None = None

    def __post_init__(self) -> None:
        if not {*self.seats, *self.people} <= {*SEATS}:
            raise ValueError("no such seat")

    @property
    def free(self) -> list[Seat]:
        return [seat for seat in SEATS if seat not in self.seats and seat not in self.people]

    def join(self, seat: Seat) -> "Lobby":
        return replace(self, seats=tuple(sorted({*self.seats, seat})))

    def leave(self, seat: Seat) -> "Lobby":
        seats = tuple(other for other in self.seats if other != seat)
        return replace(self._with(seat, ()), seats=seats)

    def seat(self, seat: Seat, team: Team) -> "Lobby":
        """These people come from wherever they were, in place of those who sat there."""
        return self._with(seat, ()).without(team)._with(seat, team)

    def without(self, people: Collection[str]) -> "Lobby":
        """A seat that is left with nobody leaves."""
        lobby = self
        for seat, team in self.people.items():
            rest = tuple(each for each in team if each not in people)
            lobby = lobby._with(seat, rest) if rest else lobby.leave(seat)
        return lobby

    def move(self, old: Seat, new: Seat) -> "Lobby":
        """Any people at `new` change places with those at `old`."""
        others = self.people.get(new, ())
        lobby = self._with(old, others) if others else self.leave(old)
        return lobby._with(new, self.people.get(old, ())).join(new)

    def with_players(self, players: Mapping[Seat, Team]) -> "Lobby":
        """With a match's players back in its seats. Others who sat there get free ones, if any."""
        lobby = self.without([each for team in players.values() for each in team])
        displaced = [lobby.people[seat] for seat in players if seat in lobby.people]
        for seat, team in players.items():
            lobby = lobby._with(seat, team).join(seat)
        for seat, team in zip(lobby.free, displaced, strict=False):
            lobby = lobby._with(seat, team).join(seat)
        return lobby

    def with_nobody_twice(self) -> "Lobby":
        """Two players of a reopened game may have been merged. The first seat keeps that person."""
        lobby, seen = self, set[str]()
        for seat, team in self.people.items():
            rest = tuple(each for each in team if each not in seen)
            if rest != team:
                lobby = lobby._with(seat, rest) if rest else lobby.leave(seat)
            seen.update(team)
        return lobby

    def _with(self, seat: Seat, team: Team) -> "Lobby":
        people = sorted({**self.people, seat: team}.items())
        return replace(self, people={seat: team for seat, team in people if team})
