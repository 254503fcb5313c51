"""Decides whether the journal can be believed, and if not, finds the newest good copy.

Nothing here changes a file, so `history` uses it too.
"""

import errno
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tablekeeper.journal import migration, plays
from tablekeeper.journal.connections import empty_database, reading
from tablekeeper.journal.database import Damaged, Database, NewerFormat, classify_errors
from tablekeeper.journal.directory import Directory
from tablekeeper.journal.record_tables import RecordTables
from tablekeeper.journal.rows import MatchRow

T = TypeVar("T")

TRIES = 3


class GoodCopy(Struct, frozen=True):
    db: Database
    """A temporary database of today's format."""
    found: bool = True
    """False if no file was good, so that it is empty."""
    complete: bool = True
    """It is certain to hold all that was ever saved."""


def tried(read: Callable[[], T]) -> T:
    """A read that fails once proves nothing, and SQLite reports most failed reads as damage."""
    for _ in range(TRIES - 1):
        with suppress(OSError, Damaged):
            return read()
    try:
        return read()
    except OSError as error:
        if error.errno == errno.EIO:
            raise Damaged("the disk cannot read it") from error
        raise


@contextmanager
def current_journal(directory: Directory) -> Iterator[Database]:
    """The journal, unless it holds less than it once did: SQLite drops a bad log silently."""
    if directory.is_new:
        with closing((db := empty_database()).connection):
            yield db
        return
    if not directory.journal.exists():
        raise Damaged("it is missing")
    # These are read first, since a running table may be adding to all of them.
    marks = [progress_of(backup) for backup in directory.backups]
    last_saved = directory.last_saved() or 0
    with reading(directory.journal) as db:
        progress = migration.progress(db)
        if progress < max(marks):
            raise Damaged("it holds less than its backup")
        if db.version > 1 and progress[1] < last_saved:
            raise Damaged("its latest changes are missing")
        yield db


def progress_of(path: Path) -> tuple[int, ...]:
    """Empty for a file that cannot be read, for whatever reason."""
    with suppress(OSError):
        return _progress(path)
    return ()


def copy_of(source: Database) -> Database:
    """In a temporary database of today's format. Every row is checked on the way."""
    db = empty_database()
    try:
        with classify_errors():
            if source.outdated:
                migration.convert(source, db)
            else:
                source.check_tables()
                db.catch_up(source)
    except BaseException:
        db.connection.close()
        raise
    return db


def newest_good_copy(directory: Directory, enough: int | None = None) -> GoodCopy:
    """Of the journal and its backups. If it may lack play, its game in play is marked.

    A copy lacks nothing if it has the revision `enough`, or else the last that was saved.
    """
    files = (directory.journal, *directory.backups)
    last_saved, marks = directory.last_saved(), {path: _progress(path) for path in files}
    latest = max([last_saved or 0, *(mark[1] for mark in marks.values() if mark > (2,))])
    db, best = _first_good(sorted(filter(marks.get, files), key=marks.__getitem__, reverse=True))
    if enough is None:
        enough = latest + 1 if last_saved is None else latest
    complete = best is not None and marks[best] > (2,) and marks[best][1] >= enough
    with classify_errors(), db.transaction(after=latest):
        if not complete:
            _mark_lost_play(db)
    return GoodCopy(db, best is not None, complete)


def _progress(path: Path) -> tuple[int, ...]:
    """Empty for a file that is of no use. One that may be good, but is out of reach, raises."""
    with suppress(FileNotFoundError, Damaged, NewerFormat):
        return tried(lambda: _read(path, migration.progress))
    return ()


def _first_good(files: list[Path]) -> tuple[Database, Path | None]:
    for path in files:
        with suppress(FileNotFoundError, Damaged):
            return tried(partial(_read, path, copy_of)), path
    return empty_database(), None


def _read(path: Path, query: Callable[[Database], T]) -> T:
    with reading(path) as db:
        return query(db)


def _mark_lost_play(db: Database) -> None:
    for match in list(db.select(MatchRow, "")):
        play = RecordTables(db).play(plays.play_id(match.id))
        if play is None or play.status == "unfinished":
            db.put(match := replace(match, lost_play=1))
            plays.follow(db, match, stepped=False)
