"""Changes gathered in memory, in their stored form, to be written in one transaction."""

import itertools

import msgspec
from msgspec.structs import replace

from tablekeeper.journal.database import Database
from tablekeeper.journal.records import SHEET_ROWS, Entry, MatchRecord
from tablekeeper.journal.rows import CalledOffRow, EntryRow, KeptRow, MatchRow, ScoreRow, as_json


class WriteBatch:
    """Changes that wait for the disk. Each has a key, so writing it twice does no harm."""

    def __init__(self, limit: int) -> None:
        """Past `limit` entries, the older half are forgotten."""
        self.kept: dict[str, bytes] = {}
        self.matches: dict[str, tuple[MatchRecord, int]] = {}
        """Each with the time when it started."""
        self.entries: list[EntryRow] = []
        self.rows: dict[tuple[str, int], str] = {}
        self.called_off: set[str] = set()
        self._limit = limit

    def __bool__(self) -> bool:
        return bool(self.kept or self.matches or self.entries or self.called_off)

    def register(self, record: MatchRecord, at: int) -> None:
        _, started = self.matches.get(record.id, (record, at))
        self.matches[record.id] = record, started

    def enter(self, entry: Entry, number: int, at: int) -> None:
        self.entries.append(EntryRow(entry.match, number, at, 0, as_json(entry)))
        if entry.row:
            self.rows[entry.match, entry.after.rows - 1] = as_json(entry.row)

    def extend(self, later: "WriteBatch") -> None:
        self.kept.update(later.kept)
        for record, at in later.matches.values():
            self.register(record, at)
        self.entries += later.entries
        self.rows.update(later.rows)
        self.called_off |= later.called_off
        if len(self.entries) > self._limit:
            self._forget_oldest()

    def _forget_oldest(self) -> None:
        del self.entries[: -(self._limit // 2)]
        oldest = msgspec.json.decode(self.entries[0].entry, type=Entry)
        remembered = {entry.match for entry in self.entries}
        self.matches = {key: match for key, match in self.matches.items() if key in remembered}
        self.rows = {
            (match, number): row
            for (match, number), row in self.rows.items()
            if match in remembered
            and (match != oldest.match or number >= oldest.after.rows - 2 * SHEET_ROWS)
        }

    def write_to(self, db: Database) -> None:
        for name, value in self.kept.items():
            db.put(KeptRow(name, value.decode()))
        for match_id in self.called_off:  # first, so that the next game gets its number
            db.put(CalledOffRow(match_id))
            db.delete(MatchRow, "WHERE id = ?", match_id)
            for kind in (EntryRow, ScoreRow):
                db.delete(kind, "WHERE match = ?", match_id)
        for match_id, (record, started) in self.matches.items():
            if match_id not in self.called_off:
                _register(db, record, started)
        for match_id, entries in itertools.groupby(self.entries, lambda entry: entry.match):
            if match_id not in self.called_off:
                _enter(db, list(entries))
        for (match_id, number), row in self.rows.items():
            if match_id not in self.called_off:
                db.put(ScoreRow(match_id, number, row))


def _register(db: Database, record: MatchRecord, started: int) -> None:
    if old := db.get(MatchRow, record.id):
        db.put(MatchRow.of(record, old.number, old.started, old.last_entry))
    else:
        latest = next(db.select(MatchRow, "ORDER BY number DESC LIMIT 1"), None)
        db.put(MatchRow.of(record, latest.number + 1 if latest else 1, started, -1))


def _enter(db: Database, entries: list[EntryRow]) -> None:
    match_id = entries[0].match
    for entry in entries:
        after_gap = entry.number > 0 and not db.get(EntryRow, match_id, entry.number - 1)
        db.put(replace(entry, after_gap=int(after_gap)))
    match = db.get(MatchRow, match_id)
    if match and entries[-1].number > match.last_entry:
        db.put(replace(match, last_entry=entries[-1].number, unreadable=0))
