"""A sudoku of four by four, beside a solved one. Nobody may write on it: three cells are asked."""

from collections.abc import Mapping
from functools import cache
from itertools import combinations, permutations, product
from random import Random

from tablekeeper.games.adigma.paper.puzzles.puzzle import LETTERS, Level, Puzzle, asked, label
from tablekeeper.printing.colours import GOLD, GREEN, INK, SLATE, WHITE, Colour
from tablekeeper.printing.geometry import Box
from tablekeeper.printing.lettering import BOLD, Style
from tablekeeper.printing.pen import Paint, Pen, stroke

Grid = tuple[int, ...]
"""Row by row, from the top."""

_CELLS = range(16)
_EXAMPLE = (1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1)
_NEIGHBOURS = [
    {
        other
        for other in _CELLS
        if other // 4 == cell // 4 or other % 4 == cell % 4 or other & 0b1010 == cell & 0b1010
    }
    for cell in _CELLS
]
#: By level and then points, how many cells are given.
_GIVEN = {Level.EASY: (10, 9, 8), Level.MEDIUM: (7, 6, 6), Level.HARD: (5, 5, 4)}
_ASKED = 3


class Sudoku(Puzzle, frozen=True):
    given: dict[int, int]
    wanted: tuple[int, ...]

    def draw(self, pen: Pen) -> None:
        _grid(pen, Box(0.3, 2, 14, 13), dict(enumerate(_EXAMPLE)), (), SLATE)
        pen.line([(15.8, 8.4), (17.2, 6.8), (19.8, 10.6)], stroke(GREEN, 0.8))
        _grid(pen, Box(31, 0.3, 26, 16.4), self.given, self.wanted, INK)
        for index in range(len(self.wanted)):
            y = 14 - 5.5 * index
            label(pen, (67, y), LETTERS[index])
            pen.text((70.5, y), "=", Style(10, BOLD))
            asked(pen, Box.around((75, y), (4.4, 4.4)))


def _grid(
    pen: Pen, box: Box, numbers: Mapping[int, int], wanted: tuple[int, ...], ink: Colour
) -> None:
    width, height = box.width / 4, box.height / 4
    for cell in _CELLS:
        row, column = divmod(cell, 4)
        space = Box(box.left + column * width, box.top - (row + 1) * height, width, height)
        pen.box(space, Paint(GOLD.tint(0.45) if cell in wanted else WHITE, ink, 0.12))
        if cell in wanted:
            label(pen, space.centre, LETTERS[wanted.index(cell)])
        elif cell in numbers:
            pen.text(space.centre, str(numbers[cell]), Style(height * 2.7, BOLD, ink))
    for x, y in product((box.left, box.centre[0]), (box.bottom, box.centre[1])):
        pen.box(Box(x, y, 2 * width, 2 * height), stroke(ink, height / 9))


def make(chance: Random, level: Level, points: int) -> Sudoku:
    while True:
        grid = chance.choice(_all_grids())
        given = {
            cell: grid[cell] for cell in sorted(chance.sample(_CELLS, _GIVEN[level][points - 1]))
        }
        order = _filled_in(chance, given)
        if len(order) + len(given) == len(_CELLS):
            # Children are asked what can be seen at once, and others what comes out last.
            wanted = sorted(order[:_ASKED] if level is Level.EASY else order[-_ASKED:])
            answers = (f"{LETTERS[index]} = {grid[cell]}" for index, cell in enumerate(wanted))
            return Sudoku(", ".join(answers), given, tuple(wanted))


def _filled_in(chance: Random, given: Mapping[int, int]) -> list[int]:
    """The cells, in the order in which only one number is left for them. Each step is forced, so a
    grid that fills up this way has one solution, and needs no guessing.
    """
    known = dict(given)
    while True:
        empty = [cell for cell in chance.sample(_CELLS, len(_CELLS)) if cell not in known]
        left = {cell: {1, 2, 3, 4} - set(map(known.get, _NEIGHBOURS[cell])) for cell in empty}
        forced = {cell: min(numbers) for cell, numbers in left.items() if len(numbers) == 1}
        if not forced:
            return [cell for cell in known if cell not in given]
        known |= forced


@cache
def _all_grids() -> list[Grid]:
    grids: list[Grid] = [()]
    for _ in range(4):
        longer = (grid + row for grid in grids for row in permutations((1, 2, 3, 4)))
        grids = [grid for grid in longer if _is_valid(grid)]
    return grids


def _is_valid(grid: Grid) -> bool:
    pairs = combinations(range(len(grid)), 2)
    return not any(grid[a] == grid[b] and a in _NEIGHBOURS[b] for a, b in pairs)
