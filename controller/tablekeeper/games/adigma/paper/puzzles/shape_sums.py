"""Sums in which shapes stand for numbers."""

from random import Random

from tablekeeper.api.text import _
from tablekeeper.games.adigma.paper.puzzles.puzzle import Level, Puzzle, prompt_beside
from tablekeeper.games.adigma.paper.puzzles.shapes import SHAPES, draw_shape
from tablekeeper.printing.colours import BLUE, GOLD, GREEN, INK, RED
from tablekeeper.printing.lettering import BOLD, Style
from tablekeeper.printing.pen import Paint, Pen

#: By level and then points: the sums that are given, and last the one that is asked.
#: The given ones are independent, so they fix every shape's number.
_PATTERNS = {
    Level.EASY: ("AA AB B", "AA AB BC C", "AAA AB BCC C"),
    Level.MEDIUM: ("AAA ABB BC AC", "AAB AB BCC AC", "AAB ABB ACC C"),
    Level.HARD: ("AB BC AC A", "AAB BBC ABC C", "AAB BBC ACC AB"),
}
_LARGEST = {Level.EASY: 9, Level.MEDIUM: 14, Level.HARD: 19}
_COLOURS = dict(zip(SHAPES, (RED, BLUE, GREEN, GOLD), strict=True))
_STYLE = Style(12, BOLD)


class ShapeSums(Puzzle, frozen=True):
    sums: tuple[tuple[tuple[str, ...], str], ...]
    """The shapes that each one adds, and its total as printed."""

    def draw(self, pen: Pen) -> None:
        prompt_beside(pen, _("Each shape is a number. Find the last total."), 24)
        for index, (shapes, total) in enumerate(self.sums):
            row, column = divmod(index, 2)
            x, y = 27.6 + 31 * column, 12.5 - 8 * row
            for place, shape in enumerate(shapes, start=1):
                draw_shape(pen, shape, (x, y), 2.3, Paint(_COLOURS[shape], INK, 0.2))
                pen.text((x + 3.7, y), "=" if place == len(shapes) else "+", _STYLE)
                x += 7.4
            pen.text((x - 1.6, y), total, _STYLE, "left")


def make(chance: Random, level: Level, points: int) -> ShapeSums:
    *given, asked = _PATTERNS[level][points - 1].split()
    shapes = dict(zip("ABC", chance.sample(SHAPES, 3), strict=True))
    values = dict(zip("ABC", chance.sample(range(2, _LARGEST[level] + 1), 3), strict=True))

    def total(letters: str) -> str:
        return str(sum(values[letter] for letter in letters))

    def drawn(letters: str) -> tuple[str, ...]:
        return tuple(shapes[letter] for letter in chance.sample(letters, len(letters)))

    sums = (*((drawn(letters), total(letters)) for letters in given), (drawn(asked), "?"))
    return ShapeSums(total(asked), sums)
