"""The buzzer: each round is a question, and an answer is right or wrong."""

from msgspec.structs import replace

from tablekeeper.api.game import Change, Event
from tablekeeper.api.places import Seat
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.signals import Cue
from tablekeeper.api.steps import followed
from tablekeeper.api.text import _, ngettext, who
from tablekeeper.games.any import clocks, ending, scores, turns
from tablekeeper.games.any.settings import Settings
from tablekeeper.games.any.state import State


def buzz(settings: Settings, state: State, seat: Seat) -> Change[State]:
    if state.turn:
        raise Refused(Code.NOT_YOUR_TURN, _("{player} buzzed first.", player=who(state.turn)))
    if seat in state.sitting_out:
        raise Refused(Code.NOT_YOUR_TURN, _("Wait for the next question."))
    text = ngettext("{player} buzzes first.", "{player} buzz first.", player=who(seat))
    event = Event("buzz", text, seat, Cue.SHOUT)
    state = clocks.start_turn(settings, replace(state, fresh=False, begun=True), seat)
    return Change(state, (event,), _("{player}'s buzz", player=who(seat)))


def next_question(settings: Settings, state: State, elapsed: float) -> Change[State]:
    change = Change(replace(state, begun=True), step=_("the next question"))
    if state.turn:
        change = turns.stop(settings, state, state.turn, elapsed)
    cleared = Event("cleared", _("The buzzers are ready."), cue=Cue.GO)
    return ending.close_round(settings, followed(change, change.state, cleared))


def wrong(settings: Settings, state: State, seat: Seat, elapsed: float) -> Change[State]:
    """`seat` has the turn. The others may buzz again."""
    state = replace(state, sitting_out=(*state.sitting_out, seat))
    change = turns.stop(settings, state, seat, elapsed)
    text = ngettext("{player} is wrong.", "{player} are wrong.", player=who(seat))
    event = Event("wrong", text, seat, Cue.WARNING)
    step = _("{player}'s wrong answer", player=who(seat))
    return replace(change, events=(event, *change.events), step=step)


def right(settings: Settings, state: State, seat: Seat, elapsed: float) -> Change[State]:
    """`seat` has the turn, and gets a point."""
    row = scores.row_for(settings, state, seat)
    change = scores.credit(settings, state, seat, row, 1) if row else Change(state)
    rest = next_question(settings, change.state, elapsed)
    change = replace(change, step=_("{player}'s right answer", player=who(seat)))
    return ending.settle(settings, followed(change, rest.state, *rest.events), 0.0)
