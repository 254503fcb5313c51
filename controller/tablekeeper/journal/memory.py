"""A journal in memory, for a table whose games are not to be kept. It resumes only the latest."""

import weakref
from collections.abc import Callable
from functools import cached_property
from typing import Any

from tablekeeper.clock import Clock
from tablekeeper.journal.clerk import Clerk
from tablekeeper.journal.connections import empty_database
from tablekeeper.journal.contract import SHEET_ROWS, Batch, Entry, StoredMatch
from tablekeeper.journal.database import Database
from tablekeeper.journal.record_tables import RecordTables
from tablekeeper.journal.write_batch import WriteBatch
from tablekeeper.journal.write_queue import MOST_RECENT
from tablekeeper.records.live import Records
from tablekeeper.records.store import Store


class MemoryJournal:
    """Stands in for the disk, under a script that is played with no data directory."""

    warning = None

    def __init__(self, clock: Clock) -> None:
        self.records = Records(self._look_up)
        self._clock = clock
        self._kept: dict[str, bytes] = {}
        self._match: StoredMatch | None = None
        self._clerk = Clerk(self.records)
        self._unwritten = WriteBatch(MOST_RECENT)

    def kept(self, name: str) -> bytes | None:
        return self._kept.get(name)

    def match(self, match_id: str) -> StoredMatch | None:
        return self._match if self._match and self._match.record.id == match_id else None

    def write(self, batch: Batch, saved: Callable[[], None]) -> None:
        self._kept.update(batch.kept)
        for record in batch.matches:
            known = self.match(record.id) or StoredMatch(record, [], {})
            self._match = StoredMatch(record, known.entries, known.rows)
        for entry in batch.entries:
            if match := self.match(entry.match):
                _add(entry, match)
        if self._match and self._match.record.id in batch.called_off:
            self._match = None
        self._unwritten.extend(self._clerk.stamp(batch))
        self._clock.post(saved)

    def shift_dates(self, seconds: float) -> None:
        self._unwritten.extend(self._clerk.shift_dates(round(seconds)))

    def close(self) -> None:
        """It outlives the daemon, so that a script can cut the power."""

    drop = check_saved = close

    @cached_property
    def _db(self) -> Database:
        """Made only if somebody asks for plays, which few scripts do."""
        db = empty_database()
        weakref.finalize(self, db.connection.close)
        return db

    def _look_up(self, query: Callable[[Store], Any], answer: Callable[[Any], object]) -> None:
        def work() -> None:
            with self._db.transaction():
                self._unwritten.write_to(self._db)
            self._unwritten = WriteBatch(MOST_RECENT)
            answer(query(RecordTables(self._db)))

        self._clock.post(work)


def _add(entry: Entry, match: StoredMatch) -> None:
    if entry.final:
        match.entries.clear()
        for index in [index for index in match.rows if index < entry.after.rows - SHEET_ROWS]:
            del match.rows[index]
    match.entries.append(entry)
    if entry.row:
        match.rows[entry.after.rows - 1] = entry.row
