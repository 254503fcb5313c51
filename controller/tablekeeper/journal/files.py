"""The journal's files over a run: reading them, and repairing or upgrading them before a write."""

import logging
import os
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from tablekeeper.journal import backups
from tablekeeper.journal.connections import abandon, companions, writing
from tablekeeper.journal.database import Damaged, Database, Unavailable, classify_errors
from tablekeeper.journal.directory import Directory
from tablekeeper.journal.rescue import Rescued, current_journal, rescue
from tablekeeper.journal.rows import KeptRow
from tablekeeper.journal.write_batch import WriteBatch

log = logging.getLogger(__name__)

T = TypeVar("T")

SMALL = 2_000_000
"""A file of up to this many bytes is examined in full at start-up."""

MOST_REPAIRS = 5
"""A disk that spoils one journal after another is not given more of them."""


class JournalFiles:
    """Gives good data to read, and a good file to write to. One thread at a time uses it."""

    def __init__(self, directory: Directory) -> None:
        self.directory = directory
        self.damage: str | None = None
        """What is wrong with the journal, until it has been repaired."""
        self.outdated = False
        """The journal is of an older format, until it has been upgraded."""
        self.repairs = 0
        """How often the journal has been replaced, and so may lack what was saved in it."""
        self.lost_some = False
        """The last rescue may have missed something."""
        self.set_aside_in: Path | None = None
        """The folder that the last damaged journal went to."""
        self._rescued: Rescued | None = None
        self._db: Database | None = None
        self._file: os.stat_result | None = None

    @property
    def size(self) -> int:
        with suppress(OSError):
            return self.directory.journal.stat().st_size
        return 0

    def read(self) -> dict[str, bytes]:
        """The kept values, by name. No file is changed."""

        def kept_values(db: Database) -> dict[str, bytes]:
            self.outdated = db.outdated
            if self.size <= SMALL:
                db.examine()
            return {row.name: row.value.encode() for row in db.every(KeptRow)}

        return self.query(kept_values)

    def query(self, read: Callable[[Database], T]) -> T:
        """At start-up, read the journal or else all that can be rescued. No file is changed."""
        if self.damage is None:
            try:
                with current_journal(self.directory) as db:
                    return read(db)
            except Damaged as damage:
                if self.repairs:  # it has just been rebuilt, and no copy has more
                    raise
                self.mark_damaged(str(damage))
        with classify_errors():
            return read(self._rescue())

    def mark_damaged(self, reason: str) -> None:
        """The journal is repaired as soon as the disk allows."""
        self.damage, self.lost_some = reason, self.lost_some or not self._rescued
        self.disconnect()

    def connect(self) -> Database:
        """The journal, ready for writing."""
        journal = self.directory.journal
        if self._file and not _same_file(journal, self._file, with_log=self._db is not None):
            self.mark_damaged("it was moved or deleted during play")
        if self._db is None:
            self.directory.claim()
            try:
                self._db = None if self.damage else self._open()
            except Damaged as damage:
                self.mark_damaged(str(damage))
        if self._db is None:
            self._repair()
            self._db = self._open()
        return self._db

    def write(self, changes: Callable[[], WriteBatch]) -> bool:
        """Says whether there were any. They are asked for last, since a repair adds to them."""
        db = self.connect()
        batch = changes()
        try:
            with classify_errors(), db.transaction() as revision:
                batch.write_to(db)
        except Damaged as damage:
            self.mark_damaged(str(damage))
            raise
        except OSError:
            self.disconnect()  # a connection that opened read-only stays so
            raise
        self.directory.note_saved(revision)
        return bool(batch)

    def disconnect(self) -> None:
        if self._db:
            abandon(self._db.connection, self.directory.journal)
            self._db = None

    def close(self) -> None:
        """Fold the log into the file, so that the file alone holds everything."""
        if self._db:
            self._db.connection.close()
            self._db = None

    def forget_rescue(self) -> None:
        if self._rescued:
            self._rescued.db.connection.close()
            self._rescued = None

    def _rescue(self) -> Database:
        if self._rescued is None:
            self._rescued = rescue(self.directory)
            self.lost_some = not self._rescued.complete
        return self._rescued.db

    def _open(self) -> Database:
        """Make the journal if there is none, and upgrade one of an older format."""
        directory = self.directory
        with current_journal(directory) as db:
            if directory.is_new:
                backups.create(directory, db)
            if outdated := db.outdated:
                db.examine()
        if outdated:
            converted = rescue(directory, [directory.journal]).db
            with closing(converted.connection):
                backups.upgrade(directory, converted)
            log.warning("The data is upgraded. The old journal is %s.", directory.before_upgrade)
        self.outdated, self._file = False, directory.journal.stat()
        with classify_errors():
            return writing(directory.journal)

    def _repair(self) -> None:
        if self.repairs >= MOST_REPAIRS:
            raise Unavailable("the disk keeps damaging the data")
        self.set_aside_in = folder = backups.repair(self.directory, self._rescue())
        log.warning(
            "%s was damaged (%s), and is rebuilt. %s%s",
            self.directory.journal,
            self.damage,
            "Some of it may be lost." if self.lost_some else "Nothing was lost.",
            f" It is kept in {folder}." if folder else "",
        )
        self.forget_rescue()
        self.damage = self._file = None
        self.repairs += 1


def _same_file(path: Path, opened: os.stat_result, with_log: bool) -> bool:
    """SQLite would go on writing to a file that has been deleted."""
    try:
        has_log = companions(path)[0].exists()
        return os.path.samestat(path.stat(), opened) and (has_log or not with_log)
    except (FileNotFoundError, NotADirectoryError):
        return False
