"""The ways to open a journal file: to read without a trace, to write, and to fill a new one."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from tablekeeper.journal.database import Damaged, Database, NewerFormat, classify_errors
from tablekeeper.journal.rows import FORMAT, SCHEMA, HeadRow

APPLICATION_ID = int.from_bytes(b"TblK")
PAGE_BYTES = 1024
"""A step changes about ten pages, and each is written whole. Older formats have pages of 4096."""
LOG_HEADER_BYTES = 32
_LOG_MAGIC = (b"\x37\x7f\x06\x82", b"\x37\x7f\x06\x83")

SMALL_CACHE = "PRAGMA cache_size = -256"
"""In KiB. The kernel caches the file too, and a backup fills three caches of the usual 2 MB."""
_NO_ZEROING = "PRAGMA secure_delete = FAST"
"""Debian's SQLite would otherwise write zeros over every page that packing a match frees."""


def companions(path: Path) -> tuple[Path, Path]:
    """The write-ahead log and its index."""
    return Path(f"{path}-wal"), Path(f"{path}-shm")


@contextmanager
def reading(path: Path) -> Iterator[Database]:
    """One snapshot of a database of a known format. No file is made or changed."""
    if path.stat().st_size == 0:  # SQLite would call it new, and delete its log
        raise Damaged("the file is empty")
    if path.is_dir():
        raise Damaged("it is a directory")
    for file in (path, *companions(path)):  # SQLite would not say which file, or why
        if file.exists() and not os.access(file, os.R_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(file))
    with classify_errors(), closing(_reader(path)) as connection:
        connection.execute("PRAGMA temp_store = MEMORY")  # or each big sort would wear the card
        connection.execute("BEGIN")
        version = _format(connection, path)
        connection.execute(SMALL_CACHE)
        yield Database(connection, version)


def _reader(path: Path) -> sqlite3.Connection:
    """Even a read-only connection makes any companion that is missing, unless told otherwise."""
    log, index = companions(path)
    if not _has_frames(log):
        return connect(path, "immutable=1")
    if index.exists():
        return connect(path, "mode=ro&readonly_shm=1")
    connection = connect(path, "mode=ro&vfs=unix-none")
    connection.execute("PRAGMA locking_mode = EXCLUSIVE")  # keeps the log's index in memory
    return connection


def _has_frames(log: Path) -> bool:
    """Over a log with a bad header, or with nothing after it, a reader would retry for 10 s."""
    with suppress(FileNotFoundError), log.open("rb") as file:
        start = file.read(LOG_HEADER_BYTES + 1)
        fits = start[:4] in _LOG_MAGIC and int.from_bytes(start[8:12]) in (PAGE_BYTES, 4096)
        return fits and len(start) > LOG_HEADER_BYTES
    return False


def _format(connection: sqlite3.Connection, path: Path) -> int:
    (application,) = connection.execute("PRAGMA application_id").fetchone()
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if application != APPLICATION_ID or version < 1:
        raise Damaged("it is not a journal")
    if version != FORMAT and (version ^ FORMAT).bit_count() == 1:
        # The number has no checksum. Over today's very tables, this one is a flipped bit.
        tables = {sql for (sql,) in connection.execute("SELECT sql FROM sqlite_master") if sql}
        if tables == set(SCHEMA):
            raise Damaged("its format number has changed")
    if version > FORMAT:
        raise NewerFormat(path, version)
    return version


def writing(path: Path, timeout: float = 0.1) -> Database:
    connection = connect(path, "mode=rw", timeout)
    try:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")  # macOS's plain fsync leaves data in the drive
        connection.execute("PRAGMA cell_size_check = ON")
        connection.execute("PRAGMA journal_size_limit = 8000000")
        connection.execute(_NO_ZEROING)
        connection.execute(SMALL_CACHE)
        connection.execute("SELECT 1 FROM kept")  # opens the log
    except (sqlite3.Error, UnicodeError):
        abandon(connection, path)
        raise
    return Database(connection)


def check_header(path: Path) -> None:
    """SQLite takes one damaged byte for a read-only file.

    Closing a file drops all the locks that the process has on it, so no writer may be open.
    """
    with path.open("rb") as file:
        if file.read(20)[18:19] not in (b"\x01", b"\x02"):
            raise Damaged("its header is wrong")


def filling(path: Path) -> Database:
    """A file that nobody reads until it is whole and synced, so it needs no log on disk."""
    is_new = path.stat().st_size == 0
    connection = connect(path, "mode=rw")
    try:
        connection.execute(f"PRAGMA page_size = {PAGE_BYTES}")
        connection.execute("PRAGMA synchronous = OFF")
        connection.execute("PRAGMA journal_mode = MEMORY")
        connection.execute(_NO_ZEROING)
        connection.execute(SMALL_CACHE)
        return _with_tables(connection) if is_new else Database(connection)
    except BaseException:
        connection.close()
        raise


def abandon(connection: sqlite3.Connection, path: Path) -> None:
    """Close a writer and leave its files as they are.

    The last connection to close folds the log into the file, unless it is read-only.
    """
    try:
        with closing(connect(path, "mode=ro", timeout=0.1)) as last:
            try:
                last.execute("PRAGMA user_version")
            finally:
                connection.close()
    except (sqlite3.Error, UnicodeError):
        connection.close()


def empty_database() -> Database:
    """It is in memory, and past 8 MB in a temporary file that SQLite deletes."""
    connection = sqlite3.connect("", isolation_level=None, check_same_thread=False)
    connection.execute(f"PRAGMA page_size = {PAGE_BYTES}")
    connection.execute("PRAGMA cache_size = -8000")
    return _with_tables(connection)


def _with_tables(connection: sqlite3.Connection) -> Database:
    db = Database(connection)
    connection.execute("BEGIN")
    with connection:
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {FORMAT}")
        for statement in SCHEMA:
            connection.execute(statement)
        db.set_head(HeadRow(1, "{}"))
    return db


def connect(path: Path, options: str, timeout: float = 5.0) -> sqlite3.Connection:
    uri = f"{path.absolute().as_uri()}?{options}"
    return sqlite3.connect(
        uri, timeout=timeout, isolation_level=None, check_same_thread=False, uri=True
    )
