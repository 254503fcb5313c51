"""Decoration that the sheets share, so that they look like one box."""

from math import hypot

from tablekeeper.printing.colours import GOLD, SLATE, WHITE, Colour
from tablekeeper.printing.geometry import Box, Point, polar, star
from tablekeeper.printing.lettering import BOLD, Style
from tablekeeper.printing.pen import Paint, Pen

_SECOND_LINE_SCALE = 0.62
"""A name that would shrink further than this takes two lines."""


def sunburst(pen: Pen, box: Box, colour: Colour, centre: Point, radius: float = 3) -> None:
    """A panel of colour, with paler rays that spread from `centre`."""
    reach = hypot(box.width, box.height)
    with pen.within(box, radius):
        pen.box(box, Paint(colour))
        for bearing in range(0, 360, 20):
            ray = [centre, polar(reach, bearing - 5, centre), polar(reach, bearing + 5, centre)]
            pen.polygon(ray, Paint(colour.tint(0.9)))


def lattice(pen: Pen, box: Box, colour: Colour, pitch: float = 8, radius: float = 3) -> None:
    """A pale panel, crossed by diagonals."""
    x, y = box.centre
    reach = (box.width + box.height) / 2
    count = int(reach / pitch)
    with pen.within(box, radius):
        pen.box(box, Paint(colour.tint(0.1)))
        for step in range(-count, count + 1):
            for slope in (-reach, reach):
                ends = [
                    (x + step * pitch - reach, y - slope),
                    (x + step * pitch + reach, y + slope),
                ]
                pen.line(ends, Paint(None, colour.tint(0.3), 0.3))
    pen.box(box, Paint(None, colour, 0.6), radius)


def sparkle(pen: Pen, centre: Point, radius: float, colour: Colour = GOLD) -> None:
    pen.polygon(star(centre, radius, rays=4, waist=0.32), Paint(colour))


def badge(pen: Pen, centre: Point, radius: float, text: object, colour: Colour) -> None:
    """A number, white on a disc."""
    pen.circle(centre, radius, Paint(colour))
    pen.text(centre, str(text), Style(radius * 3.9, BOLD, WHITE))


def name_line(pen: Pen, box: Box, name: str) -> None:
    """A player's name on a white plate, or else a line to write it on."""
    pen.box(box, Paint(WHITE), 1)
    style, room = Style(box.height * 1.9, BOLD), box.width - 2
    gaps = [at for at, letter in enumerate(name) if letter == " "]
    if gaps and style.width(name) > room / _SECOND_LINE_SCALE:
        gap = min(gaps, key=lambda at: abs(2 * at - len(name)))
        (x, y), style = box.centre, Style(style.points * _SECOND_LINE_SCALE, BOLD)
        pen.text((x, y + box.height / 4.5), name[:gap], style, room=room)
        pen.text((x, y - box.height / 4.5), name[gap + 1 :], style, room=room)
    elif name:
        pen.text(box.centre, name, style, room=room)
    else:
        y = box.bottom + box.height / 4.5
        pen.line([(box.left + 1.5, y), (box.right - 1.5, y)], Paint(None, SLATE, 0.15))
