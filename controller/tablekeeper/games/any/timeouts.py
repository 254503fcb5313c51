"""What the table does by itself when a seat's time is up."""

from msgspec.structs import replace

from tablekeeper.api.game import Change, Event
from tablekeeper.api.places import Seat
from tablekeeper.api.signals import Cue
from tablekeeper.api.steps import followed
from tablekeeper.api.text import _, who
from tablekeeper.games.any import clocks, order, quiz, turns
from tablekeeper.games.any.settings import Settings
from tablekeeper.games.any.state import State

_UNATTENDED = Event("unattended", _("A whole round ran out, so the table pauses."), announce=True)


def time_up(settings: Settings, state: State, seat: Seat) -> Change[State]:
    alarm = Event("time-up", _("{player}'s time is up.", player=who(seat)), seat, Cue.TIME_UP)
    if settings.at_zero == "overtime":
        return Change(state, (alarm,))
    elapsed = clocks.until_zero(settings, state, seat)
    if settings.at_zero == "out":
        change = order.flag_falls(settings, state, seat, elapsed)
        quietly = tuple(replace(event, announce=False) for event in change.events)
        alarm, change = replace(alarm, announce=True), replace(change, events=quietly)
    elif settings.order == "buzzer":
        change = quiz.wrong(settings, state, seat, elapsed)
    else:
        change = _counted(settings, turns.end_turn(settings, state, seat, elapsed))
    return replace(change, events=(alarm, *change.events))


def _counted(settings: Settings, change: Change[State]) -> Change[State]:
    """Otherwise the turns would go round an empty room for ever."""
    state, timeouts = change.state, change.state.timeouts + 1
    if state.turn is None or timeouts < len(turns.in_this_round(settings, state)):
        return followed(change, replace(state, timeouts=timeouts))
    return replace(followed(change, replace(state, timeouts=0), _UNATTENDED), pauses=True)
