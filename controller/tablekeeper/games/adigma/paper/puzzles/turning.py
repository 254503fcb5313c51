"""Which shape is the first one, turned? The others are its mirror image, or nearly it."""

from random import Random

from tablekeeper.games.adigma.paper.puzzles.puzzle import LETTERS, Level, Puzzle, asked, label
from tablekeeper.printing.colours import BLUE, CREAM, INK, MIST, WHITE
from tablekeeper.printing.geometry import Box, Point, polar
from tablekeeper.printing.pen import Paint, Pen, stroke

Shape = frozenset[tuple[int, int]]

_WIDEST = 4
_CELL = 2.35
_CHOICES = 6


class Turning(Puzzle, frozen=True):
    shape: Shape
    choices: tuple[Shape, ...]

    def draw(self, pen: Pen) -> None:
        centre = (8.5, 8.5)
        pen.line([polar(7.7, bearing, centre) for bearing in range(125, 391, 5)], stroke(INK, 0.45))
        head = [polar(6.4, 30, centre), polar(8.9, 30, centre), polar(7.7, 52, centre)]
        pen.polygon(head, Paint(INK))
        _draw_shape(pen, self.shape, centre)
        asked(pen, Box.around((16.1, 8), (3.6, 4.4)))
        for index, choice in enumerate(self.choices):
            x = 24.1 + 11.3 * index
            pen.box(Box.around((x, 10.6), (10.7, 11.4)), Paint(CREAM, MIST, 0.2), 1)
            _draw_shape(pen, choice, (x, 10.6))
            label(pen, (x, 2.4), LETTERS[index])


def _draw_shape(pen: Pen, shape: Shape, centre: Point) -> None:
    across, up = _size(shape)
    for column, row in sorted(shape):
        x, y = centre[0] + (column - across / 2) * _CELL, centre[1] + (row - up / 2) * _CELL
        pen.box(Box(x, y, _CELL, _CELL), Paint(BLUE, WHITE, 0.2))


def make(chance: Random, level: Level, points: int) -> Turning:
    """The choices are three shapes with their mirror images, so none stands out. For children they
    are six different shapes, since they are not told that turning over does not count.
    """
    cells = 4 + level + points + (level is Level.EASY and points == 1)
    while True:
        shape: Shape = frozenset({(0, 0)})
        while len(shape) < cells:
            shape = _grown(chance, shape)
        if level is Level.EASY:
            family = [shape, *(_altered(chance, shape) for _ in range(_CHOICES - 1))]
        else:
            family = [shape, _altered(chance, shape), _altered(chance, shape)]
            family += list(map(_mirrored, family))
        unlike = [*family, _mirrored(shape)] if level is Level.EASY else family
        turns = [turn for each in unlike for turn in _turns(each)]
        if len(set(turns)) == len(turns):
            shown = [chance.choice(_turns(each)[1:]) for each in family]
            choices = chance.sample(shown, _CHOICES)
            return Turning(LETTERS[choices.index(shown[0])], shape, tuple(choices))


def _placed(cells: list[tuple[int, int]]) -> Shape:
    left, bottom = map(min, zip(*cells, strict=True))
    return frozenset((x - left, y - bottom) for x, y in cells)


def _size(shape: Shape) -> tuple[int, int]:
    return max(x for x, _ in shape) + 1, max(y for _, y in shape) + 1


def _beside(shape: Shape) -> set[tuple[int, int]]:
    return {c for x, y in shape for c in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))}


def _grown(chance: Random, shape: Shape) -> Shape:
    grown = [_placed([*shape, cell]) for cell in sorted(_beside(shape) - shape)]
    return chance.choice([each for each in grown if max(_size(each)) <= _WIDEST])


def _altered(chance: Random, shape: Shape) -> Shape:
    """With one cell moved."""
    smaller = [shape - {cell} for cell in sorted(shape)]
    return _grown(chance, _placed([*chance.choice(list(filter(_is_whole, smaller)))]))


def _is_whole(shape: Shape) -> bool:
    reached = frozenset({min(shape)})
    while more := _beside(reached) & shape - reached:
        reached |= more
    return reached == shape


def _mirrored(shape: Shape) -> Shape:
    return _placed([(-x, y) for x, y in shape])


def _turns(shape: Shape) -> list[Shape]:
    turns = [shape]
    for _ in range(3):
        turns.append(_placed([(y, -x) for x, y in turns[-1]]))
    return turns
