"""Reads the words off the display as they are drawn, and fails on any that could not be read."""

from contextlib import contextmanager
from unittest.mock import patch

from tablekeeper.outputs.display.canvas import Canvas
from tablekeeper.outputs.display.compose import compose


@contextmanager
def watching():
    """Gathers each line that is written. It must be drawable, on its canvas, and over no other."""
    lines, visible = [], []
    write, clear_from = Canvas._write, Canvas.clear_from

    def checked_write(canvas, line, font, x, y, ink):
        write(canvas, line, font, x, y, ink)
        if not (ink_box := font.mask(line).getbbox()):
            return
        left, top, right, bottom = (at + by for at, by in zip(ink_box, (x, y, x, y), strict=True))
        assert font.can_draw(line), line
        assert 0 <= left < right <= canvas.width, line
        assert -1 <= top < bottom <= canvas.height + 1, line
        # An accent may share a row with a descender of the line above.
        rows, columns = set(range(top + 1, bottom - 1)), set(range(left, right))
        for other_canvas, other, other_rows, other_columns in visible:
            overlap = other_canvas is canvas and rows & other_rows and columns & other_columns
            assert not overlap, f"{line!r} is drawn over {other!r}"
        visible.append((canvas, line, rows, columns))
        lines.append(line)

    def covering(canvas, y):
        clear_from(canvas, y)
        visible.clear()

    with patch.multiple(Canvas, _write=checked_write, clear_from=covering):
        yield lines


def read(rig, later=0.0, view=None, large=False):
    """The words on the display, `later` seconds from now."""
    view = view or rig.table.shown.on_display
    with watching() as lines:
        compose(view, rig.table.game, rig.clock.now() + later, large=large)
    return " ".join(lines)


def read_over_time(rig, seconds, **options):
    """Each different reading, in order."""
    halves = range(int(seconds * 2))
    return list(dict.fromkeys(read(rig, half / 2, **options) for half in halves))
