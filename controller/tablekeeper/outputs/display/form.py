"""A poster that is worked by the table's three buttons: their labels stand right above them."""

from tablekeeper.api.gestures import BUTTONS
from tablekeeper.api.text import Text
from tablekeeper.api.view import Poster
from tablekeeper.outputs.display.canvas import DARK, LINE, LIT, Canvas
from tablekeeper.outputs.display.fonts import BOLD, LARGE, SMALL, TEXT
from tablekeeper.outputs.display.widgets import BUTTON_NAMES, draw_scroll_bar

_LEGEND = 18
_KEY_WIDTH = 15


def draw_form(canvas: Canvas, poster: Poster) -> None:
    height = canvas.height
    if any(poster.buttons):
        height -= _LEGEND
        _draw_legend(canvas, poster.buttons, height)
    if poster.rows:
        _draw_list(canvas, poster, height)
    else:
        _draw_words(canvas, poster, height)


def _draw_legend(canvas: Canvas, labels: tuple[Text, ...], top: int) -> None:
    width = canvas.width // len(BUTTONS)
    for column, (button, label) in enumerate(zip(BUTTONS, labels, strict=True)):
        if label:
            left, middle = column * width, column * width + width // 2
            canvas.box(left + 1, top, width - 2, LINE + 1, filled=True)
            canvas.text(middle, top, label, align="centre", width=width - 4, ink=DARK)
            name = canvas.say(BUTTON_NAMES[button])
            canvas.text(middle, top + LINE + 1, name, SMALL, "centre", width)


def _draw_words(canvas: Canvas, poster: Poster, height: int) -> None:
    """The title is large, to be read from the furthest seat, wherever there is room."""
    needed = sum(len(canvas.wrap(line, canvas.width, height // LINE)) for line in poster.lines)
    title = canvas.say(poster.title)
    roomy = LARGE.width(title) <= canvas.width and LARGE.pitch + needed * LINE + 2 < height
    plain = BOLD if BOLD.width(title) <= canvas.width else TEXT
    font = LARGE if roomy else plain
    lines = min(needed, (height - font.pitch) // LINE)
    spare = height - font.pitch - lines * LINE
    canvas.text(canvas.width // 2, spare // 3, title, font, "centre")
    top = font.pitch + 2 * spare // 3
    canvas.paragraph(canvas.lines(*poster.lines), y=top, lines=lines, align="centre")


def _draw_list(canvas: Canvas, poster: Poster, height: int) -> None:
    shown = (height - LINE - 1) // LINE
    first = max(0, min(poster.cursor - 1, len(poster.rows) - shown))
    right = canvas.width - (4 if len(poster.rows) > shown else 0)
    left = _KEY_WIDTH + 3 if any(key for key, *_rest in poster.rows) else 5
    canvas.dots(canvas.text(0, -1, poster.title, BOLD) + 3, canvas.width, 4)
    for row, (key, label, remark) in enumerate(poster.rows[first : first + shown]):
        y, chosen = (row + 1) * LINE, first + row == poster.cursor
        if chosen:
            canvas.pen.polygon(((0, y + 2), (2, y + 4), (0, y + 6)), LIT)
        canvas.text(_KEY_WIDTH, y, key, align="right")
        room = right - left
        remark_room = max(room // 3, room - TEXT.width(canvas.say(label)) - 3)
        taken = canvas.text(right, y, remark, align="right", width=remark_room) + 3 if remark else 0
        canvas.text(left, y, label, BOLD if chosen else TEXT, width=room - taken)
    draw_scroll_bar(canvas, canvas.width - 1, LINE, first, shown, len(poster.rows))
