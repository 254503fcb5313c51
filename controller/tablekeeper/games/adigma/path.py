"""The path: uncovering squares, their surprises, and reaching the Destination."""

from msgspec.structs import replace

from tablekeeper.api.game import Change, Event, Row, best
from tablekeeper.api.places import Seat
from tablekeeper.api.refusals import Refused
from tablekeeper.api.signals import Cue
from tablekeeper.api.text import (
    Message,
    _,
    verbatim,
    who,
    whom,
)
from tablekeeper.games.adigma import counts
from tablekeeper.games.adigma.settings import Settings, Surprise
from tablekeeper.games.adigma.state import Reason, State, Uncovered

MOST_COINS = 2**53 - 1
"""The largest number that every reader of JSON takes exactly. Only doubling gets near it."""


def caption(surprise: Surprise) -> Message:
    coins, squares = counts.coins(surprise.amount), counts.squares(surprise.amount)
    return {
        "double": _("Double your coins"),
        "halve": _("Halve your coins"),
        "gain": _("Gain {coins}", coins=coins),
        "lose": _("Lose {coins}", coins=coins),
        "back": _("Go back {squares}", squares=squares),
        "forward": _("Go forward {squares}", squares=squares),
        "origin": _("Back to the Origin"),
        "nothing": _("Nothing happens"),
        "say": verbatim(surprise.text),
    }[surprise.kind]


def rearmost_covered(settings: Settings, state: State) -> int | None:
    """The first covered square that has a piece on it, short of the Destination."""
    bare = {0, settings.destination, *(square.position for square in state.uncovered)}
    return min(set(state.squares.values()) - bare, default=None)


def standing_on(state: State, position: int | None) -> tuple[Seat, ...]:
    return tuple(seat for seat in state.seats if state.squares[seat] == position)


def unused(settings: Settings, state: State) -> list[int]:
    used = {square.number for square in state.uncovered}
    return [number for number in range(1, settings.destination) if number not in used]


def uncover(settings: Settings, state: State, number: int, drawn: bool) -> Change[State]:
    if not 1 <= number < settings.destination:
        advice = _("Use the number printed on the square, 1 to {most}.", most=len(settings.squares))
        raise Refused(Reason.NO_SUCH_SQUARE, advice)
    if number not in unused(settings, state):
        advice = _("Number {number} is uncovered already. Look again.", number=number)
        raise Refused(Reason.SQUARE_USED, advice)
    position = rearmost_covered(settings, state) or 0
    seats, surprise = standing_on(state, position), settings.squares[number - 1]
    for seat in seats:
        state = _surprised(settings, state, seat, surprise)
    square = Uncovered(position, number, seats, state.round)
    text = _("{players}: {surprise}", players=whom(seats), surprise=caption(surprise))
    event = Event("surprise", text, cue=Cue.SURPRISE, announce=True)
    step = _("the surprise for {players}", players=whom(seats))
    state = replace(state, uncovered=(*state.uncovered, square))
    return look_again(settings, Change(state, (event,), step, final=drawn))


def look_again(settings: Settings, change: Change[State]) -> Change[State]:
    """Go on uncovering, or else finish the round: with winners, or with the next one."""
    state = change.state
    if rearmost_covered(settings, state) is not None:
        return change
    squares = {str(seat): square for seat, square in state.squares.items()}
    row = Row(state.round, state.coins, {"squares": squares})
    arrived = standing_on(state, settings.destination)
    if not arrived:
        state = replace(state, phase="prepare", round=state.round + 1, shouter=None)
        return replace(change, state=state, row=row)
    winners = best({seat: state.coins[seat] for seat in arrived})
    wins = (Event("win", _("{player} wins.", player=who(s)), s, Cue.WIN) for s in winners)
    state = replace(state, phase="over", winners=winners)
    return replace(change, state=state, events=(*change.events, *wins), row=row)


def _surprised(settings: Settings, state: State, seat: Seat, surprise: Surprise) -> State:
    coins, square, amount = state.coins[seat], state.squares[seat], surprise.amount
    new_coins = {
        "double": coins * 2,
        "halve": coins // 2,
        "gain": coins + amount,
        "lose": coins - amount,
    }.get(surprise.kind, coins)
    new_square = {
        "back": square - amount,
        "forward": square + amount,
        "origin": 0,
    }.get(surprise.kind, square)
    return replace(
        state,
        coins={**state.coins, seat: max(0, min(MOST_COINS, new_coins))},
        squares={**state.squares, seat: max(0, min(settings.destination, new_square))},
    )
