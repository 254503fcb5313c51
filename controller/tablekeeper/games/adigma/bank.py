"""Grading and advancing: seats type their numbers, and the Judge confirms them."""

from collections.abc import Mapping

from msgspec.structs import replace

from tablekeeper.api.game import Change, Event
from tablekeeper.api.places import Seat, clockwise
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.signals import Cue
from tablekeeper.api.text import who, whom
from tablekeeper.errors import counted
from tablekeeper.games.adigma import path
from tablekeeper.games.adigma.settings import Settings
from tablekeeper.games.adigma.solve import check_judge
from tablekeeper.games.adigma.state import State

MOST_POINTS = 99


def waited_for(state: State) -> tuple[Seat, ...]:
    """The seats that have yet to type."""
    if state.phase == "grade":
        return tuple(s for s in state.seats if clockwise(state.seats, s) not in state.entries)
    if state.phase == "advance":
        return tuple(s for s in state.seats if s not in state.entries and state.coins[s])
    return ()


def grade(state: State, seat: Seat, points: int) -> Change[State]:
    if points > MOST_POINTS:
        raise Refused(Code.OUT_OF_RANGE, f"Type 0 to {MOST_POINTS} points, then #.")
    graded = clockwise(state.seats, seat)
    text = f"{who(seat)} gives {who(graded)} {counted(points, 'point')}."
    event = Event("grade", text, seat, Cue.ACCEPTED)
    return _enter(state, graded, points, event, step=f"the points for {who(graded)}")


def advance(settings: Settings, state: State, seat: Seat, squares: int) -> Change[State]:
    if squares > state.coins[seat]:
        advice = f"{who(seat)} has {counted(state.coins[seat], 'coin')}. Type that or less."
        raise Refused(Code.TOO_FEW_COINS, advice)
    if squares > (left := settings.destination - state.squares[seat]):
        advice = f"The Destination is {counted(left, 'square')} away. Type that or less."
        raise Refused(Code.PAST_DESTINATION, advice)
    event = Event("advance", f"{who(seat)} buys {counted(squares, 'square')}.", seat, Cue.ACCEPTED)
    return _enter(state, seat, squares, event, step=f"{who(seat)}'s advance")


def confirm(settings: Settings, state: State, seat: Seat) -> Change[State]:
    check_judge(state, seat, "confirms")
    if waiting := waited_for(state):
        raise Refused(Code.ENTRIES_MISSING, f"Wait for {whom(waiting)} to type a number and #.")
    return _collect(state) if state.phase == "grade" else _pay_and_move(settings, state)


def shout_bonus(points: Mapping[Seat, int], shouter: Seat) -> tuple[Seat, ...]:
    """Who earns one more coin: a shouter alone at the top, or all but one alone at the bottom."""
    rivals = sorted(set(points) - {shouter})
    if all(points[shouter] > points[rival] for rival in rivals):
        return (shouter,)
    if all(points[shouter] < points[rival] for rival in rivals):
        return tuple(rivals)
    return ()


def _enter(state: State, seat: Seat, number: int, event: Event, step: str) -> Change[State]:
    after = replace(state, entries={**state.entries, seat: number})
    last = waited_for(state) and not waited_for(after)
    call = (Event("entries-in", seat=state.judge, cue=Cue.YOUR_TURN),) if last else ()
    return Change(after, (event, *call), step)


def _collect(state: State) -> Change[State]:
    shouter = state.shouter or state.judge
    bonus = shout_bonus(state.entries, shouter)
    earned = {seat: state.entries[seat] + (seat in bonus) for seat in state.seats}
    events = [
        Event("collect", f"{who(seat)} collects {counted(coins, 'coin')}.", seat)
        for seat, coins in earned.items()
    ]
    if bonus:
        best, worst = "was best: 1 extra coin.", "was last: 1 extra coin for the others."
        text = f"{who(shouter)} shouted and {best if shouter in bonus else worst}"
        events.append(Event("bonus", text, announce=True))
    coins = {seat: min(path.MOST_COINS, state.coins[seat] + earned[seat]) for seat in state.seats}
    state = replace(state, phase="advance", coins=coins, entries={})
    return Change(state, tuple(events), step="the Judge's payout")


def _pay_and_move(settings: Settings, state: State) -> Change[State]:
    bought = {seat: state.entries.get(seat, 0) for seat in state.seats}
    squares = {seat: state.squares[seat] + bought[seat] for seat in state.seats}
    coins = {seat: state.coins[seat] - bought[seat] for seat in state.seats}
    events = tuple(
        Event("moved", f"{who(seat)} moves to square {squares[seat]}.", seat)
        for seat in state.seats
        if bought[seat]
    )
    state = replace(state, phase="uncover", squares=squares, coins=coins, entries={})
    return path.look_again(settings, Change(state, events, step="the moving of the pieces"))
