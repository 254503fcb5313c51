"""The lamps in the big buttons, on GPIO pins. They blink by timers, with no thread."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from gpiozero import OutputDevice

from tablekeeper.api.section import Section
from tablekeeper.clock import Alarm, Clock
from tablekeeper.devices.component import Component, Context, Needs, Plan, wait
from tablekeeper.devices.findings import Finding, ok
from tablekeeper.devices.gpio import open_pin, release
from tablekeeper.devices.readings import Blink
from tablekeeper.devices.states import DeviceStates
from tablekeeper.devices.wiring import LAMP_PINS, Wiring
from tablekeeper.errors import listed

_TEST_SECONDS = 0.3


def configure(settings: Section, wiring: Wiring) -> Iterator[Plan]:
    pins = {seat: wiring.pins[name] for seat, name in LAMP_PINS.items() if name in wiring.pins}
    yield Plan("Lamps", partial(Lamps, pins), stays_on=True)


class _Lamp:
    """One output, and the timer that blinks it."""

    def __init__(self, device: Any, clock: Clock) -> None:
        self.device = device
        self.blink: Blink = (0, 0)
        self._clock = clock
        self._alarm = Alarm(clock, lambda: self._switch(not self.device.value))

    def start(self, blink: Blink) -> None:
        self.blink = blink
        self._switch(blink[0] > 0)

    def _switch(self, on: bool) -> None:
        self.device.value = on
        on_ms, off_ms = self.blink
        due = self._clock.now() + (on_ms if on else off_ms) / 1000
        self._alarm.set(due if on_ms and off_ms else None)


class Lamps(Component):
    """The lamps that are fitted, by seat."""

    def __init__(self, pins: Mapping[int, int], context: Context) -> None:
        self._clock = context.clock
        open_lamp = partial(open_pin, OutputDevice, context.hardware.pins)
        self._lamps = {
            seat: _Lamp(open_lamp(LAMP_PINS[seat], pin), context.clock)
            for seat, pin in pins.items()
        }

    def light(self, seat: int, blink: Blink) -> None:
        if (lamp := self._lamps.get(seat)) and lamp.blink != blink:
            lamp.start(blink)

    async def check(self, states: DeviceStates, needs: Needs) -> list[Finding]:
        for lamp in self._lamps.values():
            lamp.device.on()
            try:
                await wait(self._clock, _TEST_SECONDS)
            finally:
                lamp.start(lamp.blink)
        text = f"Lit in turn: lamp {listed(self._lamps)}."
        fix = "If one stayed dark, check its resistor, and which way round its LED is."
        return [ok("Lamps", text, fix)] if self._lamps else []

    def close(self) -> None:
        for lamp in self._lamps.values():
            lamp.start((0, 0))
            release(lamp.device)
        self._lamps = {}
