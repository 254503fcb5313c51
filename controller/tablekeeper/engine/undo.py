"""Undo and redo. Stored states are put back as they were; no rule is ever played again."""

from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from tablekeeper.api.game import Row
from tablekeeper.journal.records import SHEET_ROWS, Entry, Snapshot


class Step(Struct, frozen=True):
    label: str
    before: Snapshot


class Undone(Struct, frozen=True):
    step: Step
    before_undo: Snapshot


class UndoHistory:
    """Follows a match's entries, in the same way live and after a restart."""

    def __init__(self, entries: Iterable[Entry], rows: Mapping[int, Row]) -> None:
        first, *rest = entries
        self.now = first.after
        self.done: list[Step] = []
        self.undone: list[Undone] = []
        self.barrier = first.label
        """The final step that undo stops at. Empty if that is the start of the game."""
        self._rows = dict(rows)
        for entry in rest:
            self.follow(entry)

    def follow(self, entry: Entry) -> None:
        here = replace(self.now, sand=entry.sand_before)
        self.now = entry.after
        if entry.kind in ("step", "move"):
            self.undone.clear()
        if entry.row:
            self._rows[entry.after.rows - 1] = entry.row
        if entry.final:
            self._seal(str(entry.label))
        elif entry.kind == "step":
            self.done.append(Step(str(entry.label), here))
        elif entry.kind == "undo":
            self.undone.append(Undone(self.done.pop(), here))
        elif entry.kind == "redo":
            self.done.append(self.undone.pop().step)

    @property
    def sheet(self) -> tuple[Row, ...]:
        end = self.now.rows
        return tuple(self._rows[index] for index in range(max(0, end - SHEET_ROWS), end))

    def _seal(self, label: str) -> None:
        self.done.clear()
        self.barrier = label
        oldest = self.now.rows - SHEET_ROWS
        self._rows = {index: row for index, row in self._rows.items() if index >= oldest}
