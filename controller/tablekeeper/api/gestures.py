"""What players do, whether by keypad, phone or sensor. A game turns these into its commands."""

from collections.abc import Callable, Mapping
from typing import Protocol

from msgspec import Struct

from tablekeeper.api.places import Seat, split

KEYS = "0123456789*#"
BUTTONS = ("menu", "roll", "glass")
ERASE = "erase"
"""Backspace. It clears what is typed, and never reaches a game."""
LARGEST_ENTRY = 999
"""The most that three digits can be. An `Ask` with a higher limit takes more digits."""


class Key(Struct, frozen=True):
    """A key that is not part of a number, or the id of an action that only pages offer."""

    seat: Seat
    key: str
    shared: bool = False
    """It came from the table's own keypad, which acts for the seat that is being asked."""
    text: str = ""
    """What was written for an action that `takes_text`."""


class Number(Struct, frozen=True):
    """A whole number, entered while the seat's question asks for one."""

    seat: Seat
    value: int


class Press(Struct, frozen=True):
    """A seat's big button."""

    seat: Seat


class Button(Struct, frozen=True):
    """One of the table's own `BUTTONS`."""

    name: str


class Ruling(Struct, frozen=True):
    """One of the game's `rulings`, from a page. It belongs to no seat."""

    action: str
    text: str = ""
    """What was written for an action that `takes_text`."""


class Moved(Struct, frozen=True):
    """A thing arrived at a place, or left it. Flickers have been filtered out."""

    thing: str
    place: str
    arrived: bool

    @property
    def seat(self) -> Seat | None:
        """Whose pad it was, if it was a pad."""
        kind, number = split(self.place)
        return number if kind == "pad" else None


Gesture = Key | Number | Press | Button | Ruling | Moved


def seat_of(gesture: Gesture) -> Seat | None:
    return None if isinstance(gesture, Button | Ruling) else gesture.seat


class Senses(Protocol):
    """What lies where. A place whose sensor is missing or down gives None: unknown, not empty."""

    @property
    def arrivals(self) -> int:
        """How many arrivals there have ever been. It never goes back, even over a restart."""

    def on(self, place: str) -> Mapping[str, int] | None:
        """Each thing there, oldest first, with the value that its arrival gave `arrivals`.

        A thing that has only just left is still listed, since that may be a flicker.
        """

    def seen(self, place: str) -> Mapping[str, int] | None:
        """As `on`, but only what is sensed at this very moment."""


Chance = Callable[[int], int]
"""Gives a number from 0 up to, but not including, its argument."""


class World(Struct, frozen=True):
    """All that a command may take from outside the game."""

    senses: Senses
    chance: Chance
    elapsed: float = 0.0
    """How long the game's `Glass` had run, pauses aside, at the very moment of the input."""
    quiet: float = 0.0
    """The seconds since the game last changed, pauses aside."""
