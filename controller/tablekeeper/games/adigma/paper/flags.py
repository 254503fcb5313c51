"""The flags of `tablekeeper print` that choose the challenge cards."""

from argparse import ArgumentTypeError
from collections.abc import Callable
from pathlib import Path

from tablekeeper.errors import counted, quoted
from tablekeeper.games.adigma.paper.deck import BANDS, Deck, deal
from tablekeeper.games.adigma.paper.puzzles.puzzle import Level
from tablekeeper.games.adigma.paper.spreadsheet import MOST_CHALLENGES, read_challenges
from tablekeeper.printing.contract import Flags, Request

USUAL_ROUNDS = 20
MOST_ROUNDS = MOST_CHALLENGES // BANDS
LARGEST_SEED = 10**12


def add_flags(flags: Flags) -> None:
    flags.add_argument(
        "--level",
        type=str.lower,
        choices=[level.name.lower() for level in Level],
        default="medium",
        help="of the challenges; easy is for children (default: medium)",
    )
    flags.add_argument(
        "--seed",
        type=_whole(0, LARGEST_SEED),
        default=1,
        metavar="N",
        help="another number gives other challenges (default: 1)",
    )
    flags.add_argument(
        "--rounds",
        type=_whole(1, MOST_ROUNDS),
        metavar="N",
        help=f"how many the cards must last (default: {USUAL_ROUNDS}, or what --challenges needs)",
    )
    flags.add_argument(
        "--challenges",
        type=Path,
        metavar="CSV",
        help="your own, in columns headed Challenge, Solution and, if you like, Points",
    )


def _whole(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and low <= int(text) <= high):
            raise ArgumentTypeError(f"{quoted(text)} is not a whole number from {low} to {high}")
        return int(text)

    return read


def deck(request: Request) -> Deck:
    flags = request.flags
    own = read_challenges(flags.challenges, request.tell) if flags.challenges else []
    rounds = flags.rounds or (0 if own else USUAL_ROUNDS)
    cards = deal(own, rounds, Level[flags.level.upper()], flags.seed)
    generated = len(cards) * BANDS - len(own)
    sources = [f"{len(own)} of your own"] if own else []
    if generated:
        sources.append(f"{generated} {flags.level} from seed {flags.seed}")
    request.tell(f"Challenges for {counted(len(cards), 'round')}: {', then '.join(sources)}.")
    return Deck(cards, f"{flags.level.capitalize()} · seed {flags.seed}" if generated else "")
