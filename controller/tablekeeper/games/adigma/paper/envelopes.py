"""The five envelopes. Each is one piece: the front, with the back hanging below its fold."""

from functools import partial

from tablekeeper.api.text import _
from tablekeeper.games.adigma.paper import art
from tablekeeper.games.adigma.paper.sizes import (
    ENVELOPE_CORNER_CUT,
    ENVELOPE_FLAP,
    ENVELOPE_MAGNETS,
    ENVELOPE_SIZE,
    ENVELOPE_STICKER,
    WINDOW_CENTRES,
    WINDOW_SIZE,
)
from tablekeeper.games.adigma.state import ENVELOPES
from tablekeeper.printing.assembly import instructions, magnet_mark, magnet_warning, tag_mark
from tablekeeper.printing.colours import GOLD, SLATE, WHITE
from tablekeeper.printing.contract import Request
from tablekeeper.printing.geometry import Box, Point, mirrored, polar
from tablekeeper.printing.lettering import BOLD, DISPLAY, Style
from tablekeeper.printing.ornaments import lattice, sparkle, sunburst
from tablekeeper.printing.pen import CUT, FOLD, Paint, Pen
from tablekeeper.printing.sheets import FRAME, Batch, Piece

_WIDTH, _HEIGHT = ENVELOPE_SIZE
_PANEL = Box.of(ENVELOPE_SIZE).inset(2)
_THUMB = 9
_STEPS = (
    _("Cut round the solid line, and cut out the window."),
    _("Score the dashed lines. Fold both flaps behind the front, print outside."),
    _("Put glue on the flaps. Fold the back up behind them, and press."),
    _("For a table with docks, glue a magnet on the M."),
    _("For a table with pads, put an NFC tag in the dotted ring."),
    _("Slide a card in, in front of the flaps, with the cut corners together."),
)


def are_needed(request: Request) -> bool:
    """Large-print cards are too big for them, so they then serve only to carry magnets and tags."""
    return not (request.large_print and request.build in ("phones", "starter"))


def batch() -> Batch:
    advice = _("Card, thick enough that the challenges do not show through.")
    sheets = [Piece(partial(_sheet, number)) for number in ENVELOPES]
    return Batch(_("Adigma: envelopes"), advice, FRAME, sheets, cut_marks=False)


def _sheet(number: int, pen: Pen) -> None:
    with pen.at((ENVELOPE_FLAP + 3, _HEIGHT)):
        _front(pen, number)
        with pen.at((_WIDTH, 0), turn=180):
            _back(pen, number)
        _edges(pen)
    colour = art.ENVELOPE_COLOURS[number]
    instructions(pen, Box(138, 126, 55, 124), _("Envelope {number}", number=number), _STEPS, colour)
    magnet_warning(pen, Box(138, 78, 55, 44))


def _front(pen: Pen, number: int) -> None:
    colour = art.ENVELOPE_COLOURS[number]
    window = Box.around(WINDOW_CENTRES[number - 1], WINDOW_SIZE)
    sunburst(pen, _PANEL, colour, window.centre)
    _trim(pen, mirror=False)
    # The title takes the larger of the two spaces that the window leaves.
    y = (window.bottom + 2) / 2 if number <= 2 else (window.top + _HEIGHT - 8) / 2
    pen.circle((25, y), 16, Paint(WHITE, GOLD, 1))
    pen.text((25, y), str(number), Style(70, DISPLAY, colour))
    pen.text((46, y + 4), "Adigma", Style(34, DISPLAY, WHITE), "left")
    pen.text(
        (46.5, y - 8),
        _("Solve challenge {number}", number=number),
        Style(13, BOLD, WHITE),
        "left",
        50,
    )
    pen.box(window.inset(-1), Paint(GOLD), 1.5)
    pen.box(window, Paint(WHITE, CUT.line, CUT.width))
    pen.text(window.centre, _("Cut out this window"), Style(9, colour=SLATE))


def _back(pen: Pen, number: int) -> None:
    """As it is seen from behind. The pattern keeps the card's print from showing through."""
    colour, middle = art.ENVELOPE_COLOURS[number], _WIDTH / 2
    lattice(pen, _PANEL, colour, pitch=5)
    _trim(pen, mirror=True)
    for y, turn in ((96, 0), (30, 180)):  # it lies in the middle, so it is read from both sides
        with pen.at((middle, y), turn):
            pen.circle((0, 0), 14, Paint(colour, GOLD, 1))
            pen.text((0, 0), str(number), Style(60, DISPLAY, WHITE))
    tag = mirrored(ENVELOPE_STICKER, ENVELOPE_SIZE)
    pen.circle(tag, 14, Paint(WHITE, colour, 0.5))
    tag_mark(pen, tag, _("Envelope {number}", number=number))
    for x in (middle - 25, middle + 25):
        sparkle(pen, (x, tag[1]), 5, colour)
    magnet_mark(pen, mirrored(ENVELOPE_MAGNETS[number - 1], ENVELOPE_SIZE))


def _trim(pen: Pen, mirror: bool) -> None:
    """Take the colour off the corner that is cut away."""
    cut = ENVELOPE_CORNER_CUT + 2.8
    corner: list[Point] = [(_WIDTH - cut, _HEIGHT), (_WIDTH, _HEIGHT), (_WIDTH, _HEIGHT - cut)]
    pen.polygon([mirrored(p, ENVELOPE_SIZE) if mirror else p for p in corner], Paint(WHITE))


def _edges(pen: Pen) -> None:
    """The flaps taper, so that a card does not catch on them. A notch lets a thumb grip it."""
    flap, low, inner = ENVELOPE_FLAP, _HEIGHT - ENVELOPE_CORNER_CUT, _WIDTH - ENVELOPE_CORNER_CUT
    mouth = (_WIDTH / 2, _HEIGHT)
    with pen.within(Box.of(ENVELOPE_SIZE)):
        pen.circle(mouth, _THUMB + 2, Paint(WHITE))
    notch = [polar(_THUMB, bearing, mouth) for bearing in range(270, 89, -6)]
    right = [(_WIDTH, low), (_WIDTH + flap, low - flap), (_WIDTH + flap, 4), (_WIDTH, 0)]
    below = [(_WIDTH, -low), (inner, -_HEIGHT), (0, -_HEIGHT)]
    left = [(0, 0), (-flap, 4), (-flap, _HEIGHT - flap), (0, _HEIGHT)]
    pen.polygon([*notch, (inner, _HEIGHT), *right, *below, *left], CUT)
    pen.line([(0, _HEIGHT), (0, 0), (_WIDTH, 0), (_WIDTH, low)], FOLD)
    for x in (-flap / 2, _WIDTH + flap / 2):
        with pen.at((x, low / 2), turn=90):
            pen.text((0, 0), _("glue"), Style(9, colour=SLATE))
