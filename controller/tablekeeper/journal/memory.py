"""A journal in memory, for a table whose games are not to be kept. It holds only the latest."""

from collections.abc import Callable

from tablekeeper.clock import Clock
from tablekeeper.journal.records import SHEET_ROWS, Batch, Entry, StoredMatch
from tablekeeper.records.live import Records


class MemoryJournal:
    """Stands in for the disk, under a script that is played with no data directory."""

    warning = None

    def __init__(self, clock: Clock) -> None:
        self.records = Records()
        self._clock = clock
        self._kept: dict[str, bytes] = {}
        self._match: StoredMatch | None = None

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
        self._clock.post(saved)

    def close(self) -> None:
        """It outlives the daemon, so that a script can cut the power."""

    drop = check_saved = close


def _add(entry: Entry, match: StoredMatch) -> None:
    if entry.final:
        match.entries.clear()
        for index in [index for index in match.rows if index < entry.after.rows - SHEET_ROWS]:
            del match.rows[index]
    match.entries.append(entry)
    if entry.row:
        match.rows[entry.after.rows - 1] = entry.row
