"""`tablekeeper print`: makes the paper kit as a PDF, from the settings in force."""

import argparse
import os
import sys
from collections.abc import Callable
from pathlib import Path

from tablekeeper.app.config import add_config_flag, find_config
from tablekeeper.cli.overwriting import holds_something_else
from tablekeeper.errors import BadInput, counted
from tablekeeper.games import GAMES
from tablekeeper.printing.contract import Flags, Request
from tablekeeper.printing.document import PAPERS, print_jobs, render
from tablekeeper.printing.kit import assemble, chosen_parts, part_names, parts_of

_STANDARD_OUTPUT = Path("-")


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "parts",
        nargs="*",
        metavar="PART",
        help=f"{', '.join(part_names(GAMES))}; or a first word, such as table, for all that have "
        "it (default: the whole kit)",
    )
    add_config_flag(parser)
    parser.add_argument(
        "--output",
        type=Path,
        default=Path("tablekeeper-kit.pdf"),
        metavar="FILE",
        help="the PDF to write, or - for standard output (default: %(default)s)",
    )
    parser.add_argument(
        "--paper", type=str.lower, choices=list(PAPERS), default="a4", help="(default: a4)"
    )
    parser.add_argument("--black-and-white", action="store_true", help="use no colour")
    for name, add_flags in _parts_with_flags().items():
        add_flags(parser.add_argument_group(f"for {name}"))


def _parts_with_flags() -> dict[str, Callable[[Flags], None]]:
    parts = (each for game in GAMES for each in parts_of(game).items())
    return {name: part.add_flags for name, part in parts if part.add_flags}


def _refuse_idle_flags(arguments: argparse.Namespace, parts: set[str]) -> None:
    for name, add_flags in _parts_with_flags().items():
        parser = argparse.ArgumentParser()
        add_flags(parser.add_argument_group())
        for flag, default in vars(parser.parse_args([])).items():
            if name not in parts and getattr(arguments, flag) != default:
                raise BadInput(f"--{flag} changes nothing in these parts. Add the part {name}.")


def run(arguments: argparse.Namespace) -> None:
    config = find_config(arguments.config)
    games = list(config.registry.games.values())
    parts = chosen_parts(arguments.parts, part_names(games))
    _refuse_idle_flags(arguments, parts)
    notes: list[str] = []
    ranges = assemble(games, parts, Request(arguments, str(config.path), notes.append))
    pdf = render(ranges, arguments.paper, arguments.black_and_white)
    piped = arguments.output == _STANDARD_OUTPUT
    if piped:
        sys.stdout.buffer.write(pdf)
    else:
        _save(arguments.output, pdf)
    size = f"{counted(ranges[-1].last, 'page')} of {arguments.paper.capitalize()}"
    notes += [f"Wrote {size}{'' if piped else f' to {arguments.output}'}.", print_jobs(ranges)]
    print(*notes, sep="\n", file=sys.stderr if piped else sys.stdout)


def _save(path: Path, pdf: bytes) -> None:
    """An earlier kit is replaced only by a whole new one, and no other kind of file is."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(pdf)  # a pipe or a device, which cannot be replaced
            return
        if holds_something_else(path, b"%PDF"):
            raise BadInput(f"{path}: exists, and is not a PDF. Give --output another name.")
        target = path.resolve()
        draft = target.with_name(f".tablekeeper-{os.getpid()}.pdf")
        try:
            draft.write_bytes(pdf)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        fix = "Give --output a file in a folder that you can write to."
        raise BadInput(f"{path}: cannot be written ({error.strerror}). {fix}") from None
