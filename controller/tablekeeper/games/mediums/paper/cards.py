"""The 36 cards, and in the room that they leave on the last sheet, some reminders."""

from functools import partial

from tablekeeper.api.text import Text, _
from tablekeeper.games.mediums.paper import art
from tablekeeper.games.mediums.paper.guide import passes_in_words, score_table
from tablekeeper.games.mediums.paper.sizes import MEDIUMS_CARD_SIZE
from tablekeeper.games.mediums.settings import CARDS, COLOUR_TITLES, COLOURS, DEALT, Settings
from tablekeeper.printing.assembly import tag_mark
from tablekeeper.printing.colours import CREAM, GOLD, INK, WHITE
from tablekeeper.printing.geometry import Box, ring
from tablekeeper.printing.lettering import BOLD, DISPLAY, Style
from tablekeeper.printing.ornaments import sparkle, sunburst
from tablekeeper.printing.pen import Paint, Pen, stroke
from tablekeeper.printing.sheets import Batch, Piece

_FACE = Box.of(MEDIUMS_CARD_SIZE).inset(3)


def batch(settings: Settings) -> Batch:
    pieces = [
        Piece(partial(_face, colour, number), _back)
        for colour, count in CARDS.items()
        for number in range(1, count + 1)
    ]
    pieces += [
        Piece(partial(_first_player, players, hands), _scoring)
        for players, hands in settings.passes.items()
    ]
    advice = _(
        "Thick card, both sides. If you use tags, put one on every back, so none stands out."
    )
    return Batch(_("The Mediums: cards"), advice, MEDIUMS_CARD_SIZE, pieces)


def _face(colour: str, number: int, pen: Pen) -> None:
    suit, (x, y) = art.SUITS[colour], _FACE.centre
    sunburst(pen, _FACE, suit.colour, (x, y + 3))
    pen.box(_FACE.inset(1.6), stroke(WHITE, 0.3), 2)
    for place in ring((x, y + 3), 21, CARDS[colour]):
        sparkle(pen, place, 2.2, WHITE)
    suit.medallion(pen, (x, y + 3), 18)
    for corner in (_FACE.left + 8, _FACE.right - 8):  # one shows, whichever way a hand is fanned
        suit.medallion(pen, (corner, _FACE.top - 8), 5.2)
    pen.box(Box(7, 7, 43, 14), Paint(WHITE), 2)
    pen.text((x, 16.4), suit.art, Style(14, DISPLAY), room=41)
    label = _(
        "{colour} {number} of {total} · key {key}",
        colour=COLOUR_TITLES[colour],
        number=number,
        total=CARDS[colour],
        key=COLOURS.index(colour) + 1,
    )
    pen.text((x, 10.4), label, Style(9), room=41)


def _back(pen: Pen) -> None:
    sunburst(pen, _FACE, art.COLOUR, _FACE.centre)
    pen.box(_FACE.inset(1.6), stroke(GOLD, 0.3), 2)
    pen.circle(_FACE.centre, 14, Paint(WHITE, GOLD, 0.8))
    tag_mark(pen, _FACE.centre)
    for turn in (0, 180):
        with pen.at(_FACE.centre, turn):
            pen.text((0, 27), _("The Mediums"), Style(16, DISPLAY, WHITE), room=44)
            for x, y, radius in ((0, 19.5, 2.8), (-18, 34, 2), (18, 34, 2), (19, 0, 2)):
                sparkle(pen, (x, y), radius)
    with pen.at(_FACE.centre, scale=1.15):
        art.eye(pen)


def _reminder(pen: Pen, title: Text) -> None:
    pen.box(_FACE, Paint(CREAM, art.COLOUR, 0.6), 3)
    sunburst(pen, Box(3, 70, 51, 14), art.COLOUR, (28.5, 77))
    pen.text((28.5, 77), title, Style(17, DISPLAY, WHITE), room=47)


def _first_player(players: int, hands: tuple[int, ...], pen: Pen) -> None:
    _reminder(pen, _("First player"))
    pen.text(
        (28.5, 62), _("{players} players", players=players), Style(18, DISPLAY, art.COLOUR), room=46
    )
    pen.text(
        (28.5, 54),
        _("{rounds} rounds · deal {cards} each", rounds=players, cards=DEALT // players),
        Style(10.5, BOLD, INK),
        room=46,
    )
    pen.lines(Box(7, 20, 43, 30), passes_in_words(hands), Style(10.5))
    pen.lines(Box(7, 6, 43, 12), _("After each round, hand this card to your left."), Style(10))


def _scoring(pen: Pen) -> None:
    _reminder(pen, _("Scoring"))
    score_table(pen, Box(6, 22, 45, 44), 9.5)
    pen.lines(Box(7, 6, 43, 13), _("A token in the centre scores 0."), Style(9.5))
