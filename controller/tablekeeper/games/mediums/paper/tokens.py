"""Prediction tokens for each seat, and score tokens for those who like to hold their points."""

from functools import partial

from tablekeeper.api.places import SEATS, Seat
from tablekeeper.api.text import _
from tablekeeper.games.mediums.paper import art
from tablekeeper.games.mediums.paper.sizes import TOKEN_DIAMETER
from tablekeeper.games.mediums.settings import COLOURS
from tablekeeper.printing.assembly import instructions, magnet_mark, magnet_warning
from tablekeeper.printing.characters import CHARACTERS, seat_mark
from tablekeeper.printing.colours import BLUE, GOLD, INK, RED, WHITE, Colour
from tablekeeper.printing.contract import Request
from tablekeeper.printing.geometry import Box
from tablekeeper.printing.lettering import DISPLAY, Style
from tablekeeper.printing.pen import CUT, Paint, Pen, stroke
from tablekeeper.printing.sheets import FRAME, Batch, Piece

_STEPS = (
    _("Cut out the faces. Glue each on a disc of thick card, or on a 3D-printed token."),
    _("For boards with sensors, glue a magnet on the M of an underside."),
    _("Glue that under the token, magnet inside, so that only the paper lies below it."),
)
_SCORE = Box.of((22, 22))
#: What each score token says, its colour and its ink, and how many there are.
_SCORES = (("+3", BLUE, WHITE, 16), ("+1", GOLD, INK, 40), ("−1", RED, WHITE, 32))


def batches(request: Request) -> list[Batch]:
    """One evening's set has no score tokens, since the table keeps the score."""
    return [_predictions()] if request.build else [_predictions(), _scores()]


def _predictions() -> Batch:
    title, advice = _("The Mediums: prediction tokens"), _("Plain or label paper.")
    return Batch(title, advice, FRAME, [Piece(_sheet)], cut_marks=False)


def _scores() -> Batch:
    pieces = [
        Piece(partial(_score, text, colour, ink), _score_back)
        for text, colour, ink, count in _SCORES
        for _copy in range(count)
    ]
    advice = _("Card, both sides. You can leave these out, since the table keeps the score.")
    return Batch(_("The Mediums: score tokens"), advice, (_SCORE.width, _SCORE.height), pieces)


def _sheet(pen: Pen) -> None:
    instructions(pen, Box(5, 206, 186, 44), _("Prediction tokens"), _STEPS, art.COLOUR)
    magnet_warning(pen, Box(5, 186, 186, 16))
    pen.text((103, 181), _("Undersides"), Style(9), "left")
    for seat in SEATS:
        with pen.at((3, 189 - 22 * seat)):
            _set(pen, seat)


def _set(pen: Pen, seat: Seat) -> None:
    character, radius = CHARACTERS[seat], TOKEN_DIAMETER / 2
    for index in range(len(COLOURS)):
        x, y = 12 + 23 * index, 0
        pen.circle((x, y), radius, Paint(character.colour, CUT.line, CUT.width))
        character.portrait(pen, (x, y + 1), 7.8)
        seat_mark(pen, seat, (x, y - 6.4), 5.8)
        pen.circle((x + 98, y), radius, CUT)
        pen.circle((x + 98, y), radius - 1.5, stroke(character.colour, 0.8))
        magnet_mark(pen, (x + 98, y))


def _score(text: str, colour: Colour, ink: Colour, pen: Pen) -> None:
    pen.circle(_SCORE.centre, 9.4, Paint(colour))
    pen.circle(_SCORE.centre, 8.2, stroke(WHITE, 0.3))
    pen.text(_SCORE.centre, text, Style(24, DISPLAY, ink))


def _score_back(pen: Pen) -> None:
    with pen.at(_SCORE.centre, scale=0.8):
        art.eye(pen)
