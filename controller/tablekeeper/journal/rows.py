"""The tables of the journal's file, and their rows.

Each row has a checksum and the revision that wrote it. So a row can be trusted wherever it is
found, and of two copies the newer is known.
"""

import zlib
from collections.abc import Sequence
from typing import Any, ClassVar

import msgspec
from msgspec import Struct

from tablekeeper.journal.records import MatchRecord

FORMAT = 2

_STAMP = "revision INTEGER NOT NULL, checksum INTEGER NOT NULL"

SCHEMA = (
    f"CREATE TABLE head (id INTEGER NOT NULL UNIQUE, totals TEXT NOT NULL, {_STAMP})",
    f"CREATE TABLE kept (name TEXT PRIMARY KEY, value TEXT NOT NULL, {_STAMP})",
    f"""CREATE TABLE matches (
    id TEXT PRIMARY KEY, number INTEGER NOT NULL, started INTEGER NOT NULL, game TEXT NOT NULL,
    rules TEXT NOT NULL, names TEXT NOT NULL, starter INTEGER NOT NULL, extras TEXT NOT NULL,
    last_entry INTEGER NOT NULL, unreadable INTEGER NOT NULL, {_STAMP})""",
    "CREATE INDEX matches_by_number ON matches (number)",
    f"""CREATE TABLE entries (
    match TEXT NOT NULL, number INTEGER NOT NULL, at INTEGER NOT NULL, after_gap INTEGER NOT NULL,
    entry TEXT NOT NULL, {_STAMP}, PRIMARY KEY (match, number))""",
    f"""CREATE TABLE sheets (
    match TEXT NOT NULL, number INTEGER NOT NULL, row TEXT NOT NULL, {_STAMP},
    PRIMARY KEY (match, number))""",
    f"CREATE TABLE called_off (match TEXT PRIMARY KEY, {_STAMP})",
)


class StoredRow(Struct, frozen=True, array_like=True, kw_only=True, gc=False):
    """A subclass's fields are its table's first columns. Then come `revision` and the checksum."""

    table: ClassVar[str]
    key: ClassVar[tuple[str, ...]]
    """The columns that identify a row. They come first."""

    revision: int = 0

    def columns(self) -> tuple[Any, ...]:
        values = msgspec.structs.astuple(self)
        return (*values, checksum(self.table, values))


class HeadRow(StoredRow, frozen=True):
    """The one row that every transaction rewrites, so its revision is the file's."""

    table, key = "head", ("id",)

    id: int
    totals: str
    """The sum of each table's checksums, as JSON. It shows a row that has vanished."""


class KeptRow(StoredRow, frozen=True):
    table, key = "kept", ("name",)

    name: str
    value: str


class MatchRow(StoredRow, frozen=True):
    table, key = "matches", ("id",)

    id: str
    number: int
    started: int = 0
    game: str = ""
    rules: str = "{}"
    names: str = "{}"
    starter: int = 1
    extras: str = "{}"
    """The other fields of the `MatchRecord`, so that a new one needs no new column."""
    last_entry: int = -1
    unreadable: int = 0
    """1 if later entries than `last_entry` were lost, or this row itself was."""

    @classmethod
    def of(cls, record: MatchRecord, number: int, started: int, last_entry: int) -> "MatchRow":
        extras = msgspec.to_builtins(record, str_keys=True)
        match_id, game, starter = (extras.pop(name) for name in ("id", "game", "starter"))
        rules, names = (as_json(extras.pop(name)) for name in ("rules", "names"))
        return cls(
            match_id, number, started, game, rules, names, starter, as_json(extras), last_entry
        )

    def record(self) -> MatchRecord:
        fields: dict[str, Any] = msgspec.json.decode(self.extras)
        fields.update(id=self.id, game=self.game, starter=self.starter)
        fields.update(rules=msgspec.json.decode(self.rules), names=msgspec.json.decode(self.names))
        return msgspec.convert(fields, MatchRecord, str_keys=True)


class EntryRow(StoredRow, frozen=True):
    table, key = "entries", ("match", "number")

    match: str
    number: int
    at: int
    after_gap: int
    entry: str


class ScoreRow(StoredRow, frozen=True):
    table, key = "sheets", ("match", "number")

    match: str
    number: int
    row: str


class CalledOffRow(StoredRow, frozen=True):
    """Stops a rescue from bringing back a match that is still in a backup."""

    table, key = "called_off", ("match",)

    match: str


CONTENTS: tuple[type[StoredRow], ...] = (KeptRow, MatchRow, EntryRow, ScoreRow, CalledOffRow)
"""What the head row keeps totals of."""

ALL_TABLES: tuple[type[StoredRow], ...] = (HeadRow, *CONTENTS)

FORMAT_1 = {
    "head": "SELECT 1 AS id, '{}' WHERE 0",
    "kept": "SELECT name, value FROM kept",
    "matches": "SELECT id, number, started, game, rules, names, starter FROM matches",
    "entries": "SELECT match, number, at, after_gap, entry FROM entries",
    "sheets": "SELECT match, number, row FROM sheets",
    "called_off": "SELECT '' AS match WHERE 0",
}
"""Format 1's rows in today's order of columns. The columns that it lacks take their defaults."""


def checksum(table: str, values: Sequence[object]) -> int:
    return zlib.crc32("\x1f".join(map(str, (table, *values))).encode())


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
