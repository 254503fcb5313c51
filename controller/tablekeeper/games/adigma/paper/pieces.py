"""The character pieces: each is a strip folded into a tent, and glued to a round base."""

from tablekeeper.api.text import _
from tablekeeper.games.adigma.paper.art import COLOUR
from tablekeeper.printing.assembly import instructions, tag_mark
from tablekeeper.printing.characters import CHARACTERS, Character
from tablekeeper.printing.colours import SLATE, WHITE
from tablekeeper.printing.geometry import Box
from tablekeeper.printing.lettering import DISPLAY, Style
from tablekeeper.printing.ornaments import name_line, sunburst
from tablekeeper.printing.pen import CUT, FOLD, Paint, Pen
from tablekeeper.printing.sheets import FRAME, Batch, Piece
from tablekeeper.printing.sizes import PIECE_BASE_DIAMETER

_WIDTH, _TALL, _TAB = 24, 38, 8
_PITCH = 38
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
    for number, character in CHARACTERS.items():
        with pen.at((3 + (number - 1) * _PITCH, 40)):
            _piece(pen, number, character)


def _piece(pen: Pen, number: int, character: Character) -> None:
    middle = _PITCH / 2
    ridge = (middle, 94)
    for turn in (0, 180):
        with pen.at(ridge, turn), pen.at((-_WIDTH / 2, -_TALL)):
            _side(character, pen.words.names.get(number, ""), pen)
    pen.box(Box.around(ridge, (_WIDTH, 2 * (_TALL + _TAB))), CUT)
    for y in (ridge[1] - _TALL, ridge[1], ridge[1] + _TALL):
        pen.line([(middle - _WIDTH / 2, y), (middle + _WIDTH / 2, y)], FOLD)
    base = (middle, 24)
    pen.circle(base, PIECE_BASE_DIAMETER / 2, Paint(character.colour, CUT.line, CUT.width))
    tag_mark(pen, base, _("Piece {number}", number=number))


def _side(character: Character, player: str, pen: Pen) -> None:
    middle = _WIDTH / 2
    sunburst(pen, Box(0, 0, _WIDTH, _TALL).inset(1), character.colour, (middle, 25), 2)
    character.portrait(pen, (middle, 25), 10.5)
    pen.text((middle, 10.8), character.name, Style(12, DISPLAY, WHITE), room=20)
    name_line(pen, Box(3, 2.6, _WIDTH - 6, 5.4), player)
    pen.text((middle, -_TAB / 2), _("glue"), Style(7, colour=SLATE))
