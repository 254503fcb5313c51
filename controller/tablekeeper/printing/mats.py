"""Paper that shows where the table senses: a target for each pad."""

from functools import partial

from tablekeeper.api.places import SEATS, Seat
from tablekeeper.api.text import _
from tablekeeper.printing.characters import CHARACTERS
from tablekeeper.printing.colours import TEAL, WHITE
from tablekeeper.printing.geometry import Box, Point, ring
from tablekeeper.printing.lettering import BOLD, DISPLAY, Style
from tablekeeper.printing.ornaments import sparkle
from tablekeeper.printing.pen import CUT, Paint, Pen, stroke
from tablekeeper.printing.sheets import Batch, Piece
from tablekeeper.printing.sizes import (
    PAD_TARGET_DIAMETER,
)

_PAD_CELL = (PAD_TARGET_DIAMETER + 5, PAD_TARGET_DIAMETER + 5)


def pad_targets() -> Batch:
    advice = _("Plain or label paper. Stick each over the middle of its reader's antenna.")
    centre = Box.of(_PAD_CELL).centre
    targets = [Piece(partial(pad_target, centre=centre, seat=seat)) for seat in (*SEATS, None)]
    return Batch(_("Pad targets"), advice, _PAD_CELL, targets, cut_marks=False)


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
