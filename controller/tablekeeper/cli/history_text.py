"""History, laid out for a terminal."""

import itertools
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from pathlib import Path

from tablekeeper.api.names import printable
from tablekeeper.errors import listed
from tablekeeper.journal.history import PastGame, Player, Story
from tablekeeper.journal.standings import PlayerTotals, standings
from tablekeeper.journal.steps import PastStep

_TOTALS = ("Player", "Played", "Won", "Best score", "Average", "Time played")
_CONTESTS = {"highest": " (highest wins)", "lowest": " (lowest wins)", "co-op": " (co-op)"}


def games_text(games: Sequence[PastGame], data: Path) -> str:
    place = printable(str(data))
    if not games:
        return f"No games are stored in {place} yet."
    rows = [(g.number, f"{g.started:%Y-%m-%d %H:%M}", g.title, _result(g)) for g in games]
    lines = [f"Games in {place}", *_columns(("No.", "Started", "Game", "Result"), rows)]
    for _game, group in itertools.groupby(standings(games), lambda each: each.shelf_game):
        ways = [list(way) for _, way in itertools.groupby(group, lambda each: each.contest)]
        for players in ways:
            way = _CONTESTS[players[0].contest] if len(ways) > 1 else ""
            lines += ["", f"Standings: {players[0].title}{way}"]
            lines += _columns(_TOTALS, [_totals(player) for player in players])
    return "\n".join([*lines, "", "Add a game's number to see it step by step."])


def story_text(story: Story) -> str:
    game = story.game
    lines = [f"Game {game.number}: {game.title}, {game.started:%Y-%m-%d %H:%M}"]
    for round_, steps in itertools.groupby(story.steps, lambda step: step.round):
        lines += ["", f"Round {round_}", *map(_step, steps)]
    return "\n".join([*lines, "", _result(game)])


def _totals(player: PlayerTotals) -> Sequence[object]:
    scores = player.best_score, player.average_score
    return player.name, player.played, player.won, *scores, timedelta(0, player.seconds_played)


def _step(step: PastStep) -> str:
    text = f"{'[undone] ' if step.undone else ''}{step.text} {step.note}".rstrip()
    return f"{step.number:5}  {step.at:%H:%M:%S}  {text}"


def _result(game: PastGame) -> str:
    sign = 1 if game.lowest_wins else -1
    players = sorted(game.players, key=lambda player: (not player.won, sign * (player.score or 0)))
    scores = ", ".join(map(_score, players))
    remark = " [demo]" * game.demo + " [struck from the standings]" * game.struck
    remark += " [some of its play was lost]" * game.lost_play
    match game.status:
        case "finished":
            outcome = f"{listed(player.name for player in players if player.won) or 'Nobody'} won"
        case "unreadable":
            outcome = "Unreadable, because its data is damaged"
        case _:
            outcome = f"{game.status.capitalize()} in round {game.round}"
    return f"{outcome}: {scores}".removesuffix(": ") + remark


def _score(player: Player) -> str:
    return player.name if player.score is None else f"{player.name} ({player.score})"


def _columns(header: Sequence[str], rows: Sequence[Sequence[object]]) -> Iterator[str]:
    """Numbers stand to the right, and words to the left."""
    cells = [header, *(["-" if cell is None else str(cell) for cell in row] for row in rows)]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    numeric = [not isinstance(cell, str) for cell in rows[0]]
    for row in cells:
        yield "  " + "  ".join(map(_padded, row, widths, numeric)).rstrip()


def _padded(cell: str, width: int, to_the_right: bool) -> str:
    padding = " " * (width - _width(cell))
    return padding + cell if to_the_right else cell + padding


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    shown: Iterable[str] = (c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in shown)
