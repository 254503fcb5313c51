"""A poster: a title and some lines, perhaps beside a QR code."""

from functools import lru_cache

from PIL import Image

from tablekeeper.api.text import Text
from tablekeeper.api.view import Poster, View
from tablekeeper.devices.oled_controller import HEIGHT
from tablekeeper.outputs.display.canvas import LINE, LIT, Canvas
from tablekeeper.outputs.display.fonts import BOLD, LARGE, SMALL, TEXT, Font
from tablekeeper.outputs.display.form import draw_form

_CODE_SIDE = HEIGHT
_QUIET_PIXELS = 3  # the least lit margin from which readers still find the code
_SECONDS_A_SIDE = 5.0


def heading(view: View) -> Text:
    return ""


def draw(canvas: Canvas, view: View) -> None:
    assert view.poster
    draw_poster(canvas, view.poster)


def draw_poster(canvas: Canvas, poster: Poster) -> None:
    (draw_form if poster.buttons or poster.rows else _draw_lines)(canvas, poster)


def close_up(canvas: Canvas, view: View) -> bool:
    if not (view.poster and _shows_digits_alone(canvas, view.poster)):
        return False
    canvas.fill(view.poster.code.replace(" ", ""), 0, 0, canvas.width, canvas.height)
    return True


def qr_code_now(canvas: Canvas, poster: Poster) -> Image.Image | None:
    return _qr_code(poster.qr) if poster.qr and not _shows_digits_alone(canvas, poster) else None


def _shows_digits_alone(canvas: Canvas, poster: Poster) -> bool:
    return canvas.large and bool(poster.code) and canvas.turn(2, _SECONDS_A_SIDE) == 1


def _draw_lines(canvas: Canvas, poster: Poster) -> None:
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
def _qr_code(text: str) -> Image.Image | None:
    """Dark on a lit square, as every reader expects. None if it cannot fit."""
    import segno  # only a table whose phones are on needs it

    try:
        matrix = segno.make(text, error="L", micro=False).matrix
    except segno.DataOverflowError:
        return None
    modules = len(matrix)
    side = modules * ((_CODE_SIDE - 2 * _QUIET_PIXELS) // modules)
    if not side:
        return None
    shades = bytes(0 if dark else LIT for row in matrix for dark in row)
    code = Image.frombytes("L", (modules, modules), shades).convert("1")
    square, margin = Image.new("1", (_CODE_SIDE, _CODE_SIDE), LIT), (_CODE_SIDE - side) // 2
    square.paste(code.resize((side, side), Image.Resampling.NEAREST), (margin, margin))
    return square


def _rows(canvas: Canvas, poster: Poster, roomy: bool) -> list[tuple[str, Font]]:
    title, *rest = map(canvas.say, (poster.title, *poster.lines))
    texts = [
        (title, BOLD if roomy or BOLD.width(title) <= canvas.width else TEXT),
        *((line, _font(line, canvas.width)) for line in rest),
        (poster.code, LARGE if roomy and LARGE.width(poster.code) <= canvas.width else BOLD),
    ]
    lines = canvas.height // LINE
    return [
        (row, font) for text, font in texts for row in canvas.wrap(text, canvas.width, lines, font)
    ]


def _font(line: str, width: int) -> Font:
    """A numeric address is kept in one piece."""
    host = line.partition(":")[0]
    return SMALL if host.replace(".", "").isdigit() and TEXT.width(host) > width else TEXT


def _height(rows: list[tuple[str, Font]]) -> int:
    return sum(font.pitch for _, font in rows)
