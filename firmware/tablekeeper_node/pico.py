"""The firmware's one loop, and the board that a real node runs on."""

import os
from time import sleep_us, ticks_diff, ticks_ms

import machine
import micropython

from tablekeeper_node.keypad import Keypad
from tablekeeper_node.node import Node
from tablekeeper_node.parts import Reader, chain
from tablekeeper_node.protocol import CHAIN, KEYPAD, PAD
from tablekeeper_node.signals import Led, Piezo
from tablekeeper_node.usb import Usb

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tablekeeper_node.chain import Chain

    Part = Keypad | Reader | Chain

_PARTS: "dict[str, Callable[[Node], Part]]" = {KEYPAD: Keypad, PAD: Reader, CHAIN: chain}
_WATCHDOG_MS = 3000
_NAP_US = 500


class Pico:
    """Steps the parts that the Pi has asked for, and feeds the watchdog."""

    def __init__(self) -> None:
        self._usb = Usb()
        self._led = Led()
        self._piezo = Piezo()
        self._node = Node(self, machine.unique_id().hex(), os.urandom(4).hex())
        self._parts: dict[str, Part] = {}
        self._ticks = ticks_ms()
        self._now = 0
        # Nothing can stop a watchdog, and it would reboot us in mid-flash: it waits for the Pi.
        self.watchdog: machine.WDT | None = None

    def step(self) -> bool:
        """One turn of the loop. False when someone wants the console."""
        now = self._count_time()
        if data := self._usb.read():
            self._node.receive(data, now)
        self._node.tick(now)
        if self._usb.interrupted and self._node.session is None:
            return False
        self._feed_watchdog()
        self._led.step(now)
        self._piezo.step(now)
        busy = False
        for part in self._parts.values():
            busy |= part.step(now)
        if not busy:
            sleep_us(_NAP_US)
        return True

    def send(self, line: bytes) -> None:
        self._usb.write(line)

    def attach(self, parts: "list[str]") -> None:
        for name, kind in _PARTS.items():
            if name in parts and name not in self._parts:
                self._parts[name] = kind(self._node)
            elif name not in parts and name in self._parts:
                self._parts.pop(name).close()

    def light(self, on_ms: int, off_ms: int) -> None:
        self._led.blink(on_ms, off_ms)

    def play(self, notes: "list[list[int]]") -> None:
        self._piezo.play(notes)

    def reader_details(self) -> "tuple[int | None, int, int]":
        reader = self._parts.get(PAD)
        return reader.pad.details() if isinstance(reader, Reader) else (None, 0, 0)

    def restart(self) -> None:
        machine.reset()

    def _count_time(self) -> int:
        """The ticks wrap after 12 days. This count does not."""
        ticks = ticks_ms()
        self._now += ticks_diff(ticks, self._ticks)
        self._ticks = ticks
        return self._now

    def _feed_watchdog(self) -> None:
        if self.watchdog is not None:
            self.watchdog.feed()
        elif self._node.session is not None:
            self.watchdog = machine.WDT(timeout=_WATCHDOG_MS)


def run() -> None:
    """An interrupt or error ends in the console until the Pi has called, and then in a reboot."""
    pico = Pico()
    micropython.kbd_intr(-1)
    try:
        while pico.step():
            pass
    finally:
        micropython.kbd_intr(3)
        if pico.watchdog is not None:
            machine.reset()
