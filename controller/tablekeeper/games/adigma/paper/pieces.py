"""The character pieces: each is a strip folded into a tent, and glued to a round base."""

from tablekeeper.api.places import Seat
from tablekeeper.api.text import _
from tablekeeper.games.adigma.paper.art import COLOUR
from tablekeeper.printing.assembly import instructions, tag_mark
from tablekeeper.printing.characters import CHARACTERS, seat_mark
from tablekeeper.printing.colours import SLATE
from tablekeeper.printing.geometry import Box, Point
from tablekeeper.printing.lettering import DISPLAY, Style
from tablekeeper.printing.ornaments import name_line, sunburst
from tablekeeper.printing.pen import CUT, FOLD, Paint, Pen
from tablekeeper.printing.sheets import FRAME, Batch, Piece
from tablekeeper.printing.sizes import PIECE_BASE_DIAMETER

_WIDTH, _TALL, _TAB = 24, 38, 8
_BASES_IN_A_ROW, _BASE_PITCH = 4, 40
_STEPS = (
    _("Write a player's name on each piece, and cut out the strip and its round base."),
    _("Score the dashed lines. Fold the strip into a tent, and turn both tabs inwards."),
    _("Glue the tabs, end to end, to the blank face of the base."),
    _("For a table with pads, put an NFC tag under the base, in the dotted ring."),
)


def batch() -> Batch:
    return Batch(_("Adigma: pieces"), _("Thick card."), FRAME, [Piece(_sheet)], cut_marks=False)


def _sheet(pen: Pen) -> None:
    instructions(pen, Box(10, 192, 180, 54), _("Pieces"), _STEPS, COLOUR)
    for index, seat in enumerate(CHARACTERS):
        row, column = divmod(index, _BASES_IN_A_ROW)
        _strip(pen, seat, (2 + (index + 0.5) * _WIDTH, 140))
        _base(pen, seat, (38 + column * _BASE_PITCH, 66 - row * _BASE_PITCH))


def _strip(pen: Pen, seat: Seat, ridge: Point) -> None:
    for turn in (0, 180):
        with pen.at(ridge, turn), pen.at((-_WIDTH / 2, -_TALL)):
            _side(pen, seat)
    strip = Box.around(ridge, (_WIDTH, 2 * (_TALL + _TAB)))
    pen.box(strip, CUT)
    for y in (ridge[1] - _TALL, ridge[1], ridge[1] + _TALL):
        pen.line([(strip.left, y), (strip.right, y)], FOLD)


def _base(pen: Pen, seat: Seat, centre: Point) -> None:
    pen.circle(centre, PIECE_BASE_DIAMETER / 2, Paint(CHARACTERS[seat].colour, CUT.line, CUT.width))
    tag_mark(pen, centre, _("Piece {number}", number=seat))


def _side(pen: Pen, seat: Seat) -> None:
    character, player = CHARACTERS[seat], pen.words.names.get(seat, "")
    middle = _WIDTH / 2
    middle = _WIDTH / 2
    sunburst(pen, Box(0, 0, _WIDTH, _TALL).inset(1), character.colour, (middle, 25), 2)
    character.portrait(pen, (middle, 25), 10.5)
    seat_mark(pen, seat, (19.4, 16.6), 6)
    pen.text(
        (middle, 10.8), character.name, Style(12, DISPLAY, character.colour.lettering), room=20
    )
    name_line(pen, Box(3, 2.6, _WIDTH - 6, 5.4), player)
    pen.text((middle, -_TAB / 2), _("glue"), Style(7, colour=SLATE))
