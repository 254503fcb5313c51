"""A page that shows each challenge that has no words, with its answer."""

from random import Random

from tablekeeper.api.text import _
from tablekeeper.games.adigma.paper import art
from tablekeeper.games.adigma.paper.deck import PICTURES
from tablekeeper.games.adigma.paper.puzzles.puzzle import WORK_SPACE, Level
from tablekeeper.printing.colours import RED
from tablekeeper.printing.geometry import Box
from tablekeeper.printing.guides import banner
from tablekeeper.printing.lettering import BOLD, Style
from tablekeeper.printing.pen import Pen, stroke
from tablekeeper.printing.sheets import FRAME, Batch, Piece

_HOW = {
    "differences": _("Find the houses that differ between the two streets."),
    "sequence": _("Each thing on the tile moves by a rule of its own. Which tile comes next?"),
    "turning": _("Which shape is the first one, turned round? A mirror image does not count."),
    "sudoku": _("Every row, column and thick box holds 1, 2, 3 and 4. Find the lettered cells."),
    "threads": _("Follow each thread from its number to its letter. It never turns at a crossing."),
}
_SCALE = 1.4


def batch() -> Batch:
    title, advice = _("Adigma: picture challenges"), _("Plain paper.")
    return Batch(title, advice, FRAME, [Piece(_page)], cut_marks=False)


def _page(pen: Pen) -> None:
    motto = _("Show these to new players. Write one answer for each gold question mark.")
    banner(_("Picture challenges"), motto, art.COLOUR, art.emblem, (), pen)
    for row, (kind, make) in enumerate(PICTURES.items()):
        puzzle = make(Random("example"), Level.EASY, 2)
        with pen.at((3, 170 - 42 * row)):
            pen.lines(Box(0, 29, 190, 12), _HOW[kind], Style(14), "left")
            pen.box(Box(0, 1, WORK_SPACE.width * _SCALE + 4, 28), stroke(art.COLOUR, 0.4), 2)
            with pen.at((2, 3), scale=_SCALE):
                puzzle.draw(pen)
            pen.text((130, 20), _("Solution"), Style(12), "left", 58)
            pen.text((130, 12), puzzle.solution, Style(18, BOLD, RED), "left", 58)
