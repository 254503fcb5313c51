"""The boards' chain of 74HC165s on three of the Pi's pins. The nodes' own driver scans it."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from gpiozero import InputDevice, OutputDevice

from tablekeeper.api.section import Section
from tablekeeper.clock import Alarm
from tablekeeper.devices.component import Component, Context, Needs, Plan
from tablekeeper.devices.findings import Finding, failed, ok
from tablekeeper.devices.gpio import open_pin, release
from tablekeeper.devices.readings import CHAIN, Health, Magnets, Problem, Reading
from tablekeeper.devices.states import DeviceStates
from tablekeeper.devices.wiring import CHAIN_PINS, Wiring
from tablekeeper_node.chain import Chain
from tablekeeper_node.protocol import DOWN

DEVICE = "chain"
_SUBJECT = "Boards"
# A scan is a hundred calls through gpiozero, so it is rarer here than on a node.
_SCAN_SECONDS = 0.025
_CHECK_SECONDS = 2.0


def configure(settings: Section, wiring: Wiring) -> Iterator[Plan]:
    missing = [name for name in CHAIN_PINS if name not in wiring.pins]
    if not missing:
        yield Plan(_SUBJECT, partial(BoardChain, wiring), real_time=True)
    elif len(missing) < len(CHAIN_PINS):
        fix = "The boards need chain-load, chain-clock and chain-data."
        settings.section("pins").refuse(missing[0], f"has no pin. {fix}")


class BoardChain(Component):
    """Scans on a worker, and only while a game, set-up or the doctor needs the boards."""

    def __init__(self, wiring: Wiring, context: Context) -> None:
        def opened(kind: Any, name: str, **options: object) -> Any:
            return open_pin(kind, context.hardware.pins, name, wiring.pins[name], **options)

        self._context = context
        self._clock = context.clock
        self._load = opened(OutputDevice, "chain-load", initial_value=True)
        self._shift = opened(OutputDevice, "chain-clock")
        self._data = opened(InputDevice, "chain-data", pull_up=True)
        self._worker = context.worker("chain")
        self._chain: Chain | None = None
        self._reading: object = None
        self._checked_until = 0.0
        self._closed = False
        self._alarm = Alarm(self._clock, self._next_scan)
        self._clock.post(partial(self._report, Health(DEVICE, None)))
        self.reconfigure()

    def reconfigure(self) -> None:
        if self._chain is None and self._is_wanted():
            load, shift, data = self._load.pin, self._shift.pin, self._data.pin
            self._chain = Chain(
                partial(setattr, load, "state"),
                partial(setattr, shift, "state"),
                partial(getattr, data, "state"),
                lambda reading, at, now: self._clock.post(partial(self._note, reading, at / 1000)),
            )
            self._alarm.set(self._clock.now())

    async def check(self, states: DeviceStates, needs: Needs) -> list[Finding]:
        self._checked_until = self._clock.now() + _CHECK_SECONDS
        self.reconfigure()
        if isinstance(self._reading, int):
            magnets = self._reading.bit_count()
            return [ok(_SUBJECT, f"The chain on the Pi's pins is whole. Tokens sensed: {magnets}.")]
        fix = "Check its three wires to the Pi, those between the chips, and the last chip's strap."
        return [failed(_SUBJECT, "The chain on the Pi's pins is broken.", fix)]

    def close(self) -> None:
        self._closed = True
        self._alarm.set(None)
        for device in (self._load, self._shift, self._data):
            self._worker.submit(partial(release, device))

    def _is_wanted(self) -> bool:
        needs = self._context.needs()
        return needs.boards or needs.searching or self._clock.now() < self._checked_until

    def _next_scan(self) -> None:
        if self._chain is not None and self._is_wanted():
            self._worker.submit(partial(self._scan, self._chain))
        else:
            self._chain = self._reading = None
            self._report(Health(DEVICE, None))  # from now on, the spaces are unknown

    def _scan(self, chain: Chain) -> None:
        """Runs on the worker."""
        began = self._clock.now()
        chain.step(round(began * 1000))
        self._clock.post(partial(self._scan_again, began + _SCAN_SECONDS))

    def _scan_again(self, when: float) -> None:
        if not self._closed:
            self._alarm.set(when)

    def _note(self, reading: Any, at: float) -> None:
        before, self._reading = self._reading, reading
        if reading == before:
            return
        if DOWN in (reading, before):
            self._report(Health(DEVICE, Problem.BROKEN if reading == DOWN else None, CHAIN))
        if reading != DOWN:
            inputs = frozenset(n for n in range(reading.bit_length()) if reading >> n & 1)
            self._report(Magnets(DEVICE, inputs, at))

    def _report(self, reading: Reading) -> None:
        if not self._closed:
            self._context.report(reading)
