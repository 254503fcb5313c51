"""The journal's files over a run: which one to believe, and mending them before a write."""

import logging
import os
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from tablekeeper.journal import backups, database
from tablekeeper.journal.database import Damaged, Unavailable, classify_errors, reading
from tablekeeper.journal.directory import Directory
from tablekeeper.journal.recall import kept_values
from tablekeeper.journal.write_batch import WriteBatch

log = logging.getLogger(__name__)

SMALL = 2_000_000
"""A file of up to this many bytes is examined in full at start-up."""

MOST_REPAIRS = 5
"""A disk that spoils one journal after another is not given more of them."""


class Store:
    """Used by one thread at a time."""

    def __init__(self, directory: Directory) -> None:
        self.directory = directory
        self.source: Path | None = None
        """The file that `read` believed."""
        self.repairs = 0
        """How often the journal has been replaced, and so may lack what was saved in it."""
        self.set_aside_in: Path | None = None
        """The folder that the last damaged journal went to."""
        self._damaged: dict[Path, str] = {}
        self._db: sqlite3.Connection | None = None
        self._file: os.stat_result | None = None

    @property
    def size(self) -> int:
        with suppress(OSError):
            return self.directory.journal.stat().st_size
        return 0

    @property
    def found_damage(self) -> bool:
        return bool(self._damaged)

    def read(self) -> dict[str, bytes]:
        """The kept values of the newest file that is sound, or none. Nothing is changed."""
        self.source = None
        for path in (self.directory.journal, *self.directory.backups):
            if path in self._damaged or not path.exists():
                continue
            try:
                with reading(path) as db:
                    if path != self.directory.journal or self.size <= SMALL:
                        database.examine(db)
                    kept = kept_values(db)
            except Damaged as damage:
                self.mark_damaged(path, str(damage))
            else:
                self.source = path
                return kept
        return {}

    def mark_damaged(self, path: Path, reason: str) -> None:
        """The file is set aside as soon as the disk allows."""
        self._damaged[path] = reason
        self.disconnect()

    def connect(self) -> sqlite3.Connection:
        """Raises `Damaged` once, and mends the damage when it is next called."""
        journal = self.directory.journal
        if self._db and self._file and _same_file(journal, self._file):
            return self._db
        tampered_with = self._db is not None
        self.disconnect()
        self.directory.claim()
        if journal in self._damaged or not journal.exists():
            self._replace_journal()
        elif tampered_with:
            self.repairs += 1
        with reading(journal):  # checks the format
            self._file = journal.stat()
        with classify_errors():
            self._db = database.writer(journal)
        return self._db

    def write(self, changes: Callable[[], WriteBatch]) -> None:
        """`changes` is asked once the file is ready, since mending it may add to them."""
        try:
            db = self.connect()
            with classify_errors():
                changes().write_to(db)
        except Damaged as damage:
            self.mark_damaged(self.directory.journal, str(damage))
            raise
        except OSError:
            self.disconnect()  # a connection that opened read-only stays so
            raise

    def disconnect(self) -> None:
        if self._db:
            database.abandon(self._db, self.directory.journal)
            self._db = None

    def close(self) -> None:
        """Fold the log into the file, so that the file alone holds everything."""
        if self._db:
            self._db.close()
            self._db = None

    def _replace_journal(self) -> None:
        directory = self.directory
        if self.repairs >= MOST_REPAIRS:
            raise Unavailable("the disk keeps damaging the data")
        had_data = bool(self._damaged or self._file) or any(map(Path.exists, directory.backups))
        self.set_aside_in = self._set_aside(directory.journal) or self.set_aside_in
        if not any(self._restore(backup) for backup in directory.backups):
            backups.create(directory)
        self.repairs += had_data

    def _restore(self, backup: Path) -> bool:
        if backup.exists() and backup not in self._damaged:
            try:
                backups.restore(self.directory, backup)
            except Damaged as damage:
                self._damaged[backup] = str(damage)
            else:
                log.warning("The journal is restored from %s.", backup)
                return True
        self._set_aside(backup)
        return False

    def _set_aside(self, path: Path) -> Path | None:
        if folder := self.directory.set_aside(path):
            reason = self._damaged.get(path, "only its log is left")
            log.warning("%s is damaged (%s). It is kept in %s.", path, reason, folder)
        self._damaged.pop(path, None)
        return folder


def _same_file(path: Path, opened: os.stat_result) -> bool:
    """SQLite would go on writing to a file that has been deleted."""
    try:
        return os.path.samestat(path.stat(), opened) and database.companions(path)[0].exists()
    except OSError:
        return False
