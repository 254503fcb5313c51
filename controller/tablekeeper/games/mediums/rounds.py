"""A round: the deal, the passes and the scoring."""

from msgspec.structs import replace

from tablekeeper.api.game import Change, Event, Row, best
from tablekeeper.api.places import Seat, clockwise
from tablekeeper.api.signals import Cue
from tablekeeper.api.steps import followed, wins
from tablekeeper.api.text import Text, _, ngettext, who
from tablekeeper.games.mediums.scoring import round_points
from tablekeeper.games.mediums.settings import DEALT, Settings
from tablekeeper.games.mediums.state import State, all_in_the_centre


def start(seats: tuple[Seat, ...], first: Seat, arrivals: int) -> State:
    return State(seats, first, dict.fromkeys(seats, 0), all_in_the_centre(seats), arrivals)


def deal(settings: Settings, state: State, arrivals: int) -> Change[State]:
    fresh = start(state.seats, clockwise(state.seats, state.first), arrivals)
    points = round_points(settings, state)
    state = replace(fresh, scores=state.scores, round=state.round + 1, last_points=points)
    event = Event("round", _("Round {number} begins.", number=state.round), cue=Cue.GO)
    return Change(state, (event,), _("the start of round {number}", number=state.round))


def to_pass(settings: Settings, state: State) -> int | None:
    """How many cards each player passes to the right now, if any."""
    hand, uneven = divmod(DEALT - len(state.cards), len(state.seats))
    called = state.phase == "play" and not uneven and hand in settings.passes[len(state.seats)]
    return hand // 2 if called else None


def passes(settings: Settings, state: State) -> tuple[tuple[int, int], ...]:
    """For each pass of a round, in order: the cards that all hold, and how many they give."""
    hands = sorted(set(settings.passes[len(state.seats)]), reverse=True)
    return tuple((hand, hand // 2) for hand in hands)


def pass_call(settings: Settings, state: State) -> tuple[Event, ...]:
    cards = to_pass(settings, state)
    return (Event("pass", pass_text(cards), cue=Cue.SURPRISE),) if cards else ()


def pass_text(cards: int) -> Text:
    return ngettext(
        "Pass {count} card to the right: give before you look.",
        "Pass {count} cards to the right: give before you look.",
        cards,
    )


def finish(settings: Settings, change: Change[State]) -> Change[State]:
    """Score the round that the change's move has ended."""
    state = change.state
    points = round_points(settings, state)
    scores = {seat: state.scores[seat] + points[seat] for seat in state.seats}
    state = replace(state, scores=scores, phase="over" if _is_last(state) else "scored")
    earned = (_scored(seat, points[seat], state.round) for seat in state.seats)
    last = wins(winners(state)) or [Event("scored", cue=Cue.SURPRISE)]
    return replace(followed(change, state, *earned, *last), row=row(settings, state))


def _scored(seat: Seat, points: int, number: int) -> Event:
    text = ngettext(
        "{player} scores {points} in round {number}.",
        "{player} score {points} in round {number}.",
        player=who(seat),
        points=points,
        number=number,
    )
    return Event("points", text, seat)


def row(settings: Settings, state: State) -> Row:
    """A round that is not finished has no detail."""
    if not state.round_is_done:
        return Row(state.round, state.scores)
    points = round_points(settings, state)
    detail = {
        "played": state.played,
        "tokens": {str(seat): state.tokens_of(seat) for seat in state.seats},
        "points": {str(seat): points[seat] for seat in state.seats},
    }
    return Row(state.round, state.scores, detail)


def winners(state: State) -> tuple[Seat, ...]:
    """A game that the menu ended has none."""
    return best(state.scores) if state.round_is_done and _is_last(state) else ()


def totals_are_secret(settings: Settings, state: State) -> bool:
    return state.phase != "over" and not settings.show_totals


def _is_last(state: State) -> bool:
    return state.round == len(state.seats)
