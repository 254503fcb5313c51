"""One journal file: reading and writing checked rows, and telling damage from a bad disk."""

import itertools
import sqlite3
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec.structs import astuple, replace

from tablekeeper.clock import Job
from tablekeeper.errors import BadInput
from tablekeeper.journal.rows import (
    CONTENTS,
    FORMAT,
    SCHEMA,
    HeadRow,
    StoredRow,
    as_json,
    checksum,
)

R = TypeVar("R", bound=StoredRow)

# A missing table or column is a plain SQLITE_ERROR, and text that is not UTF-8 has no code.
_SIGNS_OF_DAMAGE = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_CONSTRAINT,
    sqlite3.SQLITE_TOOBIG,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_MISMATCH,
)

_INSTRUCTIONS_A_CHECKPOINT = 100_000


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
    except (msgspec.DecodeError, UnicodeError, zlib.error) as error:
        raise Damaged(str(error)) from error
    except sqlite3.ProgrammingError:
        raise
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
        raise (Damaged if code in _SIGNS_OF_DAMAGE else Unavailable)(str(error)) from error


class Database:
    """An open journal or backup. It gives out only rows that are as they were written.

    One of an older `version` is of use only to `migration`.
    """

    def __init__(self, connection: sqlite3.Connection, version: int = FORMAT) -> None:
        self.connection = connection
        self.version = version
        self._revision = 0
        self._totals: Counter[str] = Counter()

    @property
    def outdated(self) -> bool:
        return self.version < FORMAT

    def select(self, kind: type[R], clause: str, *values: object) -> Iterator[R]:
        rows = self.connection.execute(f"SELECT * FROM {kind.table} {clause}", values)
        return (_checked(kind, columns) for columns in rows)

    def get(self, kind: type[R], *key: object) -> R | None:
        row = next(self.select(kind, _where_key(kind), *key), None)
        if row and astuple(row)[: len(key)] != key:
            raise Damaged(f"the index of {kind.table} is wrong")
        return row

    def every(self, kind: type[R]) -> Iterator[R]:
        """A whole table. Once the last row is given, it is certain that none was missing."""
        total = 0
        for columns in self.connection.execute(f"SELECT * FROM {kind.table}"):
            yield _checked(kind, columns)
            total += columns[-1]
        if total != _totals(self.head())[kind.table]:
            raise Damaged(f"a row of {kind.table} is missing")

    def head(self) -> HeadRow:
        head = next(self.select(HeadRow, ""), None)
        if head is None:
            raise Damaged("its head row is missing")
        return head

    def check_tables(self) -> None:
        schema = {sql for (sql,) in self.connection.execute("SELECT sql FROM sqlite_master")}
        if not schema.issuperset(SCHEMA):
            raise Damaged("its tables have changed")

    def check_pages(self) -> None:
        (verdict,) = self.connection.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise Damaged(" ".join(verdict.split()))

    def examine(self, checkpoint: Job = lambda: None) -> None:
        """Read every page and every row. `checkpoint` is called often, and may raise to stop."""
        query = self.connection.execute
        self.connection.set_progress_handler(lambda: bool(checkpoint()), _INSTRUCTIONS_A_CHECKPOINT)
        self.check_tables()
        self.check_pages()
        for kind in CONTENTS:
            for _ in self.every(kind):
                pass
        stored = query("SELECT * FROM results ORDER BY play, position")
        derived = query("SELECT * FROM results_in_plays ORDER BY play")
        if any(one != other for one, other in itertools.zip_longest(stored, derived)):
            raise Damaged("its results are not those of its plays")

    @contextmanager
    def transaction(self, after: int = 0) -> Iterator[int]:
        """Gives the new revision, which is above `after`. Every change must be inside this."""
        self.connection.execute("BEGIN IMMEDIATE")
        with self.connection:
            head = self.head()
            self._revision, self._totals = max(head.revision, after) + 1, _totals(head)
            yield self._revision
            self.set_head(HeadRow(1, as_json(self._totals), revision=self._revision))

    def try_writing(self) -> None:
        """Change nothing, but write more than one block of the disk, so that a full one shows."""
        self.connection.execute("BEGIN IMMEDIATE")
        with self.connection:
            head = self.head()
            self.connection.execute(f"PRAGMA user_version = {FORMAT}")
            self.connection.execute("DELETE FROM head")
            self.set_head(head)

    def set_head(self, head: HeadRow) -> None:
        self.connection.execute(_upsert(HeadRow), head.columns())

    def put(self, row: StoredRow) -> bool:
        """Says whether that changed anything."""
        values = astuple(row)
        old = self.get(type(row), *values[: len(row.key)])
        if old and astuple(old)[:-1] == values[:-1]:
            return False
        self._replace(old, replace(row, revision=self._revision))
        return True

    def delete(self, kind: type[StoredRow], clause: str, *values: object) -> None:
        for row in self.select(kind, clause, *values):
            self._totals[kind.table] -= row.columns()[-1]
        self.connection.execute(f"DELETE FROM {kind.table} {clause}", values)

    def catch_up(self, source: "Database", checkpoint: Job = lambda: None) -> None:
        """Become a copy of `source`, writing only the rows that have changed there since.

        Unless the totals then agree, one of the two is damaged, and nothing is changed.
        """
        self.connection.execute("BEGIN IMMEDIATE")
        with self.connection:
            ours, theirs = self.head(), source.head()
            self._totals, wanted = _totals(ours), _totals(theirs)
            for kind in CONTENTS:
                for row in source._since(kind, ours.revision):
                    self._replace(self.get(kind, *astuple(row)[: len(kind.key)]), row)
                    checkpoint()
                if self._totals[kind.table] != wanted[kind.table]:
                    for key in self._keys(kind) - source._keys(kind):
                        self.delete(kind, _where_key(kind), *key)
                if self._totals[kind.table] != wanted[kind.table]:
                    raise Damaged(f"a row of {kind.table} is missing")
            self.set_head(theirs)

    def _since(self, kind: type[R], revision: int) -> Iterator[R]:
        """A whole table is read without its indexes, so that damage to them costs nothing."""
        return self.select(kind, "WHERE revision > ?", revision) if revision else self.every(kind)

    def _keys(self, kind: type[StoredRow]) -> set[tuple[object, ...]]:
        return set(self.connection.execute(f"SELECT {', '.join(kind.key)} FROM {kind.table}"))

    def _replace(self, old: StoredRow | None, new: StoredRow) -> None:
        """SQLite rewrites the index of every column that is set, so only changed ones are."""
        kind, before, after = type(new), old.columns() if old else (), new.columns()
        pairs = zip(_names(kind), before, after, strict=False)
        changed = tuple(name for name, was, now in pairs if was != now)
        self.connection.execute(_upsert(kind, changed), after)
        self._totals[kind.table] += after[-1] - (before[-1] if old else 0)


def _totals(head: HeadRow) -> Counter[str]:
    return Counter(msgspec.json.decode(head.totals, type=dict[str, int]))


def _checked(kind: type[R], columns: Sequence[object]) -> R:
    if checksum(kind.table, columns[:-1]) != columns[-1]:
        raise Damaged(f"a row of {kind.table} fails its checksum")
    return msgspec.convert(columns, kind)


@cache
def _where_key(kind: type[StoredRow]) -> str:
    return "WHERE " + " AND ".join(f"{column} = ?" for column in kind.key)


def _names(kind: type[StoredRow]) -> tuple[str, ...]:
    return (*kind.__struct_fields__, "checksum")


@cache
def _upsert(kind: type[StoredRow], changed: tuple[str, ...] = ()) -> str:
    names = _names(kind)
    changes = ", ".join(f"{name} = excluded.{name}" for name in changed or names[len(kind.key) :])
    return (
        f"INSERT INTO {kind.table} VALUES ({', '.join('?' * len(names))})"
        f" ON CONFLICT ({', '.join(kind.key)}) DO UPDATE SET {changes}"
    )
