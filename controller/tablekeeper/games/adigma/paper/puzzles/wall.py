"""A wall of numbers, in which each brick is the sum of the two that it stands on."""

from itertools import pairwise
from random import Random

from tablekeeper.api.text import _
from tablekeeper.games.adigma.paper.puzzles.puzzle import WORK_SPACE, Level, Puzzle, prompt_beside
from tablekeeper.printing.colours import CREAM, GOLD, INK, WHITE
from tablekeeper.printing.geometry import Box
from tablekeeper.printing.lettering import BOLD, Style
from tablekeeper.printing.pen import Paint, Pen

#: By level and then points, the rows from the top: # is given, and ? is asked. The given bricks
#: fix the whole wall. At the hard level, adding and subtracting neighbours is not enough.
_PATTERNS = {
    Level.EASY: ("? .. ###", "# #. .#?", "? .. ... ####"),
    Level.MEDIUM: ("? .. #.# #..#", "# #. #.. #..?", "# .# #.. ?.#."),
    Level.HARD: ("# .. #?#", "# .. #.# ?..#", "# .. ... #?##"),
}
_LARGEST = {Level.EASY: 7, Level.MEDIUM: 15, Level.HARD: 19}
_BRICK_WIDTH = 11.5


class Wall(Puzzle, frozen=True):
    rows: tuple[tuple[str, ...], ...]

    def draw(self, pen: Pen) -> None:
        prompt_beside(
            pen, _("Each brick is the sum of the two below it. Find the marked brick."), 38
        )
        tall = (WORK_SPACE.height - 0.4) / len(self.rows)
        for depth, row in enumerate(self.rows):
            for index, text in enumerate(row):
                x = 62.5 + (index - depth / 2) * _BRICK_WIDTH
                brick = Box.around((x, 16.8 - (depth + 0.5) * tall), (_BRICK_WIDTH, tall))
                fill = GOLD.tint(0.7) if text == "?" else CREAM if text else WHITE
                pen.box(brick, Paint(fill, INK, 0.25))
                pen.text(brick.centre, text, Style(tall * 2.5, BOLD))


def make(chance: Random, level: Level, points: int) -> Wall:
    pattern = _PATTERNS[level][points - 1].split()
    if chance.random() < 0.5:
        pattern = [row[::-1] for row in pattern]
    rows = [chance.sample(range(1, _LARGEST[level] + 1), len(pattern))]
    while len(rows[0]) > 1:
        rows.insert(0, [left + right for left, right in pairwise(rows[0])])
    bricks = [list(zip(*both, strict=True)) for both in zip(pattern, rows, strict=True)]
    answer = next(value for row in bricks for mark, value in row if mark == "?")
    shown = (
        tuple({"#": str(value), "?": "?", ".": ""}[mark] for mark, value in row) for row in bricks
    )
    return Wall(str(answer), tuple(shown))
