"""Reads back what a table needs to resume a match. Only the end of that match is read."""

import msgspec

from tablekeeper.api.game import Row
from tablekeeper.journal.contract import SHEET_ROWS, Entry, StoredMatch
from tablekeeper.journal.database import Damaged, Database
from tablekeeper.journal.rows import EntryRow, MatchRow, ScoreRow
from tablekeeper.journal.write_batch import WriteBatch


def stored_match(db: Database, match_id: str, copy: WriteBatch) -> StoredMatch:
    """All that is read goes into `copy` too, unless it raises."""
    match = db.get(MatchRow, match_id)
    if match is None:
        raise Damaged("the game in play is missing")
    rows, entries = _latest_entries(db, match)
    oldest = max(0, min(entry.after.rows for entry in entries) - SHEET_ROWS)
    scores = db.select(ScoreRow, "WHERE match = ? AND number >= ?", match_id, oldest)
    sheet = {score.number: score.row for score in scores if score.match == match_id}
    if not sheet.keys() >= set(range(oldest, entries[-1].after.rows)):
        raise Damaged("a row of the score sheet is missing")
    record = match.decoded()
    copy.register(record, match.started)
    copy.entries += rows
    copy.rows.update({(match_id, number): row for number, row in sheet.items()})
    return StoredMatch(
        record,
        _followable(entries) if rows[0].after_gap else entries,
        {number: msgspec.json.decode(row, type=Row) for number, row in sheet.items()},
    )


def _latest_entries(db: Database, match: MatchRow) -> tuple[list[EntryRow], list[Entry]]:
    """From the last final entry onwards, or from the last gap."""
    rows: list[EntryRow] = []
    entries: list[Entry] = []
    last = match.last_entry
    for row in db.select(EntryRow, "WHERE match = ? ORDER BY number DESC", match.id):
        if (row.match, row.number) != (match.id, last - len(rows)):
            break
        rows.append(row)
        entries.append(msgspec.json.decode(row.entry, type=Entry))
        if entries[-1].final or row.after_gap:
            return rows[::-1], entries[::-1]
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
