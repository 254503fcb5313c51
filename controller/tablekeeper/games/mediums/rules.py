"""The rules of The Mediums: a state and a command give the next state, or a refusal."""

from msgspec.structs import replace

from tablekeeper.api.game import Change, Command, Correct, End, Event
from tablekeeper.api.places import Seat
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.text import who
from tablekeeper.games.mediums import rounds, sensed, turns
from tablekeeper.games.mediums.settings import Settings
from tablekeeper.games.mediums.state import Deal, Move, Play, Settle, State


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
            event = Event("ended", "The game is ended.")
            return Change(replace(state, phase="over"), (event,), step="the ending")
        case _, Correct(seat, _, value):
            return _correct(settings, state, seat, value)
    raise Refused(Code.WRONG_PHASE)


def _correct(settings: Settings, state: State, seat: Seat, total: int) -> Change[State]:
    state = replace(state, scores={**state.scores, seat: total})
    to = "" if rounds.totals_are_secret(settings, state) else f" to {total}"
    event = Event("corrected", f"{who(seat)}'s score is corrected{to}.", seat)
    row = rounds.row(settings, state) if state.round_is_done else None
    return Change(state, (event,), step=f"the correction for {who(seat)}", row=row)
