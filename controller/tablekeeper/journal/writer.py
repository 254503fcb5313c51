"""The journal's work on the disk's thread: saving what waits, and backing up."""

import logging
import threading
from collections.abc import Callable

from tablekeeper.clock import Clock
from tablekeeper.errors import TablekeeperError
from tablekeeper.journal import backups
from tablekeeper.journal.database import Damaged, Unavailable
from tablekeeper.journal.files import JournalFiles
from tablekeeper.journal.write_queue import WriteQueue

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
    ) -> None:
        """`repaired` is called on the loop when the file had to be replaced."""
        self.write_queue = write_queue
        self.needs_backup = False
        """Something was saved after the last backup began."""
        self.stopping = threading.Event()
        """Abandon any backup."""
        self.wake = threading.Event()
        """Set when there is something to save, while this thread waits for a backup."""
        self._files = files
        self._clock = clock
        self._repaired = repaired
        self._repairs = files.repairs
        self.trouble = ""
        """Why the last write failed. Empty if it worked."""

    def save(self) -> bool:
        """Write all that waits, and say whether that worked."""
        files = self._files
        if not (self.write_queue.waiting or files.damage):
            return True
        try:
            try:
                changed = self._write()
            except Damaged:
                changed = self._write()
        except TROUBLE as trouble:
            self._report(str(getattr(trouble, "strerror", None) or trouble).rstrip("."))
            return False
        self._report("")
        self.needs_backup |= changed
        self._clock.post(self.write_queue.done().give)
        if self._repairs != files.repairs:
            self._repairs = files.repairs
            self._clock.post(self._repaired)
        return True

    def _write(self) -> bool:
        files = self._files
        return files.write(lambda: self.write_queue.take(self._repairs != files.repairs))

    def _report(self, trouble: str) -> None:
        path = self._files.directory.path
        if trouble and not self.trouble:
            log.warning("The game is not being saved in %s: %s.", path, trouble)
        elif self.trouble and not trouble:
            log.warning("The game is being saved in %s again.", path)
        self.trouble = trouble

    def back_up(self) -> None:
        """Copy and examine the journal. A second thread does that, so that saving goes on."""
        files, repairs = self._files, self._files.repairs
        if not self.save():
            return
        self.needs_backup = False
        outcome: list[Exception | None] = []
        threading.Thread(target=self._copy, args=[outcome], name="backup", daemon=True).start()
        while not outcome:
            self.wake.wait()
            self.wake.clear()
            self.save()
        if (error := outcome[0]) is None:
            return
        self.needs_backup = True
        if not isinstance(error, TROUBLE):
            raise error
        if isinstance(error, Damaged) and repairs == files.repairs:
            files.mark_damaged(str(error))
            self.save()
        elif not self.stopping.is_set():
            log.warning("No backup was made in %s: %s.", files.directory.path, error)

    def _copy(self, outcome: list[Exception | None]) -> None:
        try:
            backups.back_up(self._files.directory, self._check_stopping)
            outcome.append(None)
        except Exception as error:
            outcome.append(error)
        self.wake.set()

    def _check_stopping(self) -> None:
        if self.stopping.is_set():
            raise Unavailable("the table is stopping")
