"""The order of play: who starts, who follows, and who is in the game at all."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from tablekeeper.api.game import Change, Event
from tablekeeper.api.gestures import Chance
from tablekeeper.api.places import Seat
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.signals import Cue
from tablekeeper.api.steps import followed
from tablekeeper.api.text import _, all_of, ngettext, who, whom
from tablekeeper.games.any import clocks, ending, sheet, turns
from tablekeeper.games.any.settings import Settings
from tablekeeper.games.any.state import Player, State

_SIDES = 20


def has_just_begun(settings: Settings, state: State) -> bool:
    """Nothing has been played, so the first turn can still go to somebody else."""
    no_turn_ended = not any(player.turns for player in state.players.values())
    return settings.order not in ("buzzer", "together") and no_turn_ended and not state.rolls


def between_rounds(settings: Settings, state: State) -> bool:
    waiting = settings.order == "passing" and state.phase == "play" and state.turn is None
    return waiting and bool(turns.with_turns_left(settings, state))


def draw_starter(settings: Settings, state: State, seat: Seat) -> Change[State]:
    """Later in a game the draw only names somebody, such as the next dealer."""
    text = _("The table picks {player}!", player=who(seat))
    if has_just_begun(settings, state):
        text = ngettext("{player} starts!", "{player} start!", player=who(seat))
        state = replace(clocks.take_back_turn(settings, state), starter=seat)
        state = clocks.start_turn(settings, state, seat)
    event = Event("drawn", text, seat, Cue.SURPRISE, announce=True)
    return Change(state, (event,), _("the draw for a player"), final=True)


def reverse(state: State) -> Change[State]:
    text = _("Play now goes clockwise.") if state.reversed else _("Play now goes anticlockwise.")
    event = Event("reversed", text, announce=True, detail={"clockwise": state.reversed})
    step = _("the change of direction")
    return Change(replace(state, reversed=not state.reversed), (event,), step)


def set_order(
    settings: Settings, state: State, first: Sequence[Seat], elapsed: float
) -> Change[State]:
    """Start a round with these seats, and the rest in their old order.

    That is the present round, if no turn of it has been played.
    """
    if state.turn is None:
        change = ending.close_round(settings, Change(state))
    elif has_just_begun(settings, state) or not state.begun:
        change = Change(clocks.take_back_turn(settings, state))
    else:
        change = ending.close_round(settings, turns.stop(settings, state, state.turn, elapsed))
    change = replace(change, step=_("the new order"))
    if change.state.phase == "over":
        return change
    order = (*first, *(seat for seat in state.in_order if seat not in first))
    state = replace(change.state, order=order, starter=order[0], reversed=False)
    playing = turns.in_this_round(settings, state)
    text = _("The order is {players}.", players=whom(playing))
    event = Event("order", text, announce=True, detail={"order": list(playing)})
    return turns.begin(settings, followed(change, state, event), playing[0])


def draw_rolls(state: State, chance: Chance) -> dict[Seat, int]:
    """A d20 for each seat. No two are alike, as if ties had been rolled again."""
    faces = list(range(1, _SIDES + 1))
    return {seat: faces.pop(chance(len(faces))) for seat in state.still_in}


def roll_order(
    settings: Settings, state: State, rolls: Mapping[Seat, int], elapsed: float
) -> Change[State]:
    seats = sorted(rolls, key=rolls.__getitem__, reverse=True)
    each = all_of(_("{player} ({roll})", player=who(seat), roll=rolls[seat]) for seat in seats)
    text, detail = _("The order is {players}.", players=each), {"order": seats}
    rolled = Event("order", text, cue=Cue.SURPRISE, announce=True, detail=detail)
    change = set_order(settings, state, seats, elapsed)
    events = tuple(rolled if event.kind == "order" else event for event in change.events)
    return replace(change, events=events, step=_("the roll for the order"), final=True)


def line_up(settings: Settings, state: State, seat: Seat) -> Change[State]:
    """Between rounds, a seat takes the next place."""
    if seat in state.lined_up:
        advice = ngettext(
            "{player} has a place already.", "{player} have a place already.", player=who(seat)
        )
        raise Refused(Code.WRONG_PHASE, advice)
    change = Change(replace(state, lined_up=(*state.lined_up, seat)))
    step = _("{player}'s place in the order", player=who(seat))
    return replace(_start_if_lined_up(settings, change), step=step)


def _start_if_lined_up(settings: Settings, change: Change[State]) -> Change[State]:
    state = change.state
    unplaced = set(turns.with_turns_left(settings, state)) - set(state.lined_up)
    if not state.lined_up or len(unplaced) > 1:
        return change
    rest = set_order(settings, state, state.lined_up, 0.0)
    return followed(change, rest.state, *rest.events)


def drop_out(settings: Settings, state: State, seat: Seat, elapsed: float) -> Change[State]:
    if state.still_in == (seat,):
        raise Refused(Code.WRONG_PHASE, _("You are the last one in. The menu ends the game."))
    change = _leaving(settings, state, seat, elapsed)
    if state.turn == seat:
        change, elapsed = turns.move_on(settings, change, seat), 0.0
    elif between_rounds(settings, state):
        change, elapsed = _start_if_lined_up(settings, change), 0.0
    return ending.settle(settings, change, elapsed)


def _leaving(settings: Settings, state: State, seat: Seat, elapsed: float) -> Change[State]:
    text = ngettext("{player} drops out.", "{player} drop out.", player=who(seat))
    event = Event("dropped-out", text, seat, announce=True)
    state = state.having(seat, replace(state.players[seat], out=True))
    change = Change(state, (event,), _("{player}'s dropping out", player=who(seat)))
    if state.turn != seat:
        return change
    stopped = turns.stop(settings, state, seat, elapsed)
    return followed(change, stopped.state, *stopped.events)


def flag_falls(settings: Settings, state: State, seat: Seat, elapsed: float) -> Change[State]:
    """A seat drops out for its time. If at most one is left then, the game ends."""
    if len(state.still_in) > 2:
        return drop_out(settings, state, seat, elapsed)
    return ending.finish(settings, _leaving(settings, state, seat, elapsed), 0.0)


def come_back(settings: Settings, state: State, seat: Seat) -> Change[State]:
    """With a full sheet, the seat may settle the tie that the table was waiting on."""
    state = state.having(seat, replace(state.players[seat], out=False))
    text = ngettext("{player} is back in.", "{player} are back in.", player=who(seat))
    event = Event("came-back", text, seat, announce=True)
    change = Change(state, (event,), _("{player}'s return", player=who(seat)))
    return ending.settle(settings, change, 0.0) if sheet.all_filled(settings, state) else change


def admit(settings: Settings, state: State, seat: Seat, score: int) -> Change[State]:
    """A latecomer plays from its seat's place, or last in an order that people have set."""
    players = {**state.players, seat: Player(clocks.time_at_first(settings, seat))}
    order = (*state.in_order, seat)[:: -1 if state.reversed else 1] if state.order else ()
    state = replace(state, players=dict(sorted(players.items())), order=order)
    if score and (settings.rows or state.round == 1):
        state = sheet.with_other_points(state, seat, score)
    elif score:
        state = sheet.with_cell(state, seat, max(state.first_row, state.round - 1), score)
    text = ngettext("{player} joins the game.", "{player} join the game.", player=who(seat))
    event = Event("joined", text, seat, announce=True, detail={"score": score})
    return Change(state, (event,), _("{player}'s joining", player=who(seat)))
