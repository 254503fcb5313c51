"""The score sheet: a grid of rows and seats. Rows count from 1, and are rounds unless named."""

from msgspec.structs import replace

from tablekeeper.api.game import SheetLine, best
from tablekeeper.api.places import Seat
from tablekeeper.api.text import Message, _, named
from tablekeeper.games.any.settings import Settings
from tablekeeper.games.any.state import Player, State

KEPT_ROUNDS = 500
"""Each step stores the whole sheet, so it cannot grow for ever."""

OTHER_POINTS = _("Other points")

Column = tuple[int | None, ...]


def cell(state: State, seat: Seat, row: int) -> int | None:
    """As it was entered."""
    cells, at = state.players[seat].cells, row - state.first_row
    return cells[at] if 0 <= at < len(cells) else None


def with_cell(state: State, seat: Seat, row: int, value: int | None) -> State:
    if (leaving := row - state.first_row + 1 - KEPT_ROUNDS) > 0:
        players = {each: _without_oldest(player, leaving) for each, player in state.players.items()}
        state = replace(state, players=players, first_row=state.first_row + leaving)
    player, at = state.players[seat], row - state.first_row
    cells = list(_padded(player.cells, at + 1))
    cells[at] = value
    while cells and cells[-1] is None:
        cells.pop()
    return state.having(seat, replace(player, cells=tuple(cells)))


def with_other_points(state: State, seat: Seat, points: int) -> State:
    player = state.players[seat]
    return state.having(seat, replace(player, other_points=player.other_points + points))


def _without_oldest(player: Player, rows: int) -> Player:
    points = player.other_points + sum(filter(None, player.cells[:rows]))
    return replace(player, cells=player.cells[rows:], other_points=points)


def _padded(cells: Column, length: int) -> Column:
    return cells + (None,) * (length - len(cells))


def rows(settings: Settings, state: State) -> range:
    """Every named row, or the rounds up to the last one with a score."""
    length = len(settings.rows) or max(len(player.cells) for player in state.players.values())
    return range(state.first_row, state.first_row + length)


def label(settings: Settings, row: int) -> Message:
    return settings.rows[row - 1].label if settings.rows else _("Round {number}", number=row)


def column(settings: Settings, state: State, seat: Seat) -> Column:
    """A seat's cell in each of `rows`, with the bonuses that have filled themselves."""
    cells = list(_padded(state.players[seat].cells, len(rows(settings, state))))
    above, complete = 0, True
    for at, row in enumerate(settings.rows):
        if row.bonus and above >= row.needs:
            cells[at] = row.bonus
        elif row.bonus and complete:
            cells[at] = 0
        above += row.worth(cells[at] or 0)
        complete = complete and (cells[at] is not None or not row.is_entered)
    return tuple(cells)


def score(settings: Settings, state: State, seat: Seat) -> int:
    player = state.players[seat]
    if not settings.rows:
        return player.other_points + sum(filter(None, player.cells))
    cells = zip(settings.rows, column(settings, state, seat), strict=True)
    return player.other_points + sum(row.worth(value or 0) for row, value in cells)


def scores(settings: Settings, state: State) -> dict[Seat, int]:
    return {seat: score(settings, state, seat) for seat in state.players}


def has_scores(state: State) -> bool:
    return any(player.cells or player.other_points for player in state.players.values())


def is_full(state: State, row: int) -> bool:
    return all(cell(state, seat, row) is not None for seat in state.still_in)


def open_rows(settings: Settings, state: State, seat: Seat) -> list[int]:
    """The named rows that a seat must still fill, tie-breaks aside."""
    numbered = enumerate(settings.rows, start=1)
    return [at for at, row in numbered if row.is_entered and cell(state, seat, at) is None]


def open_dice_rows(settings: Settings, state: State, seat: Seat) -> list[int]:
    rows = open_rows(settings, state, seat) if settings.scores_dice else ()
    return [row for row in rows if settings.rows[row - 1].dice]


def all_filled(settings: Settings, state: State) -> bool:
    """Only a sheet with named rows ever is."""
    unfilled = (open_rows(settings, state, seat) for seat in state.still_in)
    return bool(settings.rows) and not any(unfilled)


def leaders(settings: Settings, state: State) -> tuple[tuple[Seat, ...], int | None]:
    """The seats that lead after each tie-break, and the row of one that some have yet to fill."""
    sign = -1 if settings.wins == "lowest" else 1
    seats = best({seat: sign * score(settings, state, seat) for seat in state.still_in})
    for at, row in enumerate(settings.rows, start=1):
        if row.tiebreak and len(seats) > 1:
            cells = {seat: cell(state, seat, at) for seat in seats}
            sign = -1 if row.tiebreak == "lowest" else 1
            given = {seat: sign * value for seat, value in cells.items() if value is not None}
            ahead = best(given) if given else ()
            seats = tuple(seat for seat in seats if seat in ahead or seat not in given)
            if len(given) < len(cells):
                return seats, at
    return seats, None


def next_row(settings: Settings, state: State, seat: Seat) -> int | None:
    """The named row that a number from this seat fills. The dice fill theirs in another way."""
    for_the_dice = open_dice_rows(settings, state, seat)
    if rows := [row for row in open_rows(settings, state, seat) if row not in for_the_dice]:
        return rows[0]
    if not (settings.wins_by_score and all_filled(settings, state)):
        return None
    tied, row = leaders(settings, state)
    return row if row and seat in tied and cell(state, seat, row) is None else None


def owing(settings: Settings, state: State) -> tuple[Seat, ...]:
    """The seats that have a named row to type, row by row."""
    next_rows = {seat: next_row(settings, state, seat) for seat in state.still_in}
    return tuple(seat for _row, seat in sorted((r, s) for s, r in next_rows.items() if r))


def lines(settings: Settings, state: State) -> tuple[SheetLine, ...]:
    """The sheet in points, so that each column adds up to its score."""
    columns = {seat: column(settings, state, seat) for seat in state.players}

    def line(at: int) -> SheetLine:
        cells = {seat: cells[at] for seat, cells in columns.items()}
        if not settings.rows:
            return SheetLine(None, cells)
        if (row := settings.rows[at]).tiebreak:
            return SheetLine(row.name, cells, counts=False)
        return SheetLine(row.name, {seat: each and row.worth(each) for seat, each in cells.items()})

    other = {seat: player.other_points or None for seat, player in state.players.items()}
    last = [SheetLine(named(OTHER_POINTS, {}), other)] if any(other.values()) else []
    return (*map(line, range(len(rows(settings, state)))), *last)
