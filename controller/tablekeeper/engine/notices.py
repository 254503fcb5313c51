"""Gathers what the table has to say about an input: signals to sound, and a notice to show."""

from collections.abc import Sequence

from msgspec.structs import replace

from tablekeeper.api.game import Event
from tablekeeper.api.places import Seat
from tablekeeper.api.signals import Cue, Signal
from tablekeeper.api.text import Message, Text, message, sentences
from tablekeeper.api.view import Notice, Tone
from tablekeeper.clock import Clock

_SECONDS_TO_LOOK_UP = 2.0
_LETTERS_A_SECOND = 15
_REPEATING_SECONDS = 600


class Notices:
    """Holds the one notice that is on show, and the signals that have yet to be sounded."""

    def __init__(self, clock: Clock) -> None:
        self.notice: Notice | None = None
        self._clock = clock
        self._signals: list[Signal] = []
        self._unread: Message | None = None
        self._repeat_until = 0.0

    def sound(self, cue: Cue, seat: Seat | None = None) -> None:
        self._signals.append(Signal(cue, seat))

    def sound_all(self, signals: Sequence[Signal]) -> None:
        self._signals += signals

    def say(
        self, text: Text, tone: Tone = "news", seat: Seat | None = None, seconds: float = 0.0
    ) -> None:
        """By default it is shown for as long as it takes to read."""
        now = self._clock.now()
        seconds = seconds or _SECONDS_TO_LOOK_UP + len(str(text)) / _LETTERS_A_SECOND
        self.notice = Notice(message(text), tone, seat, now, now + seconds)

    def clear(self) -> None:
        self.notice = None

    def warn(self, text: Text, seat: Seat | None = None) -> None:
        self.sound(Cue.WARNING, seat)
        self.say(text, "warning", seat)

    def warn_until_seen(self, text: Text) -> None:
        """Warn, and show it again and again until somebody is at the table to have seen it."""
        self._unread = sentences(self._unread or "", text)
        self._repeat_until = self._clock.now() + _REPEATING_SECONDS
        self.warn(self._unread)

    @property
    def deadline(self) -> float | None:
        return self.notice.until if self._unread and self.notice else None

    def repeat(self) -> None:
        now = self._clock.now()
        if now >= self._repeat_until:
            self._unread = None
        if self._unread and (self.notice is None or now >= self.notice.until):
            self.say(self._unread, "warning")

    def announce(self, events: Sequence[Event]) -> None:
        if told := [event for event in events if event.announce]:
            warned = any(event.cue == Cue.WARNING for event in told)
            self.say(sentences(*(event.text for event in told)), "warning" if warned else "news")
            self.notice = self.notice and replace(self.notice, kind=told[0].kind)

    def drop_advice(self, seat: Seat | None) -> None:
        """A seat that tries again has read why it was refused."""
        self._unread = None
        if self.notice and self.notice.tone == "refused" and self.notice.seat == seat:
            self.notice = None

    def signals(self) -> list[Signal]:
        """Those not yet sounded. Each is given once, and a warning silences a good move's chirp."""
        signals, self._signals = self._signals, []
        warned = any(signal.cue == Cue.WARNING for signal in signals)
        return [signal for signal in signals if not (warned and signal.cue == Cue.CHIRP)]
