"""What each token earns at the end of a round, and why."""

from msgspec import Struct

from tablekeeper.api.places import Seat
from tablekeeper.api.text import Text, _
from tablekeeper.games.mediums.settings import CENTRE, Board, Settings
from tablekeeper.games.mediums.state import State


class Score(Struct, frozen=True):
    seat: Seat
    space: int
    verdict: str
    """`exact`, `near`, `miss`, `centre`, or `void` when no space has the number."""
    points: int
    reason: Text


def score(board: Board, cards: int, seat: Seat, space: int) -> Score:
    if space == CENTRE:
        return Score(seat, space, "centre", 0, _("in the centre"))
    if cards not in board.spaces:
        return Score(seat, space, "void", 0, _("the board has no space {number}", number=cards))
    bonus, away = board.bonus(space), abs(space - cards)
    distance = _("{number} away", number=away) if away else _("exactly right")
    reason = (
        distance,
        _("{distance}, on a single bonus", distance=distance),
        _("{distance}, on a double bonus", distance=distance),
    )[bonus]
    if away == 0:
        return Score(seat, space, "exact", 3 + bonus, reason)
    if away == 1:
        return Score(seat, space, "near", 1 + bonus, reason)
    return Score(seat, space, "miss", -1 - bonus, reason)


def board_scores(board: Board, state: State) -> tuple[Score, ...]:
    cards, spaces = state.played[board.colour], state.tokens[board.colour]
    return tuple(score(board, cards, seat, spaces[seat]) for seat in state.seats)


def round_points(settings: Settings, state: State) -> dict[Seat, int]:
    scores = [each for board in settings.boards.values() for each in board_scores(board, state)]
    return {seat: sum(each.points for each in scores if each.seat == seat) for seat in state.seats}
