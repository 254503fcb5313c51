"""What the table stores, and what it asks of a journal. These forms are the stored format."""

from collections.abc import Callable
from typing import Any, Literal, Protocol

from msgspec import Raw, Struct, field

from tablekeeper.api.game import Event, Row, Standing
from tablekeeper.api.places import Seat
from tablekeeper.api.text import Text
from tablekeeper.records.live import Changes, Records
from tablekeeper.records.model import SheetRow, preset_id

SHEET_ROWS = 200
"""How many of the score sheet's latest rows the table has at hand: 100 rounds, with corrections."""

NOTHING = Raw(b"null")


class MatchRecord(Struct, frozen=True):
    """One playing of a game."""

    id: str
    game: str
    rules: dict[str, Any]
    names: dict[Seat, str]
    """Every joined seat."""
    starter: Seat
    preset: str | None = None
    demo: bool = False
    """The virtual table played it by itself."""
    state_version: int = 1
    title: Text = ""
    preset_label: Text = ""
    """These two let history name a game whose plug-in or preset has since been removed."""
    people: dict[Seat, tuple[str, ...]] = {}
    """The ids of those who sit at each seat, where they are known."""
    shelf_game: str | None = None
    """The id of its game on the shelf. None means the `preset_id` of `game` and `preset`."""

    @property
    def on_the_shelf(self) -> str:
        return self.shelf_game or preset_id(self.game, self.preset)


class Snapshot(Struct, frozen=True):
    state: Raw
    sand: float | None = None
    """The seconds left in the glass."""
    rows: int = 0
    """The length of the score sheet."""
    ended: bool = False
    """The table ended a game that has no ending of its own."""


EntryKind = Literal["start", "step", "move", "aside", "undo", "redo"]
"""A `move` is play that is not a step. An `aside`, such as sand running out, is not play."""


class Entry(Struct, frozen=True):
    """One change to a match. Entries are only ever added: an undo is an entry too."""

    match: str
    kind: EntryKind
    after: Snapshot
    standing: Standing
    sand_before: float | None = None
    label: Text = ""
    """The step that was made, undone or redone."""
    final: bool = False
    """Nothing before this entry can be returned to. True of every `start`."""
    command: Raw = NOTHING
    events: tuple[Event, ...] = ()
    row: Row | None = None
    """Becomes row `after.rows - 1` of the sheet, in place of one that was undone."""
    played: float | None = None
    """The seconds that the match has been played for so far, without its pauses."""
    sheet: tuple[SheetRow, ...] = ()
    """The game's whole score sheet, once it is over. Without one, its play's is made of rows."""


class Batch(Struct):
    """All that one input changed. It is stored whole or not at all."""

    kept: dict[str, bytes] = field(default_factory=dict)
    """JSON values that replace those of the same name."""
    matches: list[MatchRecord] = field(default_factory=list)
    """New, or with new names."""
    entries: list[Entry] = field(default_factory=list)
    called_off: list[str] = field(default_factory=list)
    """The ids of matches that must leave no record."""
    records: Changes = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.kept or self.matches or self.entries or self.called_off or self.records)


class StoredMatch(Struct, frozen=True):
    record: MatchRecord
    entries: list[Entry]
    """From the last final one onwards."""
    rows: dict[int, Row]
    """By index, from `SHEET_ROWS` before that final entry onwards."""


class Journal(Protocol):
    records: Records

    def kept(self, name: str) -> bytes | None:
        """The value that `name` had when the journal was opened."""

    def match(self, match_id: str) -> StoredMatch | None:
        """Asked only at start-up. None if it cannot be read, which the journal itself reports."""

    def write(self, batch: Batch, saved: Callable[[], None]) -> None:
        """Store batches in order, without blocking or raising.

        `saved` is called later, on the loop, once the batch would survive a power cut.
        """

    def shift_dates(self, seconds: float) -> None:
        """Move the dates of all that was played in this run, since `records.date` was wrong."""
