"""Writing whole files: a backup, or a new journal. Each appears complete or not at all."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from tablekeeper.clock import Job
from tablekeeper.journal.connections import SMALL_CACHE, companions, connect, reading, writing
from tablekeeper.journal.database import (
    Damaged,
    Database,
    NewerFormat,
    Unavailable,
    classify_errors,
)
from tablekeeper.journal.directory import Directory, sync
from tablekeeper.journal.rows import CalledOffRow, MatchRow

_PAGES_A_SYNC = 256
"""A megabyte. One long sync of the whole copy would hold up the journal's own."""


def back_up(directory: Directory, checkpoint: Job) -> None:
    """Raises `Damaged` if the journal is, or if it holds less than a backup does.

    `checkpoint` is called as the copy grows, and may raise to abandon it.
    """
    with _draft(directory, "backup") as draft:
        with reading(directory.journal) as db:
            _copy(db, draft, checkpoint)
        with reading(draft) as copy:
            copy.examine()
            for backup in directory.backups:
                _check_holds_all(copy, _matches_in(directory, backup))
        _rotate_in(directory, draft)


def create(directory: Directory, db: Database) -> None:
    with _draft(directory, "journal") as draft:
        _copy(db, draft)
        directory.put(draft, directory.journal)


def upgrade(directory: Directory, converted: Database) -> None:
    """Until the last rename, the journal is a whole one of the old format."""
    with classify_errors():
        writing(directory.journal).connection.close()  # which folds its log into it
    if companions(directory.journal)[0].exists():
        raise Unavailable("another program is reading the old journal")
    with _draft(directory, "journal") as draft:
        shutil.copyfile(directory.journal, draft)
        directory.put(draft, directory.before_upgrade)
    create(directory, converted)


def repair(directory: Directory, rescued: Database) -> Path | None:
    """Replace the journal, and say where the old one is kept.

    What was rescued is a backup before the damaged files move, so a kill in between loses nothing.
    """
    with _draft(directory, "rescued") as draft:  # a backup's thread may be filling its own draft
        _copy(rescued, draft)
        for backup in directory.backups:
            if not _is_sound(backup):
                directory.set_aside(backup)
        _rotate_in(directory, draft)
    folder = directory.set_aside(directory.journal)
    create(directory, rescued)
    return folder


def _is_sound(path: Path) -> bool:
    with suppress(FileNotFoundError, Damaged), reading(path) as db:
        db.examine()
        return True
    return False


def _matches_in(directory: Directory, backup: Path) -> Iterator[MatchRow]:
    """One at a time, since a list of them would grow with the history."""
    try:
        with reading(backup) as db:
            yield from db.every(MatchRow)
    except NewerFormat:
        directory.set_aside(backup)
    except (FileNotFoundError, Damaged):
        pass


def _check_holds_all(copy: Database, matches: Iterator[MatchRow]) -> None:
    """Every change to a match rewrites its row, so these rows speak for the entries too."""
    for old in matches:
        new = copy.get(MatchRow, old.id)
        if not (new.revision >= old.revision if new else copy.get(CalledOffRow, old.id)):
            raise Damaged(f"it holds less of game {old.number} than its backup")


def _rotate_in(directory: Directory, draft: Path) -> None:
    newer, older = directory.backups
    if newer.exists():
        newer.replace(older)
    directory.put(draft, newer)


def _copy(db: Database, draft: Path, checkpoint: Job = lambda: None) -> None:
    def progress(*_: int) -> None:
        checkpoint()
        sync(draft)

    with classify_errors(), closing(connect(draft, "mode=rw")) as copy:
        copy.execute("PRAGMA journal_mode = OFF")
        copy.execute("PRAGMA synchronous = OFF")
        copy.execute(SMALL_CACHE)
        db.connection.backup(copy, pages=_PAGES_A_SYNC, progress=progress)


@contextmanager
def _draft(directory: Directory, name: str) -> Iterator[Path]:
    """An empty, private file, to be filled and then given to `Directory.put`."""
    path = directory.path / f"{name}.part"
    path.unlink(missing_ok=True)
    path.touch(mode=0o600)
    try:
        yield path
    finally:
        path.unlink(missing_ok=True)
