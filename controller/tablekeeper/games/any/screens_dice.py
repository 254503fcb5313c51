"""A roll on the display. A few numbered dice are drawn as dice, and any others as a list."""

from collections.abc import Sequence

from tablekeeper.api.view import DieView
from tablekeeper.games.any.scene import DieScene, RollScene
from tablekeeper.outputs.display.canvas import DARK, LINE, LIT, Canvas
from tablekeeper.outputs.display.die import draw_die, tumbling
from tablekeeper.outputs.display.fonts import SMALL, TEXT

_TOP, _HEIGHT = 18, 27
_TOTAL = 26
"""The room for a total of two digits."""
_MOST_DRAWN = 6
_GAP = 2
_FLICKERS_A_SECOND = 12


def draw_roll(canvas: Canvas, thrown: DieView | None, roll: RollScene, holding: bool) -> None:
    """`thrown` says when the roll was made. While `holding`, each die has its key beside it."""
    rolled_at = thrown.at if thrown and tumbling(canvas, thrown) else None
    width = canvas.width
    if roll.total is not None and [die.face for die in roll.dice] != [roll.total]:
        room = _TOTAL * max(2, len(str(roll.total))) // 2
        width -= room + _GAP + 1
        if rolled_at is None:
            canvas.fill(str(roll.total), canvas.width - room, _TOP + 1, room, _HEIGHT - 4)
    few, first = len(roll.dice) <= _MOST_DRAWN, roll.dice[0]
    if len(roll.dice) == 1 and first.sides != 6 and rolled_at is None and not holding:
        canvas.fill(str(first.face), 0, _TOP, width, _HEIGHT - 1)
    elif few and all(isinstance(die.face, int) and -99 <= die.face <= 99 for die in roll.dice):
        _draw_dice(canvas, roll.dice, width, rolled_at, holding)
    elif rolled_at is not None:
        blanks = [DieScene(1, 6, False, False)] * min(
            _MOST_DRAWN, len(roll.dice), width // _HEIGHT + 1
        )
        _draw_dice(canvas, blanks, width, rolled_at, False)
    else:
        _draw_list(canvas, roll.dice, width, holding)


def _draw_dice(
    canvas: Canvas, dice: Sequence[DieScene], width: int, rolled_at: float | None, holding: bool
) -> None:
    height = _HEIGHT - (LINE if holding else 0)
    side = min(height, (width + _GAP) // len(dice) - _GAP) - 1 | 1
    left, y = (width + _GAP - len(dice) * (side + _GAP)) // 2, _TOP + (height - side) // 2
    for place, die in enumerate(dice):
        x = left + place * (side + _GAP)
        # Dice that set off a moment apart pass different faces.
        at = None if rolled_at is None or die.held else rolled_at + place / 1000
        if die.dropped and at is None:
            middle = y + (side - LINE) // 2
            canvas.text(
                x + side // 2, middle, f"({die.face})", align="centre", width=side + 2 * _GAP
            )
        elif die.sides == 6:
            draw_die(canvas, DieView(int(die.face), at), x, y, side)
        else:
            _draw_numbered(canvas, die, x, y, side, place if at is not None else None)
        if holding:
            _draw_key(canvas, die, place, x, side)


def _draw_numbered(
    canvas: Canvas, die: DieScene, x: int, y: int, side: int, spin: int | None
) -> None:
    """With `spin`, it still tumbles, and shows numbers that do not depend on its face."""
    face = str(die.face)
    if spin is not None:
        canvas.again_at(canvas.now)
        passing = int(canvas.now * _FLICKERS_A_SECOND) * 7 + spin * 3
        face = str(passing % min(die.sides, 99) + 1) if die.sides else "?"
    canvas.box(x, y, side, side)
    margin = max(1, side // 6)
    canvas.fill(face, x + margin, y + margin, side - 2 * margin, side - 2 * margin)


def _draw_key(canvas: Canvas, die: DieScene, place: int, x: int, side: int) -> None:
    """A held die stands on a lit bar."""
    y = _TOP + _HEIGHT - LINE + 2
    if die.held:
        canvas.box(x, y, side, SMALL.pitch, filled=True)
    canvas.text(x + side // 2, y, str(place + 1), SMALL, "centre", ink=DARK if die.held else LIT)


def _draw_list(canvas: Canvas, dice: Sequence[DieScene], width: int, holding: bool) -> None:
    """A held die is lit, and a dropped one is in brackets."""
    placed, x, row = [], 0, 0
    for place, die in enumerate(dice, start=1):
        text = f"({die.face})" if die.dropped else str(die.face)
        text = TEXT.cut(f"{place}:{text}" if holding else text, width - 4)
        size = TEXT.width(text) + 4
        if x + size > width:
            x, row = 0, row + 1
        placed.append((die, text, x, row, size))
        x += size + 1
    rows = _HEIGHT // LINE
    page = canvas.turn(row // rows + 1)
    top = _TOP + max(0, rows - row - 1) * LINE // 2
    for die, text, x, row, size in placed:
        if row // rows == page:
            y = top + row % rows * LINE
            if die.held:
                canvas.box(x, y, size, LINE, filled=True)
            canvas.text(x + 2, y, text, ink=DARK if die.held else LIT)
