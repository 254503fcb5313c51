"""Drawing on a PDF page, in millimetres, with the origin at the bottom left."""

import logging
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from math import inf
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from tablekeeper.api.text import Text, Wording
from tablekeeper.errors import quoted
from tablekeeper.printing.colours import INK, SLATE, Colour
from tablekeeper.printing.fonts import Embedded, Span, spans
from tablekeeper.printing.geometry import Box, Point
from tablekeeper.printing.lettering import Style, fitted, wrapped

Align = Literal["left", "centre", "right"]

SMALLEST_TYPE = 4.5
_SHARE: dict[Align, float] = {"left": 0, "centre": 0.5, "right": 1}


class Paint(Struct, frozen=True):
    fill: Colour | None = None
    line: Colour | None = None
    width: float = 0.3
    dash: tuple[float, ...] = ()


def stroke(colour: Colour, width: float = 0.3) -> Paint:
    return Paint(None, colour, width)


CUT = stroke(INK, 0.2)
FOLD = Paint(None, SLATE, 0.2, (2, 1.4))


def worded(text: Text, words: Wording) -> str:
    """On paper a plain string is no template, since it may be a user's own text."""
    return text if isinstance(text, str) else words(text)


class Pen:
    """Draws shapes and text on the current page. It puts messages into the kit's language."""

    def __init__(self, canvas: Canvas, grey: bool, words: Wording) -> None:
        self.words = words
        self._canvas = canvas
        self._grey = grey

    @contextmanager
    def at(self, origin: Point, turn: float = 0, scale: float = 1) -> Iterator[None]:
        """Draw from another origin, turned anticlockwise by `turn` degrees."""
        self._canvas.saveState()
        self._canvas.translate(*origin)
        self._canvas.rotate(turn)
        self._canvas.scale(scale, scale)
        yield
        self._canvas.restoreState()

    @contextmanager
    def within(self, box: Box, radius: float = 0) -> Iterator[None]:
        """Draw nothing outside the box."""
        with self.at((0, 0)):
            self._canvas.clipPath(_rectangle(box, radius), stroke=0)
            yield

    def both_sides(self) -> Iterator[None]:
        """Loop twice, the second time in a mirror, to draw something symmetrical."""
        yield
        with self.at((0, 0)):
            self._canvas.scale(-1, 1)
            yield

    def box(self, box: Box, paint: Paint, radius: float = 0) -> None:
        self._paint(_rectangle(box, radius), paint)

    def circle(self, centre: Point, radius: float, paint: Paint) -> None:
        self.oval(centre, radius, radius, paint)

    def oval(self, centre: Point, across: float, up: float, paint: Paint) -> None:
        path = PDFPathObject()
        path.ellipse(centre[0] - across, centre[1] - up, 2 * across, 2 * up)
        path.close()
        self._paint(path, paint)

    def line(self, points: Sequence[Point], paint: Paint) -> None:
        self._paint(_through(points), paint)

    def polygon(self, points: Sequence[Point], paint: Paint) -> None:
        path = _through(points)
        path.close()
        self._paint(path, paint)

    def path(self, outline: str, paint: Paint) -> None:
        """An outline written as in SVG, with `M`, `L`, `C` and `Z`."""
        path = PDFPathObject()
        steps: dict[str, Callable[..., None]]
        steps = {"M": path.moveTo, "L": path.lineTo, "C": path.curveTo, "Z": path.close}
        for step, numbers in re.findall(r"([MLCZ])([^MLCZ]*)", outline):
            steps[step](*map(float, numbers.split()))
        self._paint(path, paint)

    def text(
        self, place: Point, text: Text, style: Style, align: Align = "centre", room: float = inf
    ) -> None:
        """One line, with the middle of its capitals level with `place`, shrunk to `room` wide."""
        line = worded(text, self.words)
        if (width := style.width(line)) > room:
            style, width = replace(style, points=style.points * room / width), room
        left, em = place[0] - width * _SHARE[align], style.points / mm
        self._set_fill(style.colour)
        for span in spans(line, style.font):
            self._letter(span, (left, place[1] - style.capitals / 2), em, style.colour)
            left += span.ems * em

    def _letter(self, span: Span, start: Point, em: float, colour: Colour) -> None:
        if isinstance(span, Embedded):
            if span.in_place_of:
                _warn_of(span.in_place_of)
            self._canvas.setFont(span.font.fontName, em)
            self._canvas.drawString(*start, span.text)
            return
        ink = (colour.grey,) * 3 if self._grey else (colour.red, colour.green, colour.blue)
        image, (left, bottom, width, height) = span.picture(tuple(round(255 * c) for c in ink))
        with self.at(start, scale=em):
            self._canvas.drawImage(ImageReader(image), left, bottom, width, height, mask="auto")

    def lines(self, box: Box, text: Text, style: Style, align: Align = "centre") -> None:
        """A text in the middle of the box's height, wrapped, and in smaller type if need be."""
        text = worded(text, self.words)
        fitting = fitted(text, style, (box.width, box.height), SMALLEST_TYPE)
        if fitting is None:
            raise ValueError(f"no room for {text!r}")
        lines = wrapped(text, fitting, box.width)
        x = box.left + box.width * _SHARE[align]
        first = box.centre[1] + (len(lines) - 1) * fitting.leading / 2
        for index, line in enumerate(lines):
            self.text((x, first - index * fitting.leading), line, fitting, align)

    def _paint(self, path: PDFPathObject, paint: Paint) -> None:
        canvas = self._canvas
        if paint.fill:
            self._set_fill(paint.fill)
        if line := paint.line:
            if self._grey:
                canvas.setStrokeGray(line.grey)
            else:
                canvas.setStrokeColorRGB(line.red, line.green, line.blue)
            canvas.setLineWidth(paint.width)
            canvas.setDash(list(paint.dash))
        canvas.drawPath(path, int(bool(line)), int(bool(paint.fill)))

    def _set_fill(self, colour: Colour) -> None:
        if self._grey:
            self._canvas.setFillGray(colour.grey)
        else:
            self._canvas.setFillColorRGB(colour.red, colour.green, colour.blue)


Drawing = Callable[[Pen], None]


@cache
def _warn_of(letters: str) -> None:
    logging.getLogger(__name__).warning("No font here has %s, so ? is printed.", quoted(letters))


def _rectangle(box: Box, radius: float) -> PDFPathObject:
    path = PDFPathObject()
    if radius:
        path.roundRect(box.left, box.bottom, box.width, box.height, radius)
    else:
        path.rect(box.left, box.bottom, box.width, box.height)
    return path


def _through(points: Sequence[Point]) -> PDFPathObject:
    path = PDFPathObject()
    path.moveTo(*points[0])
    for point in points[1:]:
        path.lineTo(*point)
    return path
