"""Who has done best, in each game and each of its presets."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct

from tablekeeper.journal.history import PastGame, Player
from tablekeeper.records.statistics import Contest, contest_of


class PlayerTotals(Struct, frozen=True):
    """How one player has done in one game. The field names are those of the JSON export."""

    game: str
    name: str
    played: int
    won: int
    best_score: int | float | None
    """None, like the average, if none of the games had a result with scores."""
    preset: str | None
    title: str
    average_score: float | None
    seconds_played: int
    shelf_game: str
    contest: Contest


def standings(games: Iterable[PastGame]) -> list[PlayerTotals]:
    """By game and way of winning, the most wins first. An unnamed seat counts as one player."""
    results: dict[tuple[str, ...], list[tuple[PastGame, Player]]] = defaultdict(list)
    latest: dict[str, PastGame] = {}
    for game in games:
        # With a preset such as a chess clock, the table may never learn who won.
        played_out = game.status == "finished" or (game.status == "ended" and game.preset)
        if not played_out or game.demo or game.struck:
            continue
        latest[game.shelf_game] = game
        ranked = (player for player in game.players if player.person or game.source == "table")
        # Format 1 let two seats have one name. The better result counts.
        by_merit = sorted(ranked, key=lambda player: (player.won, player.score or 0))
        for who, player in {player.person or player.name: player for player in by_merit}.items():
            results[game.shelf_game, contest_of(game.wins), who].append((game, player))

    def place(totals: PlayerTotals) -> tuple[object, ...]:
        game = latest[totals.shelf_game]
        table = game.game, game.preset or "", game.shelf_game, totals.contest
        return *table, -totals.won, totals.played, totals.name.casefold()

    return sorted(map(_totals, results.values()), key=place)


def _totals(results: Sequence[tuple[PastGame, Player]]) -> PlayerTotals:
    latest, as_last_seen = results[-1]
    scores = [p.score for game, p in results if game.status == "finished" and p.score is not None]
    return PlayerTotals(
        game=latest.game,
        name=as_last_seen.name,
        played=len(results),
        won=sum(player.won for _, player in results),
        best_score=(min if latest.lowest_wins else max)(scores, default=None),
        preset=latest.preset,
        title=latest.title,
        average_score=round(sum(scores) / len(scores), 1) if scores else None,
        seconds_played=sum(game.seconds_played for game, _ in results),
        shelf_game=latest.shelf_game,
        contest=contest_of(latest.wins),
    )
