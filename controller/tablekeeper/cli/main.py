"""The `tablekeeper` command. Each subcommand is a module with `describe` and `run`."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from tablekeeper import __version__
from tablekeeper.errors import BadInput, TablekeeperError

#: Each command, its module in this package, and its line of help. Only the one used is imported.
COMMANDS = {
    "run": ("run", "run the table"),
    "play": ("play", "play a script on the virtual table, in virtual time"),
    "check": ("check", "check the settings and scripts, and print the settings as they apply"),
    "history": ("history", "list past games and standings, show one game, or export them"),
    "backup": ("backup", "write the games, the set-up and the settings to one file"),
    "restore": ("restore", "put a backup in place, and keep what it replaces"),
    "import": ("import_file", "bring in plays from BG Stats, or a BoardGameGeek collection"),
    "print": ("print_kit", "make the paper kit as a PDF"),
    "setup": ("setup", "set up keypads, readers, tags and boards, by touch"),
    "doctor": ("doctor", "check every part, and say how to fix what fails"),
    "flash": ("flash", "load the firmware onto the nodes"),
}

_INTERRUPTED = 130
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{self.prog}: {message}. See {self.prog} --help.")


def main(argv: Sequence[str] | None = None) -> int:
    _ready_streams()
    try:
        arguments = parse_arguments(list(sys.argv[1:] if argv is None else argv))
        status: int = arguments.run(arguments) or 0
        sys.stdout.flush()
    except TablekeeperError as error:
        print(error, file=sys.stderr)
        return error.exit_status
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:  # whoever was reading, such as `head`, has seen enough
        _discard_output()
        return 0
    except OSError as error:
        if error.errno not in _NO_ROOM or error.filename:
            raise
        _discard_output()
        print(f"The output cannot be written ({error.strerror}). Make room.", file=sys.stderr)
        return TablekeeperError.exit_status
    return status


def _ready_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # whoever started us had closed it
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115 (open until the end)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a name must not crash an ASCII terminal
            stream.reconfigure(errors="backslashreplace")


def _discard_output() -> None:
    """Or else Python would try to write it once more as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def parse_arguments(argv: list[str]) -> argparse.Namespace:
    parser = _Parser(
        prog="tablekeeper", description="A clock, dice and a referee for a games table."
    )
    parser.add_argument("--version", action="version", version=f"tablekeeper {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, (module, summary) in COMMANDS.items():
        description = f"{summary[0].upper()}{summary[1:]}."
        command = commands.add_parser(
            name, help=summary, description=description, allow_abbrev=False
        )
        if argv[:1] == [name]:
            chosen = import_module(f"{__package__}.commands.{module}")
            chosen.describe(command)
            command.set_defaults(run=chosen.run)
    return parser.parse_args(argv or ["--help"])
