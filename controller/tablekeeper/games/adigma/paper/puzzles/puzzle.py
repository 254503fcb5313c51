"""What all kinds of challenge share: the levels, and the strip of card that one may draw on."""

from enum import IntEnum

from msgspec import Struct

from tablekeeper.api.text import Text, Wording
from tablekeeper.printing.colours import GOLD, INK, RED
from tablekeeper.printing.geometry import Box, Point
from tablekeeper.printing.lettering import BOLD, Style
from tablekeeper.printing.pen import Paint, Pen

WORK_SPACE = Box(0, 0, 86, 17)
BESIDE_PROMPT = Box(28, 0, 58, 17)
"""What `prompt_beside` leaves of the work space."""

LETTERS = "ABCDEFGHJ"
"""For things to choose from. An I would be taken for a 1."""

WRITTEN_STYLE = Style(12)
SMALLEST_WRITING = 7.5
"""In points. Anything smaller is too slow to read against an hourglass."""

_PROMPT = Style(10, BOLD)


class Level(IntEnum):
    EASY = 0
    MEDIUM = 1
    HARD = 2


class Puzzle(Struct, frozen=True):
    solution: str

    def draw(self, pen: Pen) -> None:
        """Draw the whole question inside `WORK_SPACE`."""
        raise NotImplementedError

    def solution_in(self, words: Wording) -> str:
        return self.solution


class Written(Puzzle, frozen=True):
    """A challenge that somebody wrote."""

    question: str

    def draw(self, pen: Pen) -> None:
        pen.lines(WORK_SPACE, self.question, WRITTEN_STYLE, "left")


def prompt_above(pen: Pen, words: Text) -> None:
    pen.text((0, 15.2), words, _PROMPT, "left", WORK_SPACE.width)


def prompt_beside(pen: Pen, words: Text, width: float = BESIDE_PROMPT.left - 1.5) -> None:
    pen.lines(Box(0, 0, width, WORK_SPACE.height), words, _PROMPT, "left")


def asked(pen: Pen, box: Box) -> None:
    """A gold question mark. In a picture, it stands for each thing that must be written down."""
    pen.box(box, Paint(GOLD.tint(0.7), INK, 0.25), 0.8)
    pen.text(box.centre, "?", Style(box.height * 2.6, BOLD))


def label(pen: Pen, centre: Point, letter: str) -> None:
    """The letter by which something is given as an answer."""
    pen.text(centre, letter, Style(10, BOLD, RED))
