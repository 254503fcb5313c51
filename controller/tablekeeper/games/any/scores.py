"""Entering scores: which cell a number goes to, and whom the table asks for one."""

from msgspec.structs import replace

from tablekeeper.api.game import Change, Event, Row
from tablekeeper.api.places import Seat
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.steps import corrected, followed
from tablekeeper.api.text import Argument, Message, _, ngettext, who
from tablekeeper.games.any import clocks, ending, rolling, sheet, turns
from tablekeeper.games.any.settings import Settings
from tablekeeper.games.any.state import Score, SetCell, State, TakeRow


def asked(settings: Settings, state: State) -> tuple[Seat, ...]:
    """The seats whose points the table waits for, in the order in which it asks them."""
    if state.to_ask or state.phase == "over":
        return state.to_ask
    if not settings.rows:
        seats = state.still_in if settings.order == "together" else ()
        return tuple(seat for seat in seats if sheet.cell(state, seat, state.round) is None)
    no_turns = settings.order == "together" or not turns.with_turns_left(settings, state)
    return sheet.owing(settings, state) if no_turns else ()


def row_for(settings: Settings, state: State, seat: Seat) -> int | None:
    """Where a seat's next number goes. None if its column is full."""
    if settings.rows:
        return sheet.next_row(settings, state, seat)
    if state.to_ask:
        return max(state.first_row, state.asked_row)
    latest_turn = state.players[seat].round if settings.in_order else 0
    return max(state.first_row, latest_turn or state.round)


def add(settings: Settings, state: State, score: Score) -> Change[State]:
    seat, points = score.seat, score.points
    row = state.round - 1 if score.mends else row_for(settings, state, seat)
    if row is None:
        raise Refused(Code.WRONG_PHASE)
    change = credit(settings, state, seat, row, points)
    change = _answered(settings, change, seat, score.elapsed)
    closed = score.mends or change.state.round > state.round
    return followed(change, replace(change.state, closed_by=seat if closed else None))


def credit(settings: Settings, state: State, seat: Seat, row: int, points: int) -> Change[State]:
    """Add to a cell, and say so."""
    before = sheet.score(settings, state, seat)
    state = _written(settings, state, seat, row, (sheet.cell(state, seat, row) or 0) + points)
    score, player = sheet.score(settings, state, seat), who(seat)
    told: dict[str, Argument] = {"player": player, "points": abs(points), "score": score}
    if settings.rows:
        text = _cell_text(settings, seat, row, points, score)
    elif points < 0:
        text = ngettext(
            "{player} loses {points}, and has {score}.",
            "{player} lose {points}, and have {score}.",
            **told,
        )
    else:
        text = ngettext(
            "{player} scores {points}, and has {score}.",
            "{player} score {points}, and have {score}.",
            **told,
        )
    detail = {"points": score - before, "score": score}
    # Where all fill in their columns at once, the news would hide whose number is wanted.
    news = not (settings.rows and asked(settings, state))
    event = Event("score", text, seat, announce=news, detail=detail)
    step = _("{player}'s score of {points}", player=player, points=points)
    return Change(state, (event,), step, row=_line(settings, state, row))


def _cell_text(settings: Settings, seat: Seat, row: int, value: int, score: int) -> Message:
    return ngettext(
        "{row}: {value}. {player} has {score}.",
        "{row}: {value}. {player} have {score}.",
        player=who(seat),
        row=sheet.label(settings, row),
        value=value,
        score=score,
    )


def _written(settings: Settings, state: State, seat: Seat, row: int, value: int | None) -> State:
    in_this_round = seat == state.turn if settings.rows else row == state.round
    return replace(sheet.with_cell(state, seat, row, value), begun=state.begun or in_this_round)


def _line(settings: Settings, state: State, row: int) -> Row:
    """For the history, which lists each step with its line of the sheet."""
    cells = {str(seat): sheet.cell(state, seat, row) for seat in sorted(state.players)}
    points = {seat: value for seat, value in cells.items() if value is not None}
    return Row(row, sheet.scores(settings, state), {"points": points})


def skip(settings: Settings, state: State, seat: Seat, elapsed: float) -> Change[State]:
    """The seat that is asked for its points has none."""
    change = add(settings, state, Score(seat, 0, elapsed=elapsed))
    return replace(change, events=change.events[1:])


def take_row(settings: Settings, state: State, take: TakeRow) -> Change[State]:
    """`take.seat` has the turn."""
    seat, row, faces = take.seat, take.row, rolling.numbers_lying(settings, state)
    if faces is None:
        roll_first = _("Roll first, and then choose a row.")
        raise Refused(Code.WRONG_PHASE, roll_first if settings.dice else "")
    if row not in (open_rows := sheet.open_dice_rows(settings, state, seat)):
        advice = _("Choose an open row: {rows}.", rows=", ".join(map(str, open_rows)))
        raise Refused(Code.OUT_OF_RANGE, advice)
    change = credit(settings, state, seat, row, settings.rows[row - 1].gives(faces))
    return _then_end_turn(settings, change, seat, take.elapsed)


def _then_end_turn(
    settings: Settings, change: Change[State], seat: Seat, elapsed: float
) -> Change[State]:
    rest = turns.end_turn(settings, change.state, seat, elapsed)
    return ending.settle(settings, followed(change, rest.state, *rest.events), 0.0)


def set_cell(settings: Settings, state: State, edit: SetCell) -> Change[State]:
    seat, row, value = edit.seat, edit.row, edit.value
    last = len(settings.rows) or state.round
    if not state.first_row <= row <= last:
        advice = _("Choose a row from {low} to {high}.", low=state.first_row, high=last)
        raise Refused(Code.OUT_OF_RANGE, advice)
    label, player = sheet.label(settings, row), who(seat)
    if settings.rows and settings.rows[row - 1].bonus:
        raise Refused(Code.OUT_OF_RANGE, _("{row} fills itself.", row=label))
    written = _written(settings, state, seat, row, value)
    text = _cell_text(settings, seat, row, value or 0, sheet.score(settings, written, seat))
    event = Event("corrected", text, seat, announce=True, detail={"row": row, "cell": value})
    step = _("{player}'s cell in {row}", player=player, row=label)
    change = Change(written, (event,), step, row=_line(settings, written, row))
    if value is None:
        return change
    if seat == state.running and row in sheet.open_dice_rows(settings, state, seat):
        return _then_end_turn(settings, change, seat, edit.elapsed)
    if settings.rows or row == state.asked_row:
        return _answered(settings, change, seat, edit.elapsed)
    return ending.settle(settings, change, edit.elapsed)


def correct(
    settings: Settings, state: State, seat: Seat, score: int, elapsed: float
) -> Change[State]:
    """Set a total. The difference goes to the seat's last score, the likeliest to be wrong."""
    difference, cells = score - sheet.score(settings, state, seat), state.players[seat].cells
    row = state.first_row + len(cells) - 1 if cells else state.round
    if settings.rows:
        state, line = sheet.with_other_points(state, seat, difference), None
    else:
        value = (sheet.cell(state, seat, row) or 0) + difference
        state = _written(settings, state, seat, row, value)
        line = _line(settings, state, row)
    return ending.settle(settings, corrected(state, seat, score, line), elapsed)


def ask_everybody(settings: Settings, state: State, elapsed: float) -> Change[State]:
    """A call that comes straight after a round is for that round, unless it has its scores."""
    seats = sheet.owing(settings, state) if settings.rows else tuple(state.players)
    if not seats:
        raise Refused(Code.WRONG_PHASE)
    after_a_round = settings.in_order and state.round > 1 and not state.begun
    row = state.round - (after_a_round and not sheet.is_full(state, state.round - 1))
    state = replace(clocks.charge(settings, state, elapsed), to_ask=seats, asked_row=row)
    return Change(replace(state, fresh=False), step=_("the call for scores"))


def stop_asking(settings: Settings, state: State) -> Change[State]:
    change = Change(clocks.restart(replace(state, to_ask=())), step=_("the return to play"))
    return ending.settle(settings, change, 0.0)


def _answered(
    settings: Settings, change: Change[State], seat: Seat, elapsed: float
) -> Change[State]:
    state = change.state
    if state.to_ask:
        others = tuple(other for other in state.to_ask if other != seat)
        state = replace(state, to_ask=sheet.owing(settings, state) if settings.rows else others)
        if not state.to_ask:
            state, elapsed = clocks.restart(state), 0.0
    return ending.settle(settings, replace(change, state=state), elapsed)
