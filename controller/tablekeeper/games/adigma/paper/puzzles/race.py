"""A logic puzzle: put the animals of a race in order, from just enough clues."""

from collections.abc import Callable, Sequence
from itertools import permutations
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from tablekeeper.api.text import Argument, Message, Wording, _, all_of
from tablekeeper.games.adigma.paper.puzzles.puzzle import WORK_SPACE, Level, Puzzle, prompt_above
from tablekeeper.printing.characters import CHARACTERS
from tablekeeper.printing.geometry import Box
from tablekeeper.printing.lettering import Style
from tablekeeper.printing.pen import Pen

Order = Sequence[str]
"""The runners' English names, winner first."""

_RUNNERS = tuple(CHARACTERS.values())[:5]
"""No race has more. With others to draw from, a printed card's seed would give another race."""
_NAMES = {character.name.template: character.name for character in _RUNNERS}

#: Each clue, and what it claims, given the places of the two that it may name, and the last place.
_CLAIMS: tuple[tuple[Message, Callable[[int, int, int], bool]], ...] = (
    # Translators: a clue to a race. It must mean exactly this: {one} finished somewhere ahead.
    (_("{one} beat {other}."), lambda a, b, last: a < b),
    # Translators: a clue to a race. {one} finished somewhere behind.
    (_("{one} lost to {other}."), lambda a, b, last: a > b),
    (_("{one} did not win."), lambda a, b, last: a != 0),
    (_("{one} was not last."), lambda a, b, last: a != last),
    (_("{one} came right after {other}."), lambda a, b, last: a == b + 1),
    (_("{one} was first or last."), lambda a, b, last: a in (0, last)),
    # Translators: a clue to a race. Exactly one runner finished between them.
    (_("{one} and {other} were 2 places apart."), lambda a, b, last: abs(a - b) == 2),
)
#: By level: the runners for 1, 2 and 3 points, how many claims are used, and the fewest clues.
_SHAPES = {
    Level.EASY: ((3, 4, 4), 4, 2),
    Level.MEDIUM: ((4, 5, 5), 5, 3),
    Level.HARD: ((5, 5, 5), 7, 4),
}
_MOST_CLUES = 5


class _Clue(Struct, frozen=True):
    claim: int
    one: str
    other: str

    def holds(self, order: Order) -> bool:
        return _CLAIMS[self.claim][1](
            order.index(self.one), order.index(self.other), len(order) - 1
        )

    @property
    def said(self) -> Message:
        names: dict[str, Argument] = {"one": _NAMES[self.one], "other": _NAMES[self.other]}
        return replace(_CLAIMS[self.claim][0], args=names)


class Race(Puzzle, frozen=True):
    order: tuple[str, ...]
    clues: tuple[_Clue, ...]

    def draw(self, pen: Pen) -> None:
        runners = all_of(sorted(pen.words(_NAMES[name]) for name in self.order))
        prompt_above(pen, _("{runners} raced. List 1st to last.", runners=runners))
        # A space that does not break keeps each clue on one line.
        clues = "  ".join(pen.words(clue.said).replace(" ", "\u00a0") for clue in self.clues)
        pen.lines(Box(0, 0, WORK_SPACE.width, 13), clues, Style(11), "left")

    def solution_in(self, words: Wording) -> str:
        return ", ".join(words(_NAMES[name]) for name in self.order)


def make(chance: Random, level: Level, points: int) -> Race:
    sizes, claims, fewest = _SHAPES[level]
    while True:
        order = tuple(chance.sample(list(_NAMES), sizes[points - 1]))
        pool = [_Clue(claim, *pair) for claim in range(claims) for pair in permutations(order, 2)]
        chance.shuffle(pool)
        clues = _just_enough([clue for clue in pool if clue.holds(order)], order)
        if fewest <= len(clues) <= _MOST_CLUES:
            return Race(", ".join(order), order, tuple(clues))


def _just_enough(true_clues: Sequence[_Clue], order: Order) -> list[_Clue]:
    """Clues that leave only this order, and none that the others make needless."""
    rivals = {other for other in permutations(order) if other != order}
    ruled_out: dict[_Clue, set[tuple[str, ...]]] = {}
    left = set(rivals)
    for clue in true_clues:
        if not all(map(clue.holds, left)):
            ruled_out[clue] = {rival for rival in rivals if not clue.holds(rival)}
            left -= ruled_out[clue]
    for clue in list(ruled_out):
        others = (orders for other, orders in ruled_out.items() if other != clue)
        if set().union(*others) == rivals:
            del ruled_out[clue]
    return list(ruled_out)
