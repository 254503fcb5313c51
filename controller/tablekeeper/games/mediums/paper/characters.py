"""A character card for each seat. It lies by its player, to show whose tokens are whose."""

from functools import partial

from tablekeeper.api.places import Seat
from tablekeeper.api.text import _
from tablekeeper.games.mediums.paper import art
from tablekeeper.games.mediums.paper.sizes import MEDIUMS_CARD_SIZE
from tablekeeper.printing.characters import CHARACTERS, seat_mark
from tablekeeper.printing.colours import GOLD, WHITE
from tablekeeper.printing.geometry import Box, polar
from tablekeeper.printing.lettering import BOLD, DISPLAY, Style
from tablekeeper.printing.ornaments import name_line, sparkle, sunburst
from tablekeeper.printing.pen import Paint, Pen, stroke
from tablekeeper.printing.sheets import Batch, Piece

_FACE = Box.of(MEDIUMS_CARD_SIZE).inset(3)
_TITLES = {
    1: _("Reader of palms"),
    2: _("Watcher of the stars"),
    3: _("Reader of tea leaves"),
    4: _("Keeper of the crystal"),
    5: _("Dreamer of dreams"),
    6: _("Listener at the veil"),
    7: _("Caster of runes"),
    8: _("Turner of cards"),
}


def batch() -> Batch:
    advice = _("Thick card. Each player takes the card that matches their four tokens.")
    cards = [Piece(partial(_card, seat)) for seat in CHARACTERS]
    return Batch(_("The Mediums: character cards"), advice, MEDIUMS_CARD_SIZE, cards)


def _card(seat: Seat, pen: Pen) -> None:
    character, x = CHARACTERS[seat], _FACE.centre[0]
    middle, ink = (x, 54), character.colour.lettering
    sunburst(pen, _FACE, character.colour, middle)
    pen.box(_FACE.inset(1.6), stroke(GOLD, 0.3), 2)
    for bearing in (-125, -100, -75, -50, 50, 75, 100, 125):
        sparkle(pen, polar(20, bearing, middle), 2.2)
    character.portrait(pen, middle, 16)
    pen.circle((x, 71.5), 5.6, Paint(WHITE, GOLD, 0.6))
    with pen.at((x, 71.5), scale=0.5):
        art.eye(pen)
    pen.text((x, 32), character.name, Style(22, DISPLAY, ink), room=44)
    pen.text((x, 24.5), _TITLES[seat], Style(10, BOLD, ink), room=44)
    seat_mark(pen, seat, (11, 76), 9)
    name_line(pen, Box(8, 13, 41, 7.5), pen.words.names.get(seat, ""))
    pen.text((x, 8.8), _("Seat {number}", number=seat), Style(10, BOLD, ink), room=44)
