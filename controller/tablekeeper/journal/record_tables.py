"""People, the shelf and plays in an open database."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from tablekeeper.journal.database import Damaged, Database
from tablekeeper.journal.rows import PersonRow, PlayRow, ShelfRow, StoredRow, as_json
from tablekeeper.records.model import Person, Play, Record, ShelfGame, check

_TABLES: dict[type[Record], type[StoredRow]] = {
    Person: PersonRow,
    ShelfGame: ShelfRow,
    Play: PlayRow,
}


class RecordTables:
    """The journal's `Store`. Changes work only inside a transaction."""

    def __init__(self, db: Database, incomplete: bool = False) -> None:
        self.db = db
        self.incomplete = incomplete

    def people(self) -> dict[str, Person]:
        return {row.id: row.decoded() for row in self.db.every(PersonRow)}

    def shelf(self) -> dict[str, ShelfGame]:
        return {row.id: row.decoded() for row in self.db.every(ShelfRow)}

    def plays(self, clause: str, *values: object) -> Iterator[Play]:
        return map(PlayRow.decoded, self.db.select(PlayRow, clause, *values))

    def every_play(self) -> Iterator[Play]:
        return map(PlayRow.decoded, self.db.every(PlayRow))

    def play(self, play_id: str) -> Play | None:
        row = self._play_row(play_id)
        return row.decoded() if row else None

    def sql(self, query: str, *values: object) -> list[Any]:
        return self.db.connection.execute(query, values).fetchall()

    def changed_since(self, revision: int) -> list[Record]:
        """People and games, but no plays."""
        people = self.db.select(PersonRow, "WHERE revision > ?", revision)
        games = self.db.select(ShelfRow, "WHERE revision > ?", revision)
        return [*map(PersonRow.decoded, people), *map(ShelfRow.decoded, games)]

    def put(self, record: Record) -> None:
        check(record)
        match record:
            case Person():
                self.db.put(PersonRow.of(record))
            case ShelfGame():
                self.db.put(ShelfRow(record.id, as_json(record)))
            case Play():
                old = self._play_row(record.id)
                number = old.number if old else self._last_number() + 1
                self.db.put(PlayRow.of(replace(record, number=number)))

    def delete(self, kind: type[Record], record_id: str) -> None:
        self.db.delete(_TABLES[kind], "WHERE id = ?", record_id)

    def _play_row(self, play_id: str) -> PlayRow | None:
        row = next(self.db.select(PlayRow, "WHERE id = ?", play_id), None)
        if row and row.id != play_id:
            raise Damaged("the index of plays is wrong")
        return row

    def _last_number(self) -> int:
        return int(self.sql("SELECT ifnull(max(number), 0) FROM plays")[0][0])
