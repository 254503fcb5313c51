"""The flags of `tablekeeper print` that choose the challenge cards."""

from argparse import ArgumentTypeError
from collections.abc import Callable
from pathlib import Path

from tablekeeper.api.text import ENGLISH
from tablekeeper.errors import counted, quoted, suggestion
from tablekeeper.games.adigma.paper.deck import BANDS, CLASSIC, KINDS, PICTURES, Deck, Recipe, deal
from tablekeeper.games.adigma.paper.puzzles.cipher import has_words
from tablekeeper.games.adigma.paper.puzzles.puzzle import Level
from tablekeeper.games.adigma.paper.spreadsheet import read_challenges
from tablekeeper.printing.contract import Flags, Request
from tablekeeper.printing.tonight import LARGEST_SEED, MOST_ROUNDS

USUAL_ROUNDS = 20
_GROUPS = {"all": tuple(KINDS), "classic": tuple(CLASSIC), "pictures": tuple(PICTURES)}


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
        "--kinds",
        type=_kinds,
        default="all",
        metavar="LIST",
        help=f"of challenge, with commas between: {', '.join([*_GROUPS, *KINDS])} (default: all)",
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


def _kinds(text: str) -> tuple[str, ...]:
    known = _GROUPS | {kind: (kind,) for kind in KINDS}
    words = text.lower().replace(",", " ").split() or [""]
    for word in words:
        if word not in known:
            advice = suggestion(word, known).rstrip(".")
            raise ArgumentTypeError(f"there is no kind {quoted(word)}. {advice}")
    return tuple(kind for kind in KINDS if any(kind in known[word] for word in words))


def _recipe(request: Request) -> Recipe:
    flags = request.flags
    language = request.language if has_words(request.language) else ENGLISH
    return Recipe(Level[flags.level.upper()], flags.seed, flags.kinds, language)


def has_pictures(request: Request) -> bool:
    return bool(PICTURES.keys() & set(_recipe(request).kinds))


def _imprint(recipe: Recipe) -> str:
    """The flags that make these challenges again."""
    left, names = list(recipe.kinds), []
    for group, kinds in _GROUPS.items():
        if set(kinds) <= set(left):
            names.append(group)
            left = [kind for kind in left if kind not in kinds]
    flags = f"--level {recipe.level.name.lower()} --seed {recipe.seed}"
    return f"{flags} --kinds {','.join(names + left)} --language {recipe.language}"


def deck(request: Request) -> Deck:
    flags, recipe = request.flags, _recipe(request)
    if recipe.language != request.language:
        request.tell(f"There is no word list for {request.language}, so ciphers are in English.")
    own = read_challenges(flags.challenges, request.tell) if flags.challenges else []
    rounds = deal(own, flags.rounds or (0 if own else USUAL_ROUNDS), recipe)
    generated = len(rounds) * BANDS - len(own)
    sources = [f"{len(own)} of your own"] if own else []
    if generated:
        sources.append(f"{generated} {flags.level} from seed {recipe.seed}")
    request.tell(f"Challenges for {counted(len(rounds), 'round')}: {', then '.join(sources)}.")
    return Deck(rounds, _imprint(recipe) if generated else "")
