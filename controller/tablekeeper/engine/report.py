"""The report: the table's state in the public form that scripts and the API use."""

from collections.abc import Mapping
from typing import Any

from tablekeeper.api.places import Seat
from tablekeeper.api.view import View


def report(view: View, now: float, scores: Mapping[Seat, int] | None = None) -> dict[str, Any]:
    """Secret scores are null, unless they are given as `scores`."""
    glass = view.glass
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
                "name": seat.name,
                "score": scores[seat.number] if scores else seat.score,
                **view.seat_fields.get(seat.number, {}),
            }
            for seat in view.joined
        },
        "hourglass": glass and {"seconds_left": round(glass.left_at(now), 3), **glass.about},
        "die": view.die and view.die.face,
        **view.fields,
    }
