"""History, laid out for a terminal."""

import itertools
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from tablekeeper.api.names import printable
from tablekeeper.errors import listed
from tablekeeper.games import GAMES
from tablekeeper.journal.history import PastGame, Player, Story, standings
from tablekeeper.journal.steps import PastStep

_TITLES = {game.key: str(game.title) for game in GAMES}


def games_text(games: Sequence[PastGame], data: Path) -> str:
    place = printable(str(data))
    if not games:
        return f"No games are stored in {place} yet."
    rows = [(g.number, f"{g.started:%Y-%m-%d %H:%M}", _title(g.game), _result(g)) for g in games]
    lines = [f"Games in {place}", *_columns(("No.", "Started", "Game", "Result"), rows)]
    for game, records in itertools.groupby(standings(games), lambda record: record.game):
        ranks = [(each.name, each.played, each.won, each.best_score) for each in records]
        lines += ["", f"Standings: {_title(game)}"]
        lines += _columns(("Player", "Played", "Won", "Best score"), ranks)
    return "\n".join([*lines, "", "Add a game's number to see it step by step."])


def story_text(story: Story) -> str:
    game = story.game
    lines = [f"Game {game.number}: {_title(game.game)}, {game.started:%Y-%m-%d %H:%M}"]
    for round_, steps in itertools.groupby(story.steps, lambda step: step.round):
        lines += ["", f"Round {round_}", *map(_step, steps)]
    return "\n".join([*lines, "", _result(game)])


def _step(step: PastStep) -> str:
    return f"{step.number:5}  {step.at:%H:%M:%S}  {'[undone] ' if step.undone else ''}{step.text}"


def _title(game: str) -> str:
    return _TITLES.get(game, game)


def _result(game: PastGame) -> str:
    players = sorted(game.players, key=lambda player: (not player.won, -(player.score or 0)))
    scores = ", ".join(map(_score, players))
    if game.status == "finished":
        return f"{listed(player.name for player in players if player.won)} won: {scores}"
    return f"{game.status.capitalize()} in round {game.round}: {scores}"


def _score(player: Player) -> str:
    return player.name if player.score is None else f"{player.name} ({player.score})"


def _columns(header: Sequence[str], rows: Sequence[Sequence[object]]) -> Iterator[str]:
    """Numbers stand to the right, and words to the left."""
    cells = [header, *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    numeric = [isinstance(cell, int) for cell in rows[0]]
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
