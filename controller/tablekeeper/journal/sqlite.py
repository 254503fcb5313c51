"""The journal on disk, as the loop sees it. Nothing here waits for the disk during play."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from tablekeeper.clock import Alarm, Clock, Job, Worker
from tablekeeper.journal.database import Damaged, reading
from tablekeeper.journal.directory import Directory
from tablekeeper.journal.recall import stored_match
from tablekeeper.journal.records import Batch, StoredMatch
from tablekeeper.journal.store import Store
from tablekeeper.journal.write_batch import WriteBatch
from tablekeeper.journal.write_queue import MOST_UNSAVED, WriteQueue
from tablekeeper.journal.writer import Writer

FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 0.25, 2.0
CLOSING_SECONDS = 10.0
BACKUP_SECONDS = 300.0
"""From a change to its backup. A big journal waits longer, to spare the SD card."""
BACKUP_SECONDS_A_BYTE = 10 / 1e6
QUICK_TO_COPY = 20_000_000
"""A journal of up to this many bytes is backed up on closing too."""


class SqliteJournal:
    def __init__(self, data: Path, clock: Clock, worker: Worker) -> None:
        self.warning: str | None = None
        self.on_warning: list[Callable[[str], None]] = []
        """Told of damage that is found after start-up."""
        self._clock = clock
        self._worker = worker
        self._store = Store(Directory(data))
        self._retry = Alarm(clock, self._submit)
        self._retry_seconds = FIRST_RETRY_SECONDS
        self._backup = Alarm(clock, self._back_up)
        self._busy = self._backup_planned = self._closed = False
        try:
            self._open()
        except BaseException:
            self._release()
            raise

    def _open(self) -> None:
        store, read = self._store, WriteBatch(MOST_UNSAVED)
        with suppress(OSError):  # the first write will meet it again, and report it
            store.directory.claim()
            read.kept = store.read()
        damaged = store.found_damage
        with suppress(OSError, Damaged):
            store.connect()
        if store.source in store.directory.backups:
            self._warn("The table starts from its last backup.")
        elif damaged or store.set_aside_in:
            self._warn("The table starts empty.")
        self._kept = read.kept
        self._next: dict[str, int] = {}
        self._writer = Writer(store, WriteQueue(read), self._clock, self._repaired)

    def kept(self, name: str) -> bytes | None:
        return self._kept.get(name)

    def match(self, match_id: str) -> StoredMatch | None:
        if self._store.source is None:
            return None
        read = WriteBatch(MOST_UNSAVED)
        with reading(self._store.source) as db:
            stored = stored_match(db, match_id, read)
        self._next = {match_id: read.lines[-1].number + 1}
        self._writer.write_queue.remember(read)
        return stored

    def fall_back(self, reason: str) -> bool:
        """At start-up: set aside what was read, and read the next older data, if there is any."""
        store = self._store
        if store.source is None:
            return False
        store.mark_damaged(store.source, reason)
        store.mark_damaged(store.directory.journal, reason)
        self._open()
        return True

    def write(self, batch: Batch, saved: Callable[[], None]) -> None:
        if self._closed:
            return
        changes, now = WriteBatch(MOST_UNSAVED), int(time.time())
        changes.kept = batch.kept
        for record in batch.matches:
            changes.register(record, now)
        for entry in batch.entries:
            number = self._next.get(entry.match, 0)
            self._next = {entry.match: number + 1}
            changes.enter(entry, number, now)
        self._writer.write_queue.put(changes, saved)
        self._writer.wake.set()
        if not self._busy:
            self._submit()

    def close(self) -> None:
        """Finish writing and tidy up. The worker must still be running."""
        self._stop(self._finish)

    def drop(self) -> None:
        """Let go of the files as a killed process would."""
        self._stop(lambda: None)

    def _submit(self) -> None:
        self._busy = True
        self._worker.submit(self._save)

    def _save(self) -> None:
        worked = self._closed or self._writer.save()
        self._clock.post(lambda: self._after_save(worked))

    def _after_save(self, worked: bool) -> None:
        if self._closed:
            return
        if not worked:
            self._retry.set(self._clock.now() + self._retry_seconds)
            self._retry_seconds = min(2 * self._retry_seconds, LONGEST_RETRY_SECONDS)
            return
        self._busy, self._retry_seconds = False, FIRST_RETRY_SECONDS
        if self._writer.write_queue.waiting:
            self._submit()
        if not self._backup_planned:
            self._backup_planned = True
            wait = max(BACKUP_SECONDS, self._store.size * BACKUP_SECONDS_A_BYTE)
            self._backup.set(self._clock.now() + wait)

    def _back_up(self) -> None:
        self._backup_planned = False
        self._worker.submit(self._writer.back_up)

    def _repaired(self) -> None:
        if not self._closed:
            self._warn("This game is saved afresh.")

    def _warn(self, outcome: str) -> None:
        folder = self._store.set_aside_in
        kept = f", and is kept in {folder.name}" if folder else ""
        self.warning = warning = f"Saved data was damaged{kept}. {outcome}"
        for listener in self.on_warning:
            listener(warning)

    def _finish(self) -> None:
        writer = self._writer
        writer.stopping.clear()
        if writer.save():
            if writer.needs_backup and self._store.size <= QUICK_TO_COPY:
                writer.back_up()
            self._store.close()

    def _stop(self, last_job: Job) -> None:
        if self._closed:
            return
        self._closed = True
        self._retry.set(None)
        self._backup.set(None)
        self._writer.stopping.set()
        stopped = threading.Event()

        def stop() -> None:
            try:
                last_job()
            finally:
                self._release()
                stopped.set()

        self._worker.submit(stop)
        stopped.wait(CLOSING_SECONDS)

    def _release(self) -> None:
        self._store.disconnect()
        self._store.directory.release()
