"""Virtual time: it jumps from one timer to the next, and has no threads."""

import heapq
import itertools
from functools import partial

from tablekeeper.clock import Clock, Job, Timer


class VirtualTimer:
    __slots__ = ("job",)

    def __init__(self, job: Job) -> None:
        self.job: Job | None = job

    def cancel(self) -> None:
        self.job = None


class VirtualClock:
    def __init__(self) -> None:
        self._now = 0.0
        self._order = itertools.count()
        self._timers: list[tuple[float, int, VirtualTimer]] = []

    def now(self) -> float:
        return self._now

    def call_at(self, when: float, job: Job) -> VirtualTimer:
        timer = VirtualTimer(job)
        heapq.heappush(self._timers, (when, next(self._order), timer))
        return timer

    def post(self, job: Job) -> None:
        self.call_at(self._now, job)

    def advance(self, seconds: float) -> None:
        """Let time pass, running every timer that falls due."""
        end = self._now + seconds
        timers = self._timers
        while timers and timers[0][0] <= end:
            when, _, timer = heapq.heappop(timers)
            if timer.job is not None:
                if when > self._now:
                    self._now = when
                timer.job()
        self._now = end

    def stall(self, seconds: float) -> None:
        """Let time pass with the loop stuck: what falls due runs late, at the next `advance`."""
        self._now += seconds


class InlineWorker:
    """A worker that does each job at once."""

    def submit(self, job: Job) -> None:
        job()

    def close(self, timeout: float = 5.0) -> None:
        """Nothing is ever left to finish."""


class PoweredClock:
    """The clock of one life of the daemon. After `cut`, nothing that it had planned happens."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._powered = True

    def cut(self) -> None:
        self._powered = False

    def now(self) -> float:
        return self._clock.now()

    def call_at(self, when: float, job: Job) -> Timer:
        return self._clock.call_at(when, partial(self._run, job))

    def post(self, job: Job) -> None:
        self._clock.post(partial(self._run, job))

    def _run(self, job: Job) -> None:
        if self._powered:
            job()
