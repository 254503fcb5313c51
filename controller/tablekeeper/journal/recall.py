"""Reads back what a table needs to carry on. Only the end of one match is ever read."""

import sqlite3
from typing import Any, TypeVar

import msgspec

from tablekeeper.api.game import Row
from tablekeeper.journal.database import Damaged
from tablekeeper.journal.records import SHEET_ROWS, Entry, MatchRecord, StoredMatch
from tablekeeper.journal.write_batch import EntryRow, WriteBatch

T = TypeVar("T")

RECORD = "id, game, rules, names, starter"
"""The columns of `matches` that `record_of` takes."""


def decoded(text: object, kind: type[T]) -> T:
    if not isinstance(text, str | bytes):
        raise Damaged("a value is not text")
    return msgspec.json.decode(text, type=kind)


def record_of(match_id: str, game: str, rules: str, names: str, starter: int) -> MatchRecord:
    rules_used, players = decoded(rules, dict[str, Any]), decoded(names, dict[int, str])
    return MatchRecord(match_id, game, rules_used, players, starter)


def kept_values(db: sqlite3.Connection) -> dict[str, bytes]:
    kept = dict(db.execute("SELECT name, CAST(value AS BLOB) FROM kept"))
    for value in kept.values():
        decoded(value, object)
    return kept


def stored_match(db: sqlite3.Connection, match_id: str, copy: WriteBatch) -> StoredMatch:
    """All that is read goes into `copy` too."""
    found = db.execute(f"SELECT started, {RECORD} FROM matches WHERE id = ?", [match_id]).fetchone()
    if found is None:
        raise Damaged("the game in play is missing")
    record = record_of(*found[1:])
    copy.register(record, found[0])
    entries = _latest_entries(db, match_id, copy)
    oldest = min(entry.after.rows for entry in entries) - SHEET_ROWS
    query = "SELECT number, row FROM sheets WHERE match = ? AND number >= ?"
    rows = dict(db.execute(query, [match_id, oldest]))
    copy.rows.update({(match_id, number): row for number, row in rows.items()})
    return StoredMatch(record, entries, {number: decoded(row, Row) for number, row in rows.items()})


def _latest_entries(db: sqlite3.Connection, match_id: str, copy: WriteBatch) -> list[Entry]:
    query = "SELECT number, at, after_gap, entry FROM entries WHERE match = ? ORDER BY number DESC"
    lines: list[EntryRow] = []
    entries: list[Entry] = []
    for number, at, after_gap, text in db.execute(query, [match_id]):
        if not isinstance(number, int) or (lines and number != lines[-1].number - 1):
            break
        lines.append(EntryRow(match_id, number, at, text))
        entries.append(decoded(text, Entry))
        if entries[-1].final or after_gap:
            copy.lines += reversed(lines)
            return _followable(entries[::-1]) if after_gap else entries[::-1]
    raise Damaged("an entry of the game in play is missing")


def _followable(entries: list[Entry]) -> list[Entry]:
    """Start from the last undo or redo of a step that fell in the gap before these entries."""
    start = done = undone = 0
    for index, entry in enumerate(entries[1:], start=1):
        if entry.kind in ("step", "move"):
            done, undone = done + (entry.kind == "step"), 0
        elif entry.kind != "aside":
            forward = 1 if entry.kind == "redo" else -1
            done, undone = done + forward, undone - forward
        if min(done, undone) < 0:
            start, done, undone = index, 0, 0
    return entries[start:]
