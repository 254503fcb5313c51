"""The screens of a game that has none of its own: the scores, the die or the time, and the keys."""

from collections.abc import Iterator

from tablekeeper.api.game import OVER
from tablekeeper.api.gestures import KEYS
from tablekeeper.api.questions import BIG
from tablekeeper.api.signals import Light
from tablekeeper.api.text import Text, _
from tablekeeper.api.view import SeatView, View
from tablekeeper.outputs.display.canvas import LINE, Canvas
from tablekeeper.outputs.display.die import draw_die, tumbling
from tablekeeper.outputs.display.hourglass import time_left
from tablekeeper.outputs.display.results import draw_results, draw_scores, score_lines
from tablekeeper.outputs.display.widgets import BUTTON_NAMES, draw_instruction, typist

_SQUARE = 3 * LINE - 2


def heading(view: View) -> Text:
    return view.title


def draw(canvas: Canvas, view: View) -> None:
    if view.die and view.die.face and tumbling(canvas, view.die):
        draw_die(canvas, view.die, (canvas.width - canvas.height) // 2, 0, canvas.height)
    elif view.phase == OVER:
        draw_results(canvas, view)
    else:
        draw_scores(canvas, view.joined, _draw_corner(canvas, view), 0, pointed_at=view.turn)
        top = score_lines(view.joined) * LINE
        draw_instruction(canvas, top, _instruction(canvas, view, (canvas.height - top) // LINE))


def _draw_corner(canvas: Canvas, view: View) -> int:
    """The time left, or else the last roll. Returns the width used."""
    if glass := view.glass:
        canvas.fill(time_left(glass, canvas.now), 0, 0, _SQUARE + 4, _SQUARE)
        canvas.again_at(canvas.now + (glass.left_at(canvas.now) % 1 or 1))
        return _SQUARE + 7
    if view.die and view.die.face:
        draw_die(canvas, view.die, 0, 0, _SQUARE)
        return _SQUARE + 3
    return 0


def _instruction(canvas: Canvas, view: View, lines: int) -> str:
    if typing := typist(view):
        label = typing.question.number.label if typing.question.number else ""
        entry = (
            f"{canvas.say(label)} {typing.typed}_"
            if lines < 3
            else canvas.lines(label, f"{typing.typed}_")
        )
        return canvas.lines(entry, _("Then {enter}, or * to clear."))
    waited_for = (seat for seat in view.joined if seat.question.light == Light.WAITED_FOR)
    seat = view.seat(view.asking) if view.asking else next(waited_for, view.joined[0])
    keys = [canvas.say(key) for key in _keys(seat, view.enter_key)]
    together = canvas.lines(view.headline, " · ".join(keys))
    if (
        keys
        and not canvas.fits(together, canvas.width, lines)
        and canvas.fits(view.headline, canvas.width, lines - 1)
    ):
        return canvas.lines(view.headline, keys[canvas.turn(len(keys))])
    return together


def _keys(seat: SeatView, enter_key: str) -> Iterator[Text]:
    names: dict[str, Text] = {key: key for key in KEYS}
    names |= {"#": enter_key, BIG: _("Big button"), **BUTTON_NAMES}
    for action in seat.question.actions:
        if action.id in names:
            yield _("{key}: {action}", key=names[action.id], action=action.label)
