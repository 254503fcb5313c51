"""An envelope, with its number on it."""

from tablekeeper.outputs.display.canvas import DARK, Canvas
from tablekeeper.outputs.display.fonts import BOLD

ENVELOPE_WIDTH, ENVELOPE_HEIGHT = 23, 17


def draw_envelope(canvas: Canvas, x: int, y: int, number: int) -> None:
    middle, right = x + ENVELOPE_WIDTH // 2, x + ENVELOPE_WIDTH - 1
    canvas.box(x, y, ENVELOPE_WIDTH, ENVELOPE_HEIGHT, filled=True)
    for corner in (x, right):
        canvas.pen.line((corner, y + 1, middle, y + 6), DARK)
    canvas.text(middle, y + 7, str(number), BOLD, "centre", ink=DARK)
