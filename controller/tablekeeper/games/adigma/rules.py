"""Adigma's rules in one function: a state and a command give the next state, or a refusal."""

from msgspec.structs import replace

from tablekeeper.api.game import Change, Command, Correct, End, Event, TimeUp
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.text import who
from tablekeeper.games.adigma import bank, envelopes, path, solve
from tablekeeper.games.adigma import state as do
from tablekeeper.games.adigma.settings import Settings
from tablekeeper.games.adigma.state import Solving, State


def apply(settings: Settings, state: State, command: Command) -> Change[State]:
    match state.phase, command:
        case _, End():
            state = replace(state, phase="over", solving=Solving(), entries={})
            return Change(state, (Event("ended", "The game is ended."),), step="the ending")
        case _, Correct():
            return _correct(settings, state, command)
        case "prepare", do.Release() as release:
            return solve.release(state, release)
        case "solve", _:
            return _solve(state, command)
        case "grade", do.Grade(seat, points):
            return bank.grade(state, seat, points)
        case "advance", do.Advance(seat, squares):
            return bank.advance(settings, state, seat, squares)
        case "grade" | "advance", do.Confirm(seat):
            return bank.confirm(settings, state, seat)
        case "uncover", do.Uncover(number, drawn):
            return path.uncover(settings, state, number, drawn)
    raise Refused(Code.WRONG_PHASE)


def _solve(state: State, command: Command) -> Change[State]:
    match command:
        case do.Shout(seat):
            return solve.shout(state, seat)
        case do.Allow(seat):
            return solve.allow(state, seat)
        case do.Take(seat, crowded=True):
            return solve.move_on(state, _handle(state.solving, command), solve.crowded(seat))
    return solve.move_on(state, _handle(state.solving, command))


def _handle(now: Solving, command: Command) -> Solving:
    match command:
        case do.Take(seat, envelope):
            return envelopes.take(now, seat, envelope)
        case do.Want(seat, envelope):
            return envelopes.want(now, seat, envelope)
        case do.Receive(seat):
            return envelopes.receive(now, seat)
        case do.Drop(seat):
            return envelopes.drop(now, seat)
        case do.Dock(envelope):
            return envelopes.let_go(now, envelope)
        case do.Undock(envelope):
            return envelopes.leave_dock(now, envelope)
        case TimeUp():
            return envelopes.run_out(now)
    raise Refused(Code.WRONG_PHASE)


def _correct(settings: Settings, state: State, command: Correct) -> Change[State]:
    seat, field, value = command.seat, command.field, command.value
    if field == "score":
        state = replace(state, coins={**state.coins, seat: value})
    else:
        state = replace(state, squares={**state.squares, seat: value})
    if state.phase == "advance":
        state = replace(state, entries={s: n for s, n in state.entries.items() if s != seat})
    event = Event("corrected", f"{who(seat)}'s {field} is corrected to {value}.", seat)
    change = Change(state, (event,), step=f"the correction for {who(seat)}")
    if state.phase == "over" and state.winners:  # the last round is not finished after all
        reopened = replace(change, state=replace(state, phase="uncover", winners=()))
        return path.look_again(settings, reopened)
    return path.look_again(settings, change) if state.phase == "uncover" else change
