"""What each key, button and sensor means in each phase of Adigma."""

from tablekeeper.api.game import Command
from tablekeeper.api.gestures import Button, Gesture, Key, Moved, Number, Press, Senses, World
from tablekeeper.api.places import ENVELOPE, ENVELOPES, Seat, dock, pad, split
from tablekeeper.games.adigma import path
from tablekeeper.games.adigma import state as do
from tablekeeper.games.adigma.settings import Settings
from tablekeeper.games.adigma.state import State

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
