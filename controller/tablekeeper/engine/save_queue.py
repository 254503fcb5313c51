"""Hands each input's changes to the journal, and holds back what must wait for the disk."""

import zlib
from collections import deque
from collections.abc import Sequence
from typing import TypeVar

import msgspec
from msgspec import Struct

from tablekeeper.api.game import Event
from tablekeeper.api.signals import Signal
from tablekeeper.api.text import _
from tablekeeper.clock import Alarm, Clock, Job
from tablekeeper.engine.notices import Notices
from tablekeeper.journal.contract import Batch, Entry, Journal, MatchRecord

T = TypeVar("T")

SAVE_TIMEOUT = 1.0
"""After this many seconds without word from the disk, the game goes on unsaved."""


class _Wait(Struct):
    due: float = 0.0
    news: tuple[Signal | Event, ...] = ()
    hides: bool = False


class SaveQueue:
    """Gathers a turn's changes into one batch, and keeps count of those not yet on disk."""

    def __init__(self, journal: Journal, clock: Clock, notices: Notices, wake: Job) -> None:
        """`wake` is called when `released`, `hiding` or `behind` has news."""
        self.journal = journal
        self._clock = clock
        self._notices = notices
        self._wake = wake
        self._alarm = Alarm(clock, self._give_up_waiting)
        self._kept: dict[str, bytes | None] = {}
        self._batch = Batch()
        self._wait = _Wait()
        self._unsaved: deque[_Wait] = deque()
        self._overdue = 0
        """Unsaved batches that nothing waits for any more. A dead disk may leave any number."""
        self._released: list[Signal | Event] = []

    def recall(self, name: str, kind: type[T]) -> T | None:
        """A value that cannot be read is moved to another name, and the display says so."""
        value = self._value(name)
        try:
            return None if value is None else msgspec.json.decode(value, type=kind)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            self._batch.kept[f"unread-{name}-{zlib.crc32(value or b''):08x}"] = value or b""
            lost = _('The stored value "{name}" was damaged, and is reset.', name=name)
            self._notices.warn_until_seen(lost)
            return None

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

    def call_off(self, match_id: str) -> None:
        self._batch.called_off.append(match_id)

    def enter(self, entry: Entry) -> None:
        self._batch.entries.append(entry)

    def once_saved(self, news: Sequence[Signal | Event], hide: bool = False) -> None:
        """Pass these on when this input is on disk. With `hide`, show nothing new until then."""
        self._wait.news += tuple(news)
        self._wait.hides |= hide

    def flush(self) -> None:
        batch, wait = self._batch, self._wait
        batch.records = self.journal.records.take_changes()
        if not batch:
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
    def hiding(self) -> bool:
        return any(wait.hides for wait in self._unsaved)

    def released(self) -> list[Signal | Event]:
        """The signals and events that need wait no longer. Each is given once."""
        news, self._released = self._released, []
        return news

    def close(self) -> None:
        self._alarm.set(None)

    def _release(self, wait: _Wait) -> None:
        self._released += wait.news
        wait.news, wait.hides = (), False

    def _saved(self) -> None:
        if self.behind:
            self._overdue -= 1
            news = not self.behind
        else:
            wait = self._unsaved.popleft()
            news = wait.hides or bool(wait.news)
            self._release(wait)
            self._alarm.set(self._unsaved[0].due if self._unsaved else None)
        if news:
            self._wake()

    def _give_up_waiting(self) -> None:
        self._overdue = len(self._unsaved)
        while self._unsaved:
            self._release(self._unsaved.popleft())
        self._wake()
