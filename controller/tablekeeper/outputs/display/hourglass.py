"""The hourglass. Each pixel of sand that leaves the upper bulb lands on the heap in the lower."""

import math
from functools import cache

from PIL import Image, ImageDraw

from tablekeeper.api.text import clock_face
from tablekeeper.api.view import GlassView
from tablekeeper.outputs.display.canvas import LIT, Canvas
from tablekeeper.outputs.display.digits import numeral

GLASS_WIDTH, GLASS_HEIGHT = 29, 55
BESIDE_GLASS = GLASS_WIDTH + 4
SECONDS_HEIGHT = 23
"""These rows are three whole pages of the panel's memory, so a new second costs few bytes."""

_AXIS, _NECK = GLASS_WIDTH // 2, GLASS_HEIGHT // 2
#: How far the wall is from the axis, in each row from the neck outwards.
_WALL = (2, 2, 2, 3, 4, 5, 6, 7, 8, 9, 9, 10, 10, 11, 11, 11, 12, 12, 12, 12, 12, 12, 12, 11, 11)
_FILLED_ROWS = 19
_FLOOR = _NECK + len(_WALL) - 2
_FUNNEL_SLOPE, _HEAP_SLOPE = 0.35, 0.65
_FALL_SECONDS = 0.8
_GRAINS_IN_THE_AIR = 8

Cells = list[tuple[int, int]]


def draw_glass(canvas: Canvas, glass: GlassView | None, x: int = 0) -> None:
    """As high as the canvas. With no `glass`, one that has run out."""
    upper, lower = _sand()
    left = glass.left_at(canvas.now) if glass else 0.0
    fallen = len(upper) - math.ceil(len(upper) * left / glass.seconds) if glass else len(upper)
    cells = upper[fallen:] + lower[:fallen]
    if glass and glass.running and left > 0:
        heap = min((y for across, y in lower[:fallen] if across == _AXIS), default=_FLOOR + 1)
        cells += _stream(glass.seconds - left, heap)
        canvas.again_at(canvas.now)
    canvas.stamp(_frame(), x, 0)
    canvas.pen.point([(x + across, y) for across, y in cells] if x else cells, LIT)


def draw_seconds(canvas: Canvas, glass: GlassView, centre: int, width: int) -> None:
    """The time left, at the top of the canvas, where notices then leave it alone."""
    text = time_left(glass, canvas.now)
    sizes = (numeral(text, height) for height in (SECONDS_HEIGHT, 19, 15))
    mask = next((mask for mask in sizes if mask.width <= width), None) or numeral(text, 13)
    canvas.stamp(mask, centre - mask.width // 2, (SECONDS_HEIGHT - mask.height) // 2)
    canvas.keep_clear = SECONDS_HEIGHT


def time_left(glass: GlassView, now: float) -> str:
    seconds = math.ceil(round(glass.left_at(now), 6))
    return str(seconds) if seconds < 100 else clock_face(seconds)


def _stream(seconds: float, heap: int) -> Cells:
    """Grains leave the neck at a steady rate, and gather speed."""
    between = _FALL_SECONDS / _GRAINS_IN_THE_AIR
    newest = int(seconds / between)
    cells = []
    for grain in range(max(0, newest - _GRAINS_IN_THE_AIR), newest + 1):
        share = (seconds - grain * between) / _FALL_SECONDS
        y = _NECK + round((_FLOOR - _NECK) * (0.55 * share + 0.45 * share**2))
        stray = (0, 1, 0, -1, 0)[grain % 5] if y > _NECK + 7 else 0
        if y < heap:
            cells.append((_AXIS + stray, y))
    return cells


@cache
def _sand() -> tuple[Cells, Cells]:
    """The upper bulb's pixels in the order that they empty, and the lower's as they fill."""
    bulb = [(x, row) for row, wall in enumerate(_WALL[:-1]) for x in range(2 - wall, wall - 1)]
    upper = [(x, row) for x, row in bulb if row <= _FILLED_ROWS]
    upper.sort(key=lambda cell: -cell[1] + _FUNNEL_SLOPE * abs(cell[0] + 0.1))
    lower = sorted(bulb, key=lambda cell: -cell[1] + _HEAP_SLOPE * abs(cell[0] + 0.1))
    return (
        [(_AXIS + x, _NECK - row) for x, row in upper],
        [(_AXIS + x, _NECK + row) for x, row in lower],
    )


@cache
def _frame() -> Image.Image:
    mask = Image.new("1", (GLASS_WIDTH, GLASS_HEIGHT))
    pen = ImageDraw.Draw(mask)
    for way in (-1, 1):
        for row, wall in enumerate(_WALL):
            pen.point([(_AXIS + side * wall, _NECK + way * row) for side in (-1, 1)], LIT)
        for row, inset in enumerate((1, 0, 1), start=len(_WALL)):
            pen.line((inset, _NECK + way * row, GLASS_WIDTH - 1 - inset, _NECK + way * row), LIT)
    return mask
