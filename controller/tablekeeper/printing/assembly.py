"""How to put a piece together: numbered steps, and marks for its tag, magnet or sensor."""

from collections.abc import Sequence

from msgspec.structs import replace

from tablekeeper.api.text import Text, _
from tablekeeper.printing.colours import INK, RED, SLATE, WHITE, Colour
from tablekeeper.printing.geometry import Box, Point
from tablekeeper.printing.lettering import BOLD, DISPLAY, Style
from tablekeeper.printing.ornaments import badge
from tablekeeper.printing.pen import Paint, Pen, stroke
from tablekeeper.printing.sizes import MAGNET_DIAMETER, STICKER_DIAMETER

SENSOR_MARK_DIAMETER = 5

_TITLE_HEIGHT = 14
_MAGNET_WARNING = _(
    "Swallowed magnets can kill. Glue each one fast, tape over it, and keep them from small "
    "children. If one may have been swallowed, get medical help at once."
)


def instructions(pen: Pen, space: Box, title: Text, steps: Sequence[Text], colour: Colour) -> None:
    pen.text((space.left, space.top - 6), title, Style(22, DISPLAY, colour), "left", space.width)
    numbered_steps(pen, replace(space, height=space.height - _TITLE_HEIGHT), steps, colour)


def numbered_steps(pen: Pen, space: Box, steps: Sequence[Text], colour: Colour) -> None:
    pitch = space.height / len(steps)
    for number, words in enumerate(steps, start=1):
        bottom = space.top - number * pitch
        badge(pen, (space.left + 3, bottom + pitch / 2), 3, number, colour)
        pen.lines(
            Box(space.left + 9, bottom + 0.6, space.width - 9, pitch - 1.2),
            words,
            Style(10.5),
            "left",
        )


def magnet_warning(pen: Pen, space: Box) -> None:
    pen.box(space, stroke(RED, 0.6), 2)
    pen.lines(space.inset(3), _MAGNET_WARNING, Style(10, BOLD), "left")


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
