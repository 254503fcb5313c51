"""The pages that are read and not cut: a guide to each game, and the kit's cover."""

from collections.abc import Sequence
from functools import partial

from tablekeeper.api.game import AnyGame
from tablekeeper.printing.characters import CHARACTERS
from tablekeeper.printing.colours import CREAM, GOLD, INK, MIST, SLATE, WHITE, Colour
from tablekeeper.printing.columns import set_topics
from tablekeeper.printing.contract import paper_of
from tablekeeper.printing.document import PageRange, print_jobs, span, with_content
from tablekeeper.printing.geometry import Box
from tablekeeper.printing.lettering import BOLD, DISPLAY, Style
from tablekeeper.printing.marks import magnet_mark, sensor_mark, tag_mark
from tablekeeper.printing.ornaments import sparkle, sunburst
from tablekeeper.printing.pen import CUT, FOLD, Paint, Pen, stroke
from tablekeeper.printing.sheets import FRAME, Batch, Piece

_BANNER = Box(2, 216, 192, 35)


def guide(game: AnyGame) -> Batch:
    page = Piece(partial(_guide, game))
    return Batch(f"{game.title}: guide", "Plain paper.", FRAME, [page], cut_marks=False)


def with_cover(ranges: Sequence[PageRange]) -> list[PageRange]:
    """`ranges`, which start on page 2, behind a page that lists them."""
    page = Piece(lambda pen: _cover(whole, pen))
    whole = [
        PageRange(Batch("Contents", "Plain paper.", FRAME, [page], cut_marks=False), 1, 1),
        *ranges,
    ]
    return whole


def _banner(pen: Pen, title: str, motto: str, colour: Colour) -> None:
    sunburst(pen, _BANNER, colour, (22, 233.5), 4)
    pen.lines(Box(43, 231, 116, 17), title, Style(36, DISPLAY, WHITE), "left")
    pen.lines(Box(43.5, 220, 140, 10), motto, Style(13, colour=WHITE), "left")
    pen.circle((22, 233.5), 14, Paint(WHITE, GOLD, 1))


def _guide(game: AnyGame, pen: Pen) -> None:
    paper = paper_of(game)
    _banner(pen, str(game.title), paper.motto, paper.colour)
    with pen.at((22, 233.5), scale=1.15):
        paper.emblem(pen)
    seats = Box(161, 239, 29, 8)
    pen.box(seats, Paint(WHITE), 4)
    pen.text(seats.centre, f"{game.players[0]} to {game.players[-1]} seats", Style(10, BOLD))
    set_topics(pen, paper.guide(game), Box(3, 0, 190, 210).columns(2, 9), paper.colour, 12)


def _cover(ranges: Sequence[PageRange], pen: Pen) -> None:
    _banner(pen, "Tablekeeper", "The paper kit: print, cut, fold and play.", INK)
    sparkle(pen, (22, 233.5), 11)
    for seat, character in CHARACTERS.items():
        character.portrait(pen, (seat * 34 - 4, 197), 13)
    pen.box(Box(2, 158, 192, 20), Paint(CREAM, GOLD, 0.4), 3)
    check = "Then measure the ruler at the foot of a page: it must be 10 cm long."
    pen.lines(Box(7, 159, 182, 18), f"{print_jobs(ranges)}\n{check}", Style(11, BOLD))
    _contents(pen, with_content(ranges[1:]), Box(2, 40, 192, 114))
    _legend(pen)


def _contents(pen: Pen, ranges: Sequence[PageRange], space: Box) -> None:
    pitch = min(10, space.height / len(ranges))
    for index, each in enumerate(ranges):
        y = space.top - (index + 1) * pitch
        pen.lines(Box(2, y, 56, pitch), each.batch.title, Style(9.5, BOLD), "left")
        pen.lines(Box(59, y, 24, pitch), span(each.first, each.last), Style(9), "left")
        pen.lines(Box(85, y, 109, pitch), each.batch.advice, Style(7.5, colour=SLATE), "left")
        pen.line([(space.left, y), (space.right, y)], stroke(MIST, 0.15))


def _legend(pen: Pen) -> None:
    pen.line([(12, 22), (32, 22)], CUT)
    pen.line([(50, 22), (70, 22)], FOLD)
    tag_mark(pen, (98, 22))
    magnet_mark(pen, (136, 22))
    sensor_mark(pen, (174, 22))
    names = ("Cut, or join the ticks", "Fold", "NFC sticker", "Magnet", "Hall sensor")
    for index, name in enumerate(names):
        pen.text((22 + 38 * index, 5), name, Style(9))
