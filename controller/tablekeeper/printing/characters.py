"""The animals that stand for the seats, on key cards, pads, pieces and tokens.

Each face is drawn about the origin, within a radius of 10.
"""

from collections.abc import Callable

from msgspec import Struct

from tablekeeper.api.text import Message, _
from tablekeeper.printing.colours import GOLD, INK, OCHRE, WHITE, Colour
from tablekeeper.printing.geometry import Point, ring
from tablekeeper.printing.lettering import BOLD, Style
from tablekeeper.printing.pen import Paint, Pen, stroke
from tablekeeper.seats import LOOKS, Seat

_LINE = stroke(INK, 0.4)


class Character(Struct, frozen=True):
    name: Message
    colour: Colour
    face: Callable[[Pen, Colour], None]

    def portrait(self, pen: Pen, centre: Point, radius: float) -> None:
        """The face, on a white disc."""
        with pen.at(centre, scale=radius / 11.5):
            pen.circle((0, 0), 11.2, Paint(WHITE, self.colour, 0.6))
            self.face(pen, self.colour)


def seat_mark(pen: Pen, seat: Seat, centre: Point, width: float) -> None:
    """The seat's number in its shape, as the pages show it."""
    with pen.at(centre, turn=180, scale=width / 32), pen.at((-16, -16)):  # SVG runs downwards
        pen.path(LOOKS[seat].shape, Paint(WHITE, INK, 1.5))
    pen.text(centre, str(seat), Style(width * 1.7, BOLD))


def _eye(pen: Pen, centre: Point, radius: float = 0.95) -> None:
    pen.circle(centre, radius, Paint(INK))
    pen.circle((centre[0] + radius / 3, centre[1] + radius / 3), radius / 3.4, Paint(WHITE))


def _fox(pen: Pen, fur: Colour) -> None:
    head = "M -8.6 -1.4 C -7 7.4 7 7.4 8.6 -1.4 C 6 -5 3 -5.6 0 -8 C -3 -5.6 -6 -5 -8.6 -1.4 Z"
    for _side in pen.both_sides():
        pen.path("M 1.6 4 L 6.2 8 C 7.4 5.6 7.4 3 6.8 0.6 Z", Paint(fur))
        pen.path("M 3.8 4.4 L 5.9 6.4 L 6.2 2.8 Z", Paint(INK))
    pen.path(head, Paint(fur))
    for _side in pen.both_sides():
        pen.path("M 8.6 -1.4 C 4 -0.6 1.4 -2.6 0 -8 C 3 -5.6 6 -5 8.6 -1.4 Z", Paint(WHITE))
        _eye(pen, (3, 0.2))
    pen.path(head, stroke(fur, 0.4))
    pen.oval((0, -7), 1.4, 1.1, Paint(INK))


def _owl(pen: Pen, fur: Colour) -> None:
    pen.oval((0, -0.9), 8, 7.2, Paint(fur))
    for _side in pen.both_sides():
        pen.path("M 1.5 5.4 L 6.8 7.4 L 7.2 2 Z", Paint(fur))
        pen.circle((3.3, 0.6), 3.5, Paint(WHITE))
        pen.circle((3.2, 0.6), 2.2, Paint(GOLD))
        _eye(pen, (3.2, 0.6), 1.4)
        pen.path("M 1.6 -5.2 C 2.2 -6.2 3.2 -6.2 3.8 -5.2", stroke(WHITE, 0.4))
    pen.polygon([(-1.2, -1.8), (0, -0.8), (1.2, -1.8), (0, -4.8)], Paint(GOLD))


def _frog(pen: Pen, fur: Colour) -> None:
    pen.oval((0, -1.6), 8.8, 5.8, Paint(fur))
    for _side in pen.both_sides():
        pen.circle((4.2, 4), 3.2, Paint(fur))
        pen.circle((4.2, 4.2), 2.2, Paint(WHITE))
        _eye(pen, (4, 4.1), 1.25)
        pen.circle((1, 0.3), 0.35, Paint(INK))
    pen.path("M -5.6 -1.8 C -3.6 -6.6 3.6 -6.6 5.6 -1.8 C 2 -3 -2 -3 -5.6 -1.8 Z", Paint(WHITE))


def _cat(pen: Pen, fur: Colour) -> None:
    pen.oval((0, -1.2), 7.6, 6.3, Paint(fur))
    for _side in pen.both_sides():
        pen.path("M 1.6 4.6 L 6.2 8 L 7.3 0.4 Z", Paint(fur))
        pen.path("M 3.8 4.6 L 5.6 6.1 L 6 3 Z", Paint(WHITE))
        pen.path("M 1.4 0 C 2 2.2 4.6 2.4 5.4 0.8 C 4.8 -1 2.6 -1.2 1.4 0 Z", Paint(GOLD))
        pen.oval((3.4, 0.5), 0.55, 1.15, Paint(INK))
        pen.oval((1.4, -3.9), 1.9, 1.6, Paint(WHITE))
        pen.path("M 4.2 -3.2 L 9.4 -2.4 M 4.2 -4.2 L 8.6 -5.2", _LINE)
    pen.polygon([(-1.1, -2.1), (1.1, -2.1), (0, -3.5)], Paint(INK))


def _bear(pen: Pen, fur: Colour) -> None:
    for _side in pen.both_sides():
        pen.circle((5.3, 5), 2.7, Paint(fur))
        pen.circle((5.4, 5.1), 1.4, Paint(fur.tint(0.35)))
    pen.oval((0, -0.8), 7.6, 7, Paint(fur))
    pen.oval((0, -3.4), 3.7, 3.1, Paint(fur.tint(0.2)))
    pen.oval((0, -2.2), 1.5, 1, Paint(INK))
    for _side in pen.both_sides():
        pen.circle((3.1, 1.4), 1.3, Paint(WHITE))
        _eye(pen, (3, 1.3))
        pen.path("M 0 -3 C 0 -5 1.4 -5.2 1.9 -4.3", _LINE)


def _rabbit(pen: Pen, fur: Colour) -> None:
    for _side in pen.both_sides():
        pen.path("M 0.8 0 C -0.2 6 1.6 9.6 3.6 9.2 C 5.8 8.6 6 4 4.2 -0.5 Z", Paint(fur))
        pen.path("M 2.3 2 C 1.8 5 2.4 7.6 3.3 7.5 C 4.3 7.3 4.4 4.6 3.5 2 Z", Paint(fur.tint(0.3)))
    pen.oval((0, -3.4), 6.4, 5.4, Paint(fur))
    pen.polygon([(-1, -5.6), (1, -5.6), (1, -7.9), (-1, -7.9)], Paint(WHITE, INK, 0.2))
    for _side in pen.both_sides():
        pen.oval((1.3, -5.2), 1.8, 1.4, Paint(WHITE))
        _eye(pen, (2.7, -1.8), 1.05)
    pen.polygon([(-1, -3.6), (1, -3.6), (0, -4.9)], Paint(INK))


def _panda(pen: Pen, fur: Colour) -> None:
    for _side in pen.both_sides():
        pen.circle((5.5, 4.9), 2.8, Paint(fur))
    pen.oval((0, -0.9), 7.9, 6.9, Paint(WHITE, fur, 0.5))
    for _side in pen.both_sides():
        with pen.at((3.3, 0), turn=30):
            pen.oval((0, 0), 2, 2.7, Paint(fur))
        pen.circle((3.1, 0.4), 1.05, Paint(WHITE))
        _eye(pen, (3, 0.4), 0.65)
        pen.path("M 0 -3.8 C 0 -5.6 1.4 -5.8 1.9 -4.9", _LINE)
    pen.oval((0, -3.1), 1.4, 0.95, Paint(fur))


def _lion(pen: Pen, fur: Colour) -> None:
    for tuft in ring((0, 0), 7, 12):
        pen.circle(tuft, 2.6, Paint(OCHRE))
    for _side in pen.both_sides():
        pen.circle((4.2, 4.4), 1.7, Paint(fur))
    pen.oval((0, -0.4), 6, 6.1, Paint(fur))
    for _side in pen.both_sides():
        pen.oval((1.4, -3.2), 1.9, 1.6, Paint(WHITE))
        _eye(pen, (2.5, 1.2))
    pen.polygon([(-1.4, -1.1), (1.4, -1.1), (0, -2.9)], Paint(INK))


_ANIMALS = {
    "fox": (_("Fox"), _fox),
    "owl": (_("Owl"), _owl),
    "frog": (_("Frog"), _frog),
    "cat": (_("Cat"), _cat),
    "bear": (_("Bear"), _bear),
    "rabbit": (_("Rabbit"), _rabbit),
    "panda": (_("Panda"), _panda),
    "lion": (_("Lion"), _lion),
}


def _character(seat: Seat) -> Character:
    name, face = _ANIMALS[LOOKS[seat].animal]
    return Character(name, Colour.of(LOOKS[seat].on_paper), face)


CHARACTERS = {seat: _character(seat) for seat in LOOKS}
