"""The squares of the path. All the numbered ones have the same back."""

from functools import partial

from tablekeeper.api.setting import BadSetting
from tablekeeper.api.text import Text, _, named
from tablekeeper.games.adigma.paper import art
from tablekeeper.games.adigma.paper.sizes import SQUARE_SIZE
from tablekeeper.games.adigma.path import caption
from tablekeeper.games.adigma.settings import Settings, Surprise
from tablekeeper.printing.assembly import tag_mark
from tablekeeper.printing.colours import BLUE, GREEN, ORANGE, PLUM, RED, SLATE, WHITE, Colour
from tablekeeper.printing.contract import Request
from tablekeeper.printing.geometry import Box
from tablekeeper.printing.lettering import BOLD, DISPLAY, Style, fitted, printable_part
from tablekeeper.printing.ornaments import badge, sparkle, sunburst
from tablekeeper.printing.pen import SMALLEST_TYPE, Drawing, Paint, Pen
from tablekeeper.printing.sheets import Batch, Piece
from tablekeeper.textfile import tidied

_FACE = Box.of(SQUARE_SIZE).inset(2)
_SAYING = Box(4.5, 4, 36, 27)
_SAYING_STYLE = Style(13, BOLD)

#: Each surprise's colour and picture, and the large figure beside the picture.
_LOOKS: dict[str, tuple[Colour, Drawing, str]] = {
    "double": (GREEN, art.coins, "×2"),
    "gain": (GREEN, art.coins, "+{}"),
    "halve": (RED, art.half_coin, "½"),
    "lose": (RED, art.hole, "−{}"),
    "forward": (BLUE, art.forward, "{}"),
    "back": (ORANGE, art.back, "{}"),
    "origin": (ORANGE, art.house, ""),
    "nothing": (SLATE, art.cloud, ""),
    "say": (PLUM, art.speech, ""),
}


def batch(settings: Settings, request: Request) -> Batch:
    pieces = []
    for number, surprise in enumerate(settings.squares, start=1):
        saying = printable_part(tidied(surprise.text), f"Square {number}", request.tell)
        if not fitted(saying, _SAYING_STYLE, (_SAYING.width, _SAYING.height), SMALLEST_TYPE):
            reason = _("says more than fits on square {number}. Shorten it.", number=number)
            in_a_file = f"{request.source}: [adigma] squares {named(reason, {})}"
            raise BadSetting(in_a_file, ("adigma", "squares", str(number)), _("Squares"), reason)
        pieces.append(Piece(partial(_face, number, surprise, saying), _back))
    origin = partial(_end, _("Origin"), art.house, GREEN)
    destination = partial(_end, _("Destination"), art.trophy, PLUM)
    pieces += [
        Piece(origin, origin),
        Piece(partial(_end, _("You win!"), art.trophy, PLUM), destination),
    ]
    advice = _("Thick card, both sides. A square's tag, if you use them, covers its question mark.")
    return Batch(_("Adigma: squares"), advice, SQUARE_SIZE, pieces)


def _face(number: int, surprise: Surprise, saying: str, pen: Pen) -> None:
    colour, picture, figure = _LOOKS[surprise.kind]
    pen.box(_FACE, Paint(colour.tint(0.08), colour, 0.7), 3)
    badge(pen, (7.6, 37.4), 4, number, colour)
    if surprise.kind == "say":
        with pen.at((36.5, 37), scale=0.48):
            picture(pen)
        pen.lines(_SAYING, saying, _SAYING_STYLE)
        return
    with pen.at((15, 23.5) if figure else (22.5, 24.5), scale=0.95 if figure else 1.15):
        picture(pen)
    figure = figure.format(surprise.amount)
    style = Style(min(32, 66 / max(1, len(figure))), DISPLAY, colour)
    pen.text((33, 23.5), figure, style)
    pen.lines(Box(4, 3.5, 37, 9), caption(surprise), Style(10.5, BOLD))


def _back(pen: Pen) -> None:
    sunburst(pen, _FACE, art.COLOUR, _FACE.centre)
    pen.circle(_FACE.centre, 13.6, Paint(WHITE))
    tag_mark(pen, _FACE.centre)
    pen.text(_FACE.centre, "?", Style(60, DISPLAY, art.COLOUR))
    for corner in _FACE.inset(5).corners:
        sparkle(pen, corner, 2.8)


def _end(name: Text, picture: Drawing, colour: Colour, pen: Pen) -> None:
    sunburst(pen, _FACE, colour, (22.5, 27))
    pen.circle((22.5, 27), 13, Paint(WHITE))
    with pen.at((22.5, 27.2), scale=1.05):
        picture(pen)
    pen.text((22.5, 8), name, Style(17, DISPLAY, WHITE), room=38)
