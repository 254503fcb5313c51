"""Who has done best, in each game and each of its presets."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct

from tablekeeper.journal.history import PastGame, Player


class PlayerTotals(Struct, frozen=True):
    """How the player of one name has done. The field names are those of the JSON export."""

    game: str
    name: str
    played: int
    won: int
    best_score: int | float | None
    """None, like the average, if none of the games had a result."""
    preset: str | None
    title: str
    average_score: float | None
    seconds_played: int


def standings(games: Iterable[PastGame], named_only: bool = False) -> list[PlayerTotals]:
    """By game and preset, the most wins first. "Ann" and "ann" are one player."""
    results: dict[tuple[str, str | None, str], list[tuple[PastGame, Player]]] = defaultdict(list)
    for game in games:
        # With a preset such as a chess clock, the table never learns who won.
        played_out = game.status == "finished" or (game.status == "ended" and game.preset)
        if not played_out or game.demo or game.struck:
            continue
        ranked = (p for p in game.players if not (named_only and p.seat in game.unnamed))
        # Format 1 let two seats have one name. The better result counts.
        by_merit = sorted(ranked, key=lambda player: (player.won, player.score or 0))
        for name, player in {player.name.casefold(): player for player in by_merit}.items():
            results[game.game, game.preset, name].append((game, player))
    return sorted(
        map(_totals, results.values()),
        key=lambda t: (t.game, t.preset or "", -t.won, t.played, t.name.casefold()),
    )


def _totals(results: Sequence[tuple[PastGame, Player]]) -> PlayerTotals:
    latest, as_last_seen = results[-1]
    scores = [player.score or 0 for game, player in results if game.status == "finished"]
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
    )
