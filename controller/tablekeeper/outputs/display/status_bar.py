"""The strip along the top: a heading, or in its place whatever is wrong with the table."""

from tablekeeper.api.places import Seat
from tablekeeper.api.text import Text, _, who
from tablekeeper.api.view import View
from tablekeeper.outputs.display.canvas import LINE, Canvas
from tablekeeper.outputs.display.fonts import SMALL, TEXT, Font
from tablekeeper.outputs.display.widgets import BADGE, draw_badge, icon

STRIP = LINE

_MUTE = "...#...... ..##..#..# ####...##. ####...##. ..##..#..# ...#......"
_KEYPAD = "#.#.# ..... #.#.# ..... #.#.# ..... ..#.."
_NAME_WIDTH = 36
_SECONDS_AN_ALERT = 3.0


def has_alerts(view: View) -> bool:
    return bool(view.faults) or any(seat.lent_to for seat in view.seats)


def draw_strip(canvas: Canvas, view: View, heading: Text) -> None:
    right = canvas.width
    if view.muted:
        canvas.stamp(icon(_MUTE), right - icon(_MUTE).width, 1)
        right -= icon(_MUTE).width + 3
    if has_alerts(view):
        _draw_alerts(canvas, view, right)
        return
    if seat := _keypads_seat(view):
        right -= canvas.text(right, -1, canvas.name(seat, _NAME_WIDTH), align="right") + 2
        canvas.stamp(icon(_KEYPAD), right - icon(_KEYPAD).width, 0)
        right -= icon(_KEYPAD).width + 3
    left = canvas.text(0, 0, heading, SMALL, width=right) + 3
    rounds = map(canvas.say, _round_labels(view.round) if view.round else ())
    if label := next((each for each in rounds if SMALL.width(each) + 3 <= right - left), None):
        right -= canvas.text(right, 0, label, SMALL, "right") + 2
    canvas.dots(left, right, 3)


def _keypads_seat(view: View) -> Seat | None:
    """Whom the table's own keypad acts for, if it is in use."""
    return view.asking if view.shared_keypad and not (view.menu or view.poster) else None


def _round_labels(number: int) -> tuple[Text, Text]:
    # Translators: "R" is short for "Round".
    return _("Round {number}", number=number), _("R{number}", number=number)


def _draw_alerts(canvas: Canvas, view: View, width: int) -> None:
    """Each takes its turn, by the clock alone, so that busy keys cannot hold one back."""
    loans = (
        _("Keypad {number} lent to {player}", number=seat.number, player=who(seat.lent_to))
        for seat in view.seats
        if seat.lent_to
    )
    alerts: list[Text] = [*loans, *(fault.text for fault in view.faults)]
    if asked := _keypads_seat(view):
        alerts.append(_("The keypad is {player}'s", player=who(asked)))
    room = width - BADGE - 3
    lines = [line for alert in alerts for line in _lines(canvas, canvas.say(alert), room)]
    canvas.since = 0.0
    text, font = lines[canvas.turn(len(lines), _SECONDS_AN_ALERT)]
    draw_badge(canvas, 0, -1, "!")
    canvas.text(BADGE + 3, 0 if font is SMALL else -1, text, font)


def _lines(canvas: Canvas, alert: str, room: int) -> list[tuple[str, Font]]:
    """Smaller letters are better than half a sentence."""
    lines = canvas.wrap(alert, room, 1)
    if len(lines) > 1 and SMALL.can_draw(alert):
        return [(line, SMALL) for line in SMALL.balance(alert, room)]
    return [(line, TEXT) for line in lines]
