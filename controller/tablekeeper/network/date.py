"""The date on a Pi, which has no battery clock. The system's own clock is never set."""

import time
from collections.abc import Callable
from functools import partial

from tablekeeper.clock import Alarm, Clock, Worker
from tablekeeper.network.system_bus import BUS_ERRORS, system_service

_WATCH_SECONDS = 10.0
_ASK_AGAIN_SECONDS = 600.0
_CLOSE_ENOUGH_SECONDS = 60.0
_DAY = 86_400
# A Pi starts from the date of its last shutdown, so a phone that is far behind it is wrong.
_MOST_BEHIND, _MOST_AHEAD = _DAY, 20 * 365 * _DAY


def is_synchronised() -> bool:
    """Whether the system has had the time from a network. It blocks."""
    try:
        with system_service("org.freedesktop.timedate1") as service:
            return bool(service.get(service.root, ".NTPSynchronized"))
    except BUS_ERRORS:
        return False


class TableDate:
    """The system's date, or the first phone's while the system's is not synchronised.

    `shift` is told the seconds of each correction, so that it can put this run's plays right.
    """

    def __init__(
        self,
        clock: Clock,
        worker: Worker,
        shift: Callable[[float], None],
        synchronised: Callable[[], bool] = is_synchronised,
        system_date: Callable[[], float] = time.time,
    ) -> None:
        self._clock = clock
        self._worker = worker
        self._shift = shift
        self._synchronised = synchronised
        self._system_date = system_date
        self._offset = self._system_offset = system_date() - clock.now()
        self._heard_a_phone = False
        self._watch = Alarm(clock, self._look_for_a_step)
        self._ask_again = Alarm(clock, partial(self._ask_the_system, None))
        self._look_for_a_step()

    def now(self) -> float:
        return self._clock.now() + self._offset

    def hear(self, phones_date: float) -> None:
        believable = -_MOST_BEHIND < phones_date - self._system_date() < _MOST_AHEAD
        if believable and not self._heard_a_phone:
            self._heard_a_phone = True
            self._ask_the_system(phones_date - self._clock.now())

    def close(self) -> None:
        self._watch.set(None)
        self._ask_again.set(None)
        self._shift = lambda _: None
        self._worker.close(0)

    def _ask_the_system(self, phones_offset: float | None) -> None:
        def ask() -> None:
            self._clock.post(partial(self._choose, self._synchronised(), phones_offset))

        self._worker.submit(ask)

    def _choose(self, synchronised: bool, phones_offset: float | None) -> None:
        if synchronised:
            self._move_to(self._system_offset)
        elif phones_offset is not None:
            self._move_to(phones_offset)
        if not synchronised:  # the phone may yet turn out to be the wrong one
            self._ask_again.set(self._clock.now() + _ASK_AGAIN_SECONDS)

    def _look_for_a_step(self) -> None:
        """The system's date jumps when a network, or its owner, puts it right."""
        offset = self._system_date() - self._clock.now()
        if abs(offset - self._system_offset) > _CLOSE_ENOUGH_SECONDS:
            self._system_offset = offset
            self._move_to(offset)
        self._watch.set(self._clock.now() + _WATCH_SECONDS)

    def _move_to(self, offset: float) -> None:
        if abs(seconds := offset - self._offset) > _CLOSE_ENOUGH_SECONDS:
            self._offset = offset
            self._shift(seconds)
