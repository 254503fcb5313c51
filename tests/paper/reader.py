"""Reads a PDF back as texts and shapes, in millimetres. It shares no code with the kit."""

import io
import re
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import pairwise
from math import atan2, degrees, dist, hypot

from pdfminer.pdfdevice import PDFDevice
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdftypes import stream_value
from pdfminer.psparser import LIT
from pdfminer.utils import apply_matrix_pt, mult_matrix

MM = 25.4 / 72
_TOKEN = re.compile(rb"(?s)([-.\d]+)|/([^\s/]+)|\(((?:\\.|[^\\)])*)\)|\[([^]]*)\]|(\S+)")


@dataclass(frozen=True)
class Mark:
    """A line of text, with the corners of its capitals, or else a shape, with its points."""

    points: tuple
    text: str = ""
    size: float = 0
    curved: bool = False
    dashed: bool = False
    fill: tuple | None = None
    line: tuple | None = None

    @cached_property
    def bounds(self):
        xs, ys = zip(*self.points, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    @cached_property
    def centre(self):
        left, bottom, right, top = self.bounds
        return (left + right) / 2, (bottom + top) / 2

    @property
    def extent(self):
        left, bottom, right, top = self.bounds
        return right - left, top - bottom

    @property
    def turn(self):
        (x0, y0), (x1, y1) = self.points[:2]
        return round(degrees(atan2(y1 - y0, x1 - x0))) % 360


class Marks:
    def __init__(self, marks):
        self.all = list(marks)
        self.texts = [mark for mark in self.all if mark.text]
        self.shapes = [mark for mark in self.all if not mark.text]
        self.strings = [mark.text for mark in self.texts]
        self.words = " ".join(" ".join(self.strings).split())

    def moved(self, where):
        return Marks(replace(m, points=tuple(where(*p) for p in m.points)) for m in self.all)

    def inside(self, left, bottom, right, top):
        """What lies wholly in the box, measured from the box's own corner."""
        return Marks(self.within(left, bottom, right, top)).moved(
            lambda x, y: (x - left, y - bottom)
        )

    def within(self, left, bottom, right, top):
        return [
            mark
            for mark in self.all
            if (b := mark.bounds)[0] > left - 0.011
            and b[1] > bottom - 0.011
            and b[2] < right + 0.011
            and b[3] < top + 0.011
        ]

    def find(self, text):
        (found,) = (mark for mark in self.texts if mark.text == text)
        return found

    def circles(self, diameter):
        """Their centres."""
        size = (diameter, diameter)
        return [s.centre for s in self.shapes if s.curved and dist(s.extent, size) < 0.02]

    def strokes(self, length):
        lines = (shape for shape in self.shapes if len(shape.points) == 2)
        return [line for line in lines if abs(dist(*line.points) - length) < 0.01]

    def cells(self):
        """The boxes that the cut marks enclose, in reading order."""
        ticks = self.strokes(2.4)
        xs = sorted({round(t.centre[0], 2) for t in ticks if t.extent[0] < 0.01})
        ys = sorted({round(t.centre[1], 2) for t in ticks if t.extent[1] < 0.01}, reverse=True)
        return [(x0, y0, x1, y1) for y1, y0 in pairwise(ys) for x0, x1 in pairwise(xs)]


class Pdf:
    def __init__(self, data):
        self.data = data
        self._pages = list(PDFPage.get_pages(io.BytesIO(data)))
        self._resources = PDFResourceManager()
        self.size = tuple(round(side * MM, 1) for side in self._pages[0].mediabox[2:])
        self.page = cache(self._read)

    def __len__(self):
        return len(self._pages)

    def __iter__(self):
        return map(self.page, range(1, len(self) + 1))

    def _read(self, number):
        recorder = _Recorder(self._resources)
        _Interpreter(self._resources, recorder).process_page(self._pages[number - 1])
        return Marks(recorder.marks)

    def cut_out(self, first=1, last=None):
        """Print on both sides, and cut by the fronts' marks: each piece's front and back."""
        width = self.size[0]
        for number in range(first, last or len(self), 2):
            fronts, backs = self.page(number), self.page(number + 1)
            for left, bottom, right, top in fronts.cells():
                front = fronts.inside(left, bottom, right, top)
                if front.texts:
                    yield front, backs.inside(width - right, bottom, width - left, top)


class _Recorder(PDFDevice):
    def __init__(self, resources):
        super().__init__(resources)
        self.marks = []
        self.clipped = [False]

    def paint_path(self, state, stroke, fill, evenodd, path):
        if self.clipped[-1]:  # a pattern, for which its clipping outline stands
            return
        ends = [step[-2:] for step in path if len(step) > 1]
        mark = Mark(
            tuple(_placed(self.ctm, point) for point in ends),
            curved=any(step[0] == "c" for step in path),
            dashed=bool(stroke and state.dash and state.dash[0]),
            fill=_colour(state.ncolor) if fill else None,
            line=_colour(state.scolor) if stroke else None,
        )
        self.marks.append(mark)

    def render_string(self, state, strings, space, graphics):
        font, matrix = state.font, mult_matrix(state.matrix, self.ctm)
        codes = [code for string in strings for code in font.decode(string)]
        width, tall = sum(map(font.char_width, codes)) * state.fontsize, 0.66 * state.fontsize
        corners = tuple(_placed(matrix, p) for p in ((0, 0), (width, 0), (width, tall), (0, tall)))
        text, size = "".join(map(font.to_unichr, codes)), state.fontsize * hypot(*matrix[:2])
        self.marks.append(Mark(corners, text, size, fill=_colour(graphics.ncolor)))


class _Interpreter(PDFPageInterpreter):
    def execute(self, streams):
        """pdfminer's own parser reads a byte at a time, and took most of these tests' time."""
        operands = []
        for token in _TOKEN.finditer(b" ".join(stream_value(s).get_data() for s in streams)):
            number, name, string, array, operator = token.groups()
            if number:
                operands.append(float(number))
            elif name:
                operands.append(LIT(name.decode()))
            elif operator:
                getattr(self, f"do_{operator.decode().replace('*', '_a')}")(*operands)
                operands = []
            elif array is not None:
                operands.append([float(each) for each in array.split()])
            else:
                operands.append(re.sub(rb"(?s)\\([0-7]{3}|.)", _unescaped, string))

    def do_q(self):
        self.device.clipped.append(self.device.clipped[-1])
        super().do_q()

    def do_Q(self):
        self.device.clipped.pop()
        super().do_Q()

    def do_W_a(self):
        self.device.paint_path(self.graphicstate, False, False, True, self.curpath)
        self.device.clipped[-1] = True


def _unescaped(escape):
    return bytes([int(escape[1], 8)]) if len(escape[1]) == 3 else escape[1]


def _placed(matrix, point):
    x, y = apply_matrix_pt(matrix, point)
    return x * MM, y * MM


def _colour(colour):
    return tuple(colour) if isinstance(colour, tuple | list) else (colour,) * 3
