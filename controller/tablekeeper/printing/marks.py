"""Marks that say where a tag, a magnet or a sensor goes. They look the same on every sheet."""

from tablekeeper.api.text import Text, _
from tablekeeper.printing.colours import INK, SLATE, WHITE
from tablekeeper.printing.geometry import Point
from tablekeeper.printing.lettering import BOLD, Style
from tablekeeper.printing.pen import Paint, Pen, stroke
from tablekeeper.printing.sizes import MAGNET_DIAMETER, STICKER_DIAMETER

SENSOR_MARK_DIAMETER = 5


def tag_mark(pen: Pen, centre: Point, label: Text = "") -> None:
    """A dotted ring. Tags are optional, so it also serves as a frame for a picture."""
    pen.circle(centre, STICKER_DIAMETER / 2, Paint(WHITE, SLATE, 0.3, (0.05, 0.9)))
    if label:
        x, y = centre
        pen.text((x, y + 2), _("NFC tag"), Style(7, colour=SLATE), room=21)
        pen.text((x, y - 1.6), label, Style(8, BOLD, SLATE), room=21)


def magnet_mark(pen: Pen, centre: Point) -> None:
    pen.circle(centre, MAGNET_DIAMETER / 2, Paint(WHITE, INK, 0.25))
    pen.text(centre, "M", Style(8, BOLD))


def sensor_mark(pen: Pen, centre: Point) -> None:
    x, y = centre
    pen.circle(centre, SENSOR_MARK_DIAMETER / 2, Paint(WHITE, INK, 0.25))
    pen.line([(x - 4, y), (x + 4, y)], stroke(INK, 0.2))
    pen.line([(x, y - 4), (x, y + 4)], stroke(INK, 0.2))
