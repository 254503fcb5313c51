"""Challenge cards: five challenges on the front, and their solutions and points on the back."""

from collections.abc import Iterator
from functools import partial

from tablekeeper.errors import counted
from tablekeeper.games.adigma.paper import art
from tablekeeper.games.adigma.paper.deck import Card, Challenge, Deck
from tablekeeper.games.adigma.paper.puzzles.puzzle import (
    SOLUTION_SPACE,
    SOLUTION_STYLE,
    WORK_SPACE,
)
from tablekeeper.games.adigma.paper.sizes import (
    BAND_CENTRES,
    BAND_SIZE,
    CHALLENGE_CARD_CORNER_CUT,
    CHALLENGE_CARD_SIZE,
)
from tablekeeper.printing.colours import CREAM, MIST, SLATE, WHITE
from tablekeeper.printing.geometry import Box, corner_cut
from tablekeeper.printing.lettering import BOLD, DISPLAY, Style
from tablekeeper.printing.ornaments import badge, sunburst
from tablekeeper.printing.pen import CUT, Paint, Pen, stroke
from tablekeeper.printing.sheets import Batch, Piece

_SMALL = Style(6.5, colour=SLATE)


def batch(deck: Deck) -> Batch:
    advice = "Card, both sides. Cut from the front, and snip off each card's marked corner."
    pieces = [
        Piece(partial(_front, card, deck.imprint), partial(_back, card)) for card in deck.cards
    ]
    return Batch("Adigma: challenge cards", advice, CHALLENGE_CARD_SIZE, pieces)


def _bands(pen: Pen, card: Card) -> Iterator[tuple[int, Challenge]]:
    """Each challenge in turn, with the origin at the left end of its band, half-way up."""
    for number, ((x, y), challenge) in enumerate(
        zip(BAND_CENTRES, card.challenges, strict=True), start=1
    ):
        with pen.at((x - BAND_SIZE[0] / 2, y)):
            yield number, challenge


def _heading(pen: Pen, card: Card, title: str, left: float) -> None:
    sunburst(pen, Box(left, 108, 81, 11), art.COLOUR, (left + 14, 113.5), 2)
    pen.text((left + 3, 113.7), title, Style(17, DISPLAY, WHITE), "left")
    name = f"Pack {card.pack} · Card {card.number}"
    pen.text((left + 78, 113.5), name, Style(10, BOLD, WHITE), "right")


def _front(card: Card, imprint: str, pen: Pen) -> None:
    """A card can shift in its envelope, so nothing that matters is near the edge of a band."""
    _heading(pen, card, "Adigma", 3)
    pen.line(corner_cut(CHALLENGE_CARD_SIZE, CHALLENGE_CARD_CORNER_CUT)[2:4], CUT)
    for number, challenge in _bands(pen, card):
        badge(pen, (4.9, 0), 2.8, number, art.ENVELOPE_COLOURS[number])
        with pen.at((9.6, -WORK_SPACE.height / 2)):
            challenge.puzzle.draw(pen)
        below = -BAND_SIZE[1] / 2
        pen.line([(0, below), (BAND_SIZE[0], below)], stroke(MIST, 0.2))
    pen.text((3, 3.6), f"Starts in envelope {card.number}", _SMALL, "left")
    pen.text((93, 3.6), imprint, _SMALL, "right")


def _back(card: Card, pen: Pen) -> None:
    _heading(pen, card, "Solutions", 12)
    for number, challenge in _bands(pen, card):
        colour = art.ENVELOPE_COLOURS[number]
        pen.box(Box(0, -9.2, BAND_SIZE[0], 18.4), Paint(CREAM, colour, 0.3), 2)
        badge(pen, (6.5, 2), 3.6, number, colour)
        pen.text((6.5, -5), f"Round {card.round_of(number)}", Style(5.5, colour=SLATE))
        with pen.at((14, -SOLUTION_SPACE.height / 2)):
            pen.lines(SOLUTION_SPACE, challenge.puzzle.solution, SOLUTION_STYLE, "left")
        _points(pen, challenge.points)


def _points(pen: Pen, points: int) -> None:
    shown = min(points, 5)
    pitch = min(3.4, 8 / shown)
    for index in range(shown):
        art.coin(pen, (82 + (index - (shown - 1) / 2) * pitch, 2.2), 3)
    pen.text((82, -4.4), counted(points, "point"), Style(8.5, BOLD))
