"""Adigma's pictures. Each is drawn about the origin, within a radius of about 10."""

from tablekeeper.printing.colours import (
    BLUE,
    GOLD,
    GREEN,
    INK,
    OCHRE,
    ORANGE,
    PLUM,
    RED,
    TEAL,
    WHITE,
)
from tablekeeper.printing.geometry import Box, Point, star
from tablekeeper.printing.lettering import DISPLAY, Style
from tablekeeper.printing.ornaments import sparkle
from tablekeeper.printing.pen import Paint, Pen, stroke

COLOUR = TEAL
ENVELOPE_COLOURS = {1: RED, 2: ORANGE, 3: GREEN, 4: BLUE, 5: PLUM}


def emblem(pen: Pen) -> None:
    """A riddle, rising out of an envelope."""
    pen.polygon([(-8, 1), (0, 7), (8, 1), (8, -7), (-8, -7)], Paint(TEAL))
    pen.box(Box(-5.2, -4, 10.4, 12.4), Paint(WHITE, INK, 0.4), 1)
    pen.text((0, 3.4), "?", Style(29, DISPLAY))
    pen.polygon([(-8, 1), (0, -3.4), (8, 1), (8, -7), (-8, -7)], Paint(GOLD, INK, 0.4))
    for _side in pen.both_sides():
        pen.line([(8, -7), (2.2, -2.2)], stroke(INK, 0.3))


def coin(pen: Pen, centre: Point, radius: float) -> None:
    pen.circle(centre, radius, Paint(GOLD, OCHRE, radius / 8))
    pen.polygon(star(centre, radius * 0.62), Paint(WHITE, OCHRE, radius / 16))


def coins(pen: Pen) -> None:
    for place in ((-4, -2), (4, -2), (0, 3)):
        coin(pen, place, 5)


def half_coin(pen: Pen) -> None:
    pen.circle((0, 0), 7.5, Paint(None, OCHRE, 0.4, (0.8, 1.2)))
    with pen.within(Box(-9, -9, 9, 18)):
        coin(pen, (0, 0), 7.5)
    pen.line([(0, -9), (0, 9)], stroke(INK, 0.5))


def hole(pen: Pen) -> None:
    """A coin, falling down one."""
    pen.oval((0, -5.5), 9, 3, Paint(INK))
    with pen.within(Box(-9, -7.5, 18, 17)):
        coin(pen, (0, -2), 5)
    for x, top in ((-3, 7.5), (0, 9), (3, 7.5)):
        pen.line([(x, 4.6), (x, top)], stroke(INK, 0.5))


def forward(pen: Pen) -> None:
    pen.path("M -9 -3 L 1 -3 L 1 -7.5 L 9 0 L 1 7.5 L 1 3 L -9 3 L -6.5 0 Z", Paint(BLUE))


def back(pen: Pen) -> None:
    pen.path("M -3 3.5 L 2 3.5 C 9.5 3.5 9.5 -6.5 2 -6.5 L -4 -6.5", stroke(ORANGE, 3.4))
    pen.polygon([(-9.5, 3.5), (-2, 9), (-2, -2)], Paint(ORANGE))


def house(pen: Pen) -> None:
    pen.box(Box(3.6, 2, 2.2, 5.5), Paint(INK))
    pen.box(Box(-6.5, -8, 13, 9.5), Paint(WHITE, INK, 0.5))
    pen.polygon([(-9, 0.8), (0, 8.8), (9, 0.8)], Paint(RED, INK, 0.5))
    pen.box(Box(-4.4, -8, 3.8, 6.2), Paint(TEAL, INK, 0.4))
    pen.box(Box(1.2, -5, 3.4, 3.2), Paint(GOLD, INK, 0.4))


def cloud(pen: Pen) -> None:
    """Asleep."""
    outline = "M -6 -5.5 C -11.5 -5.5 -11.5 2 -6 1.8 C -6 8.5 3 9 4.4 3 C 11 4 11.8 -5.5 6 -5.5 Z"
    pen.path(outline, Paint(WHITE, INK, 0.5))
    for _side in pen.both_sides():
        pen.path("M 1.4 -0.6 C 2 -2 3.6 -2 4.2 -0.6", stroke(INK, 0.5))
    pen.circle((0, -3.3), 0.6, Paint(INK))


def speech(pen: Pen) -> None:
    pen.polygon([(-5, -2), (-7, -9), (1, -3)], Paint(PLUM))
    pen.box(Box(-9, -4.5, 18, 12.5), Paint(PLUM), 4)
    pen.text((0, 1.7), "!", Style(34, DISPLAY, WHITE))


def trophy(pen: Pen) -> None:
    metal = Paint(GOLD, INK, 0.45)
    for _side in pen.both_sides():
        pen.path("M 5 6 C 10 7.5 9 0.5 3.6 0.4", stroke(INK, 0.8))
    pen.polygon([(-1, -1), (1, -1), (2.2, -6), (-2.2, -6)], metal)
    pen.path("M -5.4 8 C -5.8 -5.6 5.8 -5.6 5.4 8 Z", metal)
    pen.box(Box(-4.6, -8.6, 9.2, 2.8), Paint(INK), 0.6)
    sparkle(pen, (0, 3.5), 3.2, WHITE)
