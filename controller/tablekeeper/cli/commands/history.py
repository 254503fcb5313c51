"""`tablekeeper history`."""

import argparse
import sys
from collections.abc import Iterable

from tablekeeper.app.storage import add_data_flag, data_to_read
from tablekeeper.cli.history_text import games_text, story_text
from tablekeeper.errors import quoted
from tablekeeper.journal import exports, history


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "game", nargs="?", type=_number, metavar="GAME", help="a game's number, to see its steps"
    )
    add_data_flag(parser)
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="export as JSON")
    form.add_argument("--csv", action="store_true", help="export for a spreadsheet")
    form.add_argument("--bgstats", action="store_true", help="export for BG Stats")


def run(arguments: argparse.Namespace) -> None:
    data = data_to_read(arguments.data)
    if arguments.bgstats:
        sys.stdout.buffer.writelines(history.for_bgstats(data, arguments.game))
    elif arguments.game is None:
        past = history.read(data)
        games = past.games
        if past.incomplete:
            print(
                f"The files in {data} are damaged, and some play may be missing."
                " The table repairs them, and keeps all that is listed here.",
                file=sys.stderr,
            )
        if arguments.json or arguments.csv:
            _export(exports.games_json(games) if arguments.json else [exports.games_csv(games)])
        else:
            print(games_text(games, data))
    else:
        story = history.story(data, arguments.game)
        if arguments.json or arguments.csv:
            _export([(exports.story_json if arguments.json else exports.story_csv)(story)])
        else:
            print(story_text(story))


def _number(text: str) -> int:
    if not (text.isdecimal() and len(text) < 19):
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a number from the list of games")
    return int(text)


def _export(pieces: Iterable[str]) -> None:
    """A file is UTF-8, whatever the terminal is."""
    sys.stdout.flush()
    sys.stdout.buffer.writelines(piece.encode() for piece in pieces)
