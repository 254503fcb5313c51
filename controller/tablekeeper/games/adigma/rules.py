"""Adigma's moves: what each key, button and sensor means, and which rule carries it out."""

from msgspec.structs import replace

from tablekeeper.api.game import Change, Command, Correct, End, Event, TimeUp
from tablekeeper.api.gestures import Button, Gesture, Key, Moved, Number, Press, Senses, World
from tablekeeper.api.places import ENVELOPE, ENVELOPES, Seat, dock, pad, split
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.text import _, who
from tablekeeper.games.adigma import bank, envelopes, path, solve
from tablekeeper.games.adigma import state as do
from tablekeeper.games.adigma.settings import Settings
from tablekeeper.games.adigma.state import Solving, State

SQUARE = "square"


def interpret(settings: Settings, state: State, gesture: Gesture, world: World) -> Command | None:
    match state.phase, gesture:
        case "prepare", Key(seat, "#"):
            return _release(state, seat, world.senses)
        case "solve", Moved() as moved:
            return _envelope_moved(moved, world.senses)
        case "solve", _:
            return _solve_key(gesture)
        case "grade", Number(seat, points):
            return do.Grade(seat, points)
        case "advance", Number(seat, squares):
            return do.Advance(seat, squares)
        case "grade" | "advance", Press(seat):
            return do.Confirm(seat)
        case "uncover", _:
            return _uncover(settings, state, gesture, world)
    return None


def _release(state: State, seat: Seat, senses: Senses) -> do.Release:
    lying = sorted(
        (arrival, holder, split(thing)[1])
        for holder in state.seats
        for thing, arrival in (senses.on(pad(holder)) or {}).items()
        if thing in ENVELOPE.things
    )
    # A dock that is not fitted, or cannot be trusted, counts as full.
    free = tuple(envelope for envelope in ENVELOPES if senses.on(dock(envelope)) != {})
    return do.Release(seat, tuple((holder, envelope) for _, holder, envelope in lying), free)


def _envelope_moved(moved: Moved, senses: Senses) -> Command | None:
    kind, envelope = split(moved.thing)
    if kind != ENVELOPE.name:
        return None
    if moved.seat is None:
        return do.Dock(envelope) if moved.arrived else do.Undock(envelope)
    if not moved.arrived:
        return None
    together = [thing for thing in senses.seen(moved.place) or () if thing in ENVELOPE.things]
    return do.Take(moved.seat, envelope, crowded=len(together) > 1)


def _solve_key(gesture: Gesture) -> Command | None:
    match gesture:
        case Key(seat, "1" | "2" | "3" | "4" | "5" as key):
            return do.Want(seat, int(key))
        case Key(seat, "#"):
            return do.Receive(seat)
        case Key(seat, "0"):
            return do.Drop(seat)
        case Key(seat, "9"):
            return do.Allow(seat)
        case Press(seat):
            return do.Shout(seat)
    return None


def _uncover(settings: Settings, state: State, gesture: Gesture, world: World) -> Command | None:
    match gesture:
        case Number(_, number):
            return do.Uncover(number)
        case Moved(thing, arrived=True) if split(thing)[0] == SQUARE:
            return do.Uncover(split(thing)[1])
        case Button("roll"):
            unused = path.unused(settings, state)
            return do.Uncover(unused[world.chance(len(unused))], drawn=True)
    return None


def apply(settings: Settings, state: State, command: Command) -> Change[State]:
    match state.phase, command:
        case _, End():
            state = replace(state, phase="over", solving=Solving(), entries={})
            return Change(state, (Event("ended", _("The game is ended.")),), _("the ending"))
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
        text = _("{player}'s score is corrected to {score}.", player=who(seat), score=value)
    else:
        state = replace(state, squares={**state.squares, seat: value})
        text = _("{player}'s square is corrected to {square}.", player=who(seat), square=value)
    if state.phase == "advance":
        state = replace(state, entries={s: n for s, n in state.entries.items() if s != seat})
    step = _("the correction for {player}", player=who(seat))
    change = Change(state, (Event("corrected", text, seat),), step)
    if state.phase == "over" and state.winners:  # the last round is not finished after all
        reopened = replace(change, state=replace(state, phase="uncover", winners=()))
        return path.look_again(settings, reopened)
    return path.look_again(settings, change) if state.phase == "uncover" else change
