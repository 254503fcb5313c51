"""Any game on the display: whose turn it is, their time, and the scores."""

import math
from collections.abc import Sequence

from tablekeeper.api.game import OVER
from tablekeeper.api.places import Seat
from tablekeeper.api.text import Text, _, ngettext, who
from tablekeeper.api.view import SeatView, View
from tablekeeper.games.any.scene import RollScene, Scene
from tablekeeper.games.any.screens_dice import draw_roll
from tablekeeper.outputs.display.canvas import LAST_LINE, LINE, Canvas
from tablekeeper.outputs.display.die import tumbling
from tablekeeper.outputs.display.fonts import BOLD, SMALL, TEXT
from tablekeeper.outputs.display.hourglass import BESIDE_GLASS, clock_face, draw_glass
from tablekeeper.outputs.display.results import draw_results, draw_scores
from tablekeeper.outputs.display.widgets import draw_entry, draw_instruction

_TIME, _NAME = 26, 18
"""The heights of those two lines."""
_SHORT_NAME = 40
_POINTS = 38
_GAP = 7
_SECONDS_A_PAGE = 4.0
_SECONDS_A_ROLL = 6.0
_END_TURN = _("Big button: end turn")


def heading(view: View) -> Text:
    scene: Scene = view.scene
    if view.phase == OVER:
        return _("Game over")
    if scene.last_round:
        return _("Last round!")
    return view.preset.label if view.preset else view.title


def draw(canvas: Canvas, view: View) -> None:
    scene: Scene = view.scene
    roll = _roll_on_show(canvas, view)
    if view.phase == OVER:
        timed = any(player.longest for player in scene.players)
        # A game that nobody scored has only its times to show.
        if timed and (not scene.scored or canvas.turn(3, _SECONDS_A_PAGE) == 2):
            _draw_times(canvas, view)
        else:
            draw_results(canvas, view, scene.ranking)
    elif roll:
        _draw_dice(canvas, view, roll)
    elif scene.asked:
        _draw_points(canvas, view)
    elif view.turn and scene.clock != "off":
        _draw_clock(canvas, view, view.turn)
    elif _typing(view):
        _draw_points(canvas, view)
    else:
        _draw_caller(canvas, view)


def close_up(canvas: Canvas, view: View) -> bool:
    """On a 0.96-inch display, the time or the total takes two thirds of the height."""
    scene: Scene = view.scene
    roll = _roll_on_show(canvas, view)
    if view.phase == OVER or scene.asked or _typing(view):
        return False
    if scene.scored and canvas.turn(3, _SECONDS_A_PAGE) == 2:  # the usual screen has the scores
        return False
    below = canvas.height - _NAME
    if roll:
        if scene.most_rolls > 1 or roll.total is None or tumbling(canvas, view.die):
            return False
        large = str(roll.total)
    elif view.turn and scene.clock != "off":
        large = _time(canvas, view, view.turn)
    else:
        return False
    canvas.fill(large, 0, 0, canvas.width, below - 2)
    _draw_name_and_time(canvas, view, roll.seat if roll else view.turn, below, bool(roll))
    return True


def _roll_on_show(canvas: Canvas, view: View) -> RollScene | None:
    """A roll stays for the turn, unless it would hide dice that are being held, or the sand."""
    scene: Scene = view.scene
    if not scene.fresh:
        return None
    if view.die and view.die.at is not None and canvas.now < view.die.at + _SECONDS_A_ROLL:
        canvas.again_at(view.die.at + _SECONDS_A_ROLL)
    elif scene.rolls and scene.most_rolls > 1:
        return scene.roll
    elif view.glass and view.glass.seconds:
        return None
    return scene.other_roll or scene.roll


def _typing(view: View) -> SeatView | None:
    return next((seat for seat in view.seats if seat.typed), None)


def _time(canvas: Canvas, view: View, seat: Seat) -> str:
    """Time left is rounded up, so that 0:00 means that it has run out."""
    clock = view.seat(seat).clock
    if clock is None:
        return ""
    left = clock.left_at(canvas.now)
    seconds = round(clock.used_at(canvas.now) if left is None else -left, 6)
    if clock.since is not None:
        canvas.again_at(canvas.now + 1 - seconds % 1)
        canvas.urgent = left is not None and left > 0  # a forgotten game must not burn in
    if left is None:
        return clock_face(math.floor(seconds))
    return ("-" if seconds >= 1 else "") + clock_face(abs(math.floor(seconds)))


def _draw_clock(canvas: Canvas, view: View, seat: Seat) -> None:
    scene: Scene = view.scene
    clock = view.seat(seat).clock
    left = 0
    if scene.clock != "up":
        draw_glass(canvas, view.glass)
        left = BESIDE_GLASS
    width = canvas.width - left
    canvas.fill(_time(canvas, view, seat), left, 0, width, _TIME)
    canvas.keep_clear = _TIME
    flagged = clock and clock.flagged and canvas.turn(2, 1.0) == 0
    canvas.fill(_("Time is up!") if flagged else who(seat), left, _TIME + 1, width, _NAME)
    roll = scene.fresh and (scene.other_roll or scene.roll)
    _draw_foot(canvas, view, left, [_result(roll)] if roll else [])


def _result(roll: RollScene) -> Text:
    faces = ", ".join(str(die.face) for die in roll.dice)
    return _("Rolled: {result}", result=faces if roll.total is None else roll.total)


def _draw_dice(canvas: Canvas, view: View, roll: RollScene) -> None:
    _draw_name_and_time(canvas, view, roll.seat, -1, True)
    draw_roll(canvas, view.die, roll, view.scene.holding and roll is view.scene.roll)
    _draw_foot(canvas, view, 0)


def _draw_name_and_time(canvas: Canvas, view: View, seat: Seat | None, y: int, timed: bool) -> None:
    width = canvas.width
    if timed and seat and seat == view.turn and view.scene.clock != "off":
        width = canvas.width * 3 // 5
        canvas.fill(
            _time(canvas, view, seat), width + 3, y + 2, canvas.width - width - 3, _NAME - 4
        )
    canvas.fill(who(seat) if seat else _("The dice"), 0, y, width, _NAME)


def _draw_foot(canvas: Canvas, view: View, left: int, first: Sequence[Text] = ()) -> None:
    """One line: a number that is being typed, or what to do, or the others' times and scores."""
    width, y = canvas.width - left, LAST_LINE
    if typing := _typing(view):
        canvas.text(left, y, _("Score: {player}", player=who(typing.number)), width=width - _POINTS)
        draw_entry(canvas, canvas.width, y, typing.typed, None)
        return
    lines = [*first, *_advice(view), *_packed(_figures(canvas, view), width)]
    line = lines[canvas.turn(len(lines))] if lines else _END_TURN
    canvas.text(left + width // 2, y, line, align="centre", width=width)


def _advice(view: View) -> list[Text]:
    scene: Scene = view.scene
    if scene.holding:
        left = scene.most_rolls - scene.rolls
        return [
            ngettext("Hold dice. {count} roll left", "Hold dice. {count} rolls left", left),
            _("Hold: digits. Stop: {enter}"),
        ]
    if scene.asked or (scene.rolls and scene.most_rolls > 1):
        scored = any(each.seat == view.turn and each.points is not None for each in scene.players)
        return [_END_TURN if scored else _("Score: digits, then {enter}")]
    return [_("Glass button: next")] if scene.order == "buzzer" and view.turn else []


def _figures(canvas: Canvas, view: View) -> list[list[str]]:
    """The times of the other seats, if they keep any, and everybody's score."""
    scene: Scene = view.scene
    if scene.holding:
        return []
    names = {seat.number: canvas.name(seat.number, _SHORT_NAME) for seat in view.joined}
    others = [player.seat for player in scene.players if player.seat != view.turn]
    times = [f"{names[seat]}: {_time(canvas, view, seat)}" for seat in others]
    scores = [f"{names[seat.number]}: {seat.score}" for seat in view.joined]
    return [times if scene.clock in ("game", "save", "up") else [], scores if scene.scored else []]


def _packed(groups: Sequence[Sequence[str]], width: int) -> list[str]:
    """Each group's items, on as few lines as hold them."""
    lines: list[str] = []
    for group in groups:
        for place, item in enumerate(group):
            if place and TEXT.width(longer := f"{lines[-1]}   {item}") <= width:
                lines[-1] = longer
            else:
                lines.append(item)
    return lines


def _draw_caller(canvas: Canvas, view: View) -> None:
    """With no clock to show: whose turn it is, or how to get it, over the scores."""
    scene: Scene = view.scene
    waiting = _("Buzz!") if scene.order == "buzzer" else _("Whose turn?")
    canvas.fill(who(view.turn) if view.turn else waiting, 0, 0, canvas.width, _TIME)
    canvas.keep_clear = _TIME
    draw_scores(canvas, view.joined, 0, _TIME + 1)


def _draw_points(canvas: Canvas, view: View) -> None:
    """Each seat's points in this round, beside its total."""
    scene: Scene = view.scene
    totals = {seat.number: str(seat.score) for seat in view.joined}
    right = canvas.width - max(map(BOLD.width, totals.values())) - _GAP
    top = (LAST_LINE - LINE * len(scene.players)) // 2
    for row, player in enumerate(scene.players):
        y, typed = top + row * LINE, view.seat(player.seat).typed
        canvas.text(canvas.width, y, totals[player.seat], BOLD, "right")
        if typed or player.seat in scene.asked:
            draw_entry(canvas, right, y, typed, None)
        elif player.points is not None:
            canvas.text(right - 1, y, f"{player.points:+}" if player.points else "0", align="right")
        _draw_name(canvas, player.seat, 0, y, right - _POINTS)
    advice = _("Score: digits, then {enter}")
    if scene.asked:
        advice = _("{player}: points, then {enter}", player=who(scene.asked[0]))
    draw_instruction(canvas, LAST_LINE, advice)


def _draw_name(canvas: Canvas, seat: Seat, x: int, y: int, right: int) -> None:
    used = canvas.text(x, y, canvas.name(seat, right - x - 3))
    canvas.dots(x + used + 3, right - 2, y + 7, step=3)


def _draw_times(canvas: Canvas, view: View) -> None:
    scene: Scene = view.scene
    middle, spare = canvas.width - 42, len(scene.players) < len(view.seats)
    canvas.text(middle, 0, _("Time used"), SMALL, "right")
    canvas.text(canvas.width, 0, _("Longest"), SMALL, "right", width=38)
    for row, player in enumerate(scene.players, start=1):
        clock, y = view.seat(player.seat).clock, row * LINE
        canvas.text(canvas.width, y, clock_face(round(player.longest)), align="right")
        taken = canvas.text(middle, y, clock_face(round(clock.used if clock else 0)), BOLD, "right")
        _draw_name(canvas, player.seat, 0, y, middle - taken)
    if spare:
        canvas.text(canvas.width // 2, LAST_LINE, _("Press * for the lobby"), align="centre")
