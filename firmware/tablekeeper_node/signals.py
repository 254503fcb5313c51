"""The seat's LED and piezo. Neither ever waits."""

from machine import PWM, Pin

from tablekeeper_node import pins

_LOWEST_HERTZ, _HIGHEST_HERTZ = 20, 20_000
_HALF_DUTY = 0x8000


class Led:
    """The seat's LED, steady or blinking."""

    def __init__(self) -> None:
        self._pin = Pin(pins.LED, Pin.OUT, value=0)
        self._blink = (0, 0)
        self._began: int | None = None

    def blink(self, on_ms: int, off_ms: int) -> None:
        if (on_ms, off_ms) != self._blink:
            self._blink, self._began = (on_ms, off_ms), None

    def step(self, now: int) -> None:
        if self._began is None:
            self._began = now
        on_ms, off_ms = self._blink
        self._pin.value((now - self._began) % max(1, on_ms + off_ms) < on_ms)


class Piezo:
    """Plays one tune at a time, note by note."""

    def __init__(self) -> None:
        self._pwm = PWM(Pin(pins.PIEZO), freq=1000, duty_u16=0)
        self._notes: list[list[int]] = []
        self._note_ends: int | None = None

    def play(self, notes: "list[list[int]]") -> None:
        self._notes, self._note_ends = notes, None
        self._pwm.duty_u16(0)

    def step(self, now: int) -> None:
        if self._note_ends is not None and now >= self._note_ends:
            self._pwm.duty_u16(0)
            self._note_ends = None
        if self._note_ends is None and self._notes:
            hertz, ms = self._notes.pop(0)
            self._note_ends = now + ms
            if hertz > 0:
                self._pwm.freq(min(max(hertz, _LOWEST_HERTZ), _HIGHEST_HERTZ))
                self._pwm.duty_u16(_HALF_DUTY)
