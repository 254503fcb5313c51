"""What the history's pages are sent. All dates are Unix seconds."""

from typing import Literal

from msgspec import Struct

from tablekeeper.api.game import WonBy
from tablekeeper.api.places import Seat
from tablekeeper.api.text import Message
from tablekeeper.records.exchange.report import Report
from tablekeeper.records.model import Status
from tablekeeper.records.offers import Offer
from tablekeeper.records.statistics import Rivalry, Totals


class PlayerLine(Struct, frozen=True):
    person: str | None
    name: str
    seat: Seat
    score: int | float | None
    won: bool
    team: str


class PlayLine(Struct, frozen=True):
    number: int
    game: str
    title: str
    started: int
    status: Status
    wins: WonBy
    players: list[PlayerLine]
    struck: bool
    demo: bool
    lost_play: bool


class PlayList(Struct, frozen=True):
    plays: list[PlayLine]
    count: int
    page: int
    pages: int
    person: str
    game: str
    """The names of what it is filtered by."""
    incomplete: bool


class SheetLine(Struct, frozen=True):
    name: str | None
    cells: dict[Seat, int | float | None]
    counts: bool


class PlayPage(Struct, frozen=True):
    play: PlayLine
    seconds: int | None
    sheet: list[SheetLine]
    place: str
    comment: str
    source: str
    edited: bool
    has_steps: bool
    honours: list[str]
    bgstats: str | None
    """The link that sends it there, if it has a result and did not come from there."""


class Listed(Struct, frozen=True):
    """A person or a game."""

    id: str
    name: str
    plays: int
    latest: int | None
    decided: int = 0
    won: int = 0
    wins: str = ""


class Listing(Struct, frozen=True):
    items: list[Listed]
    page: int
    pages: int


class NamedTotals(Struct, frozen=True):
    name: str
    totals: Totals


class Rival(Struct, frozen=True):
    name: str
    rivalry: Rivalry


class Month(Struct, frozen=True):
    month: str
    plays: int
    won: int


class PersonPage(Struct, frozen=True):
    id: str
    name: str
    latest: int | None
    games: list[NamedTotals]
    rivals: list[Rival]
    months: list[Month]


class RecordLine(Struct, frozen=True):
    score: float
    names: list[str]
    play: int
    started: int


class WinningScore(Struct, frozen=True):
    started: int
    score: float


class ContestPage(Struct, frozen=True):
    """A game under one way of winning."""

    totals: Totals
    people: list[NamedTotals]
    record: RecordLine | None
    winning: list[WinningScore]


class GamePage(Struct, frozen=True):
    name: str
    latest: int | None
    lengths: tuple[int, int, int] | None
    contests: list[ContestPage]


class Evening(Struct, frozen=True):
    count: int
    plays: list[PlayLine]
    wins: list[tuple[str, int]]


class ImportState(Struct, frozen=True):
    stage: Literal["idle", "sending", "reading", "preview", "writing", "done"] = "idle"
    name: str = ""
    progress: float = 0
    report: Report | None = None
    error: Message | None = None


class ImportJob(Struct, frozen=True):
    """What the process that imports is sent. It answers with each new `ImportState`."""

    state: ImportState
    file: str
    data: str
    offers: dict[str, Offer]


TO_PAGES = (PlayList, PlayPage, Listing, PersonPage, GamePage, Evening, ImportState)
