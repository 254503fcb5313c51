"""Each seat's time. The table measures how long a clock ran, and the rules here charge it."""

import math

from msgspec.structs import replace

from tablekeeper.api.game import Glass, SeatClock
from tablekeeper.api.places import Seat
from tablekeeper.games.any.settings import Settings
from tablekeeper.games.any.state import Player, State

_PLACES = 6  # so that rounding errors never decide a flag


def time_at_first(settings: Settings, seat: Seat) -> float | None:
    """The time that a seat has before its first turn."""
    if not settings.runs_down:
        return None
    return 0.0 if settings.clock == "save" else float(settings.seconds_for(seat))


def start_turn(settings: Settings, state: State, seat: Seat) -> State:
    player = replace(state.players[seat], round=state.round)
    if settings.clock in ("turn", "save"):
        saved = max(0.0, player.left or 0.0) if settings.clock == "save" else 0.0
        player = replace(player, left=saved + settings.seconds_for(seat), flagged=False)
    elif player.left == 0 == settings.seconds_for(seat):
        player = replace(player, flagged=False)
    return restart(replace(state.having(seat, player), turn=seat, spent=0.0))


def take_back_turn(settings: Settings, state: State) -> State:
    """For a turn in which nothing was played: it costs no time, and saves none."""
    if state.turn is None:
        return state
    player = replace(state.players[state.turn], round=state.round - 1)
    if settings.clock == "save" and player.left is not None:
        player = replace(player, left=max(0.0, player.left - settings.seconds_for(state.turn)))
    return replace(state.having(state.turn, player), turn=None, spent=0.0)


def restart(state: State) -> State:
    """Have the table measure from now."""
    return replace(state, glass=state.glass + 1)


def charge(settings: Settings, state: State, elapsed: float) -> State:
    """Take the time that the running clock has run. The caller stops that clock."""
    if state.running is None:
        return state
    player, spent = state.players[state.running], round(state.spent + elapsed, _PLACES)
    used = round(player.used + elapsed, _PLACES)
    player = replace(player, used=used, longest=max(player.longest, spent))
    if player.left is not None:
        left = round(player.left - max(0.0, elapsed - _delay(settings, state)), _PLACES)
        ran_out = left <= 0 and (player.flagged or spent >= settings.delay_seconds)
        player = replace(player, left=left, flagged=ran_out)
    return replace(state.having(state.running, player), spent=spent)


def end_turn(settings: Settings, player: Player) -> Player:
    """For a player whose time has been charged."""
    if player.left is not None and not player.flagged:
        player = replace(player, left=player.left + settings.increment_seconds)
    return replace(player, turns=player.turns + 1)


def glass(settings: Settings, state: State) -> Glass | None:
    seat = state.running
    if seat is None:
        return None
    left = state.players[seat].left
    if left is None:
        return Glass(state.glass, 0, seat)
    full, delay = max(1, settings.seconds_for(seat), math.ceil(left)), _delay(settings, state)
    if settings.at_zero != "overtime" and left <= 0:  # it must run out again, with no time at all
        return Glass(state.glass, full, seat, start=0.0, delay=delay)
    return Glass(state.glass, full, seat, start=left, delay=delay, overruns=True)


def until_zero(settings: Settings, state: State, seat: Seat) -> float:
    """How long the running clock had run when its sand ran out."""
    return max(0.0, state.players[seat].left or 0.0) + _delay(settings, state)


def seat_clocks(state: State) -> dict[Seat, SeatClock]:
    return {
        seat: SeatClock(player.left, player.used, player.flagged)
        for seat, player in state.players.items()
    }


def _delay(settings: Settings, state: State) -> float:
    return max(0.0, settings.delay_seconds - state.spent)
