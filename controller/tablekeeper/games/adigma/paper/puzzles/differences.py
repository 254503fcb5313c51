"""Spot the difference: a street of houses, and the same street with a few of them changed."""

from random import Random

from tablekeeper.games.adigma.paper.puzzles.puzzle import (
    LETTERS,
    WORK_SPACE,
    Level,
    Puzzle,
    asked,
    label,
)
from tablekeeper.printing.colours import CREAM, INK, RED, WHITE
from tablekeeper.printing.geometry import Box
from tablekeeper.printing.lettering import BOLD, Style
from tablekeeper.printing.pen import Paint, Pen

House = tuple[bool, ...]
"""Which of two ways it has each of its features. The plainest to see come first."""

_FEATURES = 6
_STREET = Box(13, 0, 73, WORK_SPACE.height)
#: By level: how many houses, and which features may be changed.
_STREETS = {Level.EASY: (7, range(3)), Level.MEDIUM: (9, range(1, 6)), Level.HARD: (9, range(2, 6))}
_WALL, _DARK = Paint(CREAM, INK, 0.2), Paint(INK, INK, 0.2)


class Differences(Puzzle, frozen=True):
    above: tuple[House, ...]
    below: tuple[House, ...]
    reflected: bool
    """The lower street is upside down, as in a river."""

    def draw(self, pen: Pen) -> None:
        pen.text((5.6, 12.6), "≠", Style(30, BOLD))
        count = len(self.solution.split())
        for box in Box.around((5.6, 4), (3.7 * count, 4.4)).columns(count, 0.4):
            asked(pen, box)
        plots = _STREET.columns(len(self.above), 0)
        for plot, letter, above, below in zip(plots, LETTERS, self.above, self.below, strict=False):
            x, y = plot.centre
            label(pen, (x, y), letter)
            with pen.at((x, y + 1.7)):
                _house(pen, above, 1)
            with pen.at((x, y - 1.7 if self.reflected else 0.1)):
                _house(pen, below, -1 if self.reflected else 1)


def _house(pen: Pen, house: House, up: int) -> None:
    """It stands on the origin, 7 wide and 6.7 high. With `up` at -1, it hangs from it."""
    flat_roof, door_right, dark_window, chimney_right, round_window, dark_door = house
    door, chimney = (1.5 if right else -1.5 for right in (door_right, chimney_right))

    def box(x: float, y: float, width: float, height: float, paint: Paint) -> None:
        pen.box(Box.around((x, y * up), (width, height)), paint)

    box(chimney * 1.2, 5.4, 1, 2.5, _DARK)
    box(0, 1.9, 6, 3.8, _WALL)
    ridge = [(1.9, 5.6), (-1.9, 5.6)] if flat_roof else [(0, 6.6)]
    roof = [(x, y * up) for x, y in ((-3.5, 3.8), (3.5, 3.8), *ridge)]
    pen.polygon(roof, Paint(RED.tint(0.55), INK, 0.2))
    box(door, 1.4, 1.5, 2.8, _DARK if dark_door else Paint(WHITE, INK, 0.2))
    glass = _DARK if dark_window else Paint(WHITE, INK, 0.2)
    if round_window:
        pen.circle((-door * 0.85, 2 * up), 1, glass)
    else:
        box(-door * 0.85, 2, 1.9, 1.9, glass)


def make(chance: Random, level: Level, points: int) -> Differences:
    count, changeable = _STREETS[level]
    designs = chance.sample(range(2**_FEATURES), count)
    above = [tuple(bool(design >> bit & 1) for bit in range(_FEATURES)) for design in designs]
    changed = sorted(chance.sample(range(count), 2 if points + level < 3 else 3))
    below = list(above)
    for place, feature in zip(changed, chance.sample(changeable, len(changed)), strict=True):
        below[place] = tuple(way != (at == feature) for at, way in enumerate(above[place]))
    solution = " ".join(LETTERS[place] for place in changed)
    return Differences(solution, tuple(above), tuple(below), reflected=level is Level.HARD)
