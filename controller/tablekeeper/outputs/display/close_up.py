"""For a very small display: the one thing that matters now, over the whole screen."""

from tablekeeper.api.view import View
from tablekeeper.outputs.display.canvas import Canvas
from tablekeeper.outputs.display.die import draw_die, tumbling
from tablekeeper.outputs.display.fonts import TEXT
from tablekeeper.outputs.display.hourglass import time_left
from tablekeeper.outputs.display.notice import current

ROLL_SECONDS = 4.0
NAME_SECONDS = 2.0
"""A name stands this long after each move, and then comes back between looks at the screen."""

_SLOTS = 4  # one for the name, and the rest for the screen
_WIDEST_NAME = 50  # in ordinary letters; a longer one could hardly be enlarged


def draw_close_up(canvas: Canvas, view: View) -> bool:
    """False if it is the ordinary screen's turn."""
    return _draw_roll(canvas, view) or _draw_time(canvas, view) or _draw_name(canvas, view)


def _draw_roll(canvas: Canvas, view: View) -> bool:
    die = view.die
    if not (die and die.face and die.at is not None):
        return False
    if not view.touched <= die.at > canvas.now - ROLL_SECONDS:
        return False
    side, canvas.tells_news = canvas.height, True
    canvas.again_at(die.at + ROLL_SECONDS)
    draw_die(canvas, die, 0, 0, side)
    if not tumbling(canvas, die):
        canvas.fill(str(die.face), side + 4, 0, canvas.width - side - 4, side)
    return True


def _draw_time(canvas: Canvas, view: View) -> bool:
    glass = view.glass
    if glass is None or not glass.running or current(canvas, view.notice):
        return False  # a notice would hide it, and the ordinary screen keeps it clear
    canvas.fill(time_left(glass, canvas.now), 0, 0, canvas.width, canvas.height)
    canvas.again_at(canvas.now + (glass.left_at(canvas.now) % 1 or 1))
    if view.match:
        canvas.heading = view.headline
    return True


def _draw_name(canvas: Canvas, view: View) -> bool:
    seat = view.turn or (view.asking if view.shared_keypad else None)
    if not seat or view.seat(seat).typed or current(canvas, view.notice):
        return False
    if canvas.turn(_SLOTS, NAME_SECONDS):
        return False
    canvas.fill(canvas.name(seat, _WIDEST_NAME, TEXT), 0, 0, canvas.width, canvas.height)
    return True
