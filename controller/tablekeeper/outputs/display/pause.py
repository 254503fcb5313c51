"""The pause, and the pages of its menu."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from tablekeeper.api.questions import Action
from tablekeeper.api.text import Text, _, clock_face, who
from tablekeeper.api.view import MenuView, SeatView, View
from tablekeeper.outputs.display.canvas import LAST_LINE, LINE, LIT, WIDTH, Canvas
from tablekeeper.outputs.display.fonts import BOLD, LARGE, TEXT
from tablekeeper.outputs.display.widgets import draw_key, key_width

_LINES = 6
_COLUMN = WIDTH // 2 - 1


class _Placed(Struct, frozen=True):
    option: Action
    row: int
    x: int
    width: int
    lines: int = 1


def heading(view: View) -> Text:
    if view.menu and view.menu.holder:
        return _("Menu: {player}", player=who(view.menu.holder))
    return _("Paused") if view.menu and (view.menu.moved or view.menu.restarted) else view.title


def draw(canvas: Canvas, view: View) -> None:
    assert view.menu
    if view.menu.holder is None:
        _draw_waiting(canvas, view, view.menu)
    elif (holder := view.seat(view.menu.holder)).question.number:
        _draw_number(canvas, holder)
    else:
        _draw_options(canvas, holder.question.prompt, holder.question.actions)


def close_up(canvas: Canvas, view: View) -> bool:
    return False


def _draw_waiting(canvas: Canvas, view: View, menu: MenuView) -> None:
    if menu.moved or menu.restarted:
        title = _("The power is back") if menu.restarted else _("Moved in the pause")
        canvas.text(WIDTH // 2, -1, title, BOLD, "centre")
        news = "\n".join(f"{line}." for line in menu.moved) or menu.restarted
        canvas.paragraph(news, y=LINE - 1, lines=3, align="centre", middle=True)
    else:
        top = 2 if view.glass else 7
        left = (WIDTH - canvas.text(WIDTH // 2 + 9, top, _("Paused"), LARGE, "centre")) // 2 - 9
        for x in (left, left + 7):
            canvas.pen.rectangle((x, top + 2, x + 3, top + 15), LIT)
        if view.glass:
            sand = _("The sand waits at {time}", time=clock_face(view.glass.left_at(canvas.now)))
            canvas.text(WIDTH // 2, 22, sand, align="centre")
    canvas.dots(0, WIDTH, 4 * LINE - 1)
    canvas.text(WIDTH // 2, 4 * LINE, _("Menu button: play on"), align="centre")
    canvas.text(WIDTH // 2, LAST_LINE, _("Press * for the menu"), align="centre")


def _draw_number(canvas: Canvas, holder: SeatView) -> None:
    canvas.paragraph(holder.question.prompt, lines=3, align="centre", middle=True)
    canvas.box(0, 30, 56, 24)
    width = canvas.text(10, 33, holder.typed, LARGE)
    canvas.pen.rectangle((12 + width, 47, 19 + width, 48), LIT)
    for y, key, label in ((32, "#", _("OK")), (43, "*", _("Clear") if holder.typed else _("Back"))):
        canvas.text(60 + draw_key(canvas, 60, y, key), y, label)


def _draw_options(canvas: Canvas, prompt: Text, options: Sequence[Action]) -> None:
    top = 0
    if any(option.id == "*" for option in options):  # the front page has no way back, nor a title
        font = BOLD if canvas.fits(prompt, WIDTH, 1, BOLD) else TEXT
        top = canvas.paragraph(prompt, lines=3, font=font)
    rows = _LINES - top
    placed = _lay_out(canvas, options, rows)
    used = _rows(placed)
    pages = -(-used // rows)
    page = canvas.turn(pages, 5.0)
    if pages > 1:
        canvas.heading = _("Menu, page {page} of {pages}", page=page + 1, pages=pages)
    gap = 2 if used < rows and top else 0
    pitch = LINE + (2 if used * (LINE + 2) + gap <= rows * LINE else 0)
    for each in placed:
        if each.row // rows == page:
            y = top * LINE + gap + each.row % rows * pitch
            indent = draw_key(canvas, each.x, y, each.option.id)
            label, x, width = each.option.label, each.x + indent, each.width - indent
            if each.lines == 1:
                canvas.text(x, y, label, width=width)
            else:
                canvas.paragraph(label, x, y, each.lines, width)


def _lay_out(canvas: Canvas, options: Sequence[Action], rows: int) -> list[_Placed]:
    """The roomiest arrangement that fits: a list, or short options in pairs."""
    wide_first = sorted(options, key=partial(_is_narrow, canvas))
    layouts = [
        _flow(canvas, options, pair=False, most_lines=2),
        _flow(canvas, options, pair=True, most_lines=2),
        _flow(canvas, options, pair=True, most_lines=1),
        _flow(canvas, wide_first, pair=True, most_lines=1),
        _flow(canvas, wide_first, pair=True, most_lines=1, squeeze=True),
    ]
    return next((layout for layout in layouts if _rows(layout) <= rows), layouts[-1])


def _flow(
    canvas: Canvas, options: Sequence[Action], pair: bool, most_lines: int, squeeze: bool = False
) -> list[_Placed]:
    """With `squeeze`, an option may follow a wide one, out of its column and easy to misread."""
    placed: list[_Placed] = []
    free = WIDTH  # where the last row has room for a second option
    for option in options:
        room = _COLUMN if pair and _is_narrow(canvas, option) else WIDTH
        indent = key_width(canvas, option.id)
        lines = canvas.wrap(option.label, room - indent, 1)
        width = indent + max(map(TEXT.width, lines), default=0)
        if pair and len(lines) == 1 and free + width <= WIDTH:
            placed.append(_Placed(option, placed[-1].row, free, min(room, WIDTH - free)))
            free = WIDTH
        else:
            placed.append(_Placed(option, _rows(placed), 0, room, min(most_lines, len(lines))))
            shares = len(lines) == 1 and (squeeze or room == _COLUMN)
            free = max(WIDTH - _COLUMN, width + 2) if shares else WIDTH
    return placed


def _is_narrow(canvas: Canvas, option: Action) -> bool:
    return canvas.fits(option.label, _COLUMN - key_width(canvas, option.id))


def _rows(placed: Sequence[_Placed]) -> int:
    return placed[-1].row + placed[-1].lines if placed else 0
