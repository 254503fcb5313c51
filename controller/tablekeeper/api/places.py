"""The table's seats, the things that lie on it, and the places that sense them.

Things and places are named `kind-number`, as scripts write them: `envelope-3` on `pad-2`.
"""

from collections.abc import Sequence

from msgspec import Struct

from tablekeeper.api.text import Message, Text, _, message
from tablekeeper.seats import SEATS as SEATS
from tablekeeper.seats import Seat as Seat

TABLE: Seat = 0
"""Stands for the table's own keypad and pad, in the middle, where a seat's number would."""

BOARDS = "boards"
"""The role of the node that senses tokens. Every other node has a `seat_role`."""

TOKEN = "token"
"""What a board's space senses: one magnet is like another."""

STRANGER = "stranger"
"""A tag that is not enrolled."""


class Kind(Struct, frozen=True):
    """Things that can carry a tag, numbered from 1."""

    name: str
    count: int
    label: Text
    """What people call one, before its number."""
    plural: Text = ""
    """What they call all of them."""
    pack: Text = ""
    """Kinds with the same pack, such as "cards", are set up together."""
    docked: bool = False
    """Each rests in the dock of its number. It is needed for play, and counts from where it lies,
    where other things are tapped. The docks serve one kind: the first game's that asks."""

    def one(self, number: int) -> Message:
        return _("{kind} {number}", kind=message(self.label), number=number)

    @property
    def things(self) -> tuple[str, ...]:
        return tuple(f"{self.name}-{number}" for number in range(1, self.count + 1))


PIECE = Kind("piece", len(SEATS), _("piece"), _("pieces"))


def split(name: str) -> tuple[str, int]:
    """`("pad", 2)` for `pad-2`. A name with no number has the number 0."""
    kind, _, number = name.rpartition("-")
    return (kind, int(number)) if kind and number.isdecimal() else (name, 0)


def spoken(name: str) -> str:
    return name.replace("-", " ")


def pad(seat: Seat) -> str:
    return "pad-table" if seat == TABLE else f"pad-{seat}"


PADS = tuple(map(pad, SEATS))
TABLE_PAD = pad(TABLE)


def box(game: str, preset: str) -> str:
    """The thing that chooses a preset when it is tapped on a pad: that game's box."""
    return f"box:{game}:{preset}:"


def seat_role(seat: Seat) -> str:
    """The role of a seat's node."""
    return f"seat-{seat}"


def dock(number: int) -> str:
    return f"dock-{number}"


def clockwise(seats: Sequence[Seat], seat: Seat) -> Seat:
    """The next of the joined `seats`: the player on one's left."""
    return next((other for other in seats if other > seat), seats[0])
