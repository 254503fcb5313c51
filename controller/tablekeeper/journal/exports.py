"""History as JSON and CSV. Both are public forms: add to them, and change nothing."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from textwrap import indent

import msgspec

from tablekeeper.journal.history import PastGame, Story
from tablekeeper.journal.standings import standings

# Where the decimal sign is a comma, a spreadsheet starts a new cell at each semicolon too.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[=+\-@＝＋－＠])""")
_EXTRAS = ("preset", "demo", "struck", "lost_play")


def games_json(games: Sequence[PastGame]) -> Iterator[str]:
    """A record at a time: laid out in one go, years of plays take more memory than a Pi has."""
    for opening, records in (('{\n  "games"', games), (',\n  "standings"', standings(games))):
        yield f"{opening}: ["
        for index, record in enumerate(records):
            yield f"{',' if index else ''}\n{indent(_json(record).rstrip(), '    ')}"
        yield "\n  ]" if records else "]"
    yield "\n}\n"


def story_json(story: Story) -> str:
    return _json({**msgspec.structs.asdict(story.game), "steps": story.steps})


def games_csv(games: Sequence[PastGame]) -> str:
    """A line for each player of each game. The last columns are there once a game needs them."""
    extras = [name for name in _EXTRAS if any(getattr(g, name) for g in games)]
    header = ("number", "game", "started", "status", "round", "seat", "name", "score", "won")
    lines = (
        (
            *(g.number, g.game, g.started, g.status, g.round, p.seat, p.name, p.score, p.won),
            *(getattr(g, name) for name in extras),
        )
        for g in games
        for p in g.players
    )
    return _csv([*header, *extras], lines)


def story_csv(story: Story) -> str:
    """A line for each step, with a column for each player's score after it."""
    players = story.game.players
    header = ("number", "at", "round", "phase", "text", "undone", *(p.name for p in players))
    lines = (
        (
            *(step.number, step.at, step.round, step.phase, step.text, step.undone),
            *(step.scores and step.scores.get(player.seat) for player in players),
        )
        for step in story.steps
    )
    return _csv(header, lines)


def _json(value: object) -> str:
    """In ASCII, so that no letter depends on the terminal or can steer it."""
    return json.dumps(msgspec.to_builtins(value, str_keys=True), indent=2) + "\n"


def _csv(header: Sequence[str], lines: Iterable[Sequence[object]]) -> str:
    file = io.StringIO()
    csv.writer(file, lineterminator="\n").writerows(map(_cell, line) for line in (header, *lines))
    text = file.getvalue()
    return text if text.isascii() else f"\ufeff{text}"  # or Excel would not read it as UTF-8


def _cell(value: object) -> object:
    match value:
        case bool():
            return int(value)
        case datetime():
            return f"{value:%Y-%m-%d %H:%M:%S}"
        case str():
            return _FORMULA.sub(r"\1'", value)
    return value
