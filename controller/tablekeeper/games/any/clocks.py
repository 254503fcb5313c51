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
    player = state.players[seat]
    if settings.clock in ("turn", "save"):
        saved = max(0.0, player.left or 0.0) if settings.clock == "save" else 0.0
        player = replace(player, left=saved + settings.seconds_for(seat), flagged=False)
    return restart(replace(state.having(seat, player), turn=seat, spent=0.0))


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
        player = replace(player, left=left, flagged=left <= 0)
    return replace(state.having(state.running, player), spent=spent)


def end_turn(settings: Settings, player: Player) -> Player:
    """For a player whose time has been charged."""
    if player.left is not None and player.left > 0:
        player = replace(player, left=player.left + settings.increment_seconds)
    return replace(player, turns=player.turns + 1)


def glass(settings: Settings, state: State) -> Glass | None:
    seat = state.running
    if seat is None:
        return None
    left = state.players[seat].left
    if left is None:
        return Glass(state.glass, 0, seat)
    full = max(settings.seconds_for(seat), math.ceil(left))
    return Glass(state.glass, full, seat, start=left, delay=_delay(settings, state), overruns=True)


def seat_clocks(state: State) -> dict[Seat, SeatClock]:
    return {
        seat: SeatClock(player.left, player.used, player.flagged)
        for seat, player in state.players.items()
    }


def _delay(settings: Settings, state: State) -> float:
    return max(0.0, settings.delay_seconds - state.spent)
