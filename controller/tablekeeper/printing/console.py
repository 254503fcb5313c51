"""Paper for the Starter build: a console that folds from one sheet, and labels for its keys."""

from math import hypot

from tablekeeper.api.text import Text, _
from tablekeeper.printing.assembly import instructions, numbered_steps
from tablekeeper.printing.characters import CHARACTERS
from tablekeeper.printing.colours import GOLD, INK, SLATE, TEAL, WHITE
from tablekeeper.printing.columns import BUTTON_NAMES, big_button
from tablekeeper.printing.geometry import Box, Point
from tablekeeper.printing.lettering import BOLD, DISPLAY, Style
from tablekeeper.printing.mats import pad_target
from tablekeeper.printing.ornaments import lattice, sparkle, sunburst
from tablekeeper.printing.pen import CUT, FOLD, Paint, Pen, stroke
from tablekeeper.printing.sheets import FRAME, Batch, Piece

WIDTH, HEIGHT, TOP_DEPTH = 110, 30, 66
"""The front slopes at 45 degrees, so the base is deeper than the top by the height."""
DISPLAY_WINDOW = (24, 14)
"""A 0.96-inch display lights 22 x 11 mm of a glass that is 27 x 19 mm."""
WIRE_SLOT = (40, 12)

_TAB = 9
_CAP = 12
_CONSOLE_STEPS = (
    _("Cut round the solid line, and cut out the window and the slot."),
    _("Score the dashed lines, and fold them all away from you."),
    _("Tape the display behind the window, and the reader under the pad."),
    _("Lead the wires out through the slot, and try the table."),
    _("Glue the three tabs inside this base. Keep metal away from the reader."),
)
_LABEL_STEPS = (
    _("Cut out a row of labels for each numpad. The first row is for the table's own."),
    _("Stick each label on the key that is named above it, and cover it with clear tape."),
    _("Fold each long label round the wire of its button, or lay it beside the button."),
)


def console() -> Batch:
    advice = _("Thick card. It holds a 0.96-inch display and one reader.")
    return Batch(_("Console"), advice, FRAME, [Piece(_console)], cut_marks=False)


def labels() -> Batch:
    advice = _("Label paper, or plain paper and clear tape.")
    return Batch(_("Key labels"), advice, FRAME, [Piece(_labels)], cut_marks=False)


def _console(pen: Pen) -> None:
    """One strip runs round the console: a tab, the front, the top, the back and the base."""
    front = Box((FRAME[0] - WIDTH) / 2, 3 + _TAB, WIDTH, hypot(HEIGHT, HEIGHT))
    top = Box(front.left, front.top, WIDTH, TOP_DEPTH)
    back = Box(front.left, top.top, WIDTH, HEIGHT)
    base = Box(front.left, back.top, WIDTH, TOP_DEPTH + HEIGHT)
    _front(pen, front)
    lattice(pen, top.inset(1.5), TEAL, pitch=5)
    pad_target(pen, top.centre, None)
    _hole(pen, Box.around(back.centre, WIRE_SLOT), _("Cut out"))
    numbered_steps(pen, base.inset(7), _CONSOLE_STEPS, TEAL)
    for panel in (front, top, back, base):
        pen.line([(panel.left, panel.bottom), (panel.right, panel.bottom)], FOLD)
    pen.text((front.centre[0], front.bottom - _TAB / 2), _("glue"), Style(9, colour=SLATE))
    with pen.at((front.centre[0], 0)):
        for _side in pen.both_sides():
            _half_outline(pen, front, top, base)
    for x in (top.left - HEIGHT - _TAB / 2, top.right + HEIGHT + _TAB / 2):
        with pen.at((x, top.centre[1] - HEIGHT / 2), turn=90):
            pen.text((0, 0), _("glue"), Style(9, colour=SLATE))


def _front(pen: Pen, front: Box) -> None:
    x, y = front.centre
    sunburst(pen, front.inset(1.5), TEAL, (x, y + 4))
    window = Box.around((x, y + 4), DISPLAY_WINDOW)
    pen.box(window.inset(-3), Paint(INK, GOLD, 0.8), 3)
    _hole(pen, window, _("Cut out"))
    pen.text((x, y - 12.5), "Tablekeeper", Style(20, DISPLAY, WHITE))
    for side in (-34, 34):
        sparkle(pen, (x + side, y + 4), 7)


def _hole(pen: Pen, box: Box, words: Text) -> None:
    pen.box(box, Paint(WHITE, CUT.line, CUT.width))
    pen.lines(box.inset(1), words, Style(9, colour=SLATE))


def _half_outline(pen: Pen, front: Box, top: Box, base: Box) -> None:
    """The right half. A side wall hangs from the top, and its slanted edge meets the front."""
    edge, foot, nose = WIDTH / 2, WIDTH / 2 + HEIGHT, top.bottom - HEIGHT
    tab = front.bottom - _TAB
    wall: list[Point] = [(edge, top.bottom), (foot, nose), (foot + _TAB, nose + 2 * _TAB)]
    wall += [(foot + _TAB, top.top - _TAB), (foot, top.top), (edge, top.top)]
    start = [(0, tab), (edge - 2 * _TAB, tab), (edge, front.bottom)]
    pen.line([*start, *wall, (edge, base.top), (0, base.top)], CUT)
    pen.line([(edge, top.bottom), (edge, top.top)], FOLD)
    pen.line([(foot, nose), (foot, top.top)], FOLD)


def _labels(pen: Pen) -> None:
    instructions(pen, Box(5, 204, 186, 46), _("Key labels"), _LABEL_STEPS, TEAL)
    caps: dict[str, Text] = {"+": "", "Enter": _("OK"), "←": _("clear")}
    tables = caps | {"/": BUTTON_NAMES["menu"], ".": BUTTON_NAMES["roll"]}
    for row, seat in enumerate((None, *CHARACTERS)):
        y, colour = 190 - 20 * row, CHARACTERS[seat].colour if seat else TEAL
        name = _("Seat {number}", number=seat) if seat else _("The table")
        pen.text((5, y), name, Style(14, DISPLAY), "left", 36)
        for index, (key, words) in enumerate((caps if seat else tables).items()):
            cap = Box.around((54 + 22 * index, y), (_CAP, _CAP))
            pen.text((cap.centre[0], y + 9), key, Style(11, BOLD, SLATE))
            pen.box(cap, Paint(colour if words else WHITE, CUT.line, CUT.width), 1.5)
            if words:
                pen.text(cap.centre, words, Style(12, BOLD, colour.lettering), room=_CAP - 1)
            else:
                with pen.at(cap.centre, scale=0.52):
                    big_button(pen)
        if seat:
            pen.circle((120, y), 9, CUT)
            CHARACTERS[seat].portrait(pen, (120, y), 8)
    for flag, name in zip(Box(5, 3, 186, 14).columns(3, 6), BUTTON_NAMES.values(), strict=True):
        pen.box(flag, CUT)
        pen.line([(flag.centre[0], flag.bottom), (flag.centre[0], flag.top)], FOLD)
        for half in flag.columns(2, 0):
            pen.box(half.inset(1.5), stroke(TEAL, 0.6), 2)
            pen.text(half.centre, name, Style(16, BOLD, TEAL), room=half.width - 6)
