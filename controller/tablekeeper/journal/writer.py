"""The journal's work on the disk's thread: saving what waits, and backing up."""

import logging
import threading
from collections.abc import Callable
from functools import partial

from tablekeeper.clock import Clock
from tablekeeper.errors import TablekeeperError
from tablekeeper.journal import backups
from tablekeeper.journal.database import Damaged, Unavailable
from tablekeeper.journal.files import JournalFiles
from tablekeeper.journal.write_batch import WriteBatch
from tablekeeper.journal.write_queue import MOST_UNSAVED, WriteQueue
from tablekeeper.records.model import Record

log = logging.getLogger(__name__)

TROUBLE = (OSError, Damaged, TablekeeperError)


class Writer:
    """Empties the write queue into the files, and makes backups in between."""

    def __init__(
        self,
        files: JournalFiles,
        write_queue: WriteQueue,
        clock: Clock,
        repaired: Callable[[], None],
        imported: Callable[[list[Record]], None],
    ) -> None:
        """`repaired` and `imported` are called on the loop."""
        self.write_queue = write_queue
        self.stopping = threading.Event()
        """Abandon any backup."""
        self.wake = threading.Event()
        """Set when there is something to save, while this thread waits for a backup."""
        self.trouble = self.backup_trouble = ""
        """Why the last write, and the last backup, failed. Empty if it worked."""
        self._files = files
        self._clock = clock
        self._repaired = repaired
        self._imported = imported
        self._repairs = files.repairs
        self._forgotten = 0

    def save(self) -> bool:
        """Write all that waits, and say whether that worked."""
        files = self._files
        if not (self.write_queue.waiting or files.damage):
            return True
        try:
            try:
                self._write()
            except Damaged:
                self._write()
        except TROUBLE as trouble:
            self._report(reason_for(trouble))
            return False
        self._report("")
        self._clock.post(self.write_queue.done().give)
        if self._forgotten != self.write_queue.forgotten:
            self._forgotten, files.remembered_from = self.write_queue.forgotten, files.revision
        if self._repairs != files.repairs:
            self._repairs = files.repairs
            self._clock.post(self._repaired)
        return True

    def _write(self) -> None:
        files = self._files
        files.write(lambda: self.write_queue.take(self._repairs != files.repairs))

    def _report(self, trouble: str) -> None:
        path = self._files.directory.path
        if trouble and not self.trouble:
            log.warning("The game is not being saved in %s: %s.", path, trouble)
        elif self.trouble and not trouble:
            log.warning("The game is being saved in %s again.", path)
        self.trouble = trouble

    def look_for_imports(self) -> None:
        """Tell the loop what another process has written."""
        files = self._files
        files.look_for_imports()
        if (records := files.imported) is not None:
            files.imported = None
            self.write_queue.remember(holding(records))
            self._clock.post(partial(self._imported, records))

    def back_up(self, examine: bool = False) -> bool:
        """Says whether that worked. A second thread does the copying, so that saving goes on."""
        files = self._files
        if not self.save():
            return False
        repairs, outcome = files.repairs, list[Exception | None]()
        copy = partial(self._copy, examine, outcome)
        threading.Thread(target=copy, name="backup", daemon=True).start()
        while not outcome:
            self.wake.wait()
            self.wake.clear()
            self.save()
        if (error := outcome[0]) is None:
            self.backup_trouble = ""
        elif not isinstance(error, TROUBLE):
            raise error
        elif isinstance(error, Damaged):
            if repairs == files.repairs and not files.damage:
                files.mark_damaged(str(error))
            self.save()
        elif not self.stopping.is_set():
            if not self.backup_trouble:
                log.warning("No backup was made in %s: %s.", files.directory.path, error)
            self.backup_trouble = reason_for(error)
        return error is None

    def _copy(self, examine: bool, outcome: list[Exception | None]) -> None:
        directory = self._files.directory
        try:
            with self._files.backing_up:
                backups.back_up(directory, self._check_stopping)
                if examine:
                    backups.examine(directory, self._check_stopping)
                    backups.back_up(directory, self._check_stopping)  # for any that was set aside
            outcome.append(None)
        except Exception as error:
            outcome.append(error)
        self.wake.set()

    def _check_stopping(self) -> None:
        if self.stopping.is_set():
            raise Unavailable("the table is stopping")


def holding(records: list[Record]) -> WriteBatch:
    batch = WriteBatch(MOST_UNSAVED)
    batch.records = {(type(record), record.id): record for record in records}
    return batch


def reason_for(trouble: Exception) -> str:
    return str(getattr(trouble, "strerror", None) or trouble).rstrip(".")
