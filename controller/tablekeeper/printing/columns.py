"""Topics set in columns, in the largest type that fits: the body of guides and key cards."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, pairwise

from msgspec import Struct

from tablekeeper.api.text import Message, Text, Wording, _
from tablekeeper.printing.colours import INK, RED, WHITE, Colour
from tablekeeper.printing.geometry import Box
from tablekeeper.printing.lettering import BOLD, DISPLAY, Style, wrapped
from tablekeeper.printing.ornaments import badge
from tablekeeper.printing.pen import Drawing, Paint, Pen, stroke, worded

BIG = "BIG"
"""On a key line, the big button."""
BUTTON_NAMES = {"menu": _("menu"), "roll": _("roll"), "glass": _("glass")}
FIGURE_WIDTH = 90


class Keys(Struct, frozen=True):
    """A line of a key card. `keys` has spaces between the keys, as in "0 #"."""

    keys: str
    does: Text


class Figure(Struct, frozen=True):
    """A picture that is drawn `FIGURE_WIDTH` wide."""

    height: float
    draw: Drawing


Block = Text | Keys | Figure


class Topic(Struct, frozen=True):
    heading: Text
    blocks: Sequence[Block]
    step: int | None = None
    """Its number, if it is one of a sequence."""
    colour: Colour | None = None


class _Slice(Struct, frozen=True):
    """Something that a column is never broken in. It draws itself down from y = 0."""

    height: float
    draw: Drawing


def _stacked(slices: Sequence[_Slice]) -> _Slice:
    def draw(pen: Pen) -> None:
        top = 0.0
        for each in slices:
            with pen.at((0, top)):
                each.draw(pen)
            top -= each.height

    return _Slice(sum(each.height for each in slices), draw)


class _Typesetter:
    """Cuts topics into slices, at one size of type and one width of column."""

    def __init__(self, points: float, width: float, words: Wording, colour: Colour) -> None:
        self._style = Style(points)
        self._line = self._style.leading
        self._width, self._words, self._colour = width, words, colour

    def slices(self, topic: Topic) -> list[_Slice]:
        heading = _Slice(self._line * 1.8, partial(self._draw_heading, topic))
        gap = _Slice(self._line * 0.8, lambda pen: None)
        first, *rest = [*map(self._slice, topic.blocks), gap]
        return [_stacked([heading, first]), *rest]

    def _draw_heading(self, topic: Topic, pen: Pen) -> None:
        line, colour = self._line, topic.colour or self._colour
        indent = line * 1.5 if topic.step else 0
        if topic.step:
            badge(pen, (line * 0.58, -line * 0.6), line * 0.58, topic.step, colour)
        style = Style(self._style.points * 1.3, DISPLAY, colour)
        pen.text((indent, -line * 0.6), topic.heading, style, "left", self._width - indent)
        pen.line([(0, -line * 1.45), (self._width, -line * 1.45)], stroke(colour.tint(0.4)))

    def _slice(self, block: Block) -> _Slice:
        if isinstance(block, Figure):
            scale = self._width / FIGURE_WIDTH
            height = block.height * scale + self._line * 0.5
            return _Slice(height, partial(_draw_figure, block, scale))
        keys, text = (block.keys.split(), block.does) if isinstance(block, Keys) else ([], block)
        caps = list(self._caps(keys))
        left = max(self._line * 2.6, caps[-1][1].right + self._line * 0.4) if caps else 0
        lines = wrapped(worded(text, self._words), self._style, self._width - left)

        def draw(pen: Pen) -> None:
            for index, line in enumerate(lines):
                pen.text((left, -(index + 0.5) * self._line), line, self._style, "left")
            for label, cap in caps:
                self._draw_cap(pen, label, cap)

        return _Slice((len(lines) + 0.4) * self._line, draw)

    @property
    def _cap_style(self) -> Style:
        return Style(self._style.points * 0.9, BOLD)

    def _caps(self, keys: Sequence[str]) -> Iterator[tuple[str, Box]]:
        left, tall = 0.0, self._line * 1.1
        for key in keys:
            name = Message("{enter}") if key == "#" else BUTTON_NAMES.get(key, key)
            label = worded(name, self._words)
            width = (
                tall * 2 if key == BIG else max(tall, self._cap_style.width(label) + tall * 0.55)
            )
            yield label, Box(left, -self._line / 2 - tall / 2, width, tall)
            left += width + tall * 0.15

    def _draw_cap(self, pen: Pen, label: str, cap: Box) -> None:
        if label == BIG:
            with pen.at(cap.centre, scale=cap.height / 10):
                big_button(pen)
            return
        pen.box(cap, Paint(WHITE, INK, 0.25), cap.height / 5)
        if label == "*":  # the font's asterisk is small, and sits high
            x, y = cap.centre
            pen.text((x, y - cap.height * 0.26), label, Style(cap.height * 4, BOLD))
        else:
            pen.text(cap.centre, label, self._cap_style)


def big_button(pen: Pen) -> None:
    """From the side, 20 wide and 10 high, about the origin."""
    pen.path("M -7.5 -2.4 C -7.5 7.4 7.5 7.4 7.5 -2.4 Z", Paint(RED))
    pen.path("M -4.4 0.4 C -3.8 2 -2.6 2.8 -1 3", stroke(WHITE, 0.8))
    pen.box(Box(-9.5, -5, 19, 2.8), Paint(INK), 1)


def _draw_figure(figure: Figure, scale: float, pen: Pen) -> None:
    with pen.at((0, 0), scale=scale), pen.at((0, -figure.height)):
        figure.draw(pen)


def set_topics(
    topics: Sequence[Topic],
    columns: Sequence[Box],
    words: Wording,
    colour: Colour,
    points: tuple[float, float],
) -> list[Drawing]:
    """The largest type that needs no more pages, and cuts no more topics, than the smallest."""
    (smallest, largest), width, height = points, columns[0].width, columns[0].height

    def set_in(size: float) -> tuple[list[Drawing], int]:
        sliced = list(map(_Typesetter(size, width, words, colour).slices, topics))
        filled = _fill(sliced, len(columns), height)
        starts = range(0, len(filled), len(columns))
        cut = sum(_stacked(topic).height > height for topic in sliced)
        return [partial(_draw_page, filled[start:], columns) for start in starts], cut

    fewest, least = set_in(smallest)
    sizes = (quarters / 4 for quarters in range(int(largest * 4), int(smallest * 4) - 1, -1))
    return next(p for p, cut in map(set_in, sizes) if len(p) <= len(fewest) and cut <= least)


def _draw_page(filled: Sequence[_Slice], columns: Sequence[Box], pen: Pen) -> None:
    for content, column in zip(filled, columns, strict=False):
        with pen.at((column.left, column.top)):
            content.draw(pen)


def _fill(topics: Sequence[Sequence[_Slice]], count: int, height: float) -> list[_Slice]:
    """Whole topics in level columns, if they fit one page. Else each column is filled in turn."""
    whole = list(map(_stacked, topics))
    if sum(topic.height for topic in whole) <= count * height:
        breaks = combinations(range(1, len(whole)), min(count, len(whole)) - 1)
        ways = ([_stacked(whole[a:b]) for a, b in pairwise((0, *at, None))] for at in breaks)
        level = min(ways, key=lambda way: max(column.height for column in way))
        if all(column.height <= height for column in level):
            return level
    filled: list[list[_Slice]] = [[]]
    for topic, slices in zip(whole, topics, strict=True):
        for each in [topic] if topic.height <= height else slices:
            if filled[-1] and _stacked([*filled[-1], each]).height > height:
                filled.append([])
            filled[-1].append(each)
    return list(map(_stacked, filled))
