"""Hands each input's changes to the journal, and holds back what must wait for the disk."""

from collections import deque
from typing import TypeVar

import msgspec
from msgspec import Struct

from tablekeeper.api.signals import Signal
from tablekeeper.clock import Alarm, Clock, Job
from tablekeeper.journal.records import Batch, Entry, Journal, MatchRecord

T = TypeVar("T")

SAVE_TIMEOUT = 1.0
"""After this many seconds without word from the disk, the game goes on unsaved."""


class _Wait(Struct):
    due: float = 0.0
    signals: tuple[Signal, ...] = ()
    veils: bool = False


class SaveQueue:
    def __init__(self, journal: Journal, clock: Clock, wake: Job) -> None:
        """`wake` is called when `released`, `veiled` or `behind` has news."""
        self.journal = journal
        self._clock = clock
        self._wake = wake
        self._alarm = Alarm(clock, self._give_up_waiting)
        self._kept: dict[str, bytes | None] = {}
        self._batch = Batch()
        self._wait = _Wait()
        self._unsaved: deque[_Wait] = deque()
        self._overdue = 0
        """Unsaved batches that nothing waits for any more. A dead disk may leave any number."""
        self._released: list[Signal] = []

    def recall(self, name: str, kind: type[T]) -> T | None:
        value = self._value(name)
        return None if value is None else msgspec.json.decode(value, type=kind)

    def keep(self, name: str, value: object) -> None:
        encoded = msgspec.json.encode(value)
        if encoded != self._value(name):
            self._kept[name] = self._batch.kept[name] = encoded

    def _value(self, name: str) -> bytes | None:
        if name not in self._kept:
            self._kept[name] = self.journal.kept(name)
        return self._kept[name]

    def register(self, match: MatchRecord) -> None:
        self._batch.matches.append(match)

    def enter(self, entry: Entry) -> None:
        self._batch.entries.append(entry)

    def once_saved(self, signals: list[Signal], veil: bool = False) -> None:
        """Sound these when this input is on disk. With `veil`, show nothing new until then."""
        self._wait.signals += tuple(signals)
        self._wait.veils |= veil

    def flush(self) -> None:
        batch, wait = self._batch, self._wait
        if not (batch.kept or batch.matches or batch.entries):
            self._release(wait)
            return
        self._batch, self._wait = Batch(), _Wait()
        if self.behind:
            self._overdue += 1
            self._release(wait)
        else:
            wait.due = self._clock.now() + SAVE_TIMEOUT
            self._unsaved.append(wait)
            self._alarm.set(self._unsaved[0].due)
        self.journal.write(batch, self._saved)

    @property
    def behind(self) -> bool:
        return self._overdue > 0

    @property
    def saving(self) -> bool:
        """Whether anything has yet to reach the disk."""
        return self.behind or bool(self._unsaved)

    @property
    def veiled(self) -> bool:
        return any(wait.veils for wait in self._unsaved)

    def released(self) -> list[Signal]:
        """The signals that need wait no longer. Each is given once."""
        signals, self._released = self._released, []
        return signals

    def close(self) -> None:
        self._alarm.set(None)

    def _release(self, wait: _Wait) -> None:
        self._released += wait.signals
        wait.signals, wait.veils = (), False

    def _saved(self) -> None:
        if self.behind:
            self._overdue -= 1
            news = not self.behind
        else:
            wait = self._unsaved.popleft()
            news = wait.veils or bool(wait.signals)
            self._release(wait)
            self._alarm.set(self._unsaved[0].due if self._unsaved else None)
        if news:
            self._wake()

    def _give_up_waiting(self) -> None:
        self._overdue = len(self._unsaved)
        while self._unsaved:
            self._release(self._unsaved.popleft())
        self._wake()
