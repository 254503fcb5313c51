"""Undo and redo. Stored states are put back as they were; no rule is ever played again."""

from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from tablekeeper.api.game import Row
from tablekeeper.api.text import Message, message
from tablekeeper.journal.contract import SHEET_ROWS, Entry, Snapshot

SHOWN_ROUNDS = 100


class UndoPoint(Struct, frozen=True):
    label: Message
    before: Snapshot


class Undone(Struct, frozen=True):
    step: UndoPoint
    before_undo: Snapshot


class UndoHistory:
    """Follows a match's entries, in the same way live and after a restart."""

    def __init__(self, entries: Iterable[Entry], rows: Mapping[int, Row]) -> None:
        first, *rest = entries
        self.now = first.after
        self.done: list[UndoPoint] = []
        self.undone: list[Undone] = []
        self.barrier = _label(first)
        """The final step that undo stops at. None if that is the start of the game."""
        self._rows = dict(rows)
        self._sheet: tuple[Row, ...] | None = None
        for entry in rest:
            self.follow(entry)

    def follow(self, entry: Entry) -> None:
        here = replace(self.now, sand=entry.sand_before)
        if entry.row or entry.after.rows != self.now.rows:
            self._sheet = None
        self.now = entry.after
        if entry.kind in ("step", "move"):
            self.undone.clear()
        if entry.row:
            self._rows[entry.after.rows - 1] = entry.row
        if entry.final:
            self._seal(entry)
        elif entry.kind == "step":
            self.done.append(UndoPoint(message(entry.label), here))
        elif entry.kind == "undo":
            self.undone.append(Undone(self.done.pop(), here))
        elif entry.kind == "redo":
            self.done.append(self.undone.pop().step)

    @property
    def next_undo(self) -> Message | None:
        return self.done[-1].label if self.done else None

    @property
    def next_redo(self) -> Message | None:
        return self.undone[-1].step.label if self.undone else None

    @property
    def sheet(self) -> tuple[Row, ...]:
        """The latest row of each of the last rounds, oldest first."""
        if self._sheet is None:
            self._sheet = self.sheet_of(self.now)
        return self._sheet

    def sheet_of(self, snapshot: Snapshot) -> tuple[Row, ...]:
        """The sheet as it was then."""
        indexes = range(max(0, snapshot.rows - SHEET_ROWS), snapshot.rows)
        rows = (self._rows[index] for index in indexes if index in self._rows)
        return tuple({row.round: row for row in rows}.values())[-SHOWN_ROUNDS:]

    def _seal(self, entry: Entry) -> None:
        self.done.clear()
        self.barrier = _label(entry)
        oldest = self.now.rows - SHEET_ROWS
        self._rows = {index: row for index, row in self._rows.items() if index >= oldest}


def _label(entry: Entry) -> Message | None:
    return message(entry.label) if entry.label else None
