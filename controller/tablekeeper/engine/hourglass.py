"""The table's one hourglass. Its sand falls in monotonic time, and stops in a pause."""

import math

from tablekeeper.api.game import Glass
from tablekeeper.clock import Clock

TICKING_SECONDS = 5


class Hourglass:
    def __init__(self, clock: Clock) -> None:
        self.glass: Glass | None = None
        self._clock = clock
        self._left = 0.0
        self._since: float | None = clock.now()
        self._mark = 0
        """The seconds that will be left at the next tick, or 0 for the alarm."""

    @property
    def running(self) -> bool:
        return self.glass is not None and self._since is not None

    @property
    def left(self) -> float | None:
        if self.glass is None:
            return None
        fallen = 0.0 if self._since is None else self._clock.now() - self._since
        return max(0.0, self._left - fallen)

    def follow(self, glass: Glass | None) -> None:
        """Run the glass that the game wants, turning it if it is a new one."""
        if glass and self.glass and glass.turn == self.glass.turn:
            self.glass = glass
        else:
            self.set(glass, None)

    def set(self, glass: Glass | None, left: float | None) -> None:
        """Stand the glass with this much sand in it; None is full."""
        self.glass = glass
        if glass is not None:
            self._left = glass.seconds if left is None else left
            self._mark = _next_mark(self._left)
            if self._since is not None:
                self._since = self._clock.now()

    def pause(self) -> None:
        self._left = self.left or 0.0
        self._since = None

    def resume(self) -> None:
        if self._since is None:
            self._since = self._clock.now()

    @property
    def deadline(self) -> float | None:
        if self.glass is None or self._since is None:
            return None
        return self._since + self._left - self._mark

    def due(self) -> int | None:
        """The whole seconds left if a tick is due, or 0 if the sand has run out."""
        deadline = self.deadline
        if deadline is None or self._clock.now() < deadline:
            return None
        mark = min(self._mark, math.ceil(self.left or 0))
        self._mark = _next_mark(mark)
        return mark


def _next_mark(left: float) -> int:
    return max(0, min(TICKING_SECONDS, math.ceil(left) - 1))
