"""A sum whose signs are missing."""

from collections.abc import Sequence
from itertools import product
from math import isclose
from operator import add, mul, sub, truediv
from random import Random

from tablekeeper.api.text import _
from tablekeeper.games.adigma.paper.puzzles.puzzle import WORK_SPACE, Level, Puzzle, prompt_above
from tablekeeper.printing.colours import CREAM, TEAL
from tablekeeper.printing.geometry import Box
from tablekeeper.printing.lettering import BOLD, Style
from tablekeeper.printing.pen import Paint, Pen

_STYLE = Style(17, BOLD)
_BOX = 6
_OPERATIONS = {"+": add, "−": sub, "×": mul, "÷": truediv}
_PROMPTS = {
    "+−": _("Put + or − in each box."),
    "+−×": _("Put +, − or × in each box. Multiply first."),
    "+−×÷": _("Put +, −, × or ÷ in each box. Do × and ÷ first."),
}

#: By level and then points: how many numbers, the largest of them, and the signs on offer.
_SHAPES = {
    Level.EASY: ((3, 12, "+−"), (4, 9, "+−"), (4, 12, "+−")),
    Level.MEDIUM: ((5, 12, "+−"), (4, 7, "+−×"), (4, 9, "+−×")),
    Level.HARD: ((4, 12, "+−×"), (4, 12, "+−×÷"), (5, 9, "+−×÷")),
}


class Signs(Puzzle, frozen=True):
    offered: str
    numbers: tuple[int, ...]
    result: int

    def draw(self, pen: Pen) -> None:
        prompt_above(pen, _PROMPTS[self.offered])
        gaps = [part for number in self.numbers for part in (str(number), "")]
        parts = [*gaps[:-1], "=", str(self.result)]
        widths = [_STYLE.width(part) + 3 if part else _BOX for part in parts]
        left = (WORK_SPACE.width - sum(widths)) / 2
        for part, width in zip(parts, widths, strict=True):
            place = (left + width / 2, 6)
            if part:
                pen.text(place, part, _STYLE)
            else:
                pen.box(Box.around(place, (_BOX, _BOX)), Paint(CREAM, TEAL, 0.35), 1)
            left += width


def make(chance: Random, level: Level, points: int) -> Signs:
    count, largest, offered = _SHAPES[level][points - 1]
    while True:
        numbers = tuple(chance.sample(range(2, largest + 1), count))
        signs = tuple(chance.choices(offered, k=count - 1))
        if len(set(signs)) == 1 or offered[-1] not in signs or not _is_gentle(numbers, signs):
            continue
        result = round(_value(numbers, signs))
        rivals = (other for other in product(offered, repeat=count - 1) if other != signs)
        # Someone who works from left to right must not find a second answer either.
        if not any(
            isclose(way(numbers, rival), result) for rival in rivals for way in (_value, _in_turn)
        ):
            steps = "".join(f" {sign} {n}" for sign, n in zip(signs, numbers[1:], strict=True))
            return Signs(f"{numbers[0]}{steps} = {result}", offered, numbers, result)


def _is_gentle(numbers: Sequence[int], signs: Sequence[str]) -> bool:
    """No fractions, nothing below 1 and nothing above 99, at any point on the way."""
    stages = (_value(numbers[: end + 1], signs[:end]) for end in range(1, len(numbers)))
    return all(1 <= stage <= 99 and stage == round(stage) for stage in stages)


def _value(numbers: Sequence[int], signs: Sequence[str]) -> float:
    terms: list[float] = [numbers[0]]
    for sign, number in zip(signs, numbers[1:], strict=True):
        terms.append(_OPERATIONS[sign](terms.pop() if sign in "×÷" else 0, number))
    return sum(terms)


def _in_turn(numbers: Sequence[int], signs: Sequence[str]) -> float:
    total: float = numbers[0]
    for sign, number in zip(signs, numbers[1:], strict=True):
        total = _OPERATIONS[sign](total, number)
    return total
