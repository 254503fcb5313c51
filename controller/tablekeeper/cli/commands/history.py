"""`tablekeeper history`."""

import argparse
import os
import sys
from pathlib import Path

from tablekeeper.app.storage import INSTALLED_DATA, default_data
from tablekeeper.cli.history_text import games_text, story_text
from tablekeeper.errors import BadInput, quoted
from tablekeeper.journal import exports, history
from tablekeeper.journal.directory import Directory


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "game", nargs="?", type=_number, metavar="GAME", help="a game's number, to see its steps"
    )
    parser.add_argument(
        "--data",
        type=Path,
        metavar="DIR",
        help="where games are kept (default: this machine's table, or else the virtual one)",
    )
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="export as JSON")
    form.add_argument("--csv", action="store_true", help="export for a spreadsheet")


def run(arguments: argparse.Namespace) -> None:
    data = _checked(arguments.data) if arguments.data else _usual_data()
    if arguments.game is None:
        games = history.games(data)
        if arguments.json or arguments.csv:
            _export((exports.games_json if arguments.json else exports.games_csv)(games))
        else:
            print(games_text(games, data))
    else:
        story = history.story(data, arguments.game)
        if arguments.json or arguments.csv:
            _export((exports.story_json if arguments.json else exports.story_csv)(story))
        else:
            print(story_text(story))


def _number(text: str) -> int:
    if not (text.isdecimal() and len(text) < 19):
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a number from the list of games")
    return int(text)


def _checked(data: Path) -> Path:
    try:
        os.scandir(data).close()
    except PermissionError:
        pass  # reading will say what to do
    except OSError:
        advice = "Give --data the directory that holds the table's data."
        raise BadInput(f"{data} is not a directory. {advice}") from None
    return data


def _usual_data() -> Path:
    places = (INSTALLED_DATA, default_data(virtual=False), default_data(virtual=True))
    return next(filter(_holds_data, places), places[1])


def _holds_data(data: Path) -> bool:
    try:
        return Directory(data).journal.exists()
    except PermissionError:
        return data == INSTALLED_DATA


def _export(text: str) -> None:
    """A file is UTF-8, whatever the terminal is."""
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode())
