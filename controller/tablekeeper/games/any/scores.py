"""The score sheet: points, rounds, and the end of the game."""

from msgspec.structs import replace

from tablekeeper.api.game import Change, Event, Row, best
from tablekeeper.api.places import Seat
from tablekeeper.api.signals import Cue
from tablekeeper.api.text import Message, _, who
from tablekeeper.games.any import clocks
from tablekeeper.games.any.settings import Settings
from tablekeeper.games.any.state import State, followed

LARGEST_POINTS = 99_999
LARGEST_SCORE = 9_999_999


def add(settings: Settings, state: State, seat: Seat, points: int, elapsed: float) -> Change[State]:
    state = _credit(state, seat, points)
    score = state.players[seat].score
    text = _points_text(seat, points, score)
    event = Event("score", text, seat, announce=True, detail={"points": points, "score": score})
    step = _("{player}'s score of {points}", player=who(seat), points=points)
    return _answered(settings, Change(state, (event,), step), seat, elapsed)


def _points_text(seat: Seat, points: int, score: int) -> Message:
    if points < 0:
        return _(
            "{player} loses {points}, and has {score}.",
            player=who(seat),
            points=-points,
            score=score,
        )
    return _(
        "{player} scores {points}, and has {score}.", player=who(seat), points=points, score=score
    )


def skip(settings: Settings, state: State, seat: Seat, elapsed: float) -> Change[State]:
    """The seat that is asked for its points has none."""
    state = replace(state, points={seat: 0, **state.points})
    step = _("{player}'s score of {points}", player=who(seat), points=0)
    return _answered(settings, Change(state, step=step), seat, elapsed)


def correct(
    settings: Settings, state: State, seat: Seat, score: int, elapsed: float
) -> Change[State]:
    corrected = _credit(state, seat, score - state.players[seat].score)
    if seat not in state.points:  # the seat still owes its points for this round
        corrected = replace(corrected, points=state.points)
    text = _("{player}'s score is corrected to {score}.", player=who(seat), score=score)
    step = _("the correction for {player}", player=who(seat))
    change = Change(corrected, (Event("corrected", text, seat),), step, row=_row(corrected))
    if state.phase == "play" and _ends_at_once(settings, corrected):
        return finish(settings, change, elapsed)
    return change


def _credit(state: State, seat: Seat, points: int) -> State:
    player = state.players[seat]
    state = state.having(seat, replace(player, score=player.score + points))
    in_round = state.points.get(seat, 0) + points
    return replace(state, points={**state.points, seat: in_round}, scored=True)


def ask_everybody(settings: Settings, state: State, elapsed: float) -> Change[State]:
    state = clocks.charge(settings, state, elapsed)
    state = replace(state, to_ask=tuple(state.players), fresh=False)
    return Change(state, step=_("the call for scores"))


def stop_asking(settings: Settings, state: State) -> Change[State]:
    change = Change(clocks.restart(replace(state, to_ask=())), step=_("the return to play"))
    return finish(settings, change, 0.0) if _ends_at_once(settings, change.state) else change


def asked(settings: Settings, state: State) -> tuple[Seat, ...]:
    """The seats whose points the table waits for."""
    if settings.order == "together":
        return tuple(seat for seat in state.still_in if seat not in state.points)
    return state.to_ask


def _answered(
    settings: Settings, change: Change[State], seat: Seat, elapsed: float
) -> Change[State]:
    state = change.state
    if state.to_ask == (seat,):
        state, elapsed = clocks.restart(state), 0.0
    state = replace(state, to_ask=tuple(other for other in state.to_ask if other != seat))
    change = replace(change, state=state, row=_row(state))
    if _ends_at_once(settings, state):
        return finish(settings, change, elapsed)
    return close_round(settings, change) if round_is_scored(settings, state) else change


def round_is_scored(settings: Settings, state: State) -> bool:
    """Where turns make no rounds, one is over when everybody has scored in it."""
    if settings.order not in ("free", "together") or state.to_ask:
        return False
    return all(seat in state.points for seat in state.still_in)


def target_reached(settings: Settings, state: State) -> bool:
    return 0 < settings.target <= max(state.scores.values())


def _ends_at_once(settings: Settings, state: State) -> bool:
    """While the table asks for everybody's points, it hears them all first."""
    in_rounds = settings.order in ("clockwise", "together")
    return not in_rounds and not state.to_ask and target_reached(settings, state)


def close_round(settings: Settings, change: Change[State]) -> Change[State]:
    """If this can end the game, no clock is running."""
    state = change.state
    if target_reached(settings, state):
        return finish(settings, change, 0.0)
    return replace(change, state=replace(state, round=state.round + 1, points={}, fresh=False))


def finish(settings: Settings, change: Change[State], elapsed: float) -> Change[State]:
    state = clocks.charge(settings, change.state, elapsed)
    state = replace(state, phase="over", turn=None, to_ask=(), held=())
    wins = (
        Event("win", _("{player} wins.", player=who(seat)), seat, Cue.WIN)
        for seat in winners(settings, state)
    )
    return followed(change, state, *wins)


def winners(settings: Settings, state: State) -> tuple[Seat, ...]:
    if state.phase != "over" or not state.scored:
        return ()
    sign = -1 if settings.wins == "lowest" else 1
    return best({seat: sign * score for seat, score in state.scores.items()})


def _row(state: State) -> Row:
    points = {str(seat): points for seat, points in sorted(state.points.items())}
    return Row(state.round, state.scores, {"points": points})
