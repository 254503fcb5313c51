"""`tablekeeper print`: makes the paper kit as a PDF, under the rules in force."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import msgspec

from tablekeeper import translations
from tablekeeper.api.game import AnyGame
from tablekeeper.api.names import tidy_name
from tablekeeper.api.places import SEATS, Seat
from tablekeeper.api.setting import BadSetting
from tablekeeper.api.text import Wording
from tablekeeper.app.config import Config, add_config_flag, find_config
from tablekeeper.app.storage import data_to_read
from tablekeeper.cli.overwriting import holds_something_else
from tablekeeper.errors import BadInput, counted, quoted
from tablekeeper.games import GAMES
from tablekeeper.journal import store
from tablekeeper.printing.contract import Flags, Request
from tablekeeper.printing.document import PAPERS, print_jobs, render, sheets
from tablekeeper.printing.key_cards import ONE_KEYPAD
from tablekeeper.printing.kit import assemble, chosen_parts, games_in, part_names, parts_of
from tablekeeper.printing.lettering import printable_part
from tablekeeper.printing.papers import paper_of
from tablekeeper.printing.tonight import BUILDS, FOR_A_PAGE
from tablekeeper.textfile import tidied

_STANDARD_OUTPUT = Path("-")


class _Choices(msgspec.Struct):
    """What the kit needs of the choices that were made at the table."""

    house_rules: dict[str, dict[str, Any]] = {}
    language: str | None = None


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "parts",
        nargs="*",
        metavar="PART",
        help=f"{', '.join(part_names(GAMES))}; or a first word, such as table, for all that have "
        "it (default: the whole kit)",
    )
    parser.add_argument(
        "--build",
        type=str.lower,
        choices=BUILDS,
        help="print only what a game needs on this kind of table; phones is a table with no parts",
    )
    playing = parser.add_mutually_exclusive_group()
    playing.add_argument(
        "--players", type=int, choices=SEATS, metavar="N", help="how many key cards and notepads"
    )
    playing.add_argument(
        "--seats", type=_seats, metavar="LIST", help="or which seats get them, such as 1,4,5"
    )
    parser.add_argument(
        "--name",
        action="append",
        default=[],
        help="a player's name, to print on their things; give one for each seat, in order",
    )
    parser.add_argument(
        "--language",
        type=str.lower,
        choices=translations.LANGUAGES,
        help="(default: the table's)",
    )
    parser.add_argument(
        "--large-print", action="store_true", help="enlarge the challenges, guides and key cards"
    )
    add_config_flag(parser)
    rules = parser.add_mutually_exclusive_group()
    rules.add_argument(
        "--data",
        type=Path,
        metavar="DIR",
        help="where the table keeps the house rules from the Judge's page (default: as history)",
    )
    rules.add_argument("--no-house-rules", action="store_true", help="follow the settings alone")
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
    parser.add_argument(FOR_A_PAGE, action="store_true", help=argparse.SUPPRESS)
    for name, add_flags in _parts_with_flags().items():
        add_flags(parser.add_argument_group(f"for {name}"))


def _seats(text: str) -> list[Seat]:
    words = set(text.replace(",", " ").split())
    seats = [seat for seat in SEATS if str(seat) in words]
    if not seats or len(seats) < len(words):
        wanted = f"Write seats from 1 to {SEATS[-1]}, with commas between"
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a list of seats. {wanted}")
    return seats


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
    notes: list[str] = []
    choices = _Choices() if arguments.no_house_rules else _choices(arguments.data, notes.append)
    games, house_notes = _games(config, choices, arguments.build)
    chosen = choices.language if choices.language in translations.LANGUAGES else None
    language = arguments.language or chosen or config.language
    enter_key = "Enter" if arguments.build in ONE_KEYPAD else "#"
    request = Request(
        arguments,
        str(config.path or "House rules"),
        notes.append,
        games,
        translations.wording(language, _names(arguments.name, notes.append), enter_key),
        language,
        arguments.build,
        arguments.seats or SEATS[: arguments.players or 0],
        arguments.large_print,
    )
    parts = chosen_parts(arguments.parts, request)
    _refuse_idle_flags(arguments, parts)
    notes += filter(None, (house_notes[game.key] for game in games_in(parts, request)))
    try:
        ranges = assemble(parts, request)
    except BadSetting as error:
        if arguments.for_a_page:
            raise BadInput(msgspec.json.encode(error.advice).decode()) from None
        raise
    pdf = render(ranges, arguments.paper, arguments.black_and_white, request.words, language)
    piped = arguments.output == _STANDARD_OUTPUT
    if piped:
        sys.stdout.buffer.write(pdf)
    else:
        _save(arguments.output, pdf)
    size = f"{counted(ranges[-1].last, 'page')} of {arguments.paper.capitalize()}"
    notes.append(f"Wrote {size}{'' if piped else f' to {arguments.output}'}.")
    notes.append(f"{Wording()(print_jobs(ranges))} That takes {counted(sheets(ranges), 'sheet')}.")
    if not (arguments.parts or arguments.build):
        notes.append("One evening needs far less. Try: print adigma --build phones --rounds 5")
    print(*notes, sep="\n", file=sys.stderr if piped else sys.stdout)


def _choices(data: Path | None, tell: Callable[[str], None]) -> _Choices:
    """A folder that was named must be readable. The usual one, which may be private, need not."""
    try:
        kept = store.kept(data_to_read(data), "evening")
        return msgspec.convert(kept.get("choices", {}) if isinstance(kept, dict) else {}, _Choices)
    except (BadInput, msgspec.ValidationError) as error:
        if data and isinstance(error, BadInput):
            raise
        tell(f"House rules that were set at the table are left out: {error}")
        return _Choices()


def _games(
    config: Config, choices: _Choices, build: str | None
) -> tuple[list[AnyGame], dict[str, str]]:
    """The games under the rules in force, and by key, a note for those that have house rules."""
    games, notes = [], {}
    for key, game in config.registry.games.items():
        forced = paper_of(type(game)).with_one_keypad if build in ONE_KEYPAD else {}
        house = choices.house_rules.get(key, {})
        notes[key] = f"{key} follows the house rules that were set at the table." if house else ""
        try:
            games.append(config.registry.amended(key, house | forced)[0])
        except BadInput as error:
            notes[key] = f"{error} So they are left out."
            games.append(config.registry.amended(key, forced)[0])
    return games, notes


def _names(names: Sequence[str], tell: Callable[[str], None]) -> dict[Seat, str]:
    """A name of which nothing can be printed leaves a line to write it on."""
    if len(names) > len(SEATS):
        raise BadInput(f"There are {len(SEATS)} seats. Give --name at most that often.")
    printable = {}
    for seat, name in zip(SEATS, (tidied(tidy_name(name)) for name in names), strict=False):
        if kept := printable_part(name, f"The name {quoted(name)}", tell):
            printable[seat] = kept
    return printable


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
