"""What a game gives the paper kit: `game.part("paper")` is a module with a `PAPER`.

`games/die/paper.py` is the smallest example. Each `Part` gives `Batch`es of pieces of one size.
They draw their sides with a `Pen`, in millimetres. The kit lays them out, with cut marks.
A game with no paper gets a guide and key lines from the actions that it offers at the start.
"""

from argparse import Namespace, _ArgumentGroup
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from msgspec import Struct

from tablekeeper.api.game import AnyGame, Rules
from tablekeeper.api.places import Seat
from tablekeeper.api.text import ENGLISH, Text, Wording
from tablekeeper.printing.colours import Colour
from tablekeeper.printing.columns import Keys, Topic
from tablekeeper.printing.pen import Drawing
from tablekeeper.printing.sheets import Batch

G = TypeVar("G", bound=AnyGame)
Flags = _ArgumentGroup


class Request(Struct, frozen=True):
    """What the person at the command line asked for."""

    flags: Namespace
    source: str
    """The settings file, for messages."""
    tell: Callable[[str], None]
    """Says something that they should know, though it does not stop the printing."""
    lobby: Sequence[AnyGame]
    """All the table's games, in the order of their keys."""
    words: Wording = Wording()
    language: str = ENGLISH
    build: str | None = None
    """One of `tonight.BUILDS`, or None for all of them."""
    seats: Sequence[Seat] = ()
    """Those that are played tonight, if that was said."""
    large_print: bool = False


class Part(Struct, Generic[G], frozen=True):
    name: str
    """On the command line it follows the game's key and a hyphen."""
    make: Callable[[G, Request], Sequence[Batch]]
    """Raises `BadInput` for what cannot be printed, so that drawing never has to."""
    add_flags: Callable[[Flags], None] | None = None
    """Only for built-in games: plug-ins are loaded after the command line has been read."""
    needed: Callable[[Request], bool] = lambda request: True
    """Whether it belongs in the set for the request's build."""


class Paper(Struct, Generic[G], frozen=True):
    colour: Colour
    emblem: Drawing
    """Drawn about the origin, within a radius of 10, on white."""
    motto: Text
    guide: Callable[[G], Sequence[Topic]]
    keys: Sequence[Keys] | Callable[[G], Sequence[Keys]]
    """The game's lines on the key cards."""
    parts: Sequence[Part[G]] = ()
    dock_mats: Callable[[], Batch] | None = None
    """For a game whose things rest in the table's docks."""
    with_one_keypad: Rules = {}
    """The rules that it must be played by when the table's own keypad is the only one."""

    def keys_of(self, game: G) -> Sequence[Keys]:
        return self.keys(game) if callable(self.keys) else self.keys
