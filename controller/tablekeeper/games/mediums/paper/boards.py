"""The four boards. The back of each shows where its sensors go."""

from collections.abc import Callable, Iterator
from functools import partial
from math import dist

from tablekeeper.api.text import Message, _, ngettext
from tablekeeper.games.mediums.paper.art import SUITS, bonus_pip
from tablekeeper.games.mediums.paper.sizes import (
    BOARD_CENTRE,
    BOARD_CENTRE_DIAMETER,
    BOARD_RING_RADIUS,
    BOARD_SIZE,
    SPACE_DIAMETER,
)
from tablekeeper.games.mediums.settings import (
    CARDS,
    COLOUR_TITLES,
    STANDARD_BOARDS,
    Board,
    Settings,
)
from tablekeeper.printing.assembly import sensor_mark
from tablekeeper.printing.colours import CREAM, INK, MIST, SLATE, WHITE
from tablekeeper.printing.geometry import Box, Point, mirrored, polar, ring
from tablekeeper.printing.lettering import BOLD, DISPLAY, Style
from tablekeeper.printing.ornaments import sparkle, sunburst
from tablekeeper.printing.pen import Paint, Pen, stroke
from tablekeeper.printing.sheets import Batch, Piece

_LABEL_RADIUS = 58.6
"""Between the grille's ring round a space and its margin, so that a token hides no number."""


def batch(settings: Settings, tell: Callable[[str], None]) -> Batch:
    for standard in STANDARD_BOARDS:
        count, usual = len(settings.boards[standard.colour].spaces), len(standard.spaces)
        if count != usual:
            tell(
                f"The {standard.colour} board has {count} spaces, but the default mount has "
                f"{usual}. Place its sensors by the marks on its back."
            )
    pieces = [
        Piece(partial(draw_board, b), partial(_underside, b)) for b in settings.boards.values()
    ]
    advice = _("Paper or thin card, both sides: the sensors must feel a magnet through it.")
    return Batch(_("The Mediums: boards"), advice, BOARD_SIZE, pieces)


def _spaces(board: Board) -> Iterator[tuple[int, float]]:
    """Each space, with its bearing from the centre."""
    for index, space in enumerate(board.spaces):
        yield space, 360 * index / len(board.spaces)


def _place(bearing: float) -> Point:
    return polar(BOARD_RING_RADIUS, bearing, BOARD_CENTRE)


def _radius(board: Board) -> float:
    apart = dist(_place(0), _place(360 / len(board.spaces)))
    return min(SPACE_DIAMETER, apart - 0.8) / 2


def cards_of(colour: str) -> Message:
    count, name = CARDS[colour], COLOUR_TITLES[colour]
    return ngettext("{colour}: {count} card", "{colour}: {count} cards", count, colour=name)


def draw_board(board: Board, pen: Pen) -> None:
    suit, (x, y) = SUITS[board.colour], BOARD_CENTRE
    face = Box.of(BOARD_SIZE).inset(1)
    sunburst(pen, face, suit.colour, BOARD_CENTRE, 4)
    pen.circle(BOARD_CENTRE, 62.6, Paint(CREAM, WHITE, 0.8))
    pen.circle(BOARD_CENTRE, 54.6, Paint(suit.colour))
    pen.circle(BOARD_CENTRE, BOARD_RING_RADIUS, stroke(WHITE, 0.5))
    count = len(board.spaces)
    for between in ring(BOARD_CENTRE, _LABEL_RADIUS, count, 180 / count):
        sparkle(pen, between, 2.4, suit.colour)
    for corner in face.inset(9.5).corners:
        suit.medallion(pen, corner, 7.4)
    for space, bearing in _spaces(board):
        _space(pen, board, space, bearing)
    pen.circle(BOARD_CENTRE, BOARD_CENTRE_DIAMETER / 2, Paint(WHITE, INK, 0.4))
    with pen.at((x, y + 9), scale=1.25):
        suit.picture(pen)
    pen.text((x, y - 7), suit.art, Style(15, DISPLAY), room=44)
    pen.text((x, y - 13), cards_of(board.colour), Style(10), room=40)
    pen.text((x, y - 18.5), _("Centre: 0"), Style(10, BOLD), room=28)


def _space(pen: Pen, board: Board, space: int, bearing: float) -> None:
    bonus, (x, y) = board.bonus(space), _place(bearing)
    pen.circle((x, y), _radius(board), Paint(WHITE, INK, 0.4))
    pen.text((x, y + (1.6 if bonus else 0)), str(space), Style(32, DISPLAY))
    bonus_pip(pen, (x, y - 6.2), 1.8, bonus)
    label = polar(_LABEL_RADIUS, bearing, BOARD_CENTRE)
    if bonus:
        pen.circle(label, 3.4, Paint(INK if bonus == 2 else WHITE, INK, 0.45))
    pen.text(label, str(space), Style(13.5, BOLD, WHITE if bonus == 2 else INK))


def _underside(board: Board, pen: Pen) -> None:
    x, y = Box.of(BOARD_SIZE).centre
    pen.text((x, y + 5), COLOUR_TITLES[board.colour], Style(16, DISPLAY, SLATE), room=50)
    words = _("This is the underside. A sensor goes under each cross.")
    pen.lines(Box.around((x, y - 5), (50, 12)), words, Style(9, colour=SLATE))
    for space, bearing in _spaces(board):
        x, y = mirrored(_place(bearing), BOARD_SIZE)
        pen.circle((x, y), _radius(board), stroke(MIST, 0.2))
        sensor_mark(pen, (x, y))
        pen.text((x, y - 6.2), board.place(space), Style(7.5, BOLD, SLATE))
