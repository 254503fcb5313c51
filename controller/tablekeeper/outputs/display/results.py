"""The end of a game: who won, and everyone's score."""

from collections.abc import Sequence

from tablekeeper.api.places import Seat
from tablekeeper.api.text import Text, _, ngettext, who, whom
from tablekeeper.api.view import SeatView, View
from tablekeeper.outputs.display.canvas import DARK, LAST_LINE, LINE, LIT, Canvas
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
_LEAST_NAME = 12
_GUTTER = 6
_EXACT_DIGITS = {1: 7, 2: 5}
"""By the number of columns."""


def draw_results(canvas: Canvas, view: View, ranking: Sequence[Seat] = ()) -> None:
    """`ranking` is the seats, best first, for a game that is not won by score alone."""
    top = LAST_LINE - score_lines(view.joined) * LINE
    if top < 2 * LINE:
        words = verdict(view)
        if len(view.winners) > 1 and not canvas.fits(words, canvas.width):
            words = _("The first {count} share the win!", count=len(view.winners))
        canvas.text(canvas.width // 2, -1, words, BOLD, "centre")
    elif view.winners:
        _draw_winners(canvas, view)
    else:
        canvas.text(canvas.width // 2, -1, verdict(view), LARGE, "centre")
    draw_scores(canvas, [view.seat(seat) for seat in ranking] or _by_score(view), 0, top)
    canvas.text(canvas.width // 2, LAST_LINE, _("Press * for the lobby"), align="centre")


def _by_score(view: View) -> list[SeatView]:
    """From the winners' end of the scores, which may be the low one."""
    seats = sorted(view.joined, key=lambda seat: -(seat.score or 0))
    if seats[0].number not in view.winners and seats[-1].number in view.winners:
        seats.reverse()
    return sorted(seats, key=lambda seat: seat.number not in view.winners)


def verdict(view: View) -> Text:
    if view.undecided:
        return _("Who won? Press {enter}")
    if view.all_lost:
        return _("Nobody wins.")
    if len(view.winners) == len(view.joined) > 2:
        return _("Everybody wins!")
    if len(view.winners) > 1:
        return _("{players} share the win!", players=whom(view.winners))
    return (
        ngettext("{player} wins!", "{player} win!", player=who(view.winners[0]))
        if view.winners
        else _("No winner")
    )


def _draw_winners(canvas: Canvas, view: View) -> None:
    room, text, font = canvas.width - _BESIDE_CUP, verdict(view), TEXT
    canvas.stamp(icon(_CUP), 0, 1)
    if len(view.winners) == 1:
        font = LARGE if LARGE.width(canvas.say(text)) <= room else BOLD
    lines, y = (1, -1) if font is LARGE else (2, 0)
    canvas.paragraph(text, _BESIDE_CUP, y, lines, font=font, align="centre", middle=True)


def score_lines(seats: Sequence[SeatView]) -> int:
    """How many lines `draw_scores` takes: three, or four for more than six seats."""
    return max(3, -(-len(seats) // 2))


def draw_scores(
    canvas: Canvas, seats: Sequence[SeatView], left: int, top: int, pointed_at: Seat | None = None
) -> None:
    """Names and scores, from `top` down and from `left` to the edge."""
    columns = 1 if len(seats) <= 3 else 2
    rows, room = -(-len(seats) // columns), canvas.width - left
    width = min(96, room) if columns == 1 else (room - _GUTTER) // 2
    top += (score_lines(seats) - rows) * LINE // 2
    for place, seat in enumerate(seats):
        column, row = divmod(place, rows)
        x = left + ((room - width) // 2 if columns == 1 else column * (width + _GUTTER))
        y, lit = top + row * LINE, seat.number == pointed_at
        score = "" if seat.score is None else short_number(seat.score, _EXACT_DIGITS[columns])
        taken = canvas.text(x + width, y, score, BOLD, "right")
        name = canvas.name(seat.number, max(_LEAST_NAME, width - max(taken, 11) - 5))
        if lit:
            canvas.box(x, y, TEXT.width(name) + 4, LINE + 1, filled=True)
        used = canvas.text(x + 2, y, name, ink=DARK if lit else LIT)
        canvas.dots(x + used + 6, x + width - taken - 2, y + 7, step=3)
