"""The journal's files over a run: reading them, and repairing or upgrading them before a write."""

import logging
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from tablekeeper.journal import backups
from tablekeeper.journal.connections import abandon, check_header, companions, writing
from tablekeeper.journal.copies import GoodCopy, copy_of, current_journal, newest_good_copy, tried
from tablekeeper.journal.database import Damaged, Database, Unavailable, classify_errors
from tablekeeper.journal.directory import Directory
from tablekeeper.journal.record_tables import RecordTables
from tablekeeper.journal.rows import FORMAT
from tablekeeper.journal.write_batch import WriteBatch
from tablekeeper.records.model import Record

log = logging.getLogger(__name__)

T = TypeVar("T")

MOST_REPAIRS = 5
"""A disk that spoils one journal after another is not given more of them."""

LOCK_SECONDS = 3.0
"""How long to wait for an import to end its turn, before the disk counts as failing."""


class JournalFiles:
    """Gives good data to read, and a good file to write to. One thread at a time uses it."""

    def __init__(self, directory: Directory) -> None:
        self.directory = directory
        self.damage: str | None = None
        """What is wrong with the journal, until it has been repaired."""
        self.version = FORMAT
        """The journal's format, which is older until it has been upgraded."""
        self.repairs = 0
        """How often the journal has been replaced, and so may lack what was saved in it."""
        self.lost_some = False
        """A copy that took the journal's place in this run may lack something."""
        self.set_aside_in: Path | None = None
        """The folder that the last damaged journal went to."""
        self.revision = 0
        """The latest that this process knows of."""
        self.remembered_from: int | None = None
        """Every change after this revision is still in memory, and is saved again by a repair."""
        self.imported: list[Record] | None = None
        """The people and games that another process has changed, if one has written anything."""
        self.backing_up = threading.Lock()
        """Held by the thread that changes the backups."""
        self._stand_in: GoodCopy | None = None
        self._was_new = False
        self._db: Database | None = None
        self._file: os.stat_result | None = None

    def load(self, read: Callable[[Database], T]) -> T:
        """The first query. Nothing may be written unless it has worked."""
        self._was_new = tried(lambda: self.directory.is_new)
        self.revision, found = self.query(lambda db: (db.head().revision, read(db)))
        return found

    def query(self, read: Callable[[Database], T]) -> T:
        """Read the journal, or else what will take its place. No file is changed."""
        if not (self.damage or self._stand_in):
            try:
                return tried(partial(self._ask_the_journal, read))
            except Damaged as damage:
                if self.repairs:  # it has just been rebuilt, and no copy has more
                    raise
                self.mark_damaged(str(damage))
        with classify_errors():
            return read(self._good_copy())

    def mark_damaged(self, reason: str) -> None:
        """The journal is repaired as soon as the disk allows."""
        self.damage = reason
        self.disconnect()

    def connect(self) -> Database:
        """The journal, ready for writing."""
        journal = self.directory.journal
        if self._file and not _same_file(journal, self._file, with_log=self._db is not None):
            self.mark_damaged("it was moved or deleted during play")
        if self._db is None:
            self.directory.claim()
            try:
                self._db = None if self.damage else tried(self._open)
            except Damaged as damage:
                self.mark_damaged(str(damage))
        if self._db is None:
            self._repair()
            self._db = self._open()
        return self._db

    def write(self, changes: Callable[[], WriteBatch]) -> None:
        """The changes are asked for last, since a repair adds to them."""
        db = self.connect()
        batch = changes()
        if self.remembered_from is None:
            self.remembered_from = self.revision
        try:
            try:
                self._commit(db, batch)
            except Damaged:  # which is also what one failed read looks like
                self._commit(db, batch)
        except Damaged as damage:
            self.mark_damaged(str(damage))
            raise
        except OSError:
            self.disconnect()  # a connection that opened read-only stays so
            raise
        self.directory.note_saved(self.revision)

    def look_for_imports(self) -> None:
        """Whatever goes wrong here, the next write meets again and reports."""
        if db := self._db:
            with suppress(OSError, Damaged), classify_errors():
                self._notice_others(db, db.head().revision)

    def disconnect(self) -> None:
        if self._db:
            abandon(self._db.connection, self.directory.journal)
            self._db = None

    def close(self) -> None:
        """Fold the log into the file, so that the file alone holds everything."""
        if self._db:
            self._db.connection.close()
            self._db = None

    def release(self) -> None:
        self.disconnect()
        self._drop_stand_in()
        self.directory.release()

    def _commit(self, db: Database, batch: WriteBatch) -> None:
        with classify_errors():
            if not batch:
                db.try_writing()
                return
            with db.transaction() as revision:
                self._notice_others(db, revision - 1)
                batch.write_to(db)
        self.revision = revision

    def _notice_others(self, db: Database, revision: int) -> None:
        if revision > self.revision:
            self.imported = (self.imported or []) + RecordTables(db).changed_since(self.revision)
            self.revision = self.remembered_from = revision

    def _ask_the_journal(self, read: Callable[[Database], T]) -> T:
        with current_journal(self.directory) as db:
            if not db.outdated:
                return read(db)
            self._stand_in, self.version = GoodCopy(copy_of(db)), db.version
            return read(self._stand_in.db)

    def _good_copy(self) -> Database:
        if self._stand_in is None:
            self._stand_in = copy = newest_good_copy(self.directory, self.remembered_from)
            self.lost_some |= not copy.complete
            if not copy.found:
                self._check_readable()
        return self._stand_in.db

    def _check_readable(self) -> None:
        """A disk that reads nothing just now is no reason to start afresh."""
        try:
            for path in filter(Path.is_file, (self.directory.journal, *self.directory.backups)):
                with path.open("rb") as file:
                    while file.read(1 << 20):
                        pass
        except OSError:
            self._drop_stand_in()
            raise

    def _drop_stand_in(self) -> None:
        if self._stand_in:
            self._stand_in.db.connection.close()
            self._stand_in = None

    def _open(self) -> Database:
        """Make the journal if there is none, and upgrade one of an older format."""
        directory = self.directory
        if self._stand_in:
            backups.upgrade(directory, self._stand_in.db, self.version)
            old = directory.before_upgrade(self.version)
            log.warning("The data is upgraded. The old journal is %s.", old)
            self._drop_stand_in()
            self.version = FORMAT
        with current_journal(directory) as db:
            if directory.is_new:
                backups.create(directory, db)
                self._was_new = False
            elif self._was_new or db.outdated:
                raise Damaged("it appeared after the table had started")
        self._file = directory.journal.stat()
        check_header(directory.journal)
        with classify_errors():
            return writing(directory.journal, LOCK_SECONDS)

    def _repair(self) -> None:
        if self.repairs >= MOST_REPAIRS:
            raise Unavailable("the disk keeps damaging the data")
        good = self._good_copy()
        with self.backing_up:
            self.set_aside_in = folder = backups.repair(self.directory, good)
        log.warning(
            "%s was damaged (%s), and the newest good copy has taken its place. %s%s",
            self.directory.journal,
            self.damage,
            "Some of it may be lost." if self.lost_some else "Nothing was lost.",
            f" It is kept in {folder}." if folder else "",
        )
        self.revision = self.remembered_from = good.head().revision
        self.version, self._was_new = FORMAT, False
        self._drop_stand_in()
        self.damage = self._file = None
        self.repairs += 1


def _same_file(path: Path, opened: os.stat_result, with_log: bool) -> bool:
    """SQLite would go on writing to a file that has been deleted."""
    try:
        has_log = companions(path)[0].exists()
        return os.path.samestat(path.stat(), opened) and (has_log or not with_log)
    except (FileNotFoundError, NotADirectoryError):
        return False
