"""Sparing the panel, whose much-lit pixels fade: it dims, goes dark, and shifts its picture."""

import math

from msgspec import Struct

from tablekeeper.api.view import View
from tablekeeper.devices.wiring import DisplayWiring

DIMMED = 0.15
SHIFT_SECONDS = 120
TIMEOUT_FACTOR_IN_PLAY = 4
"""Players think for a long time without touching anything, so a game waits this much longer."""

_SHIFTS = (1, 2, 1, 0)


class Rest(Struct, frozen=True):
    brightness: float
    changes_at: float | None
    """When the brightness or the shift next changes. None once the panel is dark."""


def shift_of(view: View, now: float) -> int:
    """How many pixels to the right the picture stands."""
    if view.glass and view.glass.running:
        # A shift sends the whole picture, so it waits for the sand.
        now = view.glass.at + view.glass.left - view.glass.seconds
    return _SHIFTS[int(now // SHIFT_SECONDS) % len(_SHIFTS)]


def rest_of(view: View, wiring: DisplayWiring, now: float, urgent: bool) -> Rest:
    shift_at = (now // SHIFT_SECONDS + 1) * SHIFT_SECONDS
    if urgent or (view.glass and view.glass.running):
        return Rest(1.0, shift_at)
    since = max(view.touched, view.notice.until if view.notice else view.touched)
    factor = TIMEOUT_FACTOR_IN_PLAY if _in_play(view) else 1
    dim_at, blank_at = (
        since + seconds * factor if seconds else math.inf
        for seconds in (wiring.dim_seconds, 0 if view.poster else wiring.blank_seconds)
    )
    if now >= blank_at:
        return Rest(0.0, None)
    changes_at = min(when for when in (shift_at, dim_at, blank_at) if when > now)
    return Rest(DIMMED if now >= dim_at else 1.0, changes_at)


def _in_play(view: View) -> bool:
    return view.in_play and view.menu is None
