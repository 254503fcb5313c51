"""The report: the table's state in the public form that scripts and the API use."""

from collections.abc import Mapping
from typing import Any

from tablekeeper.api.places import Seat
from tablekeeper.api.text import name_of
from tablekeeper.api.view import ClockView, View
from tablekeeper.engine.roster import Seated, team_name


def report(
    view: View, players: Seated, now: float, scores: Mapping[Seat, int] | None = None
) -> dict[str, Any]:
    """Secret scores are null, unless they are given as `scores`."""
    glass, names = view.glass, {seat: team_name(team) for seat, team in players.items()}
    has_presets = view.preset or any(
        game.has_presets for game in view.games if game.key == view.game
    )
    return {
        "game": view.game,
        "phase": view.phase,
        "round": view.round,
        "paused": view.menu is not None,
        "refused": view.refused,
        "faults": [fault.name for fault in view.faults],
        "winners": list(view.winners),
        "seats": {
            str(seat.number): {
                "name": name_of(seat.number, names),
                "people": [each.name for each in players.get(seat.number, ())],
                "score": scores.get(seat.number, 0) if scores else seat.score,
                **(_clock(seat.clock, now) if seat.clock else {}),
                **view.seat_fields.get(seat.number, {}),
            }
            for seat in view.joined
        },
        "asking": view.asking,
        **({"preset": view.preset and view.preset.name} if has_presets else {}),
        "hourglass": glass and {"seconds_left": round(glass.left_at(now), 3), **glass.about},
        "die": (view.die and view.die.face) or None,
        **view.fields,
    }


def _clock(clock: ClockView, now: float) -> dict[str, Any]:
    left = clock.left_at(now)
    return {
        "seconds_left": None if left is None else round(left, 3),
        "seconds_used": round(clock.used_at(now), 3),
        "flagged": clock.flagged,
    }
