"""Challenge cards, which hold no solution, and round cards, which each hold one round's.

So the Judge, who also plays, can load the envelopes and grade a round, and learn nothing ahead.
"""

from collections.abc import Sequence
from functools import partial

from tablekeeper.api.text import Wording, _
from tablekeeper.games.adigma.paper import art
from tablekeeper.games.adigma.paper.deck import BANDS, Challenge, Deck, card_in
from tablekeeper.games.adigma.paper.puzzles.puzzle import WORK_SPACE
from tablekeeper.games.adigma.paper.sizes import (
    BAND_CENTRES,
    BAND_SIZE,
    CHALLENGE_CARD_CORNER_CUT,
    CHALLENGE_CARD_SIZE,
)
from tablekeeper.games.adigma.state import ENVELOPES
from tablekeeper.printing.colours import CREAM, GOLD, INK, MIST, OCHRE, SLATE, WHITE
from tablekeeper.printing.contract import Request
from tablekeeper.printing.geometry import Box, Size, corner_cut
from tablekeeper.printing.lettering import BOLD, DISPLAY, Style, fitted
from tablekeeper.printing.ornaments import badge, lattice, sunburst
from tablekeeper.printing.pen import CUT, Paint, Pen, stroke
from tablekeeper.printing.sheets import Batch, Piece

_SMALL = Style(7, colour=SLATE)
_LARGE_CARD = (192, 50)
_ENLARGEMENT = 2
_ROUND_CARDS: tuple[Size, ...] = ((64, 50), (96, 62), (96, 122))
_COMFORTABLE_TYPE = 9


def batches(deck: Deck, request: Request) -> list[Batch]:
    title = _("Adigma: challenge cards")
    if request.large_print:
        advice = _("Card, both sides. Lay each face down, or clip it over its envelope's window.")
        pieces = [
            Piece(
                partial(_large_front, envelope, challenge, deck.imprint),
                partial(_large_back, envelope, number),
            )
            for number, challenges in enumerate(deck.rounds, start=1)
            for envelope, challenge in enumerate(challenges, start=1)
        ]
        return [Batch(title, advice, _LARGE_CARD, pieces), _round_cards(deck, request)]
    advice = _("Card, both sides. Cut from the front, and snip off each card's marked corner.")
    pieces = [
        Piece(partial(_front, name, challenges, deck.imprint), partial(_back, name))
        for name, challenges in sorted(deck.cards().items(), key=lambda c: (len(c[0]), c[0]))
    ]
    return [Batch(title, advice, CHALLENGE_CARD_SIZE, pieces), _round_cards(deck, request)]


def _front(name: str, challenges: Sequence[Challenge], imprint: str, pen: Pen) -> None:
    """A card can shift in its envelope, so nothing that matters is near the edge of a band."""
    sunburst(pen, Box(3, 108, 81, 11), art.COLOUR, (17, 113.5), 2)
    pen.text((6, 113.7), "Adigma", Style(17, DISPLAY, WHITE), "left")
    pen.text((81, 113.5), name, Style(14, BOLD, WHITE), "right")
    pen.line(corner_cut(CHALLENGE_CARD_SIZE, CHALLENGE_CARD_CORNER_CUT)[2:4], CUT)
    for (x, y), challenge in zip(BAND_CENTRES, challenges, strict=True):
        with pen.at((x - WORK_SPACE.width / 2, y - WORK_SPACE.height / 2)):
            challenge.puzzle.draw(pen)
        band = Box.around((x, y), BAND_SIZE)
        pen.line([(band.left, band.bottom), (band.right, band.bottom)], stroke(MIST, 0.2))
    pen.lines(Box(3, 0.8, 90, 4.6), imprint, _SMALL)


def _back(name: str, pen: Pen) -> None:
    """The pattern keeps the challenges from showing through."""
    panel = Box(4, 4, 88, 104)
    lattice(pen, panel, art.COLOUR, pitch=5)
    pen.circle(panel.centre, 27, Paint(WHITE, art.COLOUR, 1))
    pen.text(panel.centre, name, Style(72, DISPLAY, art.COLOUR), room=44)
    pen.text((52, 114), _("Load it with this side up"), Style(11, BOLD, art.COLOUR), room=74)


def _large_front(envelope: int, challenge: Challenge, imprint: str, pen: Pen) -> None:
    badge(pen, (9, 27), 5.5, envelope, art.ENVELOPE_COLOURS[envelope])
    with pen.at((17, 27 - WORK_SPACE.height * _ENLARGEMENT / 2), scale=_ENLARGEMENT):
        challenge.puzzle.draw(pen)
    pen.text((188, 4.5), imprint, _SMALL, "right", 184)


def _large_back(envelope: int, round_number: int, pen: Pen) -> None:
    colour, panel = art.ENVELOPE_COLOURS[envelope], Box.of(_LARGE_CARD).inset(3)
    lattice(pen, panel, colour, pitch=5)
    pen.circle(panel.centre, 18, Paint(colour, GOLD, 1))
    pen.text(panel.centre, str(envelope), Style(80, DISPLAY, WHITE))
    plate = Box.around((38, panel.centre[1]), (56, 14))
    pen.box(plate, Paint(WHITE, colour, 0.5), 3)
    pen.text(plate.centre, _("Round {number}", number=round_number), Style(22, BOLD), room=50)


class RoundCard:
    """Where things go on a round card of some size."""

    def __init__(self, size: Size) -> None:
        self.size = width, height = size
        self.pitch = (height - 5) / (BANDS + 0.8)
        self.unit = min(self.pitch / 7.75, 1.6)
        """How much larger than on the smallest card its type and pictures are."""
        self.heading = Box(2.5, height - 2.5 - 0.8 * self.pitch, width - 5, 0.8 * self.pitch)
        self.solution_size = (width - 5 - 13.5 * self.unit, self.pitch - 0.1)
        self.solution_style = Style(12.5 * self.unit // 1, BOLD)

    def holds(self, solution: str, smallest: float) -> bool:
        return fitted(solution, self.solution_style, self.solution_size, smallest) is not None

    def front(self, number: int, with_plan: bool, pen: Pen) -> None:
        (width, height), unit = self.size, self.size[0] / 64
        sunburst(pen, Box.of(self.size).inset(2.5), art.COLOUR, (width / 2, height / 2))
        with pen.at((width / 2, height / 2), scale=min(unit, height / 50)):
            title = _("Round {number}", number=number)
            pen.text((0, 15.5 if with_plan else 6), title, Style(20, DISPLAY, WHITE), room=54)
            if with_plan:
                _plan(pen, number)
            words = _("Turn this card over only to grade.")
            pen.lines(Box(-28, -21.5, 56, 9), words, Style(10, BOLD, WHITE))

    def back(self, number: int, challenges: Sequence[Challenge], words: Wording, pen: Pen) -> None:
        head, unit = self.heading, self.unit
        style, y = Style(10 * unit, BOLD, art.COLOUR), head.centre[1]
        title = _("Round {number}: solutions", number=number)
        pen.text((head.left, y), title, style, "left", head.width * 0.72)
        pen.text((head.right, y), _("Points"), Style(8 * unit), "right", head.width * 0.25)
        for envelope, challenge in enumerate(challenges, start=1):
            y = head.bottom - (envelope - 0.5) * self.pitch
            top = y + self.pitch / 2
            pen.line([(head.left, top), (head.right, top)], stroke(MIST, 0.2))
            badge(
                pen,
                (head.left + 2.7 * unit, y),
                2.7 * unit,
                envelope,
                art.ENVELOPE_COLOURS[envelope],
            )
            space = Box.around((head.centre[0], y), self.solution_size)
            pen.lines(space, challenge.puzzle.solution_in(words), self.solution_style, "left")
            coin = (head.right - 2.9 * unit, y)
            pen.circle(coin, 2.8 * unit, Paint(GOLD, OCHRE, 0.3))
            pen.text(coin, str(challenge.points), Style(10.5 * unit, BOLD))


def _plan(pen: Pen, round_number: int) -> None:
    """Which card goes into which envelope."""
    pen.box(Box(-28, -11.5, 56, 21), Paint(CREAM), 2)
    for envelope, cell in zip(ENVELOPES, Box(-26.5, -10, 53, 9).columns(BANDS, 1.2), strict=True):
        x = cell.centre[0]
        card = Box.around((x, 3), (cell.width - 1, 10))
        pen.box(card, Paint(WHITE, INK, 0.25), 0.8)
        pen.text((x, 3.6), card_in(envelope, round_number), Style(12, BOLD), room=card.width - 1)
        pen.box(cell, Paint(art.ENVELOPE_COLOURS[envelope]), 1)
        pen.text(cell.centre, str(envelope), Style(16, DISPLAY, WHITE))


LARGEST_ROUND_CARD = RoundCard(_ROUND_CARDS[-1])


def _round_cards(deck: Deck, request: Request) -> Batch:
    """The smallest cards on which every solution is easy to read."""
    solutions = [c.puzzle.solution_in(request.words) for each in deck.rounds for c in each]
    cards = [] if request.large_print else map(RoundCard, _ROUND_CARDS)
    roomy = (card for card in cards if all(card.holds(s, _COMFORTABLE_TYPE) for s in solutions))
    card = next(roomy, LARGEST_ROUND_CARD)
    pieces = [
        Piece(
            partial(card.front, number, not request.large_print),
            partial(card.back, number, challenges, request.words),
        )
        for number, challenges in enumerate(deck.rounds, start=1)
    ]
    advice = _("Thick card, both sides. Cut from the front: the solutions are on the back.")
    return Batch(_("Adigma: round cards"), advice, card.size, pieces)
