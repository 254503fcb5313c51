"""A maze strewn with letters. The answer is those on the way through, so nobody draws on it."""

from collections.abc import Iterator
from itertools import product
from random import Random

from tablekeeper.api.text import _
from tablekeeper.games.adigma.paper.puzzles.puzzle import Level, Puzzle, prompt_beside
from tablekeeper.printing.colours import INK, RED
from tablekeeper.printing.geometry import Box, Point
from tablekeeper.printing.lettering import BOLD, Style
from tablekeeper.printing.pen import Paint, Pen, stroke

Cell = tuple[int, int]
Doors = frozenset[frozenset[Cell]]

_SPACE = Box(26.4, 0.5, 57, 16)
_GRIDS = {Level.EASY: (14, 4), Level.MEDIUM: (17, 5), Level.HARD: (21, 6)}
_LETTERS = "ABCDEFHJKLMNPRSTUVXYZ"
_CANDIDATES = 6


class Maze(Puzzle, frozen=True):
    columns: int
    rows: int
    doors: Doors
    way_in: Cell
    way_out: Cell
    letters: dict[Cell, str]

    def draw(self, pen: Pen) -> None:
        prompt_beside(pen, _("Write down the letters on the way through."), 23.5)
        side = _SPACE.height / self.rows

        def place(x: float, y: float) -> Point:
            return _SPACE.left + x * side, _SPACE.bottom + y * side

        for start, end in self._walls():
            pen.line([place(*start), place(*end)], stroke(INK, 0.4))
        for (column, row), letter in self.letters.items():
            pen.text(place(column + 0.5, row + 0.5), letter, Style(side * 2.5, BOLD, RED))
        entrance, exit_ = place(0, self.way_in[1] + 0.5), place(self.columns, self.way_out[1] + 0.5)
        for x, y in ((entrance[0] - 2, entrance[1]), (exit_[0] + 0.4, exit_[1])):
            pen.polygon([(x, y - 1.1), (x + 1.8, y), (x, y + 1.1)], Paint(RED))

    def _walls(self) -> Iterator[tuple[Cell, Cell]]:
        gates = {self.way_in, (self.columns, self.way_out[1])}
        for x, y in product(range(self.columns + 1), range(self.rows + 1)):
            if y < self.rows and (x, y) not in gates and {(x - 1, y), (x, y)} not in self.doors:
                yield (x, y), (x, y + 1)
            if x < self.columns and {(x, y - 1), (x, y)} not in self.doors:
                yield (x, y), (x + 1, y)


def make(chance: Random, level: Level, points: int) -> Maze:
    columns, rows = _GRIDS[level]
    cells = list(product(range(columns), range(rows)))
    way_in, way_out = (0, chance.randrange(rows)), (columns - 1, chance.randrange(rows))
    trees = [_carve(chance, set(cells), way_in) for _ in range(_CANDIDATES)]
    # The best maze winds, but leaves half of its cells for wrong turnings.
    came_from = min(trees, key=lambda tree: abs(len(_way(tree, way_out)) - len(cells) / 2))
    way = _way(came_from, way_out)
    count = 3 + level + points
    on_the_way = sorted(chance.sample(way, count), key=way.index)
    elsewhere = chance.sample([cell for cell in cells if cell not in way], count + 2)
    letters = dict(zip(on_the_way + elsewhere, chance.sample(_LETTERS, 2 * count + 2), strict=True))
    doors = frozenset(frozenset(pair) for pair in came_from.items())
    solution = " ".join(letters[cell] for cell in on_the_way)
    return Maze(solution, columns, rows, doors, way_in, way_out, dict(sorted(letters.items())))


def _carve(chance: Random, cells: set[Cell], start: Cell) -> dict[Cell, Cell]:
    """A tree over the cells, so there is one way between any two. Each maps to its parent."""
    came_from: dict[Cell, Cell] = {}
    uncarved, trail = cells - {start}, [start]
    while uncarved:
        if chance.random() < 0.15:  # carry on from an earlier cell, which makes a fork
            trail.append(trail.pop(chance.randrange(len(trail))))
        x, y = trail[-1]
        if fresh := [c for c in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)) if c in uncarved]:
            cell = chance.choice(fresh)
            came_from[cell] = (x, y)
            uncarved.remove(cell)
            trail.append(cell)
        else:
            trail.pop()
    return came_from


def _way(came_from: dict[Cell, Cell], end: Cell) -> list[Cell]:
    way = [end]
    while way[-1] in came_from:
        way.append(came_from[way[-1]])
    return way[::-1]
