"""Writing a backup, or a new journal. Each takes its name complete, or not at all."""

import logging
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from tablekeeper.clock import Job
from tablekeeper.journal.connections import companions, filling, reading, writing
from tablekeeper.journal.copies import progress_of, tried
from tablekeeper.journal.database import (
    Damaged,
    Database,
    NewerFormat,
    Unavailable,
    classify_errors,
)
from tablekeeper.journal.directory import Directory, sync
from tablekeeper.journal.rows import FORMAT

log = logging.getLogger(__name__)


def back_up(directory: Directory, checkpoint: Job = lambda: None) -> None:
    """Leave two backups, of which the newer holds all that the journal does.

    Raises `Damaged` if the journal is. `checkpoint` is called often, and may raise to stop.
    """
    if progress_of(directory.backups[0]) != (progress_of(directory.journal) or None):
        tried(partial(_renew, directory, checkpoint))
    if progress_of(directory.backups[1])[:1] != (FORMAT,):
        tried(partial(_renew, directory, checkpoint))


def _renew(directory: Directory, checkpoint: Job) -> None:
    """Bring the older backup up to date, and make it the newer. So only changes are written."""
    older = directory.backups[1]
    with draft(directory, "backup") as file, reading(directory.journal) as db:
        if progress_of(older)[:1] == (FORMAT,):
            with suppress(Damaged, PermissionError):
                _update(older, file, db, checkpoint)
                _rotate_in(directory, file)
                return
        fill(file, db, checkpoint)
        if older.exists() and not (0,) < progress_of(older) < (FORMAT,):
            _set_aside(directory, older, "it cannot be brought up to date")
        _rotate_in(directory, file)


def _update(older: Path, file: Path, db: Database, checkpoint: Job) -> None:
    """Under another name, so that no kill leaves a backup that is half written."""
    older.replace(file)
    try:
        fill(file, db, checkpoint)
    except BaseException:  # SQLite has rolled it back, and `examine` will notice if that failed
        file.replace(older)
        file.touch(mode=0o600)
        raise


def examine(directory: Directory, checkpoint: Job) -> None:
    """Read every file through, for damage in the parts that no backup reads again.

    Raises `Damaged` if the journal is. A damaged backup is set aside.
    """
    tried(partial(_examine, directory.journal, checkpoint))
    _set_aside_damaged_backups(directory, checkpoint)


def create(directory: Directory, db: Database) -> None:
    with draft(directory, "journal") as file:
        fill(file, db)
        directory.put(file, directory.journal)


def upgrade(directory: Directory, converted: Database, version: int) -> None:
    """Until the last rename, the journal is a whole one of the old format."""
    with classify_errors():
        writing(directory.journal).connection.close()  # which folds its log into it
    if companions(directory.journal)[0].exists():
        raise Unavailable("another program is reading the old journal")
    with draft(directory, "journal") as file:
        shutil.copyfile(directory.journal, file)
        directory.put(file, directory.before_upgrade(version))
    create(directory, converted)


def repair(directory: Directory, good: Database) -> Path | None:
    """Replace the journal, and say where the old one is kept.

    The good copy is a backup before the damaged files move, so a kill in between loses nothing.
    """
    with draft(directory, "good") as file:
        fill(file, good)
        _set_aside_damaged_backups(directory, lambda: None)
        _rotate_in(directory, file)
    folder = directory.set_aside(directory.journal)
    create(directory, good)
    return folder


def fill(file: Path, db: Database, checkpoint: Job = lambda: None) -> None:
    """Make a draft, empty or not, into a copy of `db`."""
    with classify_errors(), closing((copy := filling(file)).connection):
        copy.catch_up(db, checkpoint)


@contextmanager
def draft(directory: Directory, name: str) -> Iterator[Path]:
    """An empty, private file, to be filled and then given to `Directory.put`."""
    path = directory.path / f"{name}.part"
    path.unlink(missing_ok=True)
    path.touch(mode=0o600)
    try:
        yield path
    finally:
        path.unlink(missing_ok=True)


def _examine(path: Path, checkpoint: Job) -> None:
    with reading(path) as db:
        if not db.outdated:
            db.examine(checkpoint)


def _set_aside_damaged_backups(directory: Directory, checkpoint: Job) -> None:
    for backup in filter(Path.exists, directory.backups):
        try:
            tried(partial(_examine, backup, checkpoint))
        except (Damaged, NewerFormat, PermissionError) as error:
            _set_aside(directory, backup, str(error))


def _set_aside(directory: Directory, backup: Path, reason: str) -> None:
    folder = directory.set_aside(backup)
    log.warning("%s is of no use (%s). It is kept in %s.", backup, reason, folder)


def _rotate_in(directory: Directory, file: Path) -> None:
    newer, older = directory.backups
    sync(file)  # first, so that the newer one is away for only an instant
    if newer.exists():
        newer.replace(older)
    directory.put(file, newer)
