"""Converts the states that earlier releases stored."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from tablekeeper.api.game import Row
from tablekeeper.games.any import sheet
from tablekeeper.games.any.state import State


def from_version_1(stored: dict[str, Any], rows: Sequence[Row]) -> State:
    """It held only each seat's total. The table kept the running totals of the latest rounds."""
    state = msgspec.convert(stored | {"first_row": 1}, State, str_keys=True)
    state = replace(state, begun=True, by_score_alone=True, asked_row=state.round)
    if state.phase == "over" and not stored.get("scored"):  # zeros that were skipped made no winner
        return state
    for seat in state.players:
        before: Row | None = None
        for row in rows:
            entered = row.detail["points"].get(str(seat))
            # A correction is only in the totals.
            points = row.scores[seat] - before.scores[seat] if before else entered or 0
            if points or entered is not None:
                state = sheet.with_cell(state, seat, row.round, points)
            before = row
    for seat, player in state.players.items():
        total = stored["players"][str(seat)].get("score", 0)
        other_points = total - sum(filter(None, player.cells))
        state = state.having(seat, replace(player, round=state.round, other_points=other_points))
    return state
