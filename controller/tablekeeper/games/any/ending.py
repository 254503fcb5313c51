"""When a round and the game are over, and who has won."""

from msgspec.structs import replace

from tablekeeper.api.game import Change, Event, best
from tablekeeper.api.places import Seat
from tablekeeper.api.steps import followed, wins
from tablekeeper.api.text import _
from tablekeeper.games.any import clocks, sheet
from tablekeeper.games.any.settings import Settings
from tablekeeper.games.any.state import State


def target_reached(settings: Settings, state: State) -> bool:
    return settings.target > 0 and settings.target <= max(sheet.scores(settings, state).values())


def settle(settings: Settings, change: Change[State], elapsed: float) -> Change[State]:
    """What follows by itself once the sheet has changed, or a seat has dropped out."""
    state = change.state
    if state.phase == "over":
        return change
    if settings.rows:
        return _settle_rows(settings, change, elapsed)
    if state.to_ask:  # the table hears everybody first
        return change
    if target_reached(settings, state) and _may_end_now(settings, state):
        return finish(settings, change, elapsed)
    # Where turns make no rounds, one is over when everybody has scored in it.
    if settings.order in ("free", "together") and sheet.is_full(state, state.round):
        return close_round(settings, change)
    return change


def _settle_rows(settings: Settings, change: Change[State], elapsed: float) -> Change[State]:
    state = change.state
    if not sheet.all_filled(settings, state):
        return change
    if not sheet.owing(settings, state):
        return finish(settings, change, elapsed)
    tie_break = replace(clocks.charge(settings, state, elapsed), turn=None, to_ask=())
    return replace(change, state=tie_break)


def _may_end_now(settings: Settings, state: State) -> bool:
    if not settings.finish_round or settings.order in ("free", "buzzer"):
        return True
    if settings.order == "passing" and state.turn is None:
        return sheet.is_full(state, state.round)
    return state.round > 1 and not state.begun  # so the score belongs to a round that is over


def close_round(settings: Settings, change: Change[State]) -> Change[State]:
    """If this can end the game, no clock is running."""
    state = change.state
    if target_reached(settings, state):
        return finish(settings, change, 0.0)
    state = replace(state, round=state.round + 1, begun=False, sitting_out=(), lined_up=())
    return replace(change, state=replace(state, fresh=False))


def finish(settings: Settings, change: Change[State], elapsed: float) -> Change[State]:
    state = clocks.charge(settings, change.state, elapsed)
    if state.phase == "play" and not state.begun:
        state = replace(state, round=max(1, state.round - 1))
    state = replace(state, phase="over", turn=None, to_ask=(), held=())
    return followed(change, state, *wins(winners(settings, state)))


def decide(
    settings: Settings, state: State, chosen: tuple[Seat, ...], elapsed: float
) -> Change[State]:
    """People say who won. That ends a game that is still going."""
    events = () if chosen else (Event("lost", _("Nobody wins.")),)
    state = replace(state, chosen=tuple(sorted(chosen)))
    return finish(settings, Change(state, events, _("the choice of who won")), elapsed)


def winners(settings: Settings, state: State) -> tuple[Seat, ...]:
    """Empty where the table cannot know."""
    if state.phase != "over" or state.chosen is not None:
        return state.chosen or ()
    scored = settings.wins_by_score and sheet.has_scores(state)
    if state.by_score_alone:
        sign = -1 if settings.wins == "lowest" else 1
        scores = {seat: sign * score for seat, score in sheet.scores(settings, state).items()}
        return best(scores) if scored else ()
    if scored:
        return sheet.leaders(settings, state)[0]
    return state.still_in if len(state.still_in) == 1 < len(state.players) else ()
