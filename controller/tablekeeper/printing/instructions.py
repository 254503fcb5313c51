"""How to put a piece together, printed beside it."""

from collections.abc import Sequence

from msgspec.structs import replace

from tablekeeper.api.text import Text, _
from tablekeeper.printing.colours import RED, Colour
from tablekeeper.printing.geometry import Box
from tablekeeper.printing.lettering import BOLD, DISPLAY, Style
from tablekeeper.printing.ornaments import badge
from tablekeeper.printing.pen import Pen, stroke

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
