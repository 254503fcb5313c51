"""Time and background work. Both are passed in, so that a script can run them virtually."""

import asyncio
import queue
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import NoReturn, Protocol

Job = Callable[[], object]


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    """The one loop that owns all state."""

    def now(self) -> float:
        """Monotonic seconds. Any thread may ask."""

    def call_at(self, when: float, job: Job) -> Timer: ...

    def post(self, job: Job) -> None:
        """Run `job` on the loop, soon. Any thread may call this."""


class Worker(Protocol):
    """Runs slow jobs in order, away from the loop. A job answers through `Clock.post`."""

    def submit(self, job: Job) -> None: ...

    def close(self, timeout: float = 5.0) -> None:
        """Finish what was submitted, waiting at most `timeout` seconds."""


class Alarm:
    """One timer that is set again and again."""

    def __init__(self, clock: Clock, job: Job) -> None:
        self._clock = clock
        self._job = job
        self._when: float | None = None
        self._timer: Timer | None = None

    def set(self, when: float | None) -> None:
        """Ring at `when` instead, or never if it is None."""
        if when == self._when:
            return
        if self._timer is not None:
            self._timer.cancel()
        self._when = when
        self._timer = None if when is None else self._clock.call_at(when, self._ring)

    def _ring(self) -> None:
        self._when = self._timer = None
        self._job()


class LoopClock:
    """Real time, on an asyncio loop."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.loop = loop

    def now(self) -> float:
        return time.monotonic()

    def call_at(self, when: float, job: Job) -> Timer:
        return self.loop.call_at(when, job)

    def post(self, job: Job) -> None:
        try:
            self.loop.call_soon_threadsafe(job)
        except RuntimeError:
            if not self.loop.is_closed():
                raise


class ThreadWorker:
    """A worker with a thread of its own. A job's error is raised again on the loop."""

    def __init__(self, clock: Clock, name: str) -> None:
        self._clock = clock
        self._jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._work, name=name, daemon=True)
        self._thread.start()

    def submit(self, job: Job) -> None:
        self._jobs.put(job)

    def close(self, timeout: float = 5.0) -> None:
        self._jobs.put(None)
        self._thread.join(timeout)

    def _work(self) -> None:
        while (job := self._jobs.get()) is not None:
            try:
                job()
            except Exception as error:
                self._clock.post(partial(_raise, error))


def _raise(error: Exception) -> NoReturn:
    raise error
