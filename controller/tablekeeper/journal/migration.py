"""Reads a journal of format 1 or 2, and makes one of today's format with all that it held.

Those formats had matches, but no people, shelf or plays. The same data always gives the same ids.
"""

import itertools
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from tablekeeper.api.text import _, name_of, sentences, who
from tablekeeper.journal import packs
from tablekeeper.journal.clerk import shelf_game_of
from tablekeeper.journal.contract import Entry, MatchRecord
from tablekeeper.journal.database import Damaged, Database
from tablekeeper.journal.plays import play_id, play_of
from tablekeeper.journal.record_tables import RecordTables
from tablekeeper.journal.rows import (
    EntryRow,
    KeptRow,
    MatchRow,
    PlayRow,
    ScoreRow,
    StoredRow,
    as_json,
)
from tablekeeper.records.model import Person, Play, Player, Record, ShelfGame, derived_id, preset_id

_FORMAT_1_TITLES = {"adigma": _("Adigma"), "die": _("The Die"), "mediums": _("The Mediums")}
"""That format stored no titles, and had only these games."""
_LIGHT_WAYS = {
    "adigma": ("track_envelopes", "Light Adigma"),
    "mediums": ("track_turns", "Light Mediums"),
}


class _OldMatch(StoredRow, frozen=True):
    table, key = "matches", ("id",)

    id: str
    number: int
    started: int
    game: str
    rules: str
    names: str
    starter: int
    extras: str = "{}"
    last_entry: int = -1
    unreadable: int = 0

    def decoded(self) -> MatchRecord:
        fields = msgspec.json.decode(self.extras, type=dict[str, Any])
        fields.update(id=self.id, game=self.game, starter=self.starter)
        fields.update(rules=msgspec.json.decode(self.rules), names=msgspec.json.decode(self.names))
        record = msgspec.convert(fields, MatchRecord, str_keys=True)
        return replace(record, title=record.title or _FORMAT_1_TITLES.get(self.game, ""))


class _Format1(Database):
    """It has no checksums and no head, so damage shows only where a row makes no sense."""

    def select(self, kind: Any, clause: str, *values: object) -> Iterator[Any]:
        columns = ", ".join(kind.__struct_fields__[: 7 if kind is _OldMatch else -1])
        rows = self.connection.execute(f"SELECT {columns} FROM {kind.table} {clause}", values)
        return (msgspec.convert(row, kind) for row in rows)

    def every(self, kind: Any) -> Iterator[Any]:
        return self.select(kind, "")


def _with_a_note(stored: str) -> str:
    """The die's rows held each roll's guesses, but not yet a sentence that tells them."""
    entry = msgspec.json.decode(stored)
    if not (row := entry.get("row")):
        return stored
    guesses = sorted(row["detail"].get("guesses", {}).items())
    told = (_("{player} guessed {guess}.", player=who(int(s)), guess=face) for s, face in guesses)
    return as_json({**entry, "row": {**row, "note": sentences(*told)}})


def progress(db: Database) -> tuple[int, ...]:
    """Of two copies of one journal, the one that holds more gives the greater value."""
    if db.version > 1:
        return db.version, db.head().revision
    query = """SELECT CAST(m.number AS INTEGER), CAST(e.number AS INTEGER)
    FROM matches m JOIN entries e ON match = id ORDER BY m.number DESC, e.number DESC LIMIT 1"""
    return 1, *(number or 0 for number in db.connection.execute(query).fetchone() or ())


def convert(source: Database, new: Database) -> None:
    """Fill an empty database. Raises `Damaged` unless all of the old one can be read."""
    old = _Format1(source.connection, 1) if source.version == 1 else source
    old.check_pages()
    kept = {row.name: msgspec.json.decode(row.value) for row in old.every(KeptRow)}
    for _row in old.every(ScoreRow):  # only a whole table shows that a row is missing
        pass
    matches = sorted(old.every(_OldMatch), key=lambda match: match.number)
    converter = _Converter(old, new, kept, salt=matches[0].id if matches else as_json(kept))
    with new.transaction(after=0 if old.version == 1 else old.head().revision - 1):
        for match in matches:
            converter.add_match(match)
        converter.add_the_rest()


class _Converter:
    def __init__(self, old: Database, new: Database, kept: dict[str, Any], salt: str) -> None:
        """`salt` keeps this table's Ann apart from another table's."""
        self._old, self._new, self._kept, self._salt = old, new, kept, salt
        struck = kept.pop("struck", None)
        self._struck = set(map(str, struck)) if isinstance(struck, list) else set()
        self._evening, self._enrolment = _part(kept, "evening"), _part(kept, "enrolment")
        self._people: dict[str, Person] = {}
        self._shelf: dict[str, ShelfGame] = {}

    def add_match(self, old: _OldMatch) -> None:
        record, new = old.decoded(), self._new
        if not record.demo:
            game = shelf_game_of(record)
            self._shelf[game.id] = replace(game, last_played=old.started)
            named = {s: name for s, name in record.names.items() if name != name_of(s, {})}
            people = {
                s: (self._person(name, last_played=old.started),) for s, name in named.items()
            }
            record = replace(record, people=people)
        match = self._copy_steps(old, MatchRow(old.id, old.started, -1, 0, as_json(record)))
        new.put(match)
        if match.last_entry < 0:
            play = Play(play_id(old.id), record.on_the_shelf, old.started, _seated(record))
            play = replace(play, game=record.game, title=record.title, match=old.id)
        else:
            play = play_of(new, match)
        if old.unreadable or match.last_entry < 0:
            players = tuple(replace(each, score=None, won=False) for each in play.players)
            play = replace(play, status="unreadable", lost_play=True, players=players, sheet=())
        new.put(PlayRow.of(replace(play, number=old.number, struck=old.id in self._struck)))
        if old.id != self._evening.get("match"):
            packs.pack(new, match)

    def _copy_steps(self, old: _OldMatch, match: MatchRow) -> MatchRow:
        last, lost = -1, old.unreadable
        for row in self._old.select(EntryRow, "WHERE match = ? ORDER BY number", old.id):
            whose = msgspec.json.decode(row.entry, type=Entry).match
            if whose != old.id or not (row.after_gap or row.number == last + 1):
                raise Damaged(f"an entry of game {old.number} is missing")
            entry = _with_a_note(row.entry) if old.game == "die" else row.entry
            self._new.put(replace(row, at=row.at - old.started, entry=entry))
            last, lost = row.number, lost | row.after_gap
        if last < old.last_entry:
            raise Damaged(f"the last entry of game {old.number} is missing")
        for score in self._old.select(ScoreRow, "WHERE match = ?", old.id):
            self._new.put(score)
        return replace(match, last_entry=last, lost_play=lost)

    def add_the_rest(self) -> None:
        """The lobby's and the pieces' names become people, and presets go on the shelf."""
        for piece, name in _part(self._enrolment, "names").items():
            self._add_piece(piece, str(name))
        lobby = _part(self._evening, "lobby")
        lobby["people"] = {s: [self._person(str(n))] for s, n in _part(lobby, "names").items()}
        for named in (lobby, self._enrolment):
            named.pop("names", None)
        house_rules = _part(_part(_part(self._evening, "choices"), "house_rules"), "any")
        for name, rules in _part(house_rules, "presets").items():
            self._change_game("any", name, rules=rules if isinstance(rules, dict) else {})
        house_rules.pop("presets", None)
        self._move_light_ways(_part(self._evening, "choices"), lobby)
        for thing in map(str, _part(self._enrolment, "stickers").values()):
            if thing.startswith("box:"):
                game, _colon, preset = thing.removeprefix("box:").removesuffix(":").partition(":")
                self._change_game(game, preset, box=thing)
        records: list[Record] = [*self._people.values(), *self._shelf.values()]
        for record in records:
            RecordTables(self._new).put(record)
        for name, value in self._kept.items():
            self._new.put(KeptRow(name, as_json(value)))

    def _add_piece(self, piece: str, name: str) -> None:
        """Two pieces could bring one name, and seat "Sam" and "Sam 2". They stay two people."""
        names = itertools.chain([name], (f"{name} {number}" for number in itertools.count(2)))
        owners = {key for key, person in self._people.items() if person.piece}
        if name:
            self._person(next(n for n in names if n.casefold() not in owners), piece=piece)

    def _person(self, name: str, **changes: Any) -> str:
        """Names that differ only in letter case are one person, under the latest spelling."""
        key = name.casefold()
        person = self._people.get(key) or Person(derived_id("person", self._salt, key), name)
        self._people[key] = replace(person, name=name, **changes)
        return person.id

    def _move_light_ways(self, choices: dict[str, Any], lobby: dict[str, Any]) -> None:
        """Taking one set a house rule. Now it is a preset, and the way that was played last."""
        asked = choices.pop("light_way_asked", None) or ()
        latest = max((each.last_played or 0 for each in self._shelf.values()), default=0)
        for game, (flag, name) in _LIGHT_WAYS.items():
            house_rules = _part(_part(choices, "house_rules"), game)
            if game in asked and house_rules.get(flag) is False:
                del house_rules[flag]
                self._change_game(game, "light", name=name, last_played=latest + 1)
                if lobby.get("game") == game:
                    lobby["preset"] = "light"

    def _change_game(self, game: str, preset: str, **changes: Any) -> None:
        known = self._shelf.get(game_id := preset_id(game, preset))
        self._shelf[game_id] = replace(known or ShelfGame(game_id, preset, game), **changes)


def _seated(record: MatchRecord) -> tuple[Player, ...]:
    return tuple(
        Player(seat, record.people[seat][0], name) if seat in record.people else Player(seat)
        for seat, name in record.names.items()
    )


def _part(value: dict[str, Any], name: str) -> dict[str, Any]:
    """A part that is missing or makes no sense counts as empty, and stays as it is."""
    part = value.get(name)
    return part if isinstance(part, dict) else {}
