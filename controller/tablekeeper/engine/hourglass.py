"""The table's one hourglass. Its sand falls in monotonic time, and stops in a pause."""

import math

from tablekeeper.api.game import Glass

TICKING_SECONDS = 5
DOUBT_SECONDS = 2.0
"""Longer than it takes to tell a press of `menu` from a hold."""


class Hourglass:
    """Times the `Glass` that the game, or the lobby, has asked for.

    It never reads the clock. `now` is the moment of the input, so a late loop costs nobody time.
    """

    def __init__(self, now: float) -> None:
        self.glass: Glass | None = None
        self.now = now
        self.banked = 0.0
        """The seconds that it had run before `since`."""
        self._since: float | None = now
        self._in_doubt = False
        self._unpaused_before = 0.0
        self._mark: int | None = None
        """The seconds that will be left at the next tick, or 0 for the alarm."""

    @property
    def since(self) -> float | None:
        """When it began to run, if it is running."""
        return None if self._in_doubt else self._since

    @property
    def elapsed(self) -> float:
        return self.banked + (0.0 if self.since is None else self.now - self.since)

    @property
    def unpaused(self) -> float:
        """A clock that stands still in a pause."""
        return self._unpaused_before + self.elapsed

    @property
    def left(self) -> float | None:
        """Any delay is included. Only a glass that overruns goes below zero."""
        if self.glass is None:
            return None
        left = self.glass.lasts - self.elapsed
        return left if self.glass.overruns or not self.glass.seconds else max(0.0, left)

    def move_to(self, moment: float) -> None:
        """A stamp may be older than the last turn of the glass, but time never runs backwards."""
        self.now = moment if self._since is None else max(moment, self._since)
        if self._in_doubt and self.now >= (self._since or 0) + DOUBT_SECONDS:
            self.confirm()

    def follow(self, glass: Glass | None) -> None:
        """Run the glass that the game wants, turning it if it is a new one."""
        if glass and self.glass and glass.turn == self.glass.turn:
            longer = glass.lasts != self.glass.lasts
            self.glass = glass
            if longer:
                self._plan_ticks()
        else:
            self.set(glass, None)

    def set(self, glass: Glass | None, left: float | None) -> None:
        """Stand the glass with this much left; None is as it starts."""
        self.glass, unpaused = glass, self.unpaused
        self.banked = 0.0 if glass is None or left is None else glass.lasts - left
        self._unpaused_before = unpaused - self.banked
        if self._since is not None:
            self._since = self.now
        self._plan_ticks()

    def rewind(self, moment: float, left: float) -> None:
        """Take up the running glass from an earlier moment, when this much was left."""
        self.now = self._since = moment
        self.set(self.glass, left)

    def pause(self) -> None:
        self.banked = self.elapsed
        self._since, self._in_doubt = None, False

    def resume(self, in_doubt: bool = False) -> None:
        """While it is `in_doubt`, no sand falls, and a new pause finds that none has.

        Once the doubt is over, it has been running from this moment.
        """
        if self._since is None:
            self._since, self._in_doubt = self.now, in_doubt

    def confirm(self) -> None:
        self._in_doubt = False

    @property
    def deadline(self) -> float | None:
        if self.glass is None or self._since is None:
            return None
        if self._in_doubt:
            return self._since + DOUBT_SECONDS
        if self._mark is None:
            return None
        return self._since + self.glass.lasts - self.banked - self._mark

    def due(self) -> int | None:
        """The whole seconds left if a tick is due, or 0 if the sand has just run out."""
        deadline = self.deadline
        if deadline is None or self._mark is None or self.now < deadline:
            return None
        mark = max(0, min(self._mark, math.ceil(self.left or 0)))
        self._mark = _next_mark(mark) if mark else None
        return mark

    def _plan_ticks(self) -> None:
        glass, self._mark = self.glass, None
        if glass and glass.seconds:
            # A delay does not tick, unless it is all the time that there is.
            left = min(self.left or 0.0, glass.lasts - glass.delay or glass.lasts)
            if left > 0 or not glass.overruns:
                self._mark = _next_mark(left)


def _next_mark(left: float) -> int:
    return max(0, min(TICKING_SECONDS, math.ceil(left) - 1))
