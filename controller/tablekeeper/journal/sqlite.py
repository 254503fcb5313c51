"""The journal on disk, as the loop sees it. Nothing here waits for the disk during play."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from tablekeeper.api.text import Text, _, sentences
from tablekeeper.clock import Alarm, Clock, Job, Worker
from tablekeeper.errors import BadInput, TablekeeperError
from tablekeeper.journal.backup_plan import BackupPlan
from tablekeeper.journal.clerk import Clerk
from tablekeeper.journal.contract import Batch, StoredMatch
from tablekeeper.journal.database import Damaged, Database
from tablekeeper.journal.directory import Directory
from tablekeeper.journal.files import JournalFiles
from tablekeeper.journal.record_tables import RecordTables
from tablekeeper.journal.resume import stored_match
from tablekeeper.journal.rows import FORMAT, KeptRow
from tablekeeper.journal.write_batch import WriteBatch
from tablekeeper.journal.write_queue import MOST_UNSAVED, WriteQueue
from tablekeeper.journal.writer import TROUBLE, Writer, holding, reason_for
from tablekeeper.records.live import Records
from tablekeeper.records.model import Record
from tablekeeper.records.store import Store

FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 0.25, 2.0
CLOSING_SECONDS = 10.0
LOOKING_SECONDS = 2.0
"""How often it looks for what another process has imported."""


class Unreadable(BadInput):
    """A table that started without its data would save its own emptiness over it."""

    def __init__(self, data: Path, error: OSError) -> None:
        fix = "Check the disk, and start again."
        if isinstance(error, PermissionError):
            fix = f"Give {data} and its files to the table's user with chown -R, and start again."
        super().__init__(
            f"{error.filename or data} cannot be read ({reason_for(error)}), so the table does not"
            f" start. Nothing was changed. {fix}"
        )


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
        self._clock = clock
        self._worker = worker
        self._may_upgrade = may_upgrade
        self._files = JournalFiles(Directory(data))
        self._retry = Alarm(clock, self._try_again)
        self._retry_seconds = FIRST_RETRY_SECONDS
        self._look = Alarm(clock, lambda: worker.submit(self._look_around))
        self._busy = self._closed = False
        self._repairs_told = 0
        try:
            self._open()
        except BaseException:
            self._files.release()
            raise

    def _open(self) -> None:
        files = self._files
        with suppress(OSError):  # the first write will meet it again, and report it
            files.directory.claim()
            files.directory.take_up_restored()
        try:
            self._kept, stored = files.load(_kept_and_records)
        except OSError as error:
            raise Unreadable(files.directory.path, error) from None
        self._connect()
        if files.damage or files.repairs:
            self._warn()
        self.records = Records(self._look_up, stored)
        self._clerk = Clerk(self.records)
        read = holding(stored)
        read.kept = self._kept
        self._writer = Writer(files, WriteQueue(read), self._clock, self._repaired, self._imported)
        self.backups = BackupPlan(self._writer, self._clock, self._worker)
        # An empty write shows a full disk now, and not at the first move.
        self._writer.write_queue.put(WriteBatch(MOST_UNSAVED), lambda: None)
        self._clock.post(self._submit)
        self._look_later()

    def _connect(self) -> None:
        try:
            if not self._held:
                self._files.connect()
        except (OSError, Damaged):
            self.failing = True

    @property
    def _held(self) -> bool:
        return bool(self._files.version < FORMAT or self._files.damage) and not self._may_upgrade()

    def kept(self, name: str) -> bytes | None:
        return self._kept.get(name)

    def match(self, match_id: str) -> StoredMatch | None:
        files, read = self._files, WriteBatch(MOST_UNSAVED)
        stored, was_damaged = None, files.damage
        try:
            stored = files.query(lambda db: stored_match(db, match_id, read))
        except OSError as error:
            self.drop()
            raise Unreadable(files.directory.path, error) from None
        except Damaged:
            files.lost_some = True
        else:
            self._clerk.resume(read, stored.entries)
            self._writer.write_queue.remember(read)
        if stored is None or files.damage != was_damaged:
            self._connect()
            self._warn()
        return stored

    def write(self, batch: Batch, saved: Callable[[], None]) -> None:
        self._queue(self._clerk.stamp(batch), saved)

    def shift_dates(self, seconds: float) -> None:
        self._queue(self._clerk.shift_dates(round(seconds)), lambda: None)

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

    def _queue(self, changes: WriteBatch, saved: Callable[[], None]) -> None:
        if not self._closed:
            self.backups.changed(changes.lasting)
            self._writer.write_queue.put(changes, saved)
            self._writer.wake.set()
            self._submit()

    def _submit(self) -> None:
        if self._busy or self._closed:
            return
        if self._held:
            self._retry.set(self._clock.now() + FIRST_RETRY_SECONDS)
        elif self._writer.write_queue.waiting or self.failing:  # a backup may have saved it all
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
        self.backups.start()

    def _try_again(self) -> None:
        self._busy = False
        self._submit()

    def _look_up(self, query: Callable[[Store], Any], answer: Callable[[Any], object]) -> None:
        def work() -> None:
            if not self._closed and (self._held or self._writer.save()):
                with suppress(*TROUBLE):
                    found = self._files.query(lambda db: query(RecordTables(db)))
                    self._clock.post(lambda: self._closed or answer(found))

        self._clock.post(partial(self._worker.submit, work))  # after the present input's batch

    def _look_around(self) -> None:
        if not self._closed:
            self._writer.look_for_imports()
            self._clock.post(self._look_later)

    def _look_later(self) -> None:
        if not self._closed:
            self._look.set(self._clock.now() + LOOKING_SECONDS)

    def _imported(self, records: list[Record]) -> None:
        if not self._closed:
            self.backups.changed(lasting=True)
            self.records.adopt(records)
            self.records.announce_change()

    def _repaired(self) -> None:
        if not self._closed and self._repairs_told != self._files.repairs:
            self._warn()

    def _warn(self) -> None:
        files = self._files
        self._repairs_told = files.repairs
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
            writer.back_up()
            self._files.close()

    def _stop(self, last_job: Job) -> None:
        if self._closed:
            return
        self._closed = True
        self._retry.set(None)
        self._look.set(None)
        self.backups.stop()
        self._writer.stopping.set()
        stopped = threading.Event()

        def stop() -> None:
            try:
                last_job()
            finally:
                self._files.release()
                stopped.set()

        self._worker.submit(stop)
        stopped.wait(CLOSING_SECONDS)


def _kept_and_records(db: Database) -> tuple[dict[str, bytes], list[Record]]:
    tables = RecordTables(db)
    kept = {row.name: row.value.encode() for row in db.every(KeptRow)}
    return kept, [*tables.people().values(), *tables.shelf().values()]
