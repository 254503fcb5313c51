"""Adigma's moves: what each key, button and sensor means, and which rule carries it out."""

from msgspec.structs import replace

from tablekeeper.api.game import Change, Command, Correct, End, Event, TimeUp
from tablekeeper.api.gestures import Button, Gesture, Key, Moved, Number, Press, Senses, World
from tablekeeper.api.places import Seat, dock, pad, split
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.signals import Cue
from tablekeeper.api.steps import corrected, ended
from tablekeeper.api.text import Text, _, who
from tablekeeper.games.adigma import bank, counts, envelopes, path, solve
from tablekeeper.games.adigma import state as do
from tablekeeper.games.adigma.settings import Settings
from tablekeeper.games.adigma.state import ENVELOPE, ENVELOPES, Solving, State

SQUARE = "square"
BY_PICTURE = "picture"
"""The action by which a page names a surprise. Its text is the number of a square that has it."""
UNSTOPPABLE_SECONDS = 2
"""Two players may reach for the glass at once, and the second must not stop it."""


def interpret(settings: Settings, state: State, gesture: Gesture, world: World) -> Command | None:
    match state.phase, gesture:
        case "prepare", Key(seat, "#"):
            return _release(settings, state, seat, world.senses)
        case "solve", _:
            return _race(settings, state, gesture, world)
        case "grade", Number(seat, points):
            return do.Grade(seat, points)
        case "advance", Number(seat, squares):
            return do.Advance(seat, squares)
        case "grade" | "advance", Press(seat):
            return do.Confirm(seat)
        case "grade" | "advance", Key(key="#", shared=True) if not bank.waited_for(state):
            return do.Confirm(state.judge)
        case "uncover", _:
            return _uncover(settings, state, gesture, world)
    return None


def has_pads(state: State, senses: Senses) -> bool:
    """Whether any player has a working pad."""
    return any(senses.on(pad(seat)) is not None for seat in state.seats)


def _release(settings: Settings, state: State, seat: Seat, senses: Senses) -> do.Release:
    if not (settings.track_envelopes and has_pads(state, senses)):
        return do.Release(seat, on_pads=(), free=ENVELOPES)
    lying = sorted(
        (arrival, holder, split(thing)[1])
        for holder in state.seats
        for thing, arrival in (senses.on(pad(holder)) or {}).items()
        if thing in ENVELOPE.things
    )
    # A dock that is not fitted, or cannot be trusted, counts as full.
    free = tuple(envelope for envelope in ENVELOPES if senses.on(dock(envelope)) != {})
    return do.Release(seat, tuple(each[1:] for each in lying), free)


def _race(settings: Settings, state: State, gesture: Gesture, world: World) -> Command | None:
    if isinstance(gesture, Press):
        return do.Shout(gesture.seat)
    if not settings.track_envelopes:
        return _glass_key(state.solving, gesture, world.elapsed)
    if isinstance(gesture, Moved):
        return _envelope_moved(state, gesture, world.senses)
    return _envelope_key(gesture)


def _glass_key(now: Solving, gesture: Gesture, elapsed: float) -> Command | None:
    match gesture:
        case Key(seat, "#", shared=False):
            player: Seat | None = seat
        case Key(key="#") | Button("glass"):
            player = None
        case _:
            return None
    stops = now.turned_by_hand and elapsed >= UNSTOPPABLE_SECONDS
    return do.StopGlass(player) if stops else do.TurnGlass(player)


def _envelope_moved(state: State, moved: Moved, senses: Senses) -> Command | None:
    kind, envelope = split(moved.thing)
    if kind != ENVELOPE.name:
        return None
    on_pad = any(moved.thing in (senses.seen(pad(seat)) or ()) for seat in state.seats)
    docking = envelope in state.solving.docking
    if moved.place == dock(envelope):
        if moved.arrived:
            return do.Dock(envelope, on_pad)
        # With no pad to tell who lifted it, an envelope stays free for that player's key.
        return do.Undock(envelope) if docking or has_pads(state, senses) else None
    if moved.seat and moved.arrived:
        together = [thing for thing in senses.seen(moved.place) or () if thing in ENVELOPE.things]
        return do.Take(moved.seat, envelope, crowded=len(together) > 1)
    now_docked = docking and moved.seat in state.seats and senses.seen(dock(envelope))
    return do.Dock(envelope, on_pad) if now_docked else None


def _envelope_key(gesture: Gesture) -> Command | None:
    match gesture:
        case Key(seat, "1" | "2" | "3" | "4" | "5" as key):
            return do.Want(seat, int(key))
        case Key(seat, "#"):
            return do.Receive(seat)
        case Key(seat, "0"):
            return do.Drop(seat)
        case Key(seat, "*"):
            return do.Slip(seat)
        case Key(seat, "9"):
            return do.Allow(seat)
    return None


def _uncover(settings: Settings, state: State, gesture: Gesture, world: World) -> Command | None:
    match gesture:
        case Number(value=number):
            return do.Uncover(number)
        case Key(key=key, text=text) if key == BY_PICTURE:
            number = int(text) if text.isdecimal() and len(text) < 3 else 0
            return do.Uncover(number, by_picture=True)
        case Moved(thing, arrived=True) if split(thing)[0] == SQUARE:
            return do.Uncover(split(thing)[1])
        case Button("roll"):
            unused = path.unused(settings, state)
            return do.Uncover(unused[world.chance(len(unused))], drawn=True)
    return None


def apply(settings: Settings, state: State, command: Command) -> Change[State]:
    match state.phase, command:
        case _, End():
            return ended(replace(state, phase="over", solving=Solving(), entries={}))
        case _, Correct():
            return _correct(settings, state, command)
        case "prepare", do.Release() as release:
            return solve.release(state, release)
        case "solve", _:
            return _solve(settings, state, command)
        case "grade", do.Grade(seat, points):
            return bank.grade(state, seat, points)
        case "advance", do.Advance(seat, squares):
            return bank.advance(settings, state, seat, squares)
        case "grade" | "advance", do.Confirm(seat):
            return bank.confirm(settings, state, seat)
        case "uncover", do.Uncover() as uncover:
            return path.uncover(settings, state, uncover)
    raise Refused(Code.WRONG_PHASE)


def _solve(settings: Settings, state: State, command: Command) -> Change[State]:
    match command:
        case do.Shout(seat):
            return solve.shout(settings, state, seat)
        case do.Allow(seat):
            return solve.allow(state, seat)
        case do.TurnGlass(player):
            return solve.turn_by_hand(state, player)
        case do.StopGlass(player):
            event = Event("stopped", _("The glass is stopped."), player, Cue.ACCEPTED)
            return solve.stop_by_hand(state, event)
        case TimeUp() if state.solving.turned_by_hand:
            event = Event("time-up", _("Time is up!"), cue=Cue.TIME_UP, announce=True)
            return solve.stop_by_hand(state, event)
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
        case do.Slip(seat):
            return envelopes.slip(now, seat)
        case do.Dock(envelope, on_pad):
            return envelopes.reach_dock(now, envelope, on_pad)
        case do.Undock(envelope):
            return envelopes.leave_dock(now, envelope)
        case TimeUp():
            return envelopes.run_out(now)
    raise Refused(Code.WRONG_PHASE)


def _correct(settings: Settings, state: State, command: Correct) -> Change[State]:
    seat, value, player = command.seat, command.value, who(command.seat)
    text: Text = ""
    if command.field == "score":
        state = replace(state, coins={**state.coins, seat: value})
    else:
        state = replace(state, squares={**state.squares, seat: value})
        squares = counts.squares(value)
        text = _(
            "{player}'s piece is put {squares} from the Origin.", player=player, squares=squares
        )
    if state.phase == "advance":
        state = replace(state, entries={s: n for s, n in state.entries.items() if s != seat})
    change = corrected(state, seat, value, path.row(state), text)
    if state.phase == "over" and state.winners:  # the last round is not finished after all
        reopened = replace(change, state=replace(state, phase="uncover", winners=()))
        return path.look_again(settings, reopened)
    return path.look_again(settings, change) if state.phase == "uncover" else change
