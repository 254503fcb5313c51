"""A mat for each envelope's dock, which shows where its sensor goes."""

from functools import partial

from tablekeeper.api.text import _
from tablekeeper.games.adigma.paper.sizes import (
    ENVELOPE_CORNER_CUT,
    ENVELOPE_MAGNETS,
    ENVELOPE_SIZE,
)
from tablekeeper.games.adigma.state import ENVELOPES
from tablekeeper.printing.assembly import sensor_mark
from tablekeeper.printing.colours import CREAM, SLATE, TEAL, WHITE
from tablekeeper.printing.geometry import Box, corner_cut, mirrored
from tablekeeper.printing.lettering import DISPLAY, Style
from tablekeeper.printing.pen import CUT, Paint, Pen
from tablekeeper.printing.sheets import Batch, Piece


def dock_mats() -> Batch:
    advice = _("Plain paper. Lay each in its dock, or fix a sensor under the cross to make a dock.")
    mats = [Piece(partial(_dock_mat, number)) for number in ENVELOPES]
    return Batch(_("Dock mats"), advice, ENVELOPE_SIZE, mats)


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
