"""The die game's rules: a state and a command give the next state, or a refusal."""

from msgspec.structs import replace

from tablekeeper.api.game import Change, Command, Correct, End, Event, Row, best
from tablekeeper.api.places import Seat
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.signals import Cue
from tablekeeper.api.text import who, whom
from tablekeeper.games.die.state import FACES, Guess, Roll, Rolled, State

ALL_SAT_OUT = "Everybody sits out. Somebody must guess: press 1 to 6."


def start(seats: tuple[Seat, ...]) -> State:
    noughts = dict.fromkeys(seats, 0)
    return State(seats, scores=noughts, hits=noughts, tries=noughts)


def apply(rounds: int, state: State, command: Command) -> Change[State]:
    match state.phase, command:
        case "guess", Guess(seat, face):
            return _guess(state, seat, face)
        case "guess", Roll(face):
            return _roll(rounds, state, face)
        case "guess", End():
            return _finish(Change(state, (Event("ended", "The game is ended."),), "the ending"))
        case _, Correct(seat, _, value):
            event = Event("corrected", f"{who(seat)}'s score is corrected to {value}.", seat)
            state = replace(state, scores={**state.scores, seat: value})
            return Change(state, (event,), step=f"the correction for {who(seat)}")
    raise Refused(Code.WRONG_PHASE)


def winners(state: State) -> tuple[Seat, ...]:
    return best(state.scores) if state.phase == "over" else ()


def check_can_roll(state: State) -> None:
    if state.waited_for:
        advice = f"Wait for {whom(state.waited_for)} to guess 1 to 6, or to sit out with 0."
        raise Refused(Code.GUESSES_MISSING, advice)
    if not state.guesses:
        raise Refused(Code.GUESSES_MISSING, ALL_SAT_OUT)


def _guess(state: State, seat: Seat, face: int) -> Change[State]:
    """Every answer looks and sounds the same, so that none gives itself away."""
    event = Event("guess", f"{who(seat)} has answered.", seat, Cue.ACCEPTED)
    state = replace(state, answers={**state.answers, seat: face})
    return Change(state, (event,), step=f"{who(seat)}'s guess")


def _roll(rounds: int, state: State, face: int) -> Change[State]:
    check_can_roll(state)
    rolled = Rolled(face, state.guesses)
    state = _tally(state, rolled)
    guesses = {str(seat): guess for seat, guess in rolled.guesses.items()}
    row = Row(state.round, state.scores, {"result": face, "guesses": guesses})
    change = Change(state, _told(rolled), f"roll {state.round}", final=True, row=row, rolled=face)
    if state.round == rounds:
        return _finish(change)
    return replace(change, state=replace(state, round=state.round + 1))


def _tally(state: State, rolled: Rolled) -> State:
    right = rolled.right
    return replace(
        state,
        scores={seat: score + (seat in right) for seat, score in state.scores.items()},
        hits={seat: hits + (seat in right) for seat, hits in state.hits.items()},
        tries={seat: tries + (seat in rolled.guesses) for seat, tries in state.tries.items()},
        faces=tuple(state.faces[face - 1] + (face == rolled.result) for face in FACES),
        answers={},
        last=rolled,
    )


def _told(rolled: Rolled) -> tuple[Event, ...]:
    hits = (Event("hit", f"{who(seat)} guessed right.", seat) for seat in rolled.right)
    return Event("roll", f"The die shows {rolled.result}.", cue=Cue.ROLL), *hits


def _finish(change: Change[State]) -> Change[State]:
    state = replace(change.state, phase="over")
    wins = (Event("win", f"{who(seat)} wins.", seat, Cue.WIN) for seat in winners(state))
    return replace(change, state=state, events=(*change.events, *wins))
