"""One journal file: reading and writing checked rows, and telling damage from a bad disk."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec.structs import astuple, replace

from tablekeeper.api.game import Row
from tablekeeper.errors import BadInput
from tablekeeper.journal.records import Entry
from tablekeeper.journal.rows import (
    CONTENTS,
    FORMAT,
    FORMAT_1,
    SCHEMA,
    EntryRow,
    HeadRow,
    KeptRow,
    MatchRow,
    ScoreRow,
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
)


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
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Damaged(str(error)) from error
    except sqlite3.ProgrammingError:
        raise
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
        raise (Damaged if code in _SIGNS_OF_DAMAGE else Unavailable)(str(error)) from error


class Database:
    """An open journal or backup. It gives out only rows that are as they were written.

    Format 1 can be read but not written. It has no checksums, so its rows are decoded instead.
    """

    def __init__(self, connection: sqlite3.Connection, version: int = FORMAT) -> None:
        self.connection = connection
        self.outdated = version < FORMAT
        self._revision = 0
        self._totals: Counter[str] = Counter()

    def raw(self, kind: type[R], clause: str = "", *values: object) -> sqlite3.Cursor:
        source = f"({FORMAT_1[kind.table]})" if self.outdated else kind.table
        return self.connection.execute(f"SELECT * FROM {source} {clause}", values)

    def select(self, kind: type[R], clause: str, *values: object) -> Iterator[R]:
        check = decoded_row if self.outdated else checked_row
        return (check(kind, columns) for columns in self.raw(kind, clause, *values))

    def get(self, kind: type[R], *key: object) -> R | None:
        row = next(self.select(kind, _where_key(kind), *key), None)
        if row and astuple(row)[: len(key)] != key:
            raise Damaged(f"the index of {kind.table} is wrong")
        return row

    def every(self, kind: type[R]) -> Iterator[R]:
        """A whole table. Once the last row is given, it is certain that none was missing."""
        if self.outdated:
            yield from self.select(kind, "")
            return
        total = 0
        for columns in self.raw(kind):
            yield checked_row(kind, columns)
            total += columns[-1]
        if total != totals_of(self.head())[kind.table]:
            raise Damaged(f"a row of {kind.table} is missing")

    def head(self) -> HeadRow:
        head = next(self.select(HeadRow, ""), None)
        if head is None:
            raise Damaged("its head row is missing")
        return head

    def progress(self) -> tuple[int, ...]:
        """Of two copies of one journal, the one that holds more gives the greater value."""
        if not self.outdated:
            return FORMAT, self.head().revision
        latest = next(self.select(MatchRow, "ORDER BY number DESC"), None)
        return (1, latest.number, self.last_number(latest.id)) if latest else (1,)

    def last_number(self, match_id: str) -> int:
        """That of a match's last entry, or -1."""
        query = "SELECT ifnull(CAST(max(number) AS INTEGER), -1) FROM entries WHERE match = ?"
        return int(self.connection.execute(query, [match_id]).fetchone()[0])

    def examine(self) -> None:
        """Read every page and every row. This takes as long as the file is big."""
        (verdict,) = self.connection.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise Damaged(" ".join(verdict.split()))
        schema = {sql for (sql,) in self.connection.execute("SELECT sql FROM sqlite_master")}
        if not (self.outdated or schema.issuperset(SCHEMA)):
            raise Damaged("its tables have changed")
        for kind in CONTENTS:
            for _ in self.every(kind):
                pass

    @contextmanager
    def transaction(self) -> Iterator[int]:
        """Gives the new revision. `put` and `delete` work only inside this."""
        self.connection.execute("BEGIN IMMEDIATE")
        with self.connection:
            head = self.head()
            self._revision, self._totals = head.revision + 1, totals_of(head)
            yield self._revision
            self.merge([HeadRow(1, as_json(self._totals), revision=self._revision)])

    def put(self, row: StoredRow) -> None:
        kind, columns = type(row), replace(row, revision=self._revision).columns()
        self._subtract(kind, _where_key(kind), *columns[: len(kind.key)])
        self.connection.execute(_upsert(kind), columns)
        self._totals[kind.table] += columns[-1]

    def delete(self, kind: type[StoredRow], clause: str, *values: object) -> None:
        self._subtract(kind, clause, *values)
        self.connection.execute(f"DELETE FROM {kind.table} {clause}", values)

    def _subtract(self, kind: type[StoredRow], clause: str, *values: object) -> None:
        self._totals[kind.table] -= sum(
            row.columns()[-1] for row in self.select(kind, clause, *values)
        )

    def merge(self, rows: Iterable[StoredRow]) -> None:
        """Add rows with the revisions that they have, unless one as new is here already."""
        for row in rows:
            newer = f"{_upsert(type(row))} WHERE excluded.revision > revision"
            self.connection.execute(newer, row.columns())

    def count_totals(self) -> Counter[str]:
        query = "SELECT ifnull(sum(checksum), 0) FROM {}"
        sums = (self.connection.execute(query.format(kind.table)).fetchone() for kind in CONTENTS)
        return Counter({kind.table: total for kind, (total,) in zip(CONTENTS, sums, strict=True)})


def totals_of(head: HeadRow) -> Counter[str]:
    return Counter(msgspec.json.decode(head.totals, type=dict[str, int]))


def checked_row(kind: type[R], columns: Sequence[object]) -> R:
    if checksum(kind.table, columns[:-1]) != columns[-1]:
        raise Damaged(f"a row of {kind.table} fails its checksum")
    return msgspec.convert(columns, kind)


def decoded_row(kind: type[R], columns: Sequence[object]) -> R:
    row = msgspec.convert(columns, kind)
    match row:
        case KeptRow():
            msgspec.json.decode(row.value)
        case MatchRow():
            row.record()
        case EntryRow() if msgspec.json.decode(row.entry, type=Entry).match != row.match:
            raise Damaged("an entry belongs to another game")
        case ScoreRow():
            msgspec.json.decode(row.row, type=Row)
    return row


@cache
def _where_key(kind: type[StoredRow]) -> str:
    return "WHERE " + " AND ".join(f"{column} = ?" for column in kind.key)


@cache
def _upsert(kind: type[StoredRow]) -> str:
    columns = (*kind.__struct_fields__, "checksum")
    changes = ", ".join(f"{column} = excluded.{column}" for column in columns[len(kind.key) :])
    return (
        f"INSERT INTO {kind.table} VALUES ({', '.join('?' * len(columns))})"
        f" ON CONFLICT ({', '.join(kind.key)}) DO UPDATE SET {changes}"
    )
