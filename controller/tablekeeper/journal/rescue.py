"""Decides whether the journal can be believed, and if not, rebuilds it from every copy there is.

Nothing here changes a file, so `history` uses it too.
"""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tablekeeper.journal.connections import empty_database, reading
from tablekeeper.journal.database import (
    Damaged,
    Database,
    NewerFormat,
    classify_errors,
    decoded_row,
    totals_of,
)
from tablekeeper.journal.directory import Directory
from tablekeeper.journal.page_scan import rows_in
from tablekeeper.journal.records import Entry
from tablekeeper.journal.rows import (
    ALL_TABLES,
    CONTENTS,
    FORMAT,
    EntryRow,
    HeadRow,
    MatchRow,
    ScoreRow,
    StoredRow,
    as_json,
)

_CALLED_OFF = "IN (SELECT match FROM called_off)"
_UNMARKED_GAP = """AS e WHERE number > 0 AND NOT after_gap
AND NOT EXISTS (SELECT 1 FROM entries WHERE match = e.match AND number = e.number - 1)"""
_SCORE_LOST = """AS e WHERE json_type(entry, '$.row') = 'object' AND NOT EXISTS (
SELECT 1 FROM sheets WHERE match = e.match AND number = json_extract(entry, '$.after.rows') - 1
) ORDER BY number"""


class Rescued(Struct, frozen=True):
    db: Database
    complete: bool
    """It is certain to hold all that was ever saved."""


@contextmanager
def current_journal(directory: Directory) -> Iterator[Database]:
    """The journal, unless it holds less than it once did: SQLite drops a bad log silently."""
    if directory.is_new:
        with closing((db := empty_database()).connection):
            yield db
        return
    if not directory.journal.exists():
        raise Damaged("it is missing")
    # These are read first, since a running table may be adding to all of them.
    marks = [_progress(backup) for backup in directory.backups]
    last_saved = directory.last_saved()
    with reading(directory.journal) as db:
        if db.progress() < max(marks):
            raise Damaged("it holds less than its backup")
        if not db.outdated and db.progress() < (FORMAT, last_saved or 0):
            raise Damaged("its latest changes are missing")
        yield db


def _progress(path: Path) -> tuple[int, ...]:
    with suppress(OSError, Damaged, NewerFormat), reading(path) as db:
        return db.progress()
    return ()


def rescue(directory: Directory, sources: Sequence[Path] = ()) -> Rescued:
    """The newest good copy of each row in `sources`, or else in the journal and all its backups."""
    last_saved, db = directory.last_saved(), empty_database()
    with classify_errors():
        with db.connection:
            db.connection.execute("BEGIN")
            complete = _gather(db, sources or _all_copies(directory), last_saved)
            # Rows can be newer than every head, if the newest head is what was damaged.
            query = "SELECT ifnull(max(revision), 0) FROM {}"
            newest = max(
                db.connection.execute(query.format(kind.table)).fetchone()[0] for kind in ALL_TABLES
            )
            revision = max(newest, last_saved or 0) + 1
            db.merge([HeadRow(1, as_json(db.count_totals()), revision=revision)])
        with db.transaction():
            _mark_losses(db)
            _renumber(db)
    return Rescued(db, complete)


def _all_copies(directory: Directory) -> list[Path]:
    """Format 1's rows have no revisions, so the first copy of one wins: it must be the newest."""

    def freshness(path: Path) -> tuple[int, ...]:
        return _progress(path) or (FORMAT,)

    return sorted((directory.journal, *directory.backups), key=freshness, reverse=True)


def _gather(db: Database, sources: Sequence[Path], last_saved: int | None) -> bool:
    for path in sources:
        db.merge(_readable_rows(path))
        db.connection.execute(f"DELETE FROM matches WHERE id {_CALLED_OFF}")
        for kind in (EntryRow, ScoreRow):
            db.connection.execute(f"DELETE FROM {kind.table} WHERE match {_CALLED_OFF}")
    head = db.head()
    is_latest = last_saved is not None and head.revision >= last_saved
    return is_latest and totals_of(head) == db.count_totals()


def _readable_rows(path: Path) -> Iterator[StoredRow]:
    with suppress(FileNotFoundError, Damaged), reading(path) as db:
        if db.outdated:
            yield from _format_1_rows(db)
    yield from rows_in(path)


def _format_1_rows(db: Database) -> Iterator[StoredRow]:
    """Each table is read from both ends, so that one bad page costs only its own rows."""
    for kind in CONTENTS:
        for backwards in (False, True):
            with suppress(Damaged), classify_errors():
                db.connection.execute(f"PRAGMA reverse_unordered_selects = {backwards}")
                yield from _decodable(db, kind)
                break


def _decodable(db: Database, kind: type[StoredRow]) -> Iterator[StoredRow]:
    db.connection.text_factory = lambda text: text.decode(errors="surrogateescape")
    for columns in db.raw(kind):
        try:
            with classify_errors():
                row = decoded_row(kind, columns)
                row.columns()
        except Damaged:
            continue
        if isinstance(row, MatchRow):
            with suppress(Damaged), classify_errors():
                row = replace(row, last_entry=db.last_number(row.id))
        yield row


def _mark_losses(db: Database) -> None:
    """Write down what no copy had, so that it is not taken for new damage later."""
    orphans = "SELECT DISTINCT match FROM entries WHERE match NOT IN (SELECT id FROM matches)"
    for (match_id,) in db.connection.execute(orphans).fetchall():
        first = next(db.select(EntryRow, "WHERE match = ? ORDER BY number", match_id))
        db.put(MatchRow(match_id, 0, first.at, unreadable=1))
    for match in list(db.select(MatchRow, "")):
        last = db.last_number(match.id)
        lost = match.unreadable or last < max(match.last_entry, 0)
        if (last, lost) != (match.last_entry, match.unreadable):
            db.put(replace(match, last_entry=last, unreadable=int(lost)))
    for row in list(db.select(EntryRow, _UNMARKED_GAP)):
        db.put(replace(row, after_gap=1))
    for row in list(db.select(EntryRow, _SCORE_LOST)):
        entry = msgspec.json.decode(row.entry, type=Entry)
        db.put(ScoreRow(row.match, entry.after.rows - 1, as_json(entry.row)))


def _renumber(db: Database) -> None:
    """A match whose number was lost, or is also another's, gets the lowest that is free."""
    matches = list(db.select(MatchRow, "ORDER BY started, rowid"))
    taken = {match.number for match in matches}
    free = (number for number in itertools.count(1) if number not in taken)
    seen = {0}
    for match in matches:
        if match.number in seen:
            db.put(replace(match, number=next(free)))
        seen.add(match.number)
