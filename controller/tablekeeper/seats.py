"""The table's seats, and how each looks. The engine, the pages and the paper kit all read this.

On screen and on paper, the colours stay apart for people with any of the three kinds of colour
blindness, which `tests/test_seats.py` measures. The number, shape and animal say the same again.
"""

from msgspec import Struct

Seat = int


class Look(Struct, frozen=True):
    animal: str
    """`printing/characters.py` has its face, and its name in each language."""
    on_screen: str
    """A light colour, for dark pages."""
    on_paper: str
    """The same hue as an ink."""
    as_light: tuple[int, int, int]
    """The same hue for a room's lamp, as red, green and blue. Events give it."""
    shape: str
    """An outline in a box of 32, as in SVG with `M`, `L`, `C` and `Z`. The number goes inside."""


_CIRCLE = (
    "M 16 1.5 C 24 1.5 30.5 8 30.5 16 C 30.5 24 24 30.5 16 30.5 "
    "C 8 30.5 1.5 24 1.5 16 C 1.5 8 8 1.5 16 1.5 Z"
)
_SQUARE = "M 3 3 L 29 3 L 29 29 L 3 29 Z"
_DIAMOND = "M 16 0.5 L 31.5 16 L 16 31.5 L 0.5 16 Z"
_HEXAGON = "M 8.5 2.5 L 23.5 2.5 L 31 16 L 23.5 29.5 L 8.5 29.5 L 1 16 Z"
_SHIELD = "M 3 2.5 L 29 2.5 L 29 16 C 29 23 23 28 16 31 C 9 28 3 23 3 16 Z"
_HEART = "M 16 6 C 20 -1 31 1 31 11 C 31 20 22 26 16 31 C 10 26 1 20 1 11 C 1 1 12 -1 16 6 Z"
_CROSS = "M 8 1 L 24 1 L 24 8 L 31 8 L 31 24 L 24 24 L 24 31 L 8 31 L 8 24 L 1 24 L 1 8 L 8 8 Z"
_STAR = (
    "M 16 0.5 L 22.2 8 L 31.3 11.6 L 26 19.8 L 25.5 29.6 L 16 27.1 "
    "L 6.5 29.6 L 6 19.8 L 0.7 11.6 L 9.8 8 Z"
)

LOOKS: dict[Seat, Look] = {
    1: Look("fox", "#f26510", "#d74b00", (255, 90, 0), _CIRCLE),
    2: Look("owl", "#9c74ee", "#5f3d86", (170, 0, 255), _SQUARE),
    3: Look("frog", "#38fca4", "#157755", (0, 255, 90), _DIAMOND),
    4: Look("cat", "#8cb6f0", "#0a84ff", (0, 130, 255), _HEXAGON),
    5: Look("bear", "#a6846a", "#6a340c", (255, 190, 40), _SHIELD),
    6: Look("rabbit", "#ee9cb6", "#c874a4", (255, 60, 150), _HEART),
    7: Look("panda", "#f4fcfc", "#171f24", (255, 255, 255), _CROSS),
    8: Look("lion", "#fcee20", "#e4c010", (230, 255, 0), _STAR),
}
SEATS: tuple[Seat, ...] = tuple(LOOKS)
