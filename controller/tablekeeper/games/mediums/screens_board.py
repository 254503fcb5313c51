"""One board as a row of spaces, with each token's owner under its space."""

from tablekeeper.api.places import Seat
from tablekeeper.api.view import View
from tablekeeper.games.mediums.scene import BoardScene, MoveScene
from tablekeeper.outputs.display.canvas import DARK, LINE, LIT, Canvas
from tablekeeper.outputs.display.fonts import SMALL, TEXT
from tablekeeper.outputs.display.widgets import draw_badge

BOARD_HEIGHT = 24

_WIDEST_SPACE = 17
_BONUS_ROWS = 3


def draw_board(canvas: Canvas, view: View, board: BoardScene, move: MoveScene, top: int) -> None:
    """A space is lit if a token belongs there. Until the mover lands, their mark blinks."""
    pitch = min(_WIDEST_SPACE, (canvas.width + 1) // len(board.spaces))
    left, y = (canvas.width + 1 - pitch * len(board.spaces)) // 2, top + _BONUS_ROWS
    landed = move.reading.space
    for place, space in enumerate(board.spaces):
        x, seat = left + place * pitch, space.seat
        if landed is not None and (space.number == landed or seat == move.seat):
            seat = move.seat if space.number == landed else None
        middle = x + (pitch - 1) // 2
        _draw_space(canvas, space.number, x, y, pitch - 1, lit=seat is not None)
        for dot in range(space.bonus):
            dot_left = middle + 4 * dot - 2 * space.bonus + 1
            canvas.pen.rectangle((dot_left, top, dot_left + 1, top + 1), LIT)
        if seat and (seat != move.seat or landed is not None or canvas.blink()):
            _draw_owner(canvas, view, seat, middle, y + LINE + 2)


def _draw_space(canvas: Canvas, number: int, x: int, y: int, width: int, lit: bool) -> None:
    roomy = width >= TEXT.width("20") + 3
    if roomy or lit:
        canvas.box(x, y, width, LINE + 2, filled=lit)
    font, down = (TEXT, 1) if roomy else (SMALL, 2)
    canvas.text(x + width // 2, y + down, str(number), font, "centre", ink=DARK if lit else LIT)


def _draw_owner(canvas: Canvas, view: View, seat: Seat, middle: int, y: int) -> None:
    """By initial, unless two players share one: then by the number of the seat."""
    initials = {each.number: canvas.name(each.number)[0].upper() for each in view.joined}
    if len(set(initials.values())) == len(initials):
        canvas.text(middle, y, initials[seat], align="centre")
    else:
        draw_badge(canvas, middle - 3, y, seat, filled=False)
