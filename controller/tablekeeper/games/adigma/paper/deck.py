"""Making up rounds of challenges, and sharing them out among cards.

An envelope shows one of a card's five challenges, so a round takes five cards. That pack lasts five
rounds, if each envelope gets a card that it has not had yet. The solutions are on round cards.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random

from msgspec import Struct

from tablekeeper.games.adigma.paper.puzzles import (
    cipher,
    counting,
    differences,
    maze,
    race,
    sequence,
    shape_sums,
    signs,
    sudoku,
    threads,
    turning,
    wall,
)
from tablekeeper.games.adigma.paper.puzzles.puzzle import Level, Puzzle
from tablekeeper.games.adigma.state import ENVELOPES

BANDS = len(ENVELOPES)
POINTS = (1, 2, 2, 2, 3)
"""By envelope, so that any five cards make a round of ten points."""

Maker = Callable[[Random, Level, int], Puzzle]
"""Makes a puzzle at a level, worth so many points. More points make it a little harder."""

CLASSIC: dict[str, Maker] = {
    "cipher": cipher.make,
    "counting": counting.make,
    "maze": maze.make,
    "race": race.make,
    "sums": shape_sums.make,
    "signs": signs.make,
    "wall": wall.make,
}
"""A seed with no kinds means these. Their order and their use of chance must never change."""
PICTURES: dict[str, Maker] = {
    "differences": differences.make,
    "sequence": sequence.make,
    "turning": turning.make,
    "sudoku": sudoku.make,
    "threads": threads.make,
}
KINDS = CLASSIC | PICTURES
_TRIES_FOR_A_NEW_ANSWER = 8


class Challenge(Struct, frozen=True):
    puzzle: Puzzle
    points: int


class Recipe(Struct, frozen=True):
    """All that decides which challenges are made."""

    level: Level
    seed: int
    kinds: tuple[str, ...]
    """In the order of `KINDS`."""
    language: str


class Deck(Struct, frozen=True):
    rounds: Sequence[Sequence[Challenge]]
    """Whole packs of them. Each has a challenge for each envelope."""
    imprint: str
    """The flags that print the same cards again."""

    def cards(self) -> dict[str, list[Challenge]]:
        """Each card's name, and its challenges from the top."""
        cards: dict[str, list[Challenge]] = {}
        for envelope in ENVELOPES:
            for number, challenges in enumerate(self.rounds, start=1):
                cards.setdefault(card_in(envelope, number), []).append(challenges[envelope - 1])
        return cards


def card_in(envelope: int, round_number: int) -> str:
    """Such as "2C", the third card of pack 2. Within a pack, each moves on by one envelope."""
    pack, moves = divmod(round_number - 1, BANDS)
    return f"{pack + 1}{'ABCDE'[(envelope - 1 - moves) % BANDS]}"


def deal(own: Sequence[Challenge], rounds: int, recipe: Recipe) -> list[list[Challenge]]:
    """At least `rounds` rounds. `own` are played first and in order, five a round."""
    packs = -(-max(rounds * BANDS, len(own)) // BANDS**2)
    in_order = [*own, *_generated(packs, recipe)[len(own) :]]
    return [in_order[first : first + BANDS] for first in range(0, len(in_order), BANDS)]


def _generated(packs: int, recipe: Recipe) -> list[Challenge]:
    chance = Random(f"{recipe.level.name} {recipe.seed}")
    makers = KINDS | {"cipher": partial(cipher.make, language=recipe.language)}
    is_classic = recipe.kinds == tuple(CLASSIC)
    rounds = _classic_rounds(chance) if is_classic else _fair_rounds(chance, recipe.kinds)
    answers: set[tuple[str, str]] = set()
    challenges = []
    for _ in range(packs * BANDS):
        for kind, points in zip(next(rounds), POINTS, strict=True):
            for _ in range(_TRIES_FOR_A_NEW_ANSWER):
                puzzle = makers[kind](chance, recipe.level, points)
                # Where the answer is one of six letters, one that was used must be as likely again.
                if (kind, puzzle.solution) not in answers or kind in PICTURES:
                    break
            answers.add((kind, puzzle.solution))
            challenges.append(Challenge(puzzle, points))
    return challenges


def _classic_rounds(chance: Random) -> Iterator[list[str]]:
    while True:
        kinds = chance.sample(list(CLASSIC), len(CLASSIC))
        for round_ in range(BANDS):
            # These strides keep a kind from coming twice in one round, or on one card.
            yield [
                kinds[((band - round_) % BANDS + 3 * round_) % len(kinds)] for band in range(BANDS)
            ]


def _fair_rounds(chance: Random, kinds: Sequence[str]) -> Iterator[list[str]]:
    """Each round takes the kinds that have come up least, and avoids the last round's."""
    used: Counter[str] = Counter()
    last: list[str] = []
    while True:
        shuffled = chance.sample(kinds, len(kinds))
        by_turn = sorted(shuffled, key=lambda kind: (kind in last, used[kind]))
        last = chance.sample((by_turn * BANDS)[:BANDS], BANDS)
        used.update(last)
        yield last
