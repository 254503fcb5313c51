"""What each key, button and page action means in Any game."""

import re

from tablekeeper.api.game import Command
from tablekeeper.api.gestures import Button, Gesture, Key, Number, Press, World
from tablekeeper.api.places import Seat
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.text import _, who
from tablekeeper.games.any import rolling, scores
from tablekeeper.games.any.settings import Settings
from tablekeeper.games.any.state import (
    AskScores,
    ComeBack,
    DrawStarter,
    DropOut,
    EndTurn,
    Hold,
    Reverse,
    Roll,
    RollOther,
    Score,
    SkipScore,
    State,
    StopAsking,
    StopRolling,
    TakeTurn,
)

# The actions that only pages have. The first three come with some text.
ADD, HOLD, ROLL_OTHER = "add", "hold", "roll-other"
DROP_OUT, COME_BACK, REVERSE, WHO_STARTS = "drop-out", "come-back", "reverse", "who-starts"

_WHOLE_NUMBER = re.compile(r" *[-+]?[0-9]{1,5} *")


def interpret(settings: Settings, state: State, gesture: Gesture, world: World) -> Command | None:
    match gesture:
        case Number(seat, points):
            return _score(seat, points, world)
        case Key(seat, key) if key == ADD:
            return _score(seat, _whole_number(gesture.text), world)
        case Key(seat, "#") if seat in scores.asked(settings, state):
            return SkipScore(seat, elapsed=world.elapsed)
        case Button("glass") if state.to_ask:
            return StopAsking()
        case _ if state.to_ask:
            return None
        case Press(seat):
            return _press(settings, state, seat, world)
        case Button("glass") if state.turn:
            return EndTurn(state.turn, elapsed=world.elapsed)
        case Button("roll"):
            return Roll(rolling.draw(settings, state, world.chance))
        case Key():
            return _dice_key(settings, state, gesture, world) or _key(
                settings, state, gesture, world
            )
    return None


def _score(seat: Seat, points: int, world: World) -> Score:
    if abs(points) > scores.LARGEST_POINTS:
        raise _no_number()
    return Score(seat, points, elapsed=world.elapsed)


def _whole_number(text: str) -> int:
    if not _WHOLE_NUMBER.fullmatch(text):
        raise _no_number()
    return int(text)


def _no_number() -> Refused:
    return Refused(Code.OUT_OF_RANGE, _("Use a whole number of up to five digits."))


def _press(settings: Settings, state: State, seat: Seat, world: World) -> Command | None:
    if settings.order == "together":
        return SkipScore(seat) if seat in scores.asked(settings, state) else None
    if settings.order == "buzzer" and state.turn:
        raise Refused(Code.NOT_YOUR_TURN, _("{player} buzzed first.", player=who(state.turn)))
    if seat == state.turn:
        return EndTurn(seat, elapsed=world.elapsed)
    if settings.order == "clockwise" and state.turn:
        raise Refused(Code.NOT_YOUR_TURN, _("It is {player}'s turn.", player=who(state.turn)))
    if state.players[seat].out:
        raise Refused(Code.NOT_YOUR_TURN, _("{player} has dropped out.", player=who(seat)))
    return TakeTurn(seat, elapsed=world.elapsed)


def _dice_key(settings: Settings, state: State, key: Key, world: World) -> Command | None:
    if key.key == ROLL_OTHER:
        dice = rolling.other_dice(key.text)
        sides = tuple(world.chance(len(faces)) for faces in dice.each)
        return RollOther(key.seat, dice.notation, sides)
    if key.seat != state.turn or not rolling.holding(settings, state):
        return None
    if key.key == HOLD:
        return Hold(_whole_number(key.text) - 1)
    if key.key.isdecimal():
        return Hold((int(key.key) or 10) - 1)
    return StopRolling(key.seat) if key.key == "#" else None


def _key(settings: Settings, state: State, key: Key, world: World) -> Command | None:
    out = state.players[key.seat].out
    if key.key == "#" and key.shared:
        return AskScores(elapsed=world.elapsed)
    if key.key == DROP_OUT and not out:
        return DropOut(key.seat, elapsed=world.elapsed)
    if key.key == COME_BACK and out:
        return ComeBack(key.seat)
    if key.key == REVERSE and settings.order == "clockwise":
        return Reverse()
    if key.key == WHO_STARTS:
        return DrawStarter(state.still_in[world.chance(len(state.still_in))])
    return None
