"""The journal on disk, as the loop sees it. Nothing here waits for the disk during play."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from tablekeeper.api.text import Text, _, sentences
from tablekeeper.clock import Alarm, Clock, Job, Worker
from tablekeeper.errors import TablekeeperError
from tablekeeper.journal.database import Damaged
from tablekeeper.journal.directory import Directory
from tablekeeper.journal.files import JournalFiles
from tablekeeper.journal.records import Batch, StoredMatch
from tablekeeper.journal.resume import stored_match
from tablekeeper.journal.write_batch import WriteBatch
from tablekeeper.journal.write_queue import MOST_UNSAVED, WriteQueue
from tablekeeper.journal.writer import Writer
from tablekeeper.records.live import Records

FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 0.25, 2.0
CLOSING_SECONDS = 10.0
BACKUP_SECONDS = 300.0
"""From a change to its backup. A big journal waits longer, to spare the SD card."""
BACKUP_SECONDS_A_BYTE = 10 / 1e6
QUICK_TO_COPY = 20_000_000
"""A journal of up to this many bytes is backed up on closing too."""


class NotSaved(TablekeeperError):
    def __init__(self, data: Path, reason: str) -> None:
        super().__init__(
            f"The latest play was not saved in {data} ({reason}), and is lost."
            " Make room there, let this user write to it, or give another directory with --data."
        )


class SqliteJournal:
    """Takes the table's changes, and has them saved and backed up on the worker's thread.

    While `may_upgrade` says no, old or damaged files stay as they are, and changes wait. So if
    a new release fails to start, the one before it can still read the data.
    """

    def __init__(
        self,
        data: Path,
        clock: Clock,
        worker: Worker,
        may_upgrade: Callable[[], bool] = lambda: True,
    ) -> None:
        self.warning: Text | None = None
        self.on_warning: list[Callable[[Text], None]] = []
        """Told of damage that is found after start-up."""
        self.on_failing: list[Callable[[bool], None]] = []
        """Told when writes begin to fail, and when they work again."""
        self.failing = False
        self.records = Records()
        self._clock = clock
        self._worker = worker
        self._may_upgrade = may_upgrade
        self._files = JournalFiles(Directory(data))
        self._retry = Alarm(clock, self._try_again)
        self._retry_seconds = FIRST_RETRY_SECONDS
        self._backup = Alarm(clock, self._back_up)
        self._busy = self._backup_planned = self._closed = False
        self._next: dict[str, int] = {}
        try:
            self._open()
        except BaseException:
            self._release()
            raise

    def _open(self) -> None:
        files, read = self._files, WriteBatch(MOST_UNSAVED)
        with suppress(OSError):  # the first write will meet it again, and report it
            files.directory.claim()
            read.kept = files.read()
        try:
            if not self._held:
                files.connect()
        except (OSError, Damaged):
            self.failing = True
        if files.damage or files.repairs:
            self._warn()
        self._kept = read.kept
        self._writer = Writer(files, WriteQueue(read), self._clock, self._repaired)
        # An empty write shows a full disk now, and not at the first move.
        self._writer.write_queue.put(WriteBatch(MOST_UNSAVED), lambda: None)
        self._clock.post(self._submit)

    @property
    def _held(self) -> bool:
        return bool(self._files.outdated or self._files.damage) and not self._may_upgrade()

    def kept(self, name: str) -> bytes | None:
        return self._kept.get(name)

    def match(self, match_id: str) -> StoredMatch | None:
        files, read = self._files, WriteBatch(MOST_UNSAVED)
        stored, was_damaged = None, files.damage
        try:
            stored = files.query(lambda db: stored_match(db, match_id, read))
        except (OSError, Damaged):
            files.lost_some = True
        else:
            self._next = {match_id: read.entries[-1].number + 1}
            self._writer.write_queue.remember(read)
        if stored is None or files.damage != was_damaged:
            self._warn()
        return stored

    def write(self, batch: Batch, saved: Callable[[], None]) -> None:
        if self._closed:
            return
        changes, now = WriteBatch(MOST_UNSAVED), int(time.time())
        changes.kept, changes.called_off = batch.kept, set(batch.called_off)
        for record in batch.matches:
            changes.register(record, now)
        for entry in batch.entries:
            number = self._next.get(entry.match, 0)
            self._next = {entry.match: number + 1}
            changes.enter(entry, number, now)
        self._writer.write_queue.put(changes, saved)
        self._writer.wake.set()
        self._submit()

    def close(self) -> None:
        """Finish writing and tidy up. The worker must still be running."""
        self._stop(self._finish)

    def drop(self) -> None:
        """Let go of the files as a killed process would."""
        self._stop(lambda: None)

    def check_saved(self) -> None:
        """After `close`, raise if any change never reached the disk."""
        if self._writer.write_queue.holds_changes and not self._held:
            reason = self._writer.trouble or "the disk did not answer"
            raise NotSaved(self._files.directory.path, reason)

    def _submit(self) -> None:
        if self._busy or self._closed:
            return
        if self._held:
            self._retry.set(self._clock.now() + FIRST_RETRY_SECONDS)
        elif self._writer.write_queue.waiting:
            self._busy = True
            self._worker.submit(self._save)

    def _save(self) -> None:
        worked = self._closed or self._writer.save()
        self._clock.post(lambda: self._after_save(worked))

    def _after_save(self, worked: bool) -> None:
        if self._closed:
            return
        if self.failing == worked:
            self.failing = not worked
            for listener in self.on_failing:
                listener(self.failing)
        if not worked:
            self._retry.set(self._clock.now() + self._retry_seconds)
            self._retry_seconds = min(2 * self._retry_seconds, LONGEST_RETRY_SECONDS)
            return
        self._retry_seconds = FIRST_RETRY_SECONDS
        self._try_again()
        if self._writer.needs_backup and not self._backup_planned:
            self._backup_planned = True
            wait = max(BACKUP_SECONDS, self._files.size * BACKUP_SECONDS_A_BYTE)
            self._backup.set(self._clock.now() + wait)

    def _try_again(self) -> None:
        self._busy = False
        self._submit()

    def _back_up(self) -> None:
        self._backup_planned = False
        self._worker.submit(self._writer.back_up)

    def _repaired(self) -> None:
        if not self._closed:
            self._warn()

    def _warn(self) -> None:
        files = self._files
        folder = None if files.damage else files.set_aside_in
        self.warning = warning = sentences(
            _("Saved data was damaged, and is kept in {folder}.", folder=folder.name)
            if folder
            else _("Saved data was damaged."),
            _("Some of it may be lost.") if files.lost_some else _("Nothing was lost."),
        )
        for listener in self.on_warning:
            listener(warning)

    def _finish(self) -> None:
        writer = self._writer
        writer.stopping.clear()
        if not self._held and writer.save():
            if writer.needs_backup and self._files.size <= QUICK_TO_COPY:
                writer.back_up()
            self._files.close()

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
        self._files.disconnect()
        self._files.forget_rescue()
        self._files.directory.release()
