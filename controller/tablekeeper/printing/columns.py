"""Topics set in columns, in the largest type that fits: the body of guides and key cards."""

from collections.abc import Sequence
from itertools import combinations, pairwise

from msgspec import Struct

from tablekeeper.printing.colours import INK, RED, WHITE, Colour
from tablekeeper.printing.geometry import Box
from tablekeeper.printing.lettering import BOLD, DISPLAY, Style, wrapped
from tablekeeper.printing.ornaments import badge
from tablekeeper.printing.pen import SMALLEST_TYPE, Drawing, Paint, Pen, stroke

BIG = "BIG"
"""On a key line, the big button."""
FIGURE_WIDTH = 90


class Keys(Struct, frozen=True):
    """A line of a key card. `keys` has spaces between the keys, as in "0 #"."""

    keys: str
    does: str


class Figure(Struct, frozen=True):
    """A picture that is drawn `FIGURE_WIDTH` wide."""

    height: float
    draw: Drawing


Block = str | Keys | Figure


class Topic(Struct, frozen=True):
    heading: str
    blocks: Sequence[Block]
    step: int | None = None
    """Its number, if it is one of a sequence."""
    colour: Colour | None = None


class _Typesetter:
    """Measures and draws topics at one size of type. Drawing goes down from y = 0."""

    def __init__(self, points: float, width: float) -> None:
        self._style = Style(points)
        self._line = self._style.leading
        self._width = width
        self._gutter = self._line * 4.1

    def height(self, topic: Topic) -> float:
        return self._line * 2.6 + sum(map(self._block_height, topic.blocks))

    def draw(self, pen: Pen, topic: Topic, colour: Colour) -> None:
        line, indent = self._line, self._line * 1.5 if topic.step else 0
        if topic.step:
            badge(pen, (line * 0.58, -line * 0.6), line * 0.58, topic.step, colour)
        heading = Style(self._style.points * 1.3, DISPLAY, colour)
        pen.text((indent, -line * 0.6), topic.heading, heading, "left")
        pen.line([(0, -line * 1.45), (self._width, -line * 1.45)], stroke(colour.tint(0.4)))
        top = -line * 1.8
        for block in topic.blocks:
            with pen.at((0, top)):
                self._draw_block(pen, block)
            top -= self._block_height(block)

    def _lines(self, block: str | Keys) -> list[str]:
        if isinstance(block, Keys):
            return wrapped(block.does, self._style, self._width - self._gutter)
        return wrapped(block, self._style, self._width)

    def _block_height(self, block: Block) -> float:
        if isinstance(block, Figure):
            return block.height * self._width / FIGURE_WIDTH + self._line * 0.5
        return (len(self._lines(block)) + 0.4) * self._line

    def _draw_block(self, pen: Pen, block: Block) -> None:
        if isinstance(block, Figure):
            with pen.at((0, 0), scale=self._width / FIGURE_WIDTH), pen.at((0, -block.height)):
                block.draw(pen)
            return
        left = self._gutter if isinstance(block, Keys) else 0
        for index, text in enumerate(self._lines(block)):
            pen.text((left, -(index + 0.5) * self._line), text, self._style, "left")
        if isinstance(block, Keys):
            self._draw_keys(pen, block.keys.split())

    def _draw_keys(self, pen: Pen, keys: Sequence[str]) -> None:
        left, tall = 0.0, self._line * 1.1
        for key in keys:
            style = Style(self._style.points * 0.9, BOLD, WHITE if key == BIG else INK)
            width = max(tall, style.width(key) + tall * 0.55)
            cap = Box(left, -self._line / 2 - tall / 2, width, tall)
            if key == BIG:
                pen.box(cap, Paint(RED), tall / 2)
            else:
                pen.box(cap, Paint(WHITE, INK, 0.25), tall / 5)
            if key == "*":  # the font's asterisk is small, and sits high
                pen.text((cap.centre[0], cap.centre[1] - tall * 0.26), key, Style(tall * 4, BOLD))
            else:
                pen.text(cap.centre, key, style)
            left += width + tall * 0.15


def set_topics(
    pen: Pen, topics: Sequence[Topic], columns: Sequence[Box], colour: Colour, points: float
) -> None:
    """Keep each topic whole and in order, and the columns as level as they can be."""
    while True:
        setter = _Typesetter(points, columns[0].width)
        heights = [setter.height(topic) for topic in topics]
        shares = _level(heights, len(columns))
        if _tallest(heights, shares) <= columns[0].height or points <= SMALLEST_TYPE:
            break
        points -= 0.25
    for column, share in zip(columns, shares, strict=False):
        top = column.top
        for index in share:
            with pen.at((column.left, top)):
                setter.draw(pen, topics[index], topics[index].colour or colour)
            top -= heights[index]


def _level(heights: Sequence[float], columns: int) -> list[range]:
    count = len(heights)
    breaks = combinations(range(1, count), min(columns, count) - 1)
    ways = ([range(*ends) for ends in pairwise((0, *each, count))] for each in breaks)
    return min(ways, key=lambda shares: _tallest(heights, shares))


def _tallest(heights: Sequence[float], shares: Sequence[range]) -> float:
    return max(sum(heights[index] for index in share) for share in shares)
