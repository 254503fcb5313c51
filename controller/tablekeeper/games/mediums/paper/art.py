"""The four arts of divination. Each picture is drawn about the origin, within a radius of 10."""

from msgspec import Struct

from tablekeeper.api.text import Message, _
from tablekeeper.printing.colours import BLUE, GOLD, GREEN, INK, OCHRE, PLUM, RED, WHITE, Colour
from tablekeeper.printing.geometry import Point, polar, star
from tablekeeper.printing.ornaments import sparkle
from tablekeeper.printing.pen import Drawing, Paint, Pen, stroke

COLOUR = PLUM


class Suit(Struct, frozen=True):
    art: Message
    colour: Colour
    picture: Drawing

    def medallion(self, pen: Pen, centre: Point, radius: float) -> None:
        with pen.at(centre, scale=radius / 11.5):
            pen.circle((0, 0), 11.3, Paint(WHITE, self.colour, 0.4))
            self.picture(pen)


def eye(pen: Pen) -> None:
    for bearing in (-50, -25, 0, 25, 50, 130, 155, 180, 205, 230):
        pen.line([polar(6.8, bearing), polar(9.2, bearing)], stroke(OCHRE, 0.6))
    pen.path("M -9.4 0 C -4 6.8 4 6.8 9.4 0 C 4 -6.8 -4 -6.8 -9.4 0 Z", Paint(WHITE, INK, 0.6))
    pen.circle((0, 0), 4.2, Paint(PLUM))
    pen.circle((0, 0), 2.1, Paint(INK))
    sparkle(pen, (1.4, 1.4), 1.8, WHITE)


def _palm(pen: Pen) -> None:
    fingers = (
        ((-3.1, -1), (-4.9, 4.6)),
        ((-1.2, 0), (-2.1, 7.2)),
        ((0.8, 0), (0.8, 8.1)),
        ((2.6, -1), (3.7, 6.8)),
        ((2.6, -5.2), (7, -0.9)),
    )
    for finger in fingers:
        pen.line(finger, stroke(RED, 2.2))
    pen.path("M -4.4 0 L 3.9 0.4 L 4 -5.4 C 2.6 -9.6 -3.8 -9.4 -4.2 -4.6 Z", Paint(RED))
    lines = "M -3.2 -1.6 C -1.4 -2 0 -1.4 1 -0.2 M -2.6 -3.8 C -0.6 -3.4 1.2 -2.6 2.8 -1.6"
    pen.path(f"{lines} M 2.6 -2.6 C 0.4 -3.6 -0.2 -5.4 0.4 -7.2", stroke(WHITE, 0.35))
    sparkle(pen, (7, 4.4), 1.6, OCHRE)
    sparkle(pen, (-7.2, -2.6), 1.6, OCHRE)


def _crystal(pen: Pen) -> None:
    pen.path("M -3.6 -4 L 3.6 -4 L 5.4 -8.2 L -5.4 -8.2 Z", Paint(GOLD, INK, 0.35))
    pen.circle((0, 1.8), 7, Paint(BLUE, INK, 0.35))
    pen.path("M -5.2 2.4 C -5 5 -3.2 6.8 -1 7.2", stroke(WHITE, 0.7))
    pen.path("M -4.4 -1.4 C -2 0.6 1 -4.2 4.6 -1.2", stroke(BLUE.tint(0.55), 0.6))
    sparkle(pen, (1.4, 2.8), 3, WHITE)
    sparkle(pen, (-2, 1.4), 1.2, WHITE)


def _teacup(pen: Pen) -> None:
    pen.oval((0, -6.2), 7.6, 1.6, Paint(GOLD, INK, 0.35))
    pen.path("M 5 0 C 10 1.4 9.4 -4.2 3.6 -3.8", stroke(GREEN, 1.1))
    pen.path("M -6.4 1.4 C -6.4 -8.6 5.6 -8.6 5.6 1.4 Z", Paint(GREEN))
    pen.oval((-0.4, 1.4), 6, 1.3, Paint(WHITE, GREEN, 0.5))
    pen.path(
        "M -2.6 -4.2 C -2.8 -1.8 -0.6 -0.8 1.8 -1.2 C 1.6 -3.6 -0.2 -4.8 -2.6 -4.2 Z", Paint(WHITE)
    )
    pen.line([(-2.6, -4.2), (0.4, -2.2)], stroke(GREEN, 0.25))
    for x in (-3.2, -0.4, 2.4):
        with pen.at((x, 3.8)):
            pen.path("M 0 0 C -1.8 1.8 1.8 2.8 0 4.8", stroke(GREEN, 0.55))


def _stars(pen: Pen) -> None:
    moon = "M 0.4 8.4 C -11.6 7 -10.6 -9.4 0.6 -8.4 C 3.6 -8 6 -6.4 7.4 -3.8 C -2 -8 -7 3 0.4 8.4 Z"
    pen.path(moon, Paint(GOLD, INK, 0.35))
    pen.polygon(star((3, 1.6), 3.8), Paint(OCHRE, INK, 0.3))
    sparkle(pen, (5.2, 6.6), 1.5, INK)
    sparkle(pen, (8.2, -0.4), 1.2, INK)


SUITS = {
    "red": Suit(_("Chiromancy"), RED, _palm),
    "blue": Suit(_("Crystallomancy"), BLUE, _crystal),
    "green": Suit(_("Tasseomancy"), GREEN, _teacup),
    "yellow": Suit(_("Astromancy"), Colour.of("d29a00"), _stars),
}


def bonus_pip(pen: Pen, centre: Point, radius: float, bonus: int) -> None:
    """A ring for a single bonus, a dot for a double one, and nothing for none."""
    if bonus:
        pen.circle(centre, radius, Paint(INK if bonus == 2 else WHITE, INK, radius / 3.5))
