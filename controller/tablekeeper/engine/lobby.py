"""Which game is chosen for next, who has joined it, and under what name. This form is stored."""

import itertools

from msgspec import Struct, field
from msgspec.structs import replace

from tablekeeper.api.names import NAME_LIMIT
from tablekeeper.api.places import SEATS, Seat
from tablekeeper.api.text import name_of


class Lobby(Struct, frozen=True):
    game: str
    seats: tuple[Seat, ...] = ()
    names: dict[Seat, str] = field(default_factory=dict)
    preset: str | None = None

    def __post_init__(self) -> None:
        if not {*self.seats, *self.names} <= {*SEATS}:
            raise ValueError("no such seat")

    def join(self, seat: Seat) -> "Lobby":
        if seat in self.seats:
            return self
        joined = replace(self, seats=tuple(sorted({*self.seats, seat})))
        return joined.name(seat, self.names.get(seat, ""))

    def leave(self, seat: Seat) -> "Lobby":
        seats = tuple(other for other in self.seats if other != seat)
        return replace(self.name(seat, ""), seats=seats)

    def name(self, seat: Seat, name: str) -> "Lobby":
        """Give a seat a name, or take it away with an empty one."""
        names = {**self.names, seat: name and self._distinct(seat, name)}
        return replace(self, names={seat: name for seat, name in sorted(names.items()) if name})

    def bring(self, seat: Seat, name: str) -> "Lobby":
        """A piece joins its seat, and its name moves there from wherever it was."""
        if not name:
            return self.join(seat)
        names = {other: its for other, its in self.names.items() if its != name}
        return replace(self, names=names).name(seat, name).join(seat)

    def move(self, old: Seat, new: Seat) -> "Lobby":
        return self.leave(old).name(new, self.names.get(old, "")).join(new)

    @property
    def players(self) -> dict[Seat, str]:
        return {seat: name_of(seat, self.names) for seat in self.seats}

    def _distinct(self, seat: Seat, name: str) -> str:
        """The second Sam is "Sam 2". Nobody can take another seat's own name, such as "Seat 3"."""
        taken = {self.names.get(other, "").casefold() for other in self.seats if other != seat}
        taken |= {name_of(other, {}).casefold() for other in SEATS if other != seat}
        numbered = (f"{name[: NAME_LIMIT - 2].rstrip()} {n}" for n in itertools.count(2))
        return next(
            each for each in itertools.chain([name], numbered) if each.casefold() not in taken
        )
