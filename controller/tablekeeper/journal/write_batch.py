"""Changes gathered in memory, in their stored form, to be written in one transaction."""

import itertools
import logging

import msgspec
from msgspec.structs import replace

from tablekeeper.journal import packs, plays
from tablekeeper.journal.contract import SHEET_ROWS, Entry, MatchRecord
from tablekeeper.journal.database import Database
from tablekeeper.journal.record_tables import RecordTables
from tablekeeper.journal.rows import EntryRow, KeptRow, MatchRow, ScoreRow, as_json
from tablekeeper.records.live import Changes
from tablekeeper.records.model import Play

log = logging.getLogger(__name__)


class WriteBatch:
    """Changes that wait for the disk. Each has a key, so writing it twice does no harm."""

    def __init__(self, limit: int) -> None:
        """Past `limit` entries, the older half are forgotten."""
        self.kept: dict[str, bytes] = {}
        self.matches: dict[str, tuple[MatchRecord, int]] = {}
        """Each with the time when it started."""
        self.entries: list[EntryRow] = []
        self.rows: dict[tuple[str, int], str] = {}
        self.called_off: set[str] = set()
        self.records: Changes = {}
        self.redated: dict[str, int] = {}
        """The true start of matches that were stored under a wrong date."""
        self.lasting = False
        """It holds a record or a result, which must not wait long for a backup."""
        self.forgotten = 0
        """How often it has gone past its limit."""
        self._limit = limit

    def __bool__(self) -> bool:
        of_matches = self.matches, self.entries, self.called_off, self.redated
        return bool(self.kept or self.records or any(of_matches))

    def register(self, record: MatchRecord, at: int) -> None:
        _, started = self.matches.get(record.id, (record, at))
        self.matches[record.id] = record, started

    def enter(self, entry: Entry, number: int, at: int) -> None:
        self.entries.append(EntryRow(entry.match, number, at, 0, as_json(entry)))
        if entry.row:
            self.rows[entry.match, entry.after.rows - 1] = as_json(entry.row)

    def extend(self, later: "WriteBatch") -> None:
        self.kept.update(later.kept)
        for record, at in later.matches.values():
            self.register(record, at)
        self.entries += later.entries
        self.rows.update(later.rows)
        self.called_off |= later.called_off
        self.records.update(later.records)
        self.redated.update(later.redated)
        self.lasting |= later.lasting
        if len(self.entries) > self._limit:
            self._forget_oldest()

    def _forget_oldest(self) -> None:
        self.forgotten += 1
        del self.entries[: -(self._limit // 2)]
        oldest = msgspec.json.decode(self.entries[0].entry, type=Entry)
        remembered = {entry.match for entry in self.entries}
        self.matches = {key: match for key, match in self.matches.items() if key in remembered}
        self.rows = {
            (match, number): row
            for (match, number), row in self.rows.items()
            if match in remembered
            and (match != oldest.match or number >= oldest.after.rows - 2 * SHEET_ROWS)
        }

    def write_to(self, db: Database) -> None:
        tables = RecordTables(db)
        for name, value in self.kept.items():
            db.put(KeptRow(name, value.decode()))
        for (kind, record_id), record in self.records.items():
            if record:
                tables.put(record)
            else:
                tables.delete(kind, record_id)
        for match_id in self.called_off:  # first, so that the next game gets its number
            packs.forget(db, match_id)
            tables.delete(Play, plays.play_id(match_id))
        by_match = itertools.groupby(self.entries, lambda entry: entry.match)
        entries = {match_id: list(rows) for match_id, rows in by_match}
        for match_id in {**self.matches, **entries}:
            if match_id not in self.called_off and not packs.is_packed(db, match_id):
                self._write_match(db, match_id, entries.get(match_id, []))
        if any(entry.number == 0 for entry in self.entries):
            _clear_away(db, keep=self.entries[-1].match)
        for match_id, started in self.redated.items():
            _redate(db, match_id, started)

    def _write_match(self, db: Database, match_id: str, entries: list[EntryRow]) -> None:
        match = before = db.get(MatchRow, match_id)
        if match_id in self.matches:
            record, started = self.matches[match_id]
            match = replace(match or MatchRow(match_id, started, -1, 0, ""), record=as_json(record))
        if match is None:
            return
        entries = [entry for entry in entries if entry.number > match.last_entry]
        for entry in entries:
            gap = int(entry.number > match.last_entry + 1)
            db.put(replace(entry, after_gap=gap))
            match = replace(match, last_entry=entry.number, lost_play=match.lost_play | gap)
        for (its_match, number), row in self.rows.items():
            if its_match == match_id:
                db.put(ScoreRow(match_id, number, row))
        if db.put(match):
            kinds = (msgspec.json.decode(each.entry, type=Entry).kind for each in entries)
            try:
                plays.follow(db, match, "step" in kinds, before)
            except msgspec.ValidationError as error:  # a plug-in's fault, which is no damage
                log.error("The game's play is not recorded, since it has a fault: %s", error)


def _clear_away(db: Database, keep: str) -> None:
    """A match that never had a step leaves no record."""
    for match in list(db.select(MatchRow, "WHERE id != ?", keep)):
        if RecordTables(db).play(plays.play_id(match.id)):
            packs.pack(db, match)
        else:
            packs.forget(db, match.id)


def _redate(db: Database, match_id: str, started: int) -> None:
    tables = RecordTables(db)
    if match := db.get(MatchRow, match_id):
        db.put(replace(match, started=started))
    if (play := tables.play(plays.play_id(match_id))) and not play.edited:
        shift = started - play.started
        last_played, modified = (play.last_played or play.started) + shift, play.modified + shift
        tables.put(replace(play, started=started, last_played=last_played, modified=modified))
