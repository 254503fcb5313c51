"""Paper that shows where the table senses: a target for each pad, and a mat for each dock."""

from functools import partial

from tablekeeper.api.places import ENVELOPES, SEATS, Seat
from tablekeeper.api.text import _
from tablekeeper.printing.assembly import sensor_mark
from tablekeeper.printing.characters import CHARACTERS
from tablekeeper.printing.colours import CREAM, SLATE, TEAL, WHITE
from tablekeeper.printing.geometry import Box, Point, corner_cut, mirrored, ring
from tablekeeper.printing.lettering import BOLD, DISPLAY, Style
from tablekeeper.printing.ornaments import sparkle
from tablekeeper.printing.pen import CUT, Paint, Pen, stroke
from tablekeeper.printing.sheets import Batch, Piece
from tablekeeper.printing.sizes import (
    ENVELOPE_CORNER_CUT,
    ENVELOPE_MAGNETS,
    ENVELOPE_SIZE,
    PAD_TARGET_DIAMETER,
)

_PAD_CELL = (PAD_TARGET_DIAMETER + 5, PAD_TARGET_DIAMETER + 5)


def pad_targets() -> Batch:
    advice = _("Plain or label paper. Stick each over the middle of its reader's antenna.")
    centre = Box.of(_PAD_CELL).centre
    targets = [Piece(partial(pad_target, centre=centre, seat=seat)) for seat in (*SEATS, None)]
    return Batch(_("Pad targets"), advice, _PAD_CELL, targets, cut_marks=False)


def dock_mats() -> Batch:
    advice = _("Plain paper. Lay each in its dock, or fix a sensor under the cross to make a dock.")
    mats = [Piece(partial(_dock_mat, number)) for number in ENVELOPES]
    return Batch(_("Dock mats"), advice, ENVELOPE_SIZE, mats)


def pad_target(pen: Pen, centre: Point, seat: Seat | None) -> None:
    """A seat's, or else the table's own."""
    radius, colour = PAD_TARGET_DIAMETER / 2, CHARACTERS[seat].colour if seat else TEAL
    with pen.at(centre):
        pen.circle((0, 0), radius, Paint(WHITE, CUT.line, CUT.width))
        pen.circle((0, 0), radius - 1.5, Paint(colour))
        pen.circle((0, 0), 16, stroke(WHITE, 0.5))
        if seat:
            CHARACTERS[seat].portrait(pen, (0, 0), 14)
        else:
            pen.circle((0, 0), 13.6, Paint(WHITE))
            sparkle(pen, (0, 0), 11)
        name = _("Seat {number}", number=seat) if seat else _("The table")
        pen.text((0, 21), name, Style(15, DISPLAY, colour.lettering), room=28)
        pen.text((0, -21), _("Put it here"), Style(11, BOLD, colour.lettering), room=30)
        for side in ring((0, 0), 22, 2, start=90):
            sparkle(pen, side, 3)


def _dock_mat(number: int, pen: Pen) -> None:
    """An envelope lies in its dock window down, so its outline and its magnet are mirrored."""
    outline = corner_cut(ENVELOPE_SIZE, ENVELOPE_CORNER_CUT)
    pen.polygon([mirrored(corner, ENVELOPE_SIZE) for corner in outline], CUT)
    panel = Box.of(ENVELOPE_SIZE).inset(16)
    x, y = panel.centre
    pen.box(panel, Paint(CREAM, TEAL, 0.8), 6)
    pen.text((x, y + 33), _("Dock"), Style(24, DISPLAY, TEAL), room=62)
    pen.circle((x, y), 22, Paint(WHITE, TEAL, 1.2))
    pen.text((x, y), str(number), Style(90, DISPLAY, TEAL))
    words = _(
        "Envelope {number} rests here, window down, with the cut corners together.", number=number
    )
    pen.lines(Box.around((x, y - 34), (62, 15)), words, Style(10, colour=SLATE))
    sensor_mark(pen, mirrored(ENVELOPE_MAGNETS[number - 1], ENVELOPE_SIZE))
