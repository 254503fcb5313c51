"""Gathers what the table has to say about an input: signals to sound, and a notice to show."""

from collections.abc import Sequence

from tablekeeper.api.game import Event
from tablekeeper.api.places import Seat
from tablekeeper.api.signals import Cue, Signal
from tablekeeper.api.view import Notice, Tone
from tablekeeper.clock import Clock

_SECONDS_TO_LOOK_UP = 2.0
_LETTERS_A_SECOND = 15
_INSISTING_SECONDS = 600


class Notices:
    def __init__(self, clock: Clock) -> None:
        self.notice: Notice | None = None
        self._clock = clock
        self._signals: list[Signal] = []
        self._unread: str | None = None
        self._insist_until = 0.0

    def sound(self, cue: Cue, seat: Seat | None = None) -> None:
        self._signals.append(Signal(cue, seat))

    def sound_all(self, signals: Sequence[Signal]) -> None:
        self._signals += signals

    def say(self, text: str, tone: Tone = "news", seat: Seat | None = None) -> None:
        now = self._clock.now()
        seconds = _SECONDS_TO_LOOK_UP + len(text) / _LETTERS_A_SECOND
        self.notice = Notice(text, tone, seat, now, now + seconds)

    def warn(self, text: str, seat: Seat | None = None) -> None:
        self.sound(Cue.WARNING, seat)
        self.say(text, "warning", seat)

    def insist(self, text: str) -> None:
        """Warn, and show it again and again until somebody is at the table to have seen it."""
        self.warn(text)
        self._unread, self._insist_until = text, self._clock.now() + _INSISTING_SECONDS

    @property
    def deadline(self) -> float | None:
        return self.notice.until if self._unread and self.notice else None

    def repeat(self) -> None:
        now = self._clock.now()
        if now >= self._insist_until:
            self._unread = None
        if self._unread and (self.notice is None or now >= self.notice.until):
            self.say(self._unread, "warning")

    def announce(self, events: Sequence[Event]) -> None:
        if told := [event for event in events if event.announce]:
            warned = any(event.cue == Cue.WARNING for event in told)
            self.say(" ".join(str(event.text) for event in told), "warning" if warned else "news")

    def drop_advice(self, seat: Seat | None) -> None:
        """A seat that tries again has read why it was refused."""
        self._unread = None
        if self.notice and self.notice.tone == "refused" and self.notice.seat == seat:
            self.notice = None

    def signals(self) -> list[Signal]:
        """Those not yet sounded. Each is given once."""
        signals, self._signals = self._signals, []
        return signals
