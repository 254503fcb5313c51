"""Past games, read from a data directory while a table may be playing on it.

The field names are those of the JSON export. No command or state is given out: they hold secrets.
"""

from collections.abc import Callable, Collection, Iterable
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tablekeeper.api.game import OVER, Standing
from tablekeeper.api.names import printable
from tablekeeper.api.places import Seat
from tablekeeper.api.text import Wording, _, name_of, verbatim
from tablekeeper.errors import BadInput
from tablekeeper.journal.database import Damaged, Database, classify_errors
from tablekeeper.journal.directory import Directory
from tablekeeper.journal.records import Entry, MatchRecord
from tablekeeper.journal.rescue import current_journal, rescue
from tablekeeper.journal.resume import last_number
from tablekeeper.journal.rows import EntryRow, KeptRow, MatchRow
from tablekeeper.journal.steps import PastStep, steps_of

T = TypeVar("T")

STRUCK = "struck"
"""The kept value that lists the ids of the games that are struck from the standings."""

_ENGLISH = Wording()
_FORMAT_1_TITLES = {"adigma": _("Adigma"), "die": _("The Die"), "mediums": _("The Mediums")}
"""That format stored no titles, and had only these games."""

Status = Literal["finished", "ended", "unfinished", "unreadable"]


class Player(Struct, frozen=True):
    seat: Seat
    name: str
    score: int | None
    """None while it is secret."""
    won: bool


class PastGame(Struct, frozen=True):
    number: int
    game: str
    started: datetime
    last_played: datetime
    status: Status
    """A game that was `ended` from the menu has no winner. An `unreadable` one lost its result."""
    round: int
    players: tuple[Player, ...]
    settings: dict[str, Any]
    id: str
    title: str
    """With the preset's label, if there was one."""
    preset: str | None
    seconds_played: int
    lowest_wins: bool
    unnamed: tuple[Seat, ...]
    """The seats that were played with no name."""
    demo: bool
    struck: bool


class History(Struct, frozen=True):
    games: list[PastGame]
    """Oldest first."""
    incomplete: bool
    """The files are damaged, and something may be missing."""


class Story(Struct, frozen=True):
    game: PastGame
    steps: list[PastStep]


class _Result(Struct):
    """As much of an `Entry` as the list needs."""

    standing: Standing
    played: float | None = None


def read(data: Path, words: Wording = _ENGLISH) -> History:
    def all_games(db: Database) -> list[PastGame]:
        struck = _struck(db)
        return [_game(db, match, struck, words) for match in _matches(db)]

    return History(*_read(data, all_games))


def games(data: Path) -> list[PastGame]:
    return read(data).games


def story(data: Path, number: int, words: Wording = _ENGLISH) -> Story:
    """One game, step by step."""

    def one_game(db: Database) -> Story | None:
        match = next((match for match in _matches(db) if match.number == number), None)
        if match is None:
            return None
        game = _game(db, match, _struck(db), words)
        names = {p.seat: p.name for p in game.players}
        return Story(game, steps_of(_entries(db, match), replace(words, names=names)))

    found, _incomplete = _read(data, one_game)
    if found is None:
        raise BadInput(f"{data} has no game {number}. Leave out the number to list its games.")
    return found


def kept(data: Path, name: str) -> Any:
    """A value that the table keeps, as plain JSON, or None."""
    return _read(data, lambda db: _kept(db, name))[0]


def strike(ids: Iterable[str] | None, game_id: str, struck: bool) -> list[str]:
    """The new value of `STRUCK`, with one game struck from the standings or put back."""
    others = set(ids or ()) - {game_id}
    return sorted(others | {game_id} if struck else others)


def _kept(db: Database, name: str) -> Any:
    values = {row.name: row.value for row in db.every(KeptRow)}
    return msgspec.json.decode(values.get(name, "null"))


def _struck(db: Database) -> set[str]:
    ids = _kept(db, STRUCK)
    return set(map(str, ids)) if isinstance(ids, list) else set()


def _matches(db: Database) -> list[MatchRow]:
    return sorted(db.every(MatchRow), key=lambda match: match.number)


def _game(db: Database, match: MatchRow, struck: Collection[str], words: Wording) -> PastGame:
    record, last = match.record(), db.get(EntryRow, match.id, last_number(db, match))
    if last is None and not match.unreadable:
        raise Damaged(f"the last entry of game {match.number} is missing")
    at = last.at if last else match.started
    result = msgspec.json.decode(last.entry, type=_Result) if last else _Result(Standing("", 1, {}))
    standing = result.standing
    if match.unreadable:
        standing = replace(standing, winners=(), secret=True)
    scores = {} if standing.secret else standing.scores
    unnamed = tuple(seat for seat, name in record.names.items() if name == name_of(seat, {}))
    names = {seat: "" if seat in unnamed else printable(n) for seat, n in record.names.items()}
    return PastGame(
        number=match.number,
        game=printable(record.game),
        started=_time(match.started),
        last_played=_time(at),
        status="unreadable" if match.unreadable else _status(standing),
        round=standing.round,
        players=tuple(
            Player(seat, name or words.name(seat), scores.get(seat), seat in standing.winners)
            for seat, name in names.items()
        ),
        settings=record.rules,
        id=match.id,
        title=printable(_title(record, words)),
        preset=record.preset and printable(record.preset),
        seconds_played=round(
            max(0, at - match.started) if result.played is None else result.played
        ),
        lowest_wins=standing.lowest_wins,
        unnamed=unnamed,
        demo=record.demo,
        struck=match.id in struck,
    )


def _status(standing: Standing) -> Status:
    return "unfinished" if standing.phase != OVER else "finished" if standing.winners else "ended"


def _title(record: MatchRecord, words: Wording) -> str:
    fallback = verbatim(record.game) if record.game else _("Unknown game")
    title = words(record.title or _FORMAT_1_TITLES.get(record.game, fallback))
    if record.preset is None:
        return title
    return f"{title}: {words(record.preset_label or verbatim(record.preset))}"


def _entries(db: Database, match: MatchRow) -> list[tuple[datetime, bool, Entry]]:
    entries, expected = [], 0
    for row in db.select(EntryRow, "WHERE match = ? ORDER BY number", match.id):
        in_order = row.number >= expected if row.after_gap else row.number == expected
        if row.match != match.id or not in_order:
            break
        entry = msgspec.json.decode(row.entry, type=Entry)
        entries.append((_time(row.at), bool(row.after_gap), entry))
        expected = row.number + 1
    if expected != last_number(db, match) + 1:
        raise Damaged(f"an entry of game {match.number} is missing")
    return entries


def _time(seconds: int) -> datetime:
    """A time that makes no sense is no reason to withhold a game."""
    try:
        return datetime.fromtimestamp(seconds, UTC).astimezone()
    except (ValueError, OverflowError, OSError):
        return datetime.fromtimestamp(0, UTC)


def _read(data: Path, query: Callable[[Database], T]) -> tuple[T, bool]:
    """The answer, and whether something may be missing from it."""
    directory = Directory(data)
    try:
        try:
            return _read_once(directory, query)
        except OSError:  # a table that starts or stops just now moves its log
            return _read_once(directory, query)
    except PermissionError:
        raise BadInput(f"{data} is private to the table's user. Try again with sudo.") from None
    except OSError as error:
        raise BadInput(f"{directory.journal} cannot be read: {error.strerror or error}.") from None
    except Damaged as damage:
        advice = "No backup of it can be read. The table will set it aside, and start a new one."
        problem = f"{directory.journal} is damaged: {printable(str(damage))}."
        raise BadInput(f"{problem} {advice}") from None


def _read_once(directory: Directory, query: Callable[[Database], T]) -> tuple[T, bool]:
    try:
        with current_journal(directory) as db:
            return query(db), False
    except Damaged:
        rescued = rescue(directory)
        with classify_errors(), closing(rescued.db.connection):
            if not (rescued.complete or any(rescued.db.count_totals().values())):
                raise
            return query(rescued.db), not rescued.complete
