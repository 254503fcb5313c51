"""Any game on the display: whose turn it is, their time, and the scores."""

import math
from collections.abc import Sequence

from tablekeeper.api.game import OVER
from tablekeeper.api.places import Seat
from tablekeeper.api.text import Text, _, clock_face, ngettext, who, whom
from tablekeeper.api.view import View
from tablekeeper.games.any.scene import RollScene, Scene
from tablekeeper.games.any.screens_dice import draw_roll
from tablekeeper.games.any.screens_sheet import draw_ending, draw_offers, draw_points
from tablekeeper.outputs.display.canvas import LAST_LINE, LINE, Canvas
from tablekeeper.outputs.display.die import tumbling
from tablekeeper.outputs.display.fonts import TEXT
from tablekeeper.outputs.display.hourglass import BESIDE_GLASS, draw_glass
from tablekeeper.outputs.display.results import draw_scores, score_lines
from tablekeeper.outputs.display.widgets import draw_entry, draw_instruction, typist

_TIME, _NAME = 26, 18
"""The heights of those two lines."""
_SHORT_NAME = 40
_POINTS = 50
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
        draw_ending(canvas, view)
    elif scene.offers and roll is scene.roll and not (scene.holding or tumbling(canvas, view.die)):
        draw_offers(canvas, view)
    elif roll:
        _draw_dice(canvas, view, roll)
    elif scene.scoreless and not typist(view):
        canvas.paragraph(view.headline, align="centre", middle=True)
    elif scene.asked:
        draw_points(canvas, view)
    elif view.turn and scene.clock != "off":
        _draw_clock(canvas, view, view.turn)
    elif typist(view):
        draw_points(canvas, view)
    elif scene.lined_up is not None:
        _draw_line_up(canvas, scene.lined_up)
    else:
        _draw_caller(canvas, view)


def close_up(canvas: Canvas, view: View) -> bool:
    """On a 0.96-inch display, the time or the total takes two thirds of the height."""
    scene: Scene = view.scene
    roll = _roll_on_show(canvas, view)
    if view.phase == OVER or scene.asked or typist(view):
        return False
    if scene.scored and canvas.turn(3, _SECONDS_A_PAGE) == 2:  # the usual screen has the scores
        return False
    below = canvas.height - _NAME
    if roll:
        if scene.most_rolls > 1 or scene.offers or roll.total is None or tumbling(canvas, view.die):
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
    elif scene.rolls and (scene.most_rolls > 1 or scene.scores_dice):
        return scene.roll
    elif view.glass and view.glass.seconds:
        return None
    return scene.other_roll or scene.roll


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
    return clock_face(math.floor(seconds) if left is None else left)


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
    if typing := typist(view):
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
    if scene.scores_dice:
        return [_("Roll, then choose a row")]
    if scene.asked or (scene.rolls and scene.most_rolls > 1):
        playing = (each for each in scene.players if each.seat == view.turn)
        scored = any(each.cell(each.row, scene.first_row) is not None for each in playing)
        return [_END_TURN if scored else _("Score: digits, then {enter}")]
    if scene.order == "passing":
        return [_END_TURN, _("{enter}: pass for this round")]
    if scene.order == "buzzer" and view.turn:
        return [_("Glass button: next"), *([] if scene.dice else [_("Roll button: wrong")])]
    return []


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
    top = canvas.height - 1 - score_lines(view.joined) * LINE
    canvas.fill(who(view.turn) if view.turn else waiting, 0, 0, canvas.width, top - 1)
    canvas.keep_clear = top - 1
    draw_scores(canvas, view.joined, 0, top)


def _draw_line_up(canvas: Canvas, lined_up: Sequence[Seat]) -> None:
    canvas.fill(_("Who is next?") if lined_up else _("Who goes first?"), 0, 0, canvas.width, _NAME)
    canvas.paragraph(whom(lined_up), y=_NAME + 2, lines=2, align="centre", middle=True)
    draw_instruction(canvas, LAST_LINE, _("Press in the new order"))
