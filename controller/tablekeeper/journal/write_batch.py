"""Changes gathered in memory, in their stored form, to be written in one transaction."""

import sqlite3

import msgspec
from msgspec import Struct

from tablekeeper.journal.records import SHEET_ROWS, Entry, MatchRecord

_KEEP = "INSERT OR REPLACE INTO kept VALUES (?, CAST(? AS TEXT))"
_REGISTER = """
INSERT INTO matches (id, started, game, rules, names, starter) VALUES (?, ?, ?, ?, ?, ?)
ON CONFLICT (id) DO UPDATE SET names = excluded.names
"""
_ENTER = """
INSERT OR REPLACE INTO entries VALUES (
    :match, :number, :at,
    :number > 0 AND NOT EXISTS (
        SELECT 1 FROM entries WHERE match = :match AND number = :number - 1
    ),
    :entry
)
"""
_SCORE = "INSERT OR REPLACE INTO sheets VALUES (?, ?, ?)"


class EntryRow(Struct, frozen=True, gc=False):
    """A row of `entries`."""

    match: str
    number: int
    at: int
    entry: str


class WriteBatch:
    """Everything has a key of its own, so writing it twice does no harm."""

    def __init__(self, limit: int) -> None:
        """Past `limit` entries, the older half are forgotten."""
        self.kept: dict[str, bytes] = {}
        self.matches: dict[str, tuple[MatchRecord, int]] = {}
        """Each with the time when it started."""
        self.lines: list[EntryRow] = []
        self.rows: dict[tuple[str, int], str] = {}
        self._limit = limit

    def __bool__(self) -> bool:
        return bool(self.kept or self.matches or self.lines)

    def register(self, record: MatchRecord, at: int) -> None:
        _, started = self.matches.get(record.id, (record, at))
        self.matches[record.id] = record, started

    def enter(self, entry: Entry, number: int, at: int) -> None:
        self.lines.append(EntryRow(entry.match, number, at, _json(entry)))
        if entry.row:
            self.rows[entry.match, entry.after.rows - 1] = _json(entry.row)

    def extend(self, later: "WriteBatch") -> None:
        self.kept.update(later.kept)
        for record, at in later.matches.values():
            self.register(record, at)
        self.lines += later.lines
        self.rows.update(later.rows)
        if len(self.lines) > self._limit:
            self._forget_oldest()

    def _forget_oldest(self) -> None:
        del self.lines[: -(self._limit // 2)]
        oldest = msgspec.json.decode(self.lines[0].entry, type=Entry)
        remembered = {line.match for line in self.lines}
        self.matches = {key: match for key, match in self.matches.items() if key in remembered}
        self.rows = {
            (match, number): row
            for (match, number), row in self.rows.items()
            if match in remembered
            and (match != oldest.match or number >= oldest.after.rows - 2 * SHEET_ROWS)
        }

    def write_to(self, db: sqlite3.Connection) -> None:
        matches = (
            (each.id, started, each.game, _json(each.rules), _json(each.names), each.starter)
            for each, started in self.matches.values()
        )
        db.execute("BEGIN IMMEDIATE")
        with db:
            db.executemany(_KEEP, self.kept.items())
            db.executemany(_REGISTER, matches)
            db.executemany(_ENTER, map(msgspec.structs.asdict, self.lines))
            db.executemany(_SCORE, ((*key, row) for key, row in self.rows.items()))


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
