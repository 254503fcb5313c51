"""The tables of the journal's file, and their rows.

Each row has a checksum, which shows damage, and the revision that wrote it, which tells a backup
what has changed.
"""

import zlib
from collections.abc import Sequence
from typing import Any, ClassVar

import msgspec
from msgspec import Struct

from tablekeeper.journal.contract import MatchRecord
from tablekeeper.records import store
from tablekeeper.records.model import Person, Play, ShelfGame
from tablekeeper.records.store import STAMP

FORMAT = 3

SCHEMA = (
    f"CREATE TABLE head (id INTEGER PRIMARY KEY, totals TEXT NOT NULL, {STAMP})",
    f"CREATE TABLE kept (name TEXT PRIMARY KEY, value TEXT NOT NULL, {STAMP})",
    *store.SCHEMA,
    f"""CREATE TABLE matches (
    id TEXT PRIMARY KEY, started INTEGER NOT NULL, last_entry INTEGER NOT NULL,
    lost_play INTEGER NOT NULL, record TEXT NOT NULL, {STAMP})""",
    f"""CREATE TABLE entries (
    match TEXT NOT NULL, number INTEGER NOT NULL, at INTEGER NOT NULL, after_gap INTEGER NOT NULL,
    entry TEXT NOT NULL, {STAMP}, PRIMARY KEY (match, number))""",
    f"""CREATE TABLE sheets (
    match TEXT NOT NULL, number INTEGER NOT NULL, row TEXT NOT NULL, {STAMP},
    PRIMARY KEY (match, number))""",
    f"""CREATE TABLE packs (
    match TEXT NOT NULL, number INTEGER NOT NULL, is_last INTEGER NOT NULL, entries BLOB NOT NULL,
    {STAMP}, PRIMARY KEY (match, number))""",
    "CREATE INDEX packs_by_revision ON packs (revision)",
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


class PersonRow(StoredRow, frozen=True):
    table, key = "people", ("id",)

    id: str
    merged_into: str | None
    removed: int
    record: str

    @classmethod
    def of(cls, person: Person) -> "PersonRow":
        return cls(person.id, person.merged_into, int(person.removed), as_json(person))

    def decoded(self) -> Person:
        return msgspec.json.decode(self.record, type=Person)


class ShelfRow(StoredRow, frozen=True):
    table, key = "shelf", ("id",)

    id: str
    record: str

    def decoded(self) -> ShelfGame:
        return msgspec.json.decode(self.record, type=ShelfGame)


class PlayRow(StoredRow, frozen=True):
    table, key = "plays", ("number",)

    number: int
    id: str
    shelf_game: str
    started: int
    seconds: int | None
    status: str
    wins: str
    left_out: int
    record: str

    @classmethod
    def of(cls, play: Play) -> "PlayRow":
        seconds = None if play.status == "unfinished" else play.seconds  # it spares two indexes
        searched = play.shelf_game, play.started, seconds, play.status, play.wins
        return cls(play.number, play.id, *searched, int(play.struck or play.demo), as_json(play))

    def decoded(self) -> Play:
        return msgspec.json.decode(self.record, type=Play)


class MatchRow(StoredRow, frozen=True):
    """The latest match. When the next begins, only its play and its packs are left of it."""

    table, key = "matches", ("id",)

    id: str
    started: int
    last_entry: int
    lost_play: int
    record: str

    def decoded(self) -> MatchRecord:
        return msgspec.json.decode(self.record, type=MatchRecord)


class EntryRow(StoredRow, frozen=True):
    table, key = "entries", ("match", "number")

    match: str
    number: int
    at: int
    """In seconds from the match's start, so that putting that date right moves every step."""
    after_gap: int
    entry: str


class ScoreRow(StoredRow, frozen=True):
    table, key = "sheets", ("match", "number")

    match: str
    number: int
    row: str


class PackRow(StoredRow, frozen=True):
    """A run of a past match's entries, compressed."""

    table, key = "packs", ("match", "number")

    match: str
    number: int
    is_last: int
    entries: bytes


CONTENTS: tuple[type[StoredRow], ...] = (
    *(KeptRow, PersonRow, ShelfRow, PlayRow),
    *(MatchRow, EntryRow, ScoreRow, PackRow),
)
"""What the head row keeps totals of."""


def checksum(table: str, values: Sequence[object]) -> int:
    texts = (value.hex() if isinstance(value, bytes) else str(value) for value in values)
    return zlib.crc32("\x1f".join((table, *texts)).encode())


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
