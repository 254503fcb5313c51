"""The table's buzzer. A tune is played by timers, so nothing waits for it."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from gpiozero import OutputDevice

from tablekeeper.api.section import Section
from tablekeeper.clock import Alarm
from tablekeeper.devices.component import Component, Context, Needs, Plan, wait
from tablekeeper.devices.findings import Finding, ok
from tablekeeper.devices.gpio import open_pin, release
from tablekeeper.devices.readings import Notes
from tablekeeper.devices.states import DeviceStates
from tablekeeper.devices.wiring import Wiring

TEST_TUNE = ((3136, 150), (0, 60), (4186, 250))

_GAP_MS = 25

_RESTING_HERTZ = 1000
"""lgpio starts a note at the end of the present cycle. So one that follows silence may begin up
to this cycle late, and is held that much longer."""

_WAKING_SECONDS = 0.02
"""With no PWM running, lgpio's thread sleeps this long, and would miss a click altogether."""


def configure(settings: Section, wiring: Wiring) -> Iterator[Plan]:
    section = settings.section("buzzer")
    passive = section.choice("kind", "passive", ("passive", "active")) == "passive"
    active_low = section.flag("active_low", False)
    buzzer = partial(Buzzer, wiring.pins.get("buzzer"), passive, active_low)
    yield Plan("Buzzer", buzzer, stays_on=True)


class Buzzer(Component):
    """A passive buzzer plays pitches, and an active one their rhythm. With no pin, nothing.

    A passive one is ready only while its PWM runs, silently, between tunes. That costs processor
    time, so it sleeps when no sound is expected, and a tune then waits for it to wake.
    """

    def __init__(self, pin: int | None, passive: bool, active_low: bool, context: Context) -> None:
        self._number = pin
        self._passive = passive
        self._device: Any = None
        if pin is not None:
            self._device = open_pin(
                OutputDevice, context.hardware.pins, "the buzzer", pin, active_high=not active_low
            )
        self._clock = context.clock
        self._alarm = Alarm(context.clock, self._next_note)
        self._notes: Iterator[tuple[int, int]] = iter(())
        self._playing = False
        self._hertz = 0
        self._ready_from: float | None = None
        self._expecting = False
        self._bedtime = Alarm(context.clock, partial(self.expect_sound, None))

    def play(self, notes: Notes) -> None:
        """Play these in place of whatever is playing."""
        self._notes = iter(notes) if self._passive else _with_gaps(notes)
        self._playing = True
        if (ready := self._wake()) > self._clock.now():
            self._alarm.set(ready)
        else:
            self._next_note()

    def expect_sound(self, until: float | None) -> None:
        """Stay ready to play at once until then, or with None no longer."""
        self._bedtime.set(until)
        self._expecting = until is not None
        if self._expecting:
            self._wake()
        elif not self._playing:
            self._sleep()

    async def check(self, states: DeviceStates, needs: Needs) -> list[Finding]:
        if self._device is None:
            return [ok("Buzzer", "None is fitted, as the settings say.")]
        self.play(TEST_TUNE)
        await wait(self._clock, sum(ms for _, ms in TEST_TUNE) / 1000)
        fix = (
            "If you heard nothing, check its wires and [buzzer] kind. "
            "If it never stops, change [buzzer] active_low."
        )
        return [ok("Buzzer", f"Two notes were sent to GPIO {self._number}.", fix)]

    def close(self) -> None:
        self._alarm.set(None)
        self._bedtime.set(None)
        self._sleep()
        if self._device is not None:
            release(self._device)
            self._device = None

    def _next_note(self) -> None:
        hertz, ms = next(self._notes, (0, None))
        wait = 1 / _RESTING_HERTZ if hertz and self._passive and not self._hertz else 0.0
        self._sound(hertz)
        self._alarm.set(None if ms is None else self._clock.now() + wait + ms / 1000)
        self._playing = ms is not None
        if not (self._playing or self._expecting):
            self._sleep()

    def _sound(self, hertz: int) -> None:
        self._hertz = hertz
        if self._device is None:
            return
        if not self._passive:
            self._device.value = bool(hertz)
        elif hertz:
            self._device.pin.frequency = hertz
            self._device.pin.state = 0.5
        else:
            self._device.off()
            self._device.pin.frequency = _RESTING_HERTZ

    def _wake(self) -> float:
        """Returns the time from which it can play."""
        if self._ready_from is None:
            self._ready_from = self._clock.now()
            if self._passive and self._device is not None:
                self._device.pin.frequency = _RESTING_HERTZ
                self._device.off()
                self._ready_from += _WAKING_SECONDS
        return self._ready_from

    def _sleep(self) -> None:
        self._ready_from = None
        if self._device is not None:
            self._device.pin.frequency = None
            self._device.off()


def _with_gaps(notes: Notes) -> Iterator[tuple[int, int]]:
    """At one fixed pitch, notes can be told apart only by a gap between them."""
    for hertz, ms in notes:
        if hertz and ms > _GAP_MS:
            yield hertz, ms - _GAP_MS
            yield 0, _GAP_MS
        else:
            yield hertz, ms
