"""The end of a game: who won, and everyone's score."""

from tablekeeper.api.text import _, who, whom
from tablekeeper.api.view import View
from tablekeeper.outputs.display.canvas import LAST_LINE, LINE, Canvas
from tablekeeper.outputs.display.fonts import BOLD, LARGE, TEXT
from tablekeeper.outputs.display.widgets import icon, short_number

_CUP = """
...#########...
###############
#..#.#######..#
#..#.#######..#
#..#.#######..#
.#.#.#######.#.
..###.#######..
....#######....
.....#####.....
......###......
.......#.......
......###......
....#######....
....#######....
"""
_BESIDE_CUP = 19
_GUTTER = 8


def draw_results(canvas: Canvas, view: View) -> None:
    if view.winners:
        _draw_winners(canvas, view)
    else:
        canvas.text(canvas.width // 2, -1, _("No winner"), LARGE, "centre")
    _draw_scores(canvas, view)
    canvas.text(canvas.width // 2, LAST_LINE, _("Press * for the lobby"), align="centre")


def _draw_winners(canvas: Canvas, view: View) -> None:
    room = canvas.width - _BESIDE_CUP
    canvas.stamp(icon(_CUP), 0, 1)
    if len(view.winners) > 1:
        text, font = _("{players} share the win!", players=whom(view.winners)), TEXT
    else:
        text = _("{player} wins!", player=who(view.winners[0]))
        font = LARGE if LARGE.width(canvas.say(text)) <= room else BOLD
    lines, y = (1, -1) if font is LARGE else (2, 0)
    canvas.paragraph(text, _BESIDE_CUP, y, lines, font=font, align="centre", middle=True)


def _draw_scores(canvas: Canvas, view: View) -> None:
    seats = sorted(view.joined, key=lambda it: (it.number not in view.winners, -(it.score or 0)))
    columns = 1 if len(seats) <= 3 else 2
    rows = -(-len(seats) // columns)
    width = 96 if columns == 1 else (canvas.width - _GUTTER) // 2
    top = 2 * LINE + (3 - rows) * LINE // 2
    for place, seat in enumerate(seats):
        column, row = divmod(place, rows)
        x = (canvas.width - width) // 2 if columns == 1 else column * (width + _GUTTER)
        y = top + row * LINE
        score = "" if seat.score is None else short_number(seat.score)
        taken = canvas.text(x + width, y, score, BOLD, "right")
        used = canvas.text(x, y, canvas.name(seat.number, width - max(taken, 11) - 3))
        canvas.dots(x + used + 3, x + width - taken - 2, y + 7, step=3)
