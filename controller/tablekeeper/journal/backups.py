"""Whole databases: a new one, a backup, and one restored. Each appears complete or not at all."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from tablekeeper.clock import Job
from tablekeeper.journal.database import (
    SCHEMA,
    SMALL_CACHE,
    classify_errors,
    connect,
    examine,
    reading,
)
from tablekeeper.journal.directory import Directory, sync

_PAGES_A_SYNC = 256
"""A megabyte. One long sync of the whole copy would hold up the journal's own."""


def create(directory: Directory) -> None:
    with _drafting(directory, "journal") as (draft, db):
        db.executescript(SCHEMA)
        db.close()
        directory.put(draft, directory.journal)


def restore(directory: Directory, backup: Path) -> None:
    with _sound_copy(directory, backup, "journal", lambda: None) as draft:
        directory.put(draft, directory.journal)


def back_up(directory: Directory, checkpoint: Job) -> None:
    """`checkpoint` is called as the copy grows, and may raise to abandon it."""
    newer, older = directory.backups
    with _sound_copy(directory, directory.journal, "backup", checkpoint) as draft:
        if newer.exists():
            newer.replace(older)
        directory.put(draft, newer)


@contextmanager
def _sound_copy(directory: Directory, source: Path, name: str, checkpoint: Job) -> Iterator[Path]:
    with _drafting(directory, name) as (draft, copy):

        def progress(*_: int) -> None:
            checkpoint()
            sync(draft)

        with reading(source) as db:
            db.backup(copy, pages=_PAGES_A_SYNC, progress=progress)
        copy.close()
        with reading(draft) as db:
            examine(db)
        yield draft


@contextmanager
def _drafting(directory: Directory, name: str) -> Iterator[tuple[Path, sqlite3.Connection]]:
    draft = directory.draft(name)
    try:
        with classify_errors(), closing(connect(draft, "mode=rw")) as db:
            db.execute("PRAGMA journal_mode = OFF")
            db.execute("PRAGMA synchronous = OFF")
            db.execute(SMALL_CACHE)
            yield draft, db
    finally:
        draft.unlink(missing_ok=True)
