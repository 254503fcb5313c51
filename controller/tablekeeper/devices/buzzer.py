"""The table's buzzer. A tune is played by timers, so nothing waits for it."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from gpiozero import OutputDevice

from tablekeeper.clock import Alarm
from tablekeeper.devices.component import Component, Context, Needs, Plan, wait
from tablekeeper.devices.findings import Finding, ok
from tablekeeper.devices.gpio import open_pin, release
from tablekeeper.devices.readings import Notes
from tablekeeper.devices.states import DeviceStates
from tablekeeper.devices.wiring import Wiring
from tablekeeper.settings.section import Section

TEST_TUNE = ((3136, 150), (0, 60), (4186, 250))

_GAP_MS = 25


def configure(settings: Section, wiring: Wiring) -> Iterator[Plan]:
    section = settings.section("buzzer")
    passive = section.choice("kind", "passive", ("passive", "active")) == "passive"
    active_low = section.flag("active_low", False)
    buzzer = partial(Buzzer, wiring.pins.get("buzzer"), passive, active_low)
    yield Plan("Buzzer", buzzer, stays_on=True)


class Buzzer(Component):
    """A passive buzzer plays pitches, and an active one their rhythm. With no pin, nothing."""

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

    def play(self, notes: Notes) -> None:
        """Play these in place of whatever is playing."""
        self._notes = iter(notes) if self._passive else _with_gaps(notes)
        self._next_note()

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
        self.play(())
        if self._device is not None:
            release(self._device)
            self._device = None

    def _next_note(self) -> None:
        hertz, ms = next(self._notes, (0, None))
        if self._device is not None:
            self._sound(hertz, is_end=ms is None)
        self._alarm.set(None if ms is None else self._clock.now() + ms / 1000)

    def _sound(self, hertz: int, is_end: bool) -> None:
        pin = self._device.pin
        if hertz and self._passive:
            pin.frequency = hertz
            pin.state = 0.5
            return
        if is_end and pin.frequency:
            pin.frequency = None  # lgpio would go on writing the pin, once a cycle
        self._device.value = bool(hertz)


def _with_gaps(notes: Notes) -> Iterator[tuple[int, int]]:
    """At one fixed pitch, notes can be told apart only by a gap between them."""
    for hertz, ms in notes:
        if hertz and ms > _GAP_MS:
            yield hertz, ms - _GAP_MS
            yield 0, _GAP_MS
        else:
            yield hertz, ms
