"""The path: uncovering squares, their surprises, and reaching the Destination."""

from functools import lru_cache

from msgspec.structs import replace

from tablekeeper.api.game import Change, Event, Row, best
from tablekeeper.api.places import Seat
from tablekeeper.api.refusals import Refused
from tablekeeper.api.signals import Cue
from tablekeeper.api.steps import followed, wins
from tablekeeper.api.text import Message, _, verbatim, whom
from tablekeeper.games.adigma import counts
from tablekeeper.games.adigma.settings import Settings, Surprise
from tablekeeper.games.adigma.state import Reason, State, Uncover, Uncovered

MOST_COINS = 2**53 - 1
"""The largest number that every reader of JSON takes exactly. Only doubling gets near it."""


@lru_cache(128)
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


def ranking(state: State) -> tuple[Seat, ...]:
    """Best first: the furthest along the path, and of those the richest."""
    return tuple(sorted(state.seats, key=lambda seat: (-state.squares[seat], -state.coins[seat])))


def row(state: State) -> Row:
    """Until a round is released, the standings are still those of the one before."""
    number = max(1, state.round - 1) if state.phase == "prepare" else state.round
    squares = {str(seat): square for seat, square in state.squares.items()}
    return Row(number, state.coins, {"squares": squares})


def uncover(settings: Settings, state: State, command: Uncover) -> Change[State]:
    number = command.number
    if not 1 <= number < settings.destination:
        advice = _("Use the number printed on the square, 1 to {most}.", most=len(settings.squares))
        raise Refused(Reason.NO_SUCH_SQUARE, advice)
    if number not in unused(settings, state):
        state = _free_number(settings, state, number)
    position = rearmost_covered(settings, state) or 0
    seats, surprise = standing_on(state, position), settings.squares[number - 1]
    for seat in seats:
        state = _surprised(settings, state, seat, surprise)
    square = Uncovered(position, number, seats, state.round, command.by_picture)
    text = _("{players}: {surprise}", players=whom(seats), surprise=caption(surprise))
    detail = {"kind": surprise.kind, "amount": surprise.amount, "seats": list(seats)}
    event = Event("surprise", text, cue=Cue.SURPRISE, announce=True, detail=detail)
    step = _("the surprise for {players}", players=whom(seats))
    state = replace(state, uncovered=(*state.uncovered, square))
    return look_again(settings, Change(state, (event,), step, final=command.drawn))


def _free_number(settings: Settings, state: State, number: int) -> State:
    """A square that was chosen by picture with this number must have been one of its twins."""
    earlier = next(square for square in state.uncovered if square.number == number)
    surprise = settings.squares[number - 1]
    twins = [other for other in unused(settings, state) if settings.squares[other - 1] == surprise]
    if not (earlier.by_picture and twins):
        advice = _("Number {number} is uncovered already. Look again.", number=number)
        raise Refused(Reason.SQUARE_USED, advice)
    twin = replace(earlier, number=twins[0])
    return replace(state, uncovered=tuple(twin if it is earlier else it for it in state.uncovered))


def look_again(settings: Settings, change: Change[State]) -> Change[State]:
    """Go on uncovering, or else finish the round: with winners, or with the next one."""
    state = change.state
    if rearmost_covered(settings, state) is not None:
        return change
    change = replace(change, row=row(state))
    arrived = standing_on(state, settings.destination)
    if not arrived:
        state = replace(state, phase="prepare", round=state.round + 1, shouter=None)
        return replace(change, state=state)
    winners = best({seat: state.coins[seat] for seat in arrived})
    return followed(change, replace(state, phase="over", winners=winners), *wins(winners))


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
