"""Tonight's set of paper, for a running table. This imports nothing else of the kit."""

import asyncio
import logging
import re
import sys
from typing import Annotated, Literal, get_args

import msgspec
from msgspec import Meta, Struct

from tablekeeper.api.game import Rules
from tablekeeper.api.places import SEATS, Seat
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.text import ENGLISH, Message, _
from tablekeeper.settings.file import as_toml

Build = Literal["phones", "starter", "small", "full"]
BUILDS: tuple[str, ...] = get_args(Build)
MOST_ROUNDS = 200
LARGEST_SEED = 10**12
FOR_A_PAGE = "--for-a-page"
"""With this flag, `tablekeeper print` words a refused setting as a message in JSON."""

_SIGN_IN_A_NOTE = re.compile(r'" \(U\+([0-9A-F]{4,5})\)')

log = logging.getLogger(__name__)


class Tonight(Struct, frozen=True):
    """`msgspec.convert(query, Tonight, strict=False)` checks one that a page asks for."""

    game: str
    build: Build = "phones"
    players: Annotated[int, Meta(ge=1, le=len(SEATS))] = 4
    rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)] = 5
    level: Literal["easy", "medium", "hard"] = "medium"
    seed: Annotated[int, Meta(ge=0, le=LARGEST_SEED)] = 1
    paper: Literal["a4", "letter"] = "a4"
    language: str = ENGLISH
    large_print: bool = False
    black_and_white: bool = False
    names: tuple[str, ...] = ()
    """By seat, from 1. An empty one leaves a line to write on."""
    joined: tuple[Seat, ...] = ()

    @property
    def seats(self) -> list[Seat]:
        """Those where people sit, and then empty ones for players who are still to come."""
        return sorted(sorted(SEATS, key=lambda seat: seat not in self.joined)[: self.players])

    def arguments(self) -> list[str]:
        """For `tablekeeper print`."""
        valued = ["build", "paper", "language"]
        flags = [f"--name={name}" for name in self.names]
        flags.append(f"--seats={','.join(map(str, self.seats))}")
        if self.game == "adigma":
            valued += ["rounds", "level", "seed"]
        flags += [f"--{name}={getattr(self, name)}" for name in valued]
        flags += ["--large-print"] * self.large_print + ["--black-and-white"] * self.black_and_white
        return [*flags, "--", self.game]


class Printed(Struct, frozen=True):
    pdf: bytes
    left_out: str
    """The signs in names and on squares that no font has."""


async def tonights_pdf(tonight: Tonight, rules: Rules) -> Printed:
    """The set, for the game under these rules. It raises `Refused` if that cannot be made.

    Another process makes it, niced where that is allowed: it takes seconds and much memory, and
    the table must go on answering meanwhile.
    """
    process = await asyncio.create_subprocess_exec(
        *("nice", sys.executable, "-m", "tablekeeper", "print"),
        *("--config=/dev/stdin", "--no-house-rules", "--output=-", FOR_A_PAGE),
        *tonight.arguments(),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        pdf, said = await process.communicate(as_toml({tonight.game: rules}).encode())
    finally:
        if process.returncode is None:  # whoever asked has gone
            process.kill()
    notes = said.decode(errors="replace")
    if not process.returncode:
        codes = dict.fromkeys(_SIGN_IN_A_NOTE.findall(notes))
        return Printed(pdf, "".join(chr(int(code, 16)) for code in codes))
    try:
        advice = msgspec.json.decode(notes.strip().rpartition("\n")[2], type=Message)
    except msgspec.DecodeError:
        log.warning("The paper kit could not be made: %s", notes)
        advice = _("The kit could not be made. The log says why.")
    raise Refused(Code.OUT_OF_RANGE, advice)
