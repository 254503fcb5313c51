"""The character pieces: each is a strip folded into a tent, and glued to a round base."""

from tablekeeper.games.adigma.paper.art import COLOUR
from tablekeeper.printing.characters import CHARACTERS, Character
from tablekeeper.printing.colours import SLATE, WHITE
from tablekeeper.printing.geometry import Box
from tablekeeper.printing.instructions import instructions
from tablekeeper.printing.lettering import DISPLAY, Style
from tablekeeper.printing.marks import tag_mark
from tablekeeper.printing.ornaments import sunburst
from tablekeeper.printing.pen import CUT, FOLD, Paint, Pen, stroke
from tablekeeper.printing.sheets import FRAME, Batch, Piece
from tablekeeper.printing.sizes import PIECE_BASE_DIAMETER

_WIDTH, _TALL, _TAB = 24, 38, 8
_PITCH = 38
_STEPS = (
    "Write a player's name on each piece, and cut out the strip and its round base.",
    "Score the dashed lines. Fold the strip into a tent, and turn both tabs inwards.",
    "Glue the tabs, end to end, to the blank face of the base.",
    "For a table with pads, put an NFC sticker under the base, in the dotted ring.",
)


def batch() -> Batch:
    return Batch("Adigma: pieces", "Thick card.", FRAME, [Piece(_sheet)], cut_marks=False)


def _sheet(pen: Pen) -> None:
    instructions(pen, Box(10, 192, 180, 54), "Pieces", _STEPS, COLOUR)
    for number, character in CHARACTERS.items():
        with pen.at((3 + (number - 1) * _PITCH, 40)):
            _piece(pen, number, character)


def _piece(pen: Pen, number: int, character: Character) -> None:
    middle = _PITCH / 2
    ridge = (middle, 94)
    for turn in (0, 180):
        with pen.at(ridge, turn), pen.at((-_WIDTH / 2, -_TALL)):
            _side(character, pen)
    pen.box(Box.around(ridge, (_WIDTH, 2 * (_TALL + _TAB))), CUT)
    for y in (ridge[1] - _TALL, ridge[1], ridge[1] + _TALL):
        pen.line([(middle - _WIDTH / 2, y), (middle + _WIDTH / 2, y)], FOLD)
    base = (middle, 24)
    pen.circle(base, PIECE_BASE_DIAMETER / 2, Paint(character.colour, CUT.line, CUT.width))
    tag_mark(pen, base, f"piece {number}")


def _side(character: Character, pen: Pen) -> None:
    middle = _WIDTH / 2
    sunburst(pen, Box(0, 0, _WIDTH, _TALL).inset(1), character.colour, (middle, 25), 2)
    character.portrait(pen, (middle, 25), 10.5)
    pen.text((middle, 10.8), character.name, Style(12, DISPLAY, WHITE))
    pen.box(Box(3, 2.6, _WIDTH - 6, 5.4), Paint(WHITE), 1)
    pen.line([(4.5, 3.8), (_WIDTH - 4.5, 3.8)], stroke(SLATE, 0.1))
    pen.text((middle, -_TAB / 2), "glue", Style(7, colour=SLATE))
