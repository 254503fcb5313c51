"""Small things that many screens draw. Each is one text line high, unless it says otherwise."""

from functools import cache

from PIL import Image, ImageDraw

from tablekeeper.api.text import Message, Text, _
from tablekeeper.api.view import SeatView, View
from tablekeeper.outputs.display.canvas import DARK, LINE, LIT, Canvas
from tablekeeper.outputs.display.fonts import BOLD, SMALL, TEXT
from tablekeeper.outputs.display.glyphs import parse

BADGE = 7
"""A badge's side."""
# Translators: the table's three buttons, as their labels name them.
BUTTON_NAMES = {"menu": _("menu"), "roll": _("roll"), "glass": _("glass")}


@cache
def icon(art: str) -> Image.Image:
    """A mask for `Canvas.stamp`, from rows of `#` and `.` parted by white space."""
    glyph = parse(art)
    mask = Image.new("1", (glyph.width, len(art.split())))
    ImageDraw.Draw(mask).point(list(glyph.pixels), LIT)
    return mask


def draw_badge(canvas: Canvas, x: int, y: int, label: object, filled: bool = True) -> None:
    """A seat's number or another sign, on a small tile or bare."""
    if filled:
        canvas.box(x, y + 1, BADGE, BADGE, filled=True)
    canvas.text(x + BADGE // 2, y + 1, str(label), SMALL, "centre", ink=DARK if filled else LIT)


def draw_key(canvas: Canvas, x: int, y: int, key: str) -> int:
    """A key to press, by the name that it has on this table. Returns `key_width`."""
    width = key_width(canvas, key)
    name, font = _key_name(canvas, key), BOLD if key.isdigit() else TEXT
    canvas.text(x + (width - 2) // 2, y, name, font, "centre")
    return width


def key_width(canvas: Canvas, key: str) -> int:
    """With the gap after it."""
    return max(BADGE, TEXT.width(name := _key_name(canvas, key)) + 2 * (len(name) > 1)) + 2


def _key_name(canvas: Canvas, key: str) -> str:
    return canvas.say(Message("{enter}")) if key == "#" else key


def typist(view: View) -> SeatView | None:
    """The first seat that has a number half typed."""
    return next((seat for seat in view.joined if seat.typed), None)


def draw_entry(canvas: Canvas, right: int, y: int, typed: str, entered: int | None) -> None:
    """A number that a seat owes: half typed (on a tile), entered, or still to come."""
    if typed:
        width = TEXT.width(typed) + 4
        canvas.box(right - width, y, width, LINE, filled=True)
        canvas.text(right - 2, y, typed, align="right", ink=DARK)
    elif entered is None:
        canvas.text(right - 2, y, "?", align="right")
    else:
        canvas.text(right - 1, y, str(entered), BOLD, "right")


def draw_scroll_bar(canvas: Canvas, x: int, y: int, first: int, shown: int, rows: int) -> None:
    """Beside `shown` lines of a list, if it has more. `x` is its right edge."""
    if rows > shown:
        track = shown * LINE - 1
        top = y + track * first // rows
        canvas.pen.point([(x, down) for down in range(y, y + track, 2)], LIT)
        canvas.pen.rectangle((x - 1, top, x, top + track * shown // rows), LIT)


def draw_instruction(canvas: Canvas, y: int, *wordings: Text) -> None:
    """Who does what next, in the room from `y` down: the first wording that fits there."""
    lines = max(1, (canvas.height - y) // LINE)
    fitting = (text for text in wordings if canvas.fits(text, canvas.width, lines))
    text = next(fitting, wordings[-1])
    used = min(lines, len(canvas.wrap(text, canvas.width, lines)))
    top = canvas.height - 1 - used * LINE
    if top - y >= 3:
        canvas.dots(0, canvas.width, top - 2)
    canvas.paragraph(text, y=top, lines=used, align="centre")


def short_number(number: int, exact_digits: int = 4) -> str:
    """A larger one is rounded to at most five characters, since doubling can make any score."""
    if abs(number) < 10**exact_digits:
        return str(number)
    for power, unit in ((3, "k"), (6, "M"), (9, "G"), (12, "T"), (15, "P")):
        if abs(number) < 10 ** (power + 4):
            return f"{int(number / 10**power)}{unit}"
    return "…"
