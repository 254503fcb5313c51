"""What a game puts on the virtual table's top. `TOP` in its `web/top.py` is a subclass of `Top`.

A top stands in for cardboard and for the people who shuffle it, so it knows no rule. It reads
the view, as they would, and answers with lines of script for their hands. How the things look
is in the game's `web/top.js`, whose exports are listed in `web/static/table/tops.js`.
"""

from collections.abc import Mapping, Sequence, Set
from random import Random
from typing import Any, Generic, TypeVar

from msgspec import Struct

from tablekeeper.api.game import AnyGame
from tablekeeper.api.places import Seat
from tablekeeper.api.text import Text
from tablekeeper.api.view import View

G = TypeVar("G", bound=AnyGame)


def hand(seat: Seat) -> str:
    """The spot in front of a seat, which no sensor sees."""
    return f"hand-{seat}"


class Item(Struct, frozen=True, omit_defaults=True):
    """A thing as the page shows it. Spots are pads, hands, and any that the game's page draws."""

    id: str
    """It gives away nothing that lies face down."""
    kind: str
    label: Text
    at: str
    goes: tuple[str, ...] = ()
    """The spots that it can be moved to. Its own is among them if a touch turns it over."""
    wanted: bool = False
    """The table is waiting for somebody to move it."""
    look: dict[str, Any] = {}


class Layout(Struct, frozen=True):
    items: tuple[Item, ...] = ()
    tip: Text = ""
    """How to do with a mouse what the table is asking for. With none, the headline is shown."""
    chore: Text = ""
    """The label of a button that does some dull work for everybody."""
    cloth: Any = None
    """What the game's page needs to draw its spots, even in the lobby."""
    prompts: dict[Seat, Text] = {}
    """In place of these seats' own, where the top has seen something that no sensor can."""
    pad_of: Seat | None = None
    """The seat whose pad the tip points at. While that is unplugged, the page says so instead."""


class Glance(Struct, frozen=True):
    view: View
    places: Mapping[str, str]
    """What lies on a pad, or in its dock."""
    tokens: Set[str]
    """The spaces that are covered."""
    watching: bool
    """A demo is playing, with its own hands."""


class Top(Generic[G]):
    """The things of one match, or of one stay in the lobby. By default there are none."""

    def __init__(self, game: G, sensed: G, random: Random) -> None:
        """`sensed` is the game as the settings file has it: only its things have tags."""
        self.game = game
        self.sensed = sensed
        self.random = random

    def memory(self) -> Any:
        """What must outlast a restart and is not in the view, in a form that JSON can hold."""
        return None

    def restore(self, memory: Any) -> None:
        """Take up that `memory`, as plain JSON. This is called before anything else."""

    def follow(self, glance: Glance) -> Sequence[str]:
        """Keep in step with the game. This is called after every change, and before `lay`."""
        return ()

    def notice(self, glance: Glance, words: Sequence[str]) -> None:
        """A demo is about to do this act."""

    def lay(self, glance: Glance) -> Layout:
        return Layout()

    def move(self, glance: Glance, item: Item, spot: str) -> Sequence[str]:
        """`spot` is one that the item `goes` to."""
        return ()

    def do_chore(self, glance: Glance) -> Sequence[str]:
        return ()
