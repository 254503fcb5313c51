"""Whose turn it is: ending it, taking it and passing, and the seats that it passes by."""

from msgspec.structs import replace

from tablekeeper.api.game import Change, Event
from tablekeeper.api.places import Seat
from tablekeeper.api.signals import Cue
from tablekeeper.api.steps import followed
from tablekeeper.api.text import _, ngettext, who
from tablekeeper.games.any import clocks, ending, sheet
from tablekeeper.games.any.settings import Settings
from tablekeeper.games.any.state import Player, State


def start(settings: Settings, seats: tuple[Seat, ...], starter: Seat) -> State:
    players = {seat: Player(clocks.time_at_first(settings, seat)) for seat in seats}
    state = State(players, starter, first_row=1)
    if settings.order in ("buzzer", "together"):
        return state
    return clocks.start_turn(settings, state, starter)


def with_turns_left(settings: Settings, state: State) -> tuple[Seat, ...]:
    """The seats that are still in and have something to play for, in their order."""
    if sheet.all_filled(settings, state):
        return ()
    seats = (seat for seat in state.in_order if seat in state.still_in)
    if settings.scores_dice:
        return tuple(seat for seat in seats if sheet.open_dice_rows(settings, state, seat))
    return tuple(seats)


def in_this_round(settings: Settings, state: State) -> tuple[Seat, ...]:
    return tuple(seat for seat in with_turns_left(settings, state) if seat not in state.sitting_out)


def end_turn(settings: Settings, state: State, seat: Seat, elapsed: float) -> Change[State]:
    """`seat` has the turn."""
    return move_on(settings, stop(settings, state, seat, elapsed), seat)


def take_turn(settings: Settings, state: State, seat: Seat, elapsed: float) -> Change[State]:
    change = Change(state) if state.turn is None else stop(settings, state, state.turn, elapsed)
    step = _("the start of {player}'s turn", player=who(seat))
    return begin(settings, replace(change, step=step), seat)


def pass_turn(settings: Settings, state: State, seat: Seat, elapsed: float) -> Change[State]:
    """`seat` has the turn, and sits out the rest of the round."""
    state = replace(state, sitting_out=(*state.sitting_out, seat))
    rest = end_turn(settings, state, seat, elapsed)
    passed = Event("passed", ngettext("{player} passes.", "{player} pass.", player=who(seat)), seat)
    return replace(rest, events=(passed, *rest.events), step=_("{player}'s pass", player=who(seat)))


def stop(settings: Settings, state: State, seat: Seat, elapsed: float) -> Change[State]:
    """End a turn, and give it to nobody yet."""
    state = clocks.charge(settings, state, elapsed)
    player = clocks.end_turn(settings, state.players[seat])
    detail = {"seconds": state.spent, "seconds_left": player.left, "flagged": player.flagged}
    text = _("{player}'s turn is over.", player=who(seat))
    ended = Event("turn-ended", text, seat, detail=detail)
    begun = state.begun or settings.order != "free"  # there, only scores make a round
    state = replace(state.having(seat, player), turn=None, spent=0.0, begun=begun)
    state = replace(state, rolls=0, held=(), stopped=False, fresh=False)
    return Change(state, (ended,), _("the end of {player}'s turn", player=who(seat)))


def move_on(settings: Settings, change: Change[State], seat: Seat) -> Change[State]:
    """Where turns go in order, give the next one, now that `seat`'s has stopped."""
    if not settings.in_order:
        return change
    order, playing = change.state.in_order, in_this_round(settings, change.state)
    later = [other for other in playing if order.index(other) > order.index(seat)]
    if not playing:
        return _all_have_passed(settings, change)
    if not later and settings.order == "clockwise":
        change = ending.close_round(settings, change)
    return begin(settings, change, (later or playing)[0])


def _all_have_passed(settings: Settings, change: Change[State]) -> Change[State]:
    if ending.target_reached(settings, change.state):
        return ending.finish(settings, change, 0.0)
    if not with_turns_left(settings, change.state):
        return change
    return followed(change, change.state, Event("all-passed", _("All have passed."), cue=Cue.GO))


def begin(settings: Settings, change: Change[State], seat: Seat) -> Change[State]:
    """Start a seat's turn, unless the game has just ended."""
    if change.state.phase == "over":
        return change
    state = clocks.start_turn(settings, replace(change.state, fresh=False), seat)
    text = _("It is {player}'s turn.", player=who(seat))
    detail = {"seconds_left": state.players[seat].left}
    return followed(change, state, Event("turn", text, seat, Cue.YOUR_TURN, detail=detail))
