"""What a game gives the paper kit: `game.part("paper")` is a module with a `PAPER`."""

from argparse import Namespace, _ArgumentGroup
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct

from tablekeeper.api.game import AnyGame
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


class Part(Struct, Generic[G], frozen=True):
    name: str
    """On the command line it follows the game's key and a hyphen."""
    make: Callable[[G, Request], Sequence[Batch]]
    """Raises `BadInput` for what cannot be printed, so that drawing never has to."""
    add_flags: Callable[[Flags], None] | None = None


class Paper(Struct, Generic[G], frozen=True):
    colour: Colour
    emblem: Drawing
    """Drawn about the origin, within a radius of 10, on white."""
    motto: str
    guide: Callable[[G], Sequence[Topic]]
    keys: Sequence[Keys]
    """The game's lines on the key cards."""
    parts: Sequence[Part[G]] = ()


def paper_of(game: AnyGame | type[AnyGame]) -> Paper[Any]:
    paper: Paper[Any] = game.part("paper").PAPER
    return paper
