"""Past games, read from a data directory while a table may be playing on it.

The field names are those of the JSON export. No command or state is given out: they hold secrets.
"""

import sqlite3
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, TypeVar

from msgspec import Struct

from tablekeeper.api.game import OVER, Standing
from tablekeeper.api.names import printable
from tablekeeper.api.places import Seat
from tablekeeper.errors import BadInput
from tablekeeper.journal.database import Damaged, reading
from tablekeeper.journal.directory import Directory
from tablekeeper.journal.recall import RECORD, decoded, record_of
from tablekeeper.journal.records import Entry
from tablekeeper.journal.steps import PastStep, steps_of

T = TypeVar("T")

_GAMES = f"""
SELECT m.number, started, at, entry, {RECORD} FROM matches AS m JOIN entries AS e
ON e.match = id AND e.number = (SELECT max(number) FROM entries WHERE match = id)
WHERE m.number BETWEEN ? AND ? ORDER BY m.number DESC LIMIT ?
"""
_ENTRIES = """
SELECT at, after_gap, entry FROM entries
WHERE match = (SELECT id FROM matches WHERE number = ?) ORDER BY number
"""
_LAST = 2**63 - 1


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
    status: Literal["finished", "ended", "unfinished"]
    """A game that was `ended` from the menu has no winner."""
    round: int
    players: tuple[Player, ...]
    settings: dict[str, Any]


class PlayerTotals(Struct, frozen=True):
    """How the player of one name has done in the finished games of one kind."""

    game: str
    name: str
    played: int
    won: int
    best_score: int


class Story(Struct, frozen=True):
    game: PastGame
    steps: list[PastStep]


class _Result(Struct):
    standing: Standing


def games(data: Path, limit: int | None = None) -> list[PastGame]:
    """All games, or the latest `limit`, oldest first."""
    return _read(data, lambda db: _games(db, 1, _LAST, _LAST if limit is None else limit)) or []


def story(data: Path, number: int) -> Story:
    """One game, step by step."""
    found = _read(data, lambda db: _story(db, number)) if 0 < number <= _LAST else None
    if found is None:
        raise BadInput(f"{data} has no game {number}. Leave out the number to list its games.")
    return found


def standings(past: Iterable[PastGame]) -> list[PlayerTotals]:
    """For each kind of game, the most wins first. "Ann" and "ann" are one player."""
    records: dict[tuple[str, str], PlayerTotals] = {}
    for game in (game for game in past if game.status == "finished"):
        by_merit = sorted(game.players, key=lambda player: (player.won, player.score or 0))
        for name, player in {player.name.casefold(): player for player in by_merit}.items():
            score = player.score or 0
            old = records.get((game.game, name), PlayerTotals(game.game, name, 0, 0, score))
            played, won, best = old.played + 1, old.won + player.won, max(old.best_score, score)
            records[game.game, name] = PlayerTotals(game.game, player.name, played, won, best)
    return sorted(records.values(), key=lambda r: (r.game, -r.won, r.played, r.name.casefold()))


def _games(db: sqlite3.Connection, first: int, last: int, limit: int) -> list[PastGame]:
    return [_game(*row) for row in db.execute(_GAMES, [first, last, limit])][::-1]


def _game(number: int, started: int, at: int, entry: str, *columns: Any) -> PastGame:
    record, standing = record_of(*columns), decoded(entry, _Result).standing
    scores = {} if standing.secret else standing.scores
    return PastGame(
        number,
        printable(record.game),
        _time(started),
        _time(at),
        "unfinished" if standing.phase != OVER else "finished" if standing.winners else "ended",
        standing.round,
        tuple(
            Player(seat, printable(name), scores.get(seat), seat in standing.winners)
            for seat, name in record.names.items()
        ),
        record.rules,
    )


def _story(db: sqlite3.Connection, number: int) -> Story | None:
    for game in _games(db, number, number, 1):
        rows = db.execute(_ENTRIES, [number])
        entries = [(_time(at), bool(gap), decoded(entry, Entry)) for at, gap, entry in rows]
        return Story(game, steps_of(entries, {player.seat: player.name for player in game.players}))
    return None


def _time(seconds: int) -> datetime:
    try:
        return datetime.fromtimestamp(seconds, UTC).astimezone()
    except (TypeError, ValueError, OverflowError, OSError):
        raise Damaged("a time makes no sense") from None


def _read(data: Path, query: Callable[[sqlite3.Connection], T]) -> T | None:
    journal = Directory(data).journal
    try:
        try:
            return _read_once(journal, query)
        except (OSError, Damaged):  # a table that starts or stops just now moves its log
            return _read_once(journal, query)
    except PermissionError:
        raise BadInput(f"{data} is private to the table's user. Try again with sudo.") from None
    except OSError as error:
        raise BadInput(f"{journal} cannot be read: {error.strerror or error}.") from None
    except Damaged as damage:
        advice = "The table will set it aside and go back to its last backup."
        raise BadInput(f"{journal} is damaged: {printable(str(damage))}. {advice}") from None


def _read_once(journal: Path, query: Callable[[sqlite3.Connection], T]) -> T | None:
    if not journal.exists():
        return None
    with reading(journal) as db:
        return query(db)
