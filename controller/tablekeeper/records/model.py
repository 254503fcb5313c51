"""People, games and plays. These forms are stored, and all dates are Unix seconds."""

import uuid
from functools import lru_cache
from typing import Literal

import msgspec
from msgspec import Struct

from tablekeeper.api.game import Rules, WonBy
from tablekeeper.api.places import Seat
from tablekeeper.api.text import Text

_NAMESPACE = uuid.UUID("6f0c5b0e-3c1d-4b7a-9a52-7d1e84c2a6f3")


Status = Literal["finished", "ended", "unfinished", "unreadable"]
"""One that `ended` has no result yet. An `unreadable` one lost its result before format 3."""


def new_id() -> str:
    """Every record's id is a uuid in lower case, which lasts through exports and imports."""
    return str(uuid.uuid4())


def derived_id(*parts: str) -> str:
    """An id that is always the same for the same parts."""
    return str(uuid.uuid5(_NAMESPACE, "\x1f".join(parts)))


@lru_cache(maxsize=512)
def preset_id(game: str, preset: str | None = None) -> str:
    """The shelf's id for a game itself, or for a preset that is built in or in the settings."""
    return derived_id("game", game, preset or "")


class Person(Struct, frozen=True, omit_defaults=True):
    """Two people may share a name. Renaming, merging and removing one rewrites no play."""

    id: str
    name: str
    piece: str | None = None
    """Such as `piece-2`."""
    last_played: int | None = None
    """None if they have no plays."""
    aliases: tuple[str, ...] = ()
    """The ids that other programs know them by."""
    merged_into: str | None = None
    """Their plays count for that person, who must not be merged into a third."""
    removed: bool = False
    """Their plays stay, unnamed."""


class ShelfGame(Struct, frozen=True, omit_defaults=True):
    """Something to play: one of the table's games, under rules of its own. Names may repeat."""

    id: str
    name: str
    game: str = "any"
    """The key of the game that runs it."""
    rules: Rules | None = None
    """Laid over that game's settings. None if the game or the settings file gives the rules."""
    box: str | None = None
    """The thing that the enrolment has the box's tag as."""
    bgg: int | None = None
    """Its number on BoardGameGeek."""
    imported: bool = False
    last_played: int | None = None
    """At this table. An imported play does not count."""
    aliases: tuple[str, ...] = ()
    """The ids that other programs know it by."""
    removed: bool = False
    """It is off the shelf, and stays only to name its plays."""


class Player(Struct, frozen=True, omit_defaults=True):
    """One person's part in a play. A team at this table is several players with one seat."""

    seat: Seat
    """Its column of the sheet. A play from elsewhere may have any number of them."""
    person: str | None = None
    """None for nobody in particular."""
    name: str = ""
    """What they were called then. Show their `Person`'s name, if there is one."""
    score: int | float | None = None
    """None if there is none, or while it is secret."""
    won: bool = False
    team: str = ""
    """Players with the same team played together."""
    started: bool = False
    """They had the first turn."""


class SheetRow(Struct, frozen=True, omit_defaults=True):
    """A round or a named category of a score sheet."""

    name: str | None
    """None for a round."""
    cells: dict[Seat, int | float | None]
    """The points of this row alone."""
    counts: bool = True
    """False for a row that is not in the score, such as a tie-break."""


class Play(Struct, frozen=True, omit_defaults=True):
    """One playing of a game, at this table or elsewhere."""

    id: str
    shelf_game: str
    """The id of its `ShelfGame`."""
    started: int
    players: tuple[Player, ...]
    number: int = 0
    """Its place in the history. Leave it 0 in a new play, and the store gives it the next."""
    status: Status = "finished"
    """A `finished` play with no winner is a loss for all."""
    wins: WonBy = "highest"
    seconds: int | None = None
    """How long it was played for, if that is known."""
    round: int = 1
    sheet: tuple[SheetRow, ...] = ()
    game: str = "any"
    preset: str | None = None
    title: Text = ""
    preset_label: Text = ""
    rules: Rules = {}
    """These five are as they were then, so a play outlasts its plug-in and its preset."""
    source: Literal["table", "added", "imported"] = "table"
    match: str | None = None
    """The id of the match that holds its steps, if it was played here."""
    last_played: int | None = None
    """The date of its last step."""
    modified: int = 0
    """Of two copies of one play, this says which is newer."""
    edited: bool = False
    """The Judge changed it, so no import replaces it."""
    struck: bool = False
    demo: bool = False
    lost_play: bool = False
    """A fault may have taken some of its steps."""
    place: str = ""
    comment: str = ""


Record = Person | ShelfGame | Play


def check(record: Record) -> None:
    """Raise if it could be stored but not read back, which would later look like damage."""
    msgspec.json.decode(msgspec.json.encode(record), type=type(record))
