"""When the next backup is due, and when the files are next read through."""

from collections.abc import Callable

from tablekeeper.clock import Alarm, Clock, Worker
from tablekeeper.journal.writer import Writer

PROMPT_SECONDS = 2.0
"""From a result, or a change to a record, to its backup."""
BACKUP_SECONDS = 300.0
"""From any other change. A backup for every step would wear the SD card."""
RETRY_SECONDS = 30.0
FIRST_EXAMINATION_SECONDS, EXAMINATION_SECONDS = 60.0, 86_400.0


class BackupPlan:
    """Runs on the loop, and gives the work to the disk's thread."""

    def __init__(self, writer: Writer, clock: Clock, worker: Worker) -> None:
        self.on_failing: list[Callable[[bool], None]] = []
        """Told when backups begin to fail, and when they work again."""
        self._writer = writer
        self._clock = clock
        self._worker = worker
        self._failing = self._started = self._stopped = False
        self._due: float | None = None
        self._backup = Alarm(clock, self._back_up)
        self._examination = Alarm(clock, self._examine)

    def start(self) -> None:
        """Once the journal has been written to. The last run may have left no current backup."""
        if not self._started:
            self._started = True
            self._examination.set(self._clock.now() + FIRST_EXAMINATION_SECONDS)
            self._within(PROMPT_SECONDS)

    def changed(self, lasting: bool) -> None:
        self._within(PROMPT_SECONDS if lasting else BACKUP_SECONDS)

    def stop(self) -> None:
        self._stopped = True
        self._backup.set(None)
        self._examination.set(None)

    def _within(self, seconds: float) -> None:
        due = self._clock.now() + seconds
        if self._started and not self._stopped and (self._due is None or due < self._due):
            self._due = due
            self._backup.set(due)

    def _examine(self) -> None:
        self._examination.set(self._clock.now() + EXAMINATION_SECONDS)
        self._back_up(examine=True)

    def _back_up(self, examine: bool = False) -> None:
        def work() -> None:
            if not self._stopped:
                worked = self._writer.back_up(examine)
                self._clock.post(lambda: self._after(worked))

        self._due = None
        self._backup.set(None)
        self._worker.submit(work)

    def _after(self, worked: bool) -> None:
        if not worked:
            self._within(RETRY_SECONDS)
        if self._failing != bool(self._writer.backup_trouble) and not self._stopped:
            self._failing = not self._failing
            for listener in self.on_failing:
                listener(self._failing)
