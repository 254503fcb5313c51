"""Making up rounds of challenges, and sharing them out among cards.

An envelope shows one band of a card, so a round takes five cards. Those five last five rounds,
if each card moves on to the next envelope after every round.
"""

from collections.abc import Callable, Sequence
from itertools import product
from random import Random

from msgspec import Struct

from tablekeeper.api.places import ENVELOPES
from tablekeeper.games.adigma.paper.puzzles import (
    cipher,
    counting,
    maze,
    race,
    shape_sums,
    signs,
    wall,
)
from tablekeeper.games.adigma.paper.puzzles.puzzle import Level, Puzzle

BANDS = len(ENVELOPES)
POINTS = (1, 2, 2, 2, 3)
"""By envelope, so that any five cards make a round of ten points."""

Maker = Callable[[Random, Level, int], Puzzle]
"""Makes a puzzle at a level, worth so many points. More points make it a little harder."""

KINDS: tuple[Maker, ...] = (
    cipher.make,
    counting.make,
    maze.make,
    race.make,
    shape_sums.make,
    signs.make,
    wall.make,
)
_TRIES_FOR_A_NEW_ANSWER = 8


class Challenge(Struct, frozen=True):
    puzzle: Puzzle
    points: int


class Card(Struct, frozen=True):
    pack: int
    """Which five cards it belongs to, from 1."""
    number: int
    """Its place in the pack, which is also the envelope that it starts in."""
    challenges: tuple[Challenge, ...]

    def round_of(self, envelope: int) -> int:
        """The round in which it lies in that envelope."""
        return (self.pack - 1) * BANDS + (envelope - self.number) % BANDS + 1


class Deck(Struct, frozen=True):
    cards: Sequence[Card]
    imprint: str
    """What a person needs to know to print the same cards again."""


def deal(own: Sequence[Challenge], rounds: int, level: Level, seed: int) -> list[Card]:
    """Cards for at least `rounds` rounds. `own` are played first and in order, five a round."""
    packs = -(-max(rounds * BANDS, len(own)) // BANDS**2)
    in_order = [*own, *_generated(packs, level, seed)[len(own) :]]
    cards = []
    for pack in range(1, packs + 1):
        for number in ENVELOPES:
            rounds_of = map(Card(pack, number, ()).round_of, ENVELOPES)
            places = ((round_ - 1) * BANDS + band for band, round_ in enumerate(rounds_of))
            cards.append(Card(pack, number, tuple(in_order[place] for place in places)))
    return cards


def _generated(packs: int, level: Level, seed: int) -> list[Challenge]:
    chance = Random(f"{level.name} {seed}")
    answers: set[tuple[Maker, str]] = set()
    challenges = []
    for _ in range(packs):
        kinds = chance.sample(KINDS, len(KINDS))
        for round_, band in product(range(BANDS), repeat=2):
            # These strides keep a kind from coming twice in one round, or on one card.
            make = kinds[((band - round_) % BANDS + 3 * round_) % len(kinds)]
            tries = (make(chance, level, POINTS[band]) for _ in range(_TRIES_FOR_A_NEW_ANSWER))
            for puzzle in tries:
                if (make, puzzle.solution) not in answers:
                    break
            answers.add((make, puzzle.solution))
            challenges.append(Challenge(puzzle, POINTS[band]))
    return challenges
