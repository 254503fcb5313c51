"""A poster: a title and some lines, perhaps beside a QR code."""

import re
from functools import lru_cache

from PIL import Image

from tablekeeper.api.view import Poster
from tablekeeper.devices.oled_controller import HEIGHT
from tablekeeper.outputs.display.canvas import LINE, LIT, Canvas
from tablekeeper.outputs.display.fonts import BOLD, LARGE, SMALL, TEXT, Font
from tablekeeper.outputs.display.form import draw_form

CODE_SIDE = HEIGHT

_LAST_DIGITS = re.compile(r"(?<!\d) (\d{3} ?\d{3,})$")
_QUIET_PIXELS = 3  # the least lit margin from which readers still find the code


def draw_poster(canvas: Canvas, poster: Poster) -> None:
    if poster.buttons:
        draw_form(canvas, poster)
        return
    rows = _rows(canvas, poster, roomy=True)
    if _height(rows) > canvas.height:
        rows = _rows(canvas, poster, roomy=False)
    pages: list[list[tuple[str, Font]]] = [[]]
    for row in rows:
        if _height([*pages[-1], row]) > canvas.height:
            pages.append([])
        pages[-1].append(row)
    page = pages[canvas.turn(len(pages), 6.0)]
    y = (canvas.height - _height(page)) // 2
    for text, font in page:
        canvas.text(canvas.width // 2, y, text, font, "centre")
        y += font.pitch


@lru_cache(1)
def qr_code(text: str) -> Image.Image | None:
    """Dark on a lit square, as every reader expects. None if it cannot fit."""
    import segno

    try:
        matrix = segno.make(text, error="L", micro=False).matrix
    except segno.DataOverflowError:
        return None
    modules = len(matrix)
    side = modules * ((CODE_SIDE - 2 * _QUIET_PIXELS) // modules)
    if not side:
        return None
    shades = bytes(0 if dark else LIT for row in matrix for dark in row)
    code = Image.frombytes("L", (modules, modules), shades).convert("1")
    square, margin = Image.new("1", (CODE_SIDE, CODE_SIDE), LIT), (CODE_SIDE - side) // 2
    square.paste(code.resize((side, side), Image.Resampling.NEAREST), (margin, margin))
    return square


def _rows(canvas: Canvas, poster: Poster, roomy: bool) -> list[tuple[str, Font]]:
    title = BOLD if roomy or BOLD.width(poster.title) <= canvas.width else TEXT
    parts = (part for line in poster.lines for part in _LAST_DIGITS.split(str(line)) if part)
    texts = [(poster.title, title), *((part, _font(part, canvas.width, roomy)) for part in parts)]
    lines = canvas.height // LINE
    return [
        (row, font) for text, font in texts for row in canvas.wrap(text, canvas.width, lines, font)
    ]


def _font(line: str, width: int, roomy: bool) -> Font:
    """Digits that are to be copied stand out, and a numeric address is kept in one piece."""
    if line.replace(" ", "").isdigit():
        return LARGE if roomy and LARGE.width(line) <= width else BOLD
    host = line.partition(":")[0]
    return SMALL if host.replace(".", "").isdigit() and TEXT.width(host) > width else TEXT


def _height(rows: list[tuple[str, Font]]) -> int:
    return sum(font.pitch for _, font in rows)
