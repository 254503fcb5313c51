"""What the plays add up to. SQLite does the sums, which leaves the interpreter to the table.

Struck plays and demos count nowhere. One that ended with no result counts as played, but neither as
won nor as lost. Co-op plays stand apart, and scores are compared only under one way of winning.
"""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any, Literal

from msgspec import Struct

from tablekeeper.api.game import WonBy
from tablekeeper.records.model import Play
from tablekeeper.records.store import Store

Contest = Literal["highest", "lowest", "co-op"]
"""Where people chose the winner, any scores count as in `highest`."""

_PLAYED = "NOT left_out AND status IN ('finished', 'ended')"
_DECIDED = "NOT left_out AND status = 'finished'"
_CONTEST = "iif(wins = 'chosen', 'highest', wins)"
_SCORE = "iif(status = 'finished', score, NULL)"
_TOTALS = f"""count(*), sum(status = 'finished'), sum(won),
    iif(wins = 'lowest', min({_SCORE}), max({_SCORE})), round(avg({_SCORE}), 1)"""
_BY_DATE = f"""FROM (SELECT number, started FROM plays) CROSS JOIN results
    WHERE play = number AND person = ? AND {_PLAYED}"""
_PLOTTED = 40
_OF_GAME = "play IN (SELECT number FROM plays WHERE shelf_game = ?)"


class Totals(Struct, frozen=True):
    """One person's results in one game, or everybody's."""

    id: str
    """Of the person or the game that this line is about."""
    contest: Contest
    plays: int
    decided: int
    won: int
    best: float | None = None
    average: float | None = None


class Rivalry(Struct, frozen=True):
    """A winner is ahead of the others, and among those the better score is."""

    id: str
    plays: int
    ahead: int
    behind: int


def contest_of(wins: WonBy) -> Contest:
    return "highest" if wins == "chosen" else wins


def everybody(store: Store) -> dict[str, tuple[int, int, int]]:
    """Each person's plays, and how many of those against others were decided, and won."""
    rows = store.sql(
        f"""SELECT person, count(*), sum(status = 'finished' AND wins != 'co-op'),
        sum(won AND wins != 'co-op') FROM results WHERE person NOTNULL AND {_PLAYED}
        GROUP BY person"""
    )
    return {person: (plays, decided, won) for person, plays, decided, won in rows}


def plays_by_game(store: Store) -> dict[str, tuple[int, int]]:
    """How often each game was played, and when last."""
    rows = store.sql(
        f"SELECT shelf_game, count(*), max(started) FROM plays WHERE {_PLAYED} GROUP BY shelf_game"
    )
    return {game: (plays, latest) for game, plays, latest in rows}


def games_of(store: Store, person: str) -> list[Totals]:
    """The most played first."""
    rows = store.sql(
        f"""SELECT shelf_game, {_CONTEST}, {_TOTALS} FROM results WHERE person = ? AND {_PLAYED}
        GROUP BY 1, 2 ORDER BY 3 DESC, 5 DESC""",
        person,
    )
    return _totals(rows)


def people_of(store: Store, game: str) -> list[Totals]:
    """The most wins first, and of those the fewest plays."""
    rows = store.sql(
        f"""SELECT person, {_CONTEST}, {_TOTALS} FROM results
        WHERE {_OF_GAME} AND +person NOTNULL AND {_PLAYED}
        GROUP BY 1, 2 ORDER BY 5 DESC, 4, 3 DESC""",
        game,
    )
    return _totals(rows)


def _totals(rows: Iterable[Any]) -> list[Totals]:
    return [Totals(*row) for row in rows]


def rivals_of(store: Store, person: str) -> list[Rivalry]:
    """The most met first. A team-mate is no rival."""
    lead = """iif(me.won OR other.won, me.won - other.won,
        iif(me.wins = 'lowest', other.score - me.score, me.score - other.score))"""
    rows = store.sql(
        f"""SELECT other.person, count(*), count(*) FILTER (WHERE {lead} > 0),
        count(*) FILTER (WHERE {lead} < 0)
        FROM results AS me JOIN results AS other ON other.play = me.play
        WHERE me.person = ? AND NOT me.left_out AND me.status = 'finished' AND me.wins != 'co-op'
        AND other.person != me.person AND other.seat != me.seat
        AND (me.team = '' OR other.team != me.team) GROUP BY 1 ORDER BY 2 DESC""",
        person,
    )
    return [Rivalry(*row) for row in rows]


def latest_of(store: Store, person: str) -> int | None:
    rows = store.sql(f"SELECT started {_BY_DATE} ORDER BY started DESC LIMIT 1", person)
    return rows[0][0] if rows else None


def months_of(store: Store, person: str, until: int, count: int) -> list[tuple[str, int, int]]:
    """Some months, such as "2026-03", each with the person's plays and wins in it."""
    date = datetime.fromtimestamp(until, UTC).astimezone()
    months = [divmod(date.year * 12 + date.month - back, 12) for back in range(count, 0, -1)]
    rows = store.sql(
        f"""SELECT strftime('%Y-%m', started, 'unixepoch', 'localtime'), count(*), sum(won)
        {_BY_DATE} AND started > ? GROUP BY 1""",
        *(person, until - (count + 1) * 31 * 24 * 3600),
    )
    found = {row[0]: row for row in rows}
    return [found.get(key := f"{year}-{month + 1:02}", (key, 0, 0)) for year, month in months]


def dates_and_lengths(store: Store, game: str) -> tuple[int | None, tuple[int, int, int] | None]:
    """When a game was played last, and the quartiles of its length in seconds."""
    of_game = "FROM plays WHERE shelf_game = ?"
    latest = store.sql(f"SELECT max(started) {of_game} AND {_PLAYED}", game)[0][0]
    known = f"SELECT seconds {of_game} AND {_DECIDED} AND seconds > 0 ORDER BY 1"
    if not (lengths := [seconds for (seconds,) in store.sql(known, game)]):
        return latest, None
    quarter, half = len(lengths) // 4, len(lengths) // 2
    return latest, (lengths[quarter], (lengths[half] + lengths[~half]) // 2, lengths[~quarter])


def contests_of(store: Store, game: str) -> list[Totals]:
    """A game's plays under each way of winning, and in how many of them anybody won."""
    rows = store.sql(
        f"""SELECT shelf_game, {_CONTEST}, count(*), sum(status = 'finished'),
        sum(EXISTS (SELECT 1 FROM results WHERE play = number AND won))
        FROM plays WHERE shelf_game = ? AND {_PLAYED} GROUP BY 2 ORDER BY 3 DESC""",
        game,
    )
    return _totals(rows)


def record_of(store: Store, game: str, contest: Contest) -> tuple[float, int] | None:
    """The best score ever, and the number of the first play that had it."""
    rows = store.sql(
        f"""SELECT score, play FROM (SELECT number, started FROM plays WHERE shelf_game = ?)
        CROSS JOIN results ON play = number WHERE {_DECIDED} AND {_CONTEST} = ? AND score NOTNULL
        ORDER BY score {"" if contest == "lowest" else "DESC"}, started, play LIMIT 1""",
        *(game, contest),
    )
    return rows[0] if rows else None


def winning_scores(store: Store, game: str, contest: Contest) -> list[tuple[int, float]]:
    """The dates and the winners' scores of the latest plays that have one, the oldest first."""
    return store.sql(
        f"""SELECT started, (SELECT score FROM results WHERE play = number AND won) AS winning
        FROM plays WHERE shelf_game = ? AND {_DECIDED} AND {_CONTEST} = ? AND winning NOTNULL
        ORDER BY started DESC, number DESC LIMIT {_PLOTTED}""",
        *(game, contest),
    )[::-1]


def bests_before(store: Store, play: Play) -> dict[str | None, float]:
    """Each person's best score in the earlier plays of its game. None stands for the unnamed."""
    return dict(
        store.sql(
            f"""SELECT person, iif(wins = 'lowest', min(score), max(score)) FROM results
            WHERE {_DECIDED} AND {_CONTEST} = ? AND score NOTNULL AND play IN
            (SELECT number FROM plays WHERE shelf_game = ? AND (started, number) < (?, ?))
            GROUP BY +person""",
            *(contest_of(play.wins), play.shelf_game, play.started, play.number),
        )
    )
