"""Answer slips, each good for six rounds. They are passed on to be graded."""

from functools import partial

from tablekeeper.api.text import _
from tablekeeper.games.adigma.paper.art import COLOUR, ENVELOPE_COLOURS
from tablekeeper.printing.colours import MIST, SLATE
from tablekeeper.printing.contract import Request
from tablekeeper.printing.geometry import Box
from tablekeeper.printing.lettering import BOLD, DISPLAY, Style
from tablekeeper.printing.ornaments import badge, name_line
from tablekeeper.printing.pen import Pen, stroke
from tablekeeper.printing.sheets import Batch, Piece

_SIZE = (190, 124)
_ROUNDS = 6
_LABEL = Style(9, colour=SLATE)


def batch(request: Request) -> Batch:
    advice = _(
        "Plain paper. Each player needs one for six rounds. Any scrap of paper does as well."
    )
    each = -(-(request.flags.rounds or _ROUNDS) // _ROUNDS)
    seats = [seat for seat in request.seats for _copy in range(each)] or [0, 0]
    slips = [Piece(partial(_slip, request.words.names.get(seat, ""))) for seat in seats]
    return Batch(_("Adigma: notepads"), advice, _SIZE, slips)


def _slip(player: str, pen: Pen) -> None:
    pen.text((5, 115), "Adigma", Style(20, DISPLAY, COLOUR), "left")
    pen.text((110, 113.5), _("Name"), _LABEL, "right")
    name_line(pen, Box(111, 110.5, 75, 8), player)
    for bottom in (57, 4):
        for space in Box(5, bottom, 180, 50).columns(3, 3):
            pen.box(space, stroke(COLOUR, 0.4), 2)
            with pen.at((space.left, space.bottom)):
                _round(pen, space.width)


def _round(pen: Pen, width: float) -> None:
    pen.text((3, 46.3), _("Round"), Style(9, BOLD, COLOUR), "left")
    pen.text((width - 2, 46.3), _("Points"), _LABEL, "right")
    for number, colour in ENVELOPE_COLOURS.items():
        y = 47.5 - 7.2 * number
        badge(pen, (5, y), 2.5, number, colour)
        pen.line([(9, y - 2.8), (width - 11, y - 2.8)], stroke(MIST, 0.2))
        pen.box(Box.around((width - 6, y), (6, 5.6)), stroke(MIST, 0.25), 1)
    pen.text((width - 11, 4.3), _("Total"), _LABEL, "right")
    pen.box(Box.around((width - 6, 4.3), (6, 5.6)), stroke(COLOUR, 0.4), 1)
