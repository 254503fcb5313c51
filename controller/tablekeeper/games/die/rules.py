"""The die game's rules: a state and a command give the next state, or a refusal."""

from msgspec.structs import replace

from tablekeeper.api.game import Change, Command, Correct, End, Event, Row, best
from tablekeeper.api.places import Seat
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.signals import Cue
from tablekeeper.api.steps import corrected, ended, followed, wins
from tablekeeper.api.text import _, ngettext, sentences, who, whom
from tablekeeper.games.die.state import FACES, Guess, Reason, Roll, Rolled, State

ALL_SAT_OUT = _("Everybody sits out. Somebody must guess.")


def start(seats: tuple[Seat, ...], starter: Seat) -> State:
    noughts = dict.fromkeys(seats, 0)
    return State(seats, scores=noughts, hits=noughts, tries=noughts, starter=starter)


def apply(rounds: int, state: State, command: Command) -> Change[State]:
    match state.phase, command:
        case "guess", Guess(seat, face):
            return _guess(state, seat, face)
        case "guess", Roll(face):
            return _roll(rounds, state, face)
        case "guess", End():
            return _finish(ended(state))
        case _, Correct(seat, value=score):
            state = replace(state, scores={**state.scores, seat: score})
            return corrected(state, seat, score, _row(state))
    raise Refused(Code.WRONG_PHASE)


def winners(state: State) -> tuple[Seat, ...]:
    return best(state.scores) if state.phase == "over" and state.last else ()


def check_can_roll(state: State) -> None:
    if state.waited_for:
        advice = _("Wait for {players} to guess or sit out.", players=whom(state.waited_for))
        raise Refused(Reason.GUESSES_MISSING, advice)
    if not state.guesses:
        raise Refused(Reason.GUESSES_MISSING, ALL_SAT_OUT)


def _row(state: State) -> Row | None:
    """The latest roll, with the scores as they now stand."""
    if state.last is None:
        return None
    guesses = {str(seat): guess for seat, guess in state.last.guesses.items()}
    told = (
        _("{player} guessed {guess}.", player=who(seat), guess=guess)
        for seat, guess in sorted(state.last.guesses.items())
    )
    detail = {"result": state.last.result, "guesses": guesses}
    return Row(sum(state.faces), state.scores, detail, sentences(*told))


def _guess(state: State, seat: Seat, face: int) -> Change[State]:
    """Every answer looks and sounds the same, so that none gives itself away."""
    text = ngettext("{player} has answered.", "{player} have answered.", player=who(seat))
    event = Event("guess", text, seat, Cue.ACCEPTED)
    state = replace(state, answers={**state.answers, seat: face})
    return Change(state, (event,), _("{player}'s guess", player=who(seat)))


def _roll(rounds: int, state: State, face: int) -> Change[State]:
    check_can_roll(state)
    rolled = Rolled(face, state.guesses)
    state = _tally(state, rolled)
    step = _("roll {number}", number=state.round)
    change = Change(state, (_said(rolled),), step, final=True, row=_row(state), rolled=face)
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


def _said(rolled: Rolled) -> Event:
    right = rolled.right
    hits = ngettext("{players} guessed right!", "{players} guessed right!", players=whom(right))
    text = sentences(_("The die shows {face}.", face=rolled.result), hits if right else "")
    detail = {"dice": [rolled.result], "right": list(right)}
    return Event("roll", text, cue=Cue.ROLL, announce=True, detail=detail)


def _finish(change: Change[State]) -> Change[State]:
    state = replace(change.state, phase="over")
    return followed(change, state, *wins(winners(state)))
