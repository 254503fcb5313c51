"""The moves of The Mediums: what keys, taps and buttons mean, and which rule carries each out."""

from msgspec.structs import replace

from tablekeeper.api.game import Change, Command, Correct, End, Event
from tablekeeper.api.gestures import Gesture, Key, Moved, Number, Press, Senses
from tablekeeper.api.places import Seat, split
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.text import _, who
from tablekeeper.games.mediums import rounds, sensed, turns
from tablekeeper.games.mediums.settings import COLOUR_KEYS, COLOURS, Settings
from tablekeeper.games.mediums.state import Card, Deal, Move, Play, Settle, Sight, State


def interpret(settings: Settings, state: State, gesture: Gesture, senses: Senses) -> Command | None:
    match state.phase, gesture:
        case "play", Key(seat, key) if key in COLOUR_KEYS:
            return Play(seat, Card(COLOUR_KEYS[key]), _sight(settings, state, senses))
        case "play", Moved(thing, arrived=True, seat=int(seat)) if split(thing)[0] in COLOURS:
            return Play(seat, Card(*split(thing)), _sight(settings, state, senses))
        case "play", Number(state.turn, space):
            return Move(space)
        case "play", Key(state.turn, "#"):
            return Settle(_sight(settings, state, senses))
        case "scored", Press():
            return Deal(senses.arrivals)
    return None


def _sight(settings: Settings, state: State, senses: Senses) -> Sight:
    return sensed.look(settings.boards[state.moving], state, senses) if state.moving else Sight()


def apply(settings: Settings, state: State, command: Command) -> Change[State]:
    colour = state.moving
    match state.phase, command:
        case "play", Play() as play:
            return turns.play(settings, state, play)
        case "play", Move(space) if colour:
            return turns.move(settings, state, colour, space)
        case "play", Settle(sight) if colour:
            return turns.move(settings, state, colour, sensed.landing(state, colour, sight))
        case "scored", Deal(arrivals):
            return rounds.deal(state, arrivals)
        case "play" | "scored", End():
            event = Event("ended", _("The game is ended."))
            return Change(replace(state, phase="over"), (event,), _("the ending"))
        case _, Correct(seat, value=total):
            return _correct(settings, state, seat, total)
    raise Refused(Code.WRONG_PHASE)


def _correct(settings: Settings, state: State, seat: Seat, total: int) -> Change[State]:
    state = replace(state, scores={**state.scores, seat: total})
    text = _("{player}'s score is corrected to {score}.", player=who(seat), score=total)
    if rounds.totals_are_secret(settings, state):
        text = _("{player}'s score is corrected.", player=who(seat))
    step = _("the correction for {player}", player=who(seat))
    row = rounds.row(settings, state) if state.round_is_done else None
    return Change(state, (Event("corrected", text, seat),), step, row=row)
