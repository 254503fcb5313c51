"""Laying pieces out on sheets, with each back behind its front.

Every sheet is laid out in one frame that fits both A4 and Letter, so the two differ only in their
margins. The frame is centred across the page, which keeps a sheet's two sides in line.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import Struct

from tablekeeper.api.text import Text
from tablekeeper.printing.colours import SLATE
from tablekeeper.printing.geometry import Box, Point, Size, mirrored
from tablekeeper.printing.pen import CUT, Drawing, Pen, stroke

FRAME = (196, 252)
_FAINT = stroke(SLATE, 0.1)
_MARK_FROM, _MARK_TO = 0.8, 3.2


class Piece(Struct, frozen=True):
    front: Drawing
    back: Drawing | None = None


class Batch(Struct, frozen=True):
    """Pieces of one size. A piece draws itself from its own bottom left corner."""

    title: Text
    advice: Text
    """What to print it on and what to do with it. It stands at the foot of each sheet."""
    size: Size
    pieces: Sequence[Piece]
    cut_marks: bool = True
    """Off for whole pages, and for pieces that draw their own outline."""

    @property
    def two_sided(self) -> bool:
        return any(piece.back for piece in self.pieces)


class _Grid(Struct, frozen=True):
    cell: Size
    sideways: bool

    @property
    def across(self) -> int:
        return int(FRAME[0] // self.cell[0])

    @property
    def capacity(self) -> int:
        return self.across * int(FRAME[1] // self.cell[1])

    def cells(self, count: int) -> list[Box]:
        width, height = self.cell
        left = (FRAME[0] - self.across * width) / 2
        top = (FRAME[1] + self.capacity // self.across * height) / 2
        places = (divmod(index, self.across) for index in range(count))
        return [Box(left + x * width, top - (y + 1) * height, width, height) for y, x in places]


def pages(batch: Batch) -> Iterator[Drawing]:
    """A batch's pages. If it has two sides, each page of fronts is followed by its backs."""
    width, height = batch.size
    grids = _Grid((width, height), sideways=False), _Grid((height, width), sideways=True)
    grid = max(grids, key=lambda grid: min(grid.capacity, len(batch.pieces)))
    for first in range(0, len(batch.pieces), grid.capacity):
        pieces = batch.pieces[first : first + grid.capacity]
        for back in (False, True) if batch.two_sided else (False,):
            yield partial(_side, batch, grid, pieces, back)


def _side(batch: Batch, grid: _Grid, pieces: Sequence[Piece], back: bool, pen: Pen) -> None:
    cells = grid.cells(len(pieces))
    if back:
        cells = [Box.around(mirrored(cell.centre, FRAME), grid.cell) for cell in cells]
    # Turning the sheet over reverses a quarter turn: this keeps both tops at one edge.
    turn = (-90 if back else 90) if grid.sideways else 0
    corner: Point = (-batch.size[0] / 2, -batch.size[1] / 2)
    for piece, cell in zip(pieces, cells, strict=True):
        if drawing := piece.back if back else piece.front:
            with pen.at(cell.centre, turn), pen.at(corner):
                drawing(pen)
    if batch.cut_marks:
        _cut_marks(pen, cells)
        if not back:
            _corner_crosses(pen, cells)


def _cut_marks(pen: Pen, cells: Sequence[Box]) -> None:
    """Ticks round the block. Neighbours share an edge, so one straight cut parts two pieces."""
    xs = sorted({round(x, 3) for cell in cells for x in (cell.left, cell.right)})
    ys = sorted({round(y, 3) for cell in cells for y in (cell.bottom, cell.top)})
    for end, outwards in ((0, -1), (-1, 1)):
        near, far = outwards * _MARK_FROM, outwards * _MARK_TO
        for x in xs:
            pen.line([(x, ys[end] + near), (x, ys[end] + far)], CUT)
        for y in ys:
            pen.line([(xs[end] + near, y), (xs[end] + far, y)], CUT)


def _corner_crosses(pen: Pen, cells: Sequence[Box]) -> None:
    """The first cuts take the ticks away. These are on fronts only, so no back is marked."""
    for x, y in sorted({(round(x, 3), round(y, 3)) for cell in cells for x, y in cell.corners}):
        pen.line([(x - 1, y), (x + 1, y)], _FAINT)
        pen.line([(x, y - 1), (x, y + 1)], _FAINT)
