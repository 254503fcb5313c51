"""The SQLite file: its format, the ways to open it, and how damage is told from a bad disk."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from tablekeeper.errors import BadInput

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"TblK")

SMALL_CACHE = "PRAGMA cache_size = -256"
"""In KiB. The kernel caches the file too, and a backup fills three caches of the usual 2 MB."""

SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE kept (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE matches (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, started INTEGER NOT NULL,
    game TEXT NOT NULL, rules TEXT NOT NULL, names TEXT NOT NULL, starter INTEGER NOT NULL
);
CREATE TABLE entries (
    match TEXT NOT NULL, number INTEGER NOT NULL, at INTEGER NOT NULL,
    after_gap INTEGER NOT NULL, entry TEXT NOT NULL, PRIMARY KEY (match, number)
);
CREATE TABLE sheets (
    match TEXT NOT NULL, number INTEGER NOT NULL, row TEXT NOT NULL, PRIMARY KEY (match, number)
) WITHOUT ROWID;
"""

_BAD_JSON = """
SELECT 'kept' FROM kept WHERE NOT json_valid(value)
UNION ALL SELECT 'matches' FROM matches WHERE NOT (json_valid(rules) AND json_valid(names))
UNION ALL SELECT 'entries' FROM entries WHERE NOT json_valid(entry)
UNION ALL SELECT 'sheets' FROM sheets WHERE NOT json_valid(row)
LIMIT 1
"""

# A missing table or column is a plain SQLITE_ERROR, and text that is not UTF-8 has no code.
_SIGNS_OF_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class Damaged(Exception):
    """The data makes no sense. Trying again will not help."""


class Unavailable(OSError):
    """The disk is full, read-only, busy or gone. The data may be fine."""


class NewerFormat(BadInput):
    def __init__(self, path: Path, found: int) -> None:
        super().__init__(
            f"{path} was written by a newer Tablekeeper (format {found}; this one reads up to"
            f" {FORMAT}) and is left untouched. Upgrade, or give another directory with --data."
        )


@contextmanager
def classify_errors() -> Iterator[None]:
    """Turn whatever SQLite or a decoder raises into `Damaged` or `Unavailable`."""
    try:
        yield
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Damaged(str(error)) from error
    except sqlite3.ProgrammingError:
        raise
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
        raise (Damaged if code in _SIGNS_OF_DAMAGE else Unavailable)(str(error)) from error


def companions(path: Path) -> tuple[Path, Path]:
    """The write-ahead log and its index."""
    return Path(f"{path}-wal"), Path(f"{path}-shm")


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """One snapshot of a database of a known format. No file is made or changed."""
    if path.stat().st_size == 0:  # SQLite would call it new, and delete its log
        raise Damaged("the file is empty")
    if path.is_dir():
        raise Damaged("it is a directory")
    with classify_errors(), closing(_reader(path)) as db:
        db.execute("BEGIN")
        _check_format(db, path)
        db.execute(SMALL_CACHE)
        yield db


def _reader(path: Path) -> sqlite3.Connection:
    """Even a read-only connection makes any companion that is missing, unless told otherwise."""
    log, index = companions(path)
    if log.exists() and index.exists():
        return connect(path, "mode=ro&readonly_shm=1")
    if not log.exists() or log.stat().st_size == 0:
        return connect(path, "immutable=1")
    db = connect(path, "mode=ro&vfs=unix-none")
    db.execute("PRAGMA locking_mode = EXCLUSIVE")  # keeps the log's index in memory
    return db


def writer(path: Path) -> sqlite3.Connection:
    db = connect(path, "mode=rw", timeout=0.1)
    try:
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA fullfsync = ON")  # on macOS, a plain fsync leaves data in the drive
        db.execute("PRAGMA cell_size_check = ON")
        db.execute("PRAGMA journal_size_limit = 8000000")
        db.execute(SMALL_CACHE)
        db.execute("SELECT 1 FROM kept")  # opens the log
    except sqlite3.Error:
        abandon(db, path)
        raise
    return db


def abandon(db: sqlite3.Connection, path: Path) -> None:
    """Close a writer and leave its files as they are.

    The last connection to close folds the log into the file, unless it is read-only.
    """
    try:
        with closing(connect(path, "mode=ro", timeout=0.1)) as last:
            try:
                last.execute("PRAGMA user_version")
            finally:
                db.close()
    except sqlite3.Error:
        db.close()


def connect(path: Path, options: str, timeout: float = 5.0) -> sqlite3.Connection:
    uri = f"{path.absolute().as_uri()}?{options}"
    return sqlite3.connect(
        uri, timeout=timeout, isolation_level=None, check_same_thread=False, uri=True
    )


def _check_format(db: sqlite3.Connection, path: Path) -> None:
    (application,) = db.execute("PRAGMA application_id").fetchone()
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if application != APPLICATION_ID or version < 1:
        raise Damaged("it is not a journal")
    if version > FORMAT:
        raise NewerFormat(path, version)


def examine(db: sqlite3.Connection) -> None:
    """Read every page and every value. This takes as long as the file is big."""
    (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise Damaged(" ".join(verdict.split()))
    if bad := db.execute(_BAD_JSON).fetchone():
        raise Damaged(f"a value in {bad[0]} is not JSON")
