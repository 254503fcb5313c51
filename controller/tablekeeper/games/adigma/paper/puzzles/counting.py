"""A picture of scattered shapes, some of which are to be counted."""

from itertools import product
from random import Random

from msgspec import Struct

from tablekeeper.api.text import _
from tablekeeper.games.adigma.paper.puzzles.puzzle import BESIDE_PROMPT, Level, Puzzle, asked
from tablekeeper.games.adigma.paper.puzzles.shapes import SHAPES, draw_shape
from tablekeeper.printing.colours import INK, MIST, WHITE
from tablekeeper.printing.geometry import Box, Point
from tablekeeper.printing.lettering import BOLD, Style
from tablekeeper.printing.pen import Paint, Pen, stroke

Look = tuple[str, str]
"""A shade and a shape."""

_PAINTS = {"black": Paint(INK, INK, 0.2), "white": Paint(WHITE, INK, 0.2)}
_GRIDS = {Level.EASY: (12, 3), Level.MEDIUM: (15, 4), Level.HARD: (18, 5)}


class _Thing(Struct, frozen=True):
    look: Look
    centre: Point
    turn: float


class Counting(Puzzle, frozen=True):
    wanted: tuple[Look, ...]
    radius: float
    things: tuple[_Thing, ...]

    def draw(self, pen: Pen) -> None:
        pen.text((0, 14), _("Count these:"), Style(10, BOLD), "left", BESIDE_PROMPT.left - 3)
        x = 2.6
        for count, (shade, shape) in enumerate(self.wanted, start=1):
            draw_shape(pen, shape, (x, 6.5), 2.6, _PAINTS[shade])
            pen.text((x + 4.4, 6.5), "=" if count == len(self.wanted) else "+", Style(12, BOLD))
            x += 8.8
        asked(pen, Box.around((x - 0.4, 6.5), (4.4, 5.2)))
        pen.line([(BESIDE_PROMPT.left - 2, 0.5), (BESIDE_PROMPT.left - 2, 16.5)], stroke(MIST))
        for thing in self.things:
            shade, shape = thing.look
            draw_shape(pen, shape, thing.centre, self.radius, _PAINTS[shade], thing.turn)


def make(chance: Random, level: Level, points: int) -> Counting:
    wanted = _wanted(chance, level, points)
    columns, rows = _GRIDS[level]
    count = chance.randint(4, 10) + 2 * points + 4 * level
    others = [look for look in product(_PAINTS, SHAPES) if look not in wanted]
    looks = chance.choices(wanted, k=count) + chance.choices(others, k=columns * rows - count)
    chance.shuffle(looks)
    across, up = BESIDE_PROMPT.width / columns, BESIDE_PROMPT.height / rows
    radius = min(across, up) * 0.44
    things = []
    for look, (column, row) in zip(looks, product(range(columns), range(rows)), strict=True):
        x = BESIDE_PROMPT.left + (column + 0.5 + chance.uniform(-0.06, 0.06)) * across
        y = (row + 0.5 + chance.uniform(-0.06, 0.06)) * up
        things.append(_Thing(look, (x, y), chance.uniform(-14, 14)))
    return Counting(str(count), tuple(wanted), radius, tuple(things))


def _wanted(chance: Random, level: Level, points: int) -> list[Look]:
    one, other = chance.sample(SHAPES, 2)
    shade, opposite = chance.sample(list(_PAINTS), 2)
    if level is Level.MEDIUM and points == 1:
        return [(shade, one)]
    return [(shade, one), (opposite, one if level is Level.EASY else other)]
