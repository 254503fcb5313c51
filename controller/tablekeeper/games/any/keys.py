"""What each key, button and page action means in Any game."""

import re

from tablekeeper.api.game import Command, Decide, End
from tablekeeper.api.gestures import Button, Gesture, Key, Number, Press, Ruling, World
from tablekeeper.api.places import Seat
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.text import _, ngettext, who
from tablekeeper.games.any import order, rolling, scores, sheet, turns
from tablekeeper.games.any import state as commands
from tablekeeper.games.any.notation import DASHES
from tablekeeper.games.any.rows import LARGEST_POINTS
from tablekeeper.games.any.settings import Settings
from tablekeeper.games.any.state import State

# The actions that only a seat's page has. The first five come with some text.
ADD, HOLD, ROLL_OTHER, TAKE_ROW, CELL = "add", "hold", "roll-other", "take-row", "cell"
DROP_OUT, COME_BACK, REVERSE, WHO_STARTS = "drop-out", "come-back", "reverse", "who-starts"
# The rulings, which need no seat. `CELL` is one too, and like these two it comes with some text.
WINNERS, SET_ORDER = "winners", "set-order"
RIGHT, WRONG, NEXT_QUESTION = "right", "wrong", "next-question"
ROLL_ORDER, END = "roll-order", "end"

SECONDS_TO_MEND = 15
"""Less than any round takes to play."""

_SUM = re.compile(r"[-+]? ?[0-9]{1,7}( ?[-+] ?[0-9]{1,7}){0,99}")
_TERM = re.compile(r"[-+]?[0-9]+")


def interpret(settings: Settings, state: State, gesture: Gesture, world: World) -> Command | None:
    if isinstance(gesture, Ruling):
        return _ruling(state, gesture, world)
    if (for_the_sheet := _sheet_key(settings, state, gesture, world)) or state.to_ask:
        return for_the_sheet
    match gesture:
        case Press(seat):
            return _press(settings, state, seat, world)
        case Button("glass"):
            return _glass(settings, state, world)
        case Button("roll") if settings.order == "buzzer" and state.turn and not settings.dice:
            return commands.JudgeAnswer(right=False, elapsed=world.elapsed)
        case Button("roll"):
            return commands.Roll(rolling.draw(settings, state, world.chance))
        case Key():
            dice_key = _dice_key(settings, state, gesture, world)
            return dice_key or _key(settings, state, gesture, world)
    return None


def _sheet_key(settings: Settings, state: State, gesture: Gesture, world: World) -> Command | None:
    """Only these work while the table asks every seat for its points."""
    match gesture:
        case Number(seat, number) if settings.scores_dice and seat == state.running:
            return commands.TakeRow(seat, number, elapsed=world.elapsed)
        case Number(seat, points):
            return _score(state, seat, _in_range(points), world)
        case Key(seat, key) if key == ADD:
            return _score(state, seat, summed(gesture.text), world)
        case Key(seat, key) if key == CELL:
            return _cell(seat, gesture.text, world)
        case Key(seat, "#") if seat in scores.asked(settings, state):
            return commands.SkipScore(seat, elapsed=world.elapsed)
        case Button("glass") if state.to_ask:
            return commands.StopAsking()
    return None


def summed(text: str) -> int:
    """A whole number, or a sum such as 12+7-3."""
    text = " ".join(text.translate(DASHES).split())
    if not _SUM.fullmatch(text):
        raise _no_number()
    return _in_range(sum(map(int, _TERM.findall(text.replace(" ", "")))))


def _in_range(points: int) -> int:
    if abs(points) > LARGEST_POINTS:
        raise _no_number()
    return points


def _no_number() -> Refused:
    advice = _("Use a whole number of up to seven digits.")
    on_pages = _("Use a whole number of up to seven digits, or a sum such as 12+7-3.")
    return Refused(Code.OUT_OF_RANGE, advice.on_pages(on_pages))


def _score(state: State, seat: Seat, points: int, world: World) -> Command:
    """The last score of a round closes it. Part of that, taken off at once, is no new round."""
    at_once = state.closed_by == seat and world.quiet < SECONDS_TO_MEND
    mends = at_once and 0 < -points <= (sheet.cell(state, seat, state.round - 1) or 0)
    return commands.Score(seat, points, mends, elapsed=world.elapsed)


def _cell(seat: Seat, text: str, world: World) -> Command:
    """The text is the row's number, and then what goes there. Nothing empties the cell."""
    row, _space, value = text.strip().partition(" ")
    points = summed(value) if value else None
    return commands.SetCell(seat, summed(row), points, elapsed=world.elapsed)


def _press(settings: Settings, state: State, seat: Seat, world: World) -> Command | None:
    if seat in scores.asked(settings, state):
        return commands.SkipScore(seat)
    if settings.order == "together":
        return None
    if seat == state.turn and settings.order != "buzzer":
        return _end_turn(settings, seat, world)
    if settings.in_order and state.turn:
        raise _not_your_turn(state.turn)
    if state.players[seat].out:
        advice = ngettext(
            "{player} has dropped out.", "{player} have dropped out.", player=who(seat)
        )
        raise Refused(Code.NOT_YOUR_TURN, advice)
    if seat not in turns.with_turns_left(settings, state):
        return None
    if order.between_rounds(settings, state):
        return commands.LineUp(seat)
    return commands.TakeTurn(seat, elapsed=world.elapsed)


def _not_your_turn(turn: Seat) -> Refused:
    return Refused(Code.NOT_YOUR_TURN, _("It is {player}'s turn.", player=who(turn)))


def _end_turn(settings: Settings, seat: Seat, world: World) -> Command:
    if settings.scores_dice:
        raise Refused(Code.WRONG_PHASE, _("Fill a row of the sheet to end the turn."))
    return commands.EndTurn(seat, elapsed=world.elapsed)


def _glass(settings: Settings, state: State, world: World) -> Command | None:
    if settings.order == "buzzer":
        return commands.NextQuestion(elapsed=world.elapsed)
    if order.between_rounds(settings, state):
        return commands.StartRound()
    return _end_turn(settings, state.turn, world) if state.turn else None


def _dice_key(settings: Settings, state: State, key: Key, world: World) -> Command | None:
    if key.key == ROLL_OTHER:
        dice = rolling.other_dice(key.text)
        return commands.RollOther(key.seat, dice.notation, rolling.sides_of(dice, world.chance))
    if key.key == TAKE_ROW and key.seat == state.turn:
        return commands.TakeRow(key.seat, summed(key.text), elapsed=world.elapsed)
    if key.seat != state.turn or not rolling.holding(settings, state):
        return None
    if key.key == HOLD:
        return commands.Hold(summed(key.text) - 1)
    if key.key.isdecimal():
        return commands.Hold((int(key.key) or 10) - 1)
    return commands.StopRolling(key.seat) if key.key == "#" else None


def _key(settings: Settings, state: State, key: Key, world: World) -> Command | None:
    out = state.players[key.seat].out
    if key.key == "#" and settings.order == "passing" and state.turn:
        if key.seat != state.turn:
            raise _not_your_turn(state.turn)
        return commands.Pass(key.seat, elapsed=world.elapsed)
    if key.key == "#" and key.shared and not settings.scores_dice:
        return commands.AskScores(elapsed=world.elapsed)
    if key.key.isdecimal() and settings.scores_dice and state.turn:
        raise _not_your_turn(state.turn)
    if key.key == DROP_OUT and not out:
        return commands.DropOut(key.seat, elapsed=world.elapsed)
    if key.key == COME_BACK and out:
        return commands.ComeBack(key.seat)
    if key.key == REVERSE and settings.order == "clockwise":
        return commands.Reverse()
    if key.key == WHO_STARTS:
        return commands.DrawStarter(state.still_in[world.chance(len(state.still_in))])
    return None


def _ruling(state: State, ruling: Ruling, world: World) -> Command | None:
    """The table has checked that it is on offer."""
    action, elapsed = ruling.action, world.elapsed
    if action == CELL:
        seat, _space, rest = ruling.text.strip().partition(" ")
        return _cell(_seat(state, seat), rest, world)
    if action in (WINNERS, SET_ORDER):
        seats = tuple(dict.fromkeys(_seat(state, each) for each in ruling.text.split()))
        if action == WINNERS:
            return Decide(seats, elapsed)
        return commands.SetOrder(seats, elapsed=elapsed)
    if action == ROLL_ORDER:
        return commands.RollOrder(order.draw_rolls(state, world.chance), elapsed=elapsed)
    if action == END:
        return End(elapsed)
    if action == NEXT_QUESTION:
        return commands.NextQuestion(elapsed=elapsed)
    return commands.JudgeAnswer(action == RIGHT, elapsed=elapsed)


def _seat(state: State, text: str) -> Seat:
    if (seat := summed(text)) not in state.players:
        raise Refused(Code.NOT_PLAYING, _("Seat {number} is not in this game.", number=seat))
    return seat
