"""The records on disk: their tables, and the way to read them away from the loop."""

from collections.abc import Iterator
from typing import Any, Protocol

from tablekeeper.records.model import Person, Play, ShelfGame

STAMP = "revision INTEGER NOT NULL, checksum INTEGER NOT NULL"

_ADD_RESULTS = "INSERT INTO results SELECT * FROM results_in_plays WHERE play = new.number;"
_DROP_RESULTS = "DELETE FROM results WHERE play = old.number;"
_IN_RESULTS = """({row}.shelf_game, {row}.status, {row}.wins, {row}.left_out, {row}.seconds,
    json_extract({row}.record, '$.players'))"""
_FOLLOW = """BEGIN
    UPDATE results SET person = (SELECT iif(count(*), who.person, named) FROM who WHERE id = named)
    WHERE named = {row}.id OR named IN (SELECT id FROM people WHERE merged_into = {row}.id); END"""

_MATTERS = """WHEN {row}.removed OR {row}.merged_into IS NOT NULL
    OR EXISTS (SELECT 1 FROM people WHERE merged_into = {row}.id)"""

SCHEMA = (
    f"""CREATE TABLE people (
    id TEXT PRIMARY KEY, merged_into TEXT, removed INTEGER NOT NULL, record TEXT NOT NULL,
    {STAMP})""",
    f"CREATE TABLE shelf (id TEXT PRIMARY KEY, record TEXT NOT NULL, {STAMP})",
    f"""CREATE TABLE plays (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, shelf_game TEXT NOT NULL,
    started INTEGER NOT NULL, seconds INTEGER, status TEXT NOT NULL, wins TEXT NOT NULL,
    left_out INTEGER NOT NULL, record TEXT NOT NULL, {STAMP})""",
    "CREATE INDEX plays_by_date ON plays (started)",
    "CREATE INDEX plays_by_game ON plays (shelf_game, started, left_out, status, wins, seconds)",
    "CREATE INDEX plays_by_revision ON plays (revision)",
    """CREATE TABLE results (
    play INTEGER NOT NULL, position INTEGER NOT NULL, named TEXT, person TEXT,
    shelf_game TEXT NOT NULL, status TEXT NOT NULL, wins TEXT NOT NULL, left_out INTEGER NOT NULL,
    seconds INTEGER, seat INTEGER NOT NULL, team TEXT NOT NULL, score, won INTEGER NOT NULL,
    PRIMARY KEY (play, position)) WITHOUT ROWID""",
    """CREATE INDEX results_by_person ON results (
    person, play, left_out, status, wins, shelf_game, won, score, seat, team)""",
    """CREATE VIEW who AS
    SELECT id, iif(merged_into IS NULL, iif(removed, NULL, id),
    (SELECT id FROM people WHERE id = one.merged_into AND NOT removed)) AS person
    FROM people AS one""",
    """CREATE VIEW results_in_plays AS
    SELECT number AS play, key, json_extract(value, '$.person'), (
    SELECT iif(count(*), person, json_extract(value, '$.person')) FROM who
    WHERE who.id = json_extract(value, '$.person')),
    shelf_game, status, wins, left_out, seconds, json_extract(value, '$.seat'),
    ifnull(json_extract(value, '$.team'), ''), json_extract(value, '$.score'),
    ifnull(json_extract(value, '$.won'), 0) FROM plays, json_each(record, '$.players')""",
    f"CREATE TRIGGER play_added AFTER INSERT ON plays BEGIN {_ADD_RESULTS} END",
    f"""CREATE TRIGGER play_changed AFTER UPDATE ON plays
    WHEN {_IN_RESULTS.format(row="old")} IS NOT {_IN_RESULTS.format(row="new")}
    BEGIN {_DROP_RESULTS} {_ADD_RESULTS} END""",
    f"CREATE TRIGGER play_deleted AFTER DELETE ON plays BEGIN {_DROP_RESULTS} END",
    f"CREATE TRIGGER person_added AFTER INSERT ON people {_MATTERS} {_FOLLOW}".format(row="new"),
    f"CREATE TRIGGER person_deleted AFTER DELETE ON people {_MATTERS} {_FOLLOW}".format(row="old"),
    f"""CREATE TRIGGER person_changed AFTER UPDATE ON people
    WHEN new.removed != old.removed OR new.merged_into IS NOT old.merged_into
    {_FOLLOW.format(row="new")}""",
    "CREATE INDEX merged_people ON people (merged_into) WHERE merged_into IS NOT NULL",
)
"""A `record` is the model as JSON, and the columns before it are copies, to search by.

`left_out` marks a play that is struck or a demo, and an unfinished play's `seconds` is null. SQLite
itself keeps `results`, with a row for each player of each play. Its `person` follows merges, and is
null for nobody in particular and for somebody removed; `named` is the id that the play holds.
"""


class Store(Protocol):
    """One snapshot of the records. Every call may wait for the disk."""

    @property
    def incomplete(self) -> bool:
        """The files are damaged, and the latest changes may be missing."""

    def people(self) -> dict[str, Person]: ...

    def shelf(self) -> dict[str, ShelfGame]: ...

    def plays(self, clause: str, *values: object) -> Iterator[Play]:
        """Those that `SELECT * FROM plays <clause>` gives, one at a time."""

    def every_play(self) -> Iterator[Play]:
        """By number. Once the last is given, it is certain that none was missing."""

    def play(self, play_id: str) -> Play | None: ...

    def sql(self, query: str, *values: object) -> list[Any]:
        """The rows of any query that only reads, such as totals over `results`."""
