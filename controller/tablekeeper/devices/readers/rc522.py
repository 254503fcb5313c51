"""An RC522 on the Pi's SPI bus. The nodes' own driver runs it, on a worker."""

import contextlib
import time
from functools import partial
from typing import Any

from gpiozero import OutputDevice
from msgspec import Struct

from tablekeeper.api.section import Section, is_integer
from tablekeeper.clock import Alarm
from tablekeeper.devices.component import Context, Plan
from tablekeeper.devices.gpio import open_pin, release
from tablekeeper.devices.readers.reader import Reader, plan, title
from tablekeeper.devices.readings import Problem
from tablekeeper.devices.wiring import Wiring
from tablekeeper_node.pad import Pad
from tablekeeper_node.protocol import DOWN
from tablekeeper_node.rc522 import DEFAULT_GAIN, GAINS, HUNG, RESET, SPI_HERTZ, Rc522

_REST_US = 25_000
_REOPEN_SECONDS = 2.0
_SELECT_PINS = (24, 26)  # on the header

_BUS_PROBLEMS: dict[type[Exception], Problem] = {
    ModuleNotFoundError: Problem.NO_MODULE,
    FileNotFoundError: Problem.NO_BUS,
    PermissionError: Problem.NO_PERMISSION,
}
_BUS_FIXES = {
    Problem.NO_MODULE: "An RC522 works only on a Pi. There, run: sudo apt install python3-spidev",
    Problem.NO_BUS: "Turn SPI on with sudo raspi-config nonint do_spi 0, and restart the Pi.",
    Problem.NO_PERMISSION: "Add this user to the spi group, then log in again.",
    Problem.CANNOT_OPEN: "Restart the Pi. If that does not help, look for SPI errors in dmesg.",
}
_CHIP_FIXES = {
    RESET: "It keeps restarting. Check its 3.3V, GND and RST wires, and keep them under 30 cm.",
    HUNG: "It starts, but never ends a read. Unplug its 3.3V wire for a moment, or try another.",
}


class Rc522Settings(Struct, frozen=True):
    chip_select: int
    reset_pin: int | None
    gain: int


def configure(section: Section, wiring: Wiring, place: str) -> Plan:
    user = f"[readers.{place}]"
    if not wiring.free_selects:
        fix = "Use another kind of reader here."
        section.refuse("kind", f'cannot be "rc522": SPI\'s two chip selects are taken. {fix}')
    select = section.integer("chip_select", wiring.free_selects[0], 0, 1)
    wiring.claim_spi(section, "chip_select", user, select)
    wanted = "a BCM number from 2 to 27, or false if RST is wired to 3.3 V"
    pin = section.value("reset_pin", False, lambda v: v is False or is_integer(v, 2, 27), wanted)
    if pin:
        wiring.claim_pins(section, "reset_pin", f"the reset pin of {user}", pin)
    settings = Rc522Settings(select, pin or None, section.choice("gain", DEFAULT_GAIN, [*GAINS]))
    return plan(place, partial(Rc522Reader, place, settings))


class SpiBus:
    """The wires to one reader, as the driver wants them. Only the reader's worker uses it."""

    # Just over the chip's time-out, so one look is enough. Each look costs a system call.
    look_us = 700

    def __init__(self, chip_select: int, reset: Any) -> None:
        import spidev

        self._reset = reset
        self._spi = spidev.SpiDev()
        self._spi.open(0, chip_select)
        self._spi.mode, self._spi.max_speed_hz = 0, SPI_HERTZ

    def transfer(self, sent: bytes) -> bytes:
        return bytes(self._spi.xfer2(list(sent)))

    def hold_in_reset(self, held: bool) -> None:
        if self._reset is not None:
            self._reset.value = not held

    def sleep_us(self, us: int) -> None:
        time.sleep(us / 1e6)

    def close(self) -> None:
        self._spi.close()


class Rc522Reader(Reader):
    """Hands each poll to a worker, since a poll waits for the radio. A failed bus is reopened."""

    def __init__(self, place: str, settings: Rc522Settings, context: Context) -> None:
        super().__init__(place, f"RC522 on /dev/spidev0.{settings.chip_select}", context)
        self._settings = settings
        self._reset = None
        if settings.reset_pin:
            name = f"the reset pin of the {title(place).lower()}"
            self._reset = open_pin(OutputDevice, context.hardware.pins, name, settings.reset_pin)
        self._open: tuple[SpiBus, Pad] | None = None
        self._last_reading: object = None
        self._worker = context.worker("rc522")
        self._alarm = Alarm(self.clock, partial(self._worker.submit, self._poll))
        self._alarm.set(self.clock.now())

    def fix(self, problem: Problem) -> str:
        wires = (
            "Its header must be soldered, not just pushed in. Then check its wires: SDA to pin "
            f"{_SELECT_PINS[self._settings.chip_select]}, SCK to 23, MOSI to 19, MISO to 21, "
            "and RST, GND and 3.3V."
        )
        opened = self._open
        return _BUS_FIXES.get(problem) or _CHIP_FIXES.get(
            opened[1].problem if opened else "", wires
        )

    def details(self) -> str:
        opened = self._open
        version, polls, reads = opened[1].details() if opened else (None, 0, 0)
        rate = f"{reads} of {polls} polls a second read a tag"
        return f"chip {version or 0:02X}, gain {self._settings.gain} dB, {rate}"

    def close(self) -> None:
        super().close()
        self._alarm.set(None)
        self._worker.submit(self._switch_off)

    def _poll_again(self, when: float) -> None:
        if not self.closed:
            self._alarm.set(when)

    # The rest runs on the worker.

    def _poll(self) -> None:
        try:
            pad = (self._open or self._open_bus())[1]
            while not (wait_us := pad.step(round(self.clock.now() * 1000))):
                pass
            wait = wait_us / 1e6
        except (OSError, ImportError) as error:
            self._close_bus()
            problem = _BUS_PROBLEMS.get(type(error), Problem.CANNOT_OPEN)
            self.clock.post(partial(self.set_problem, problem))
            wait = _REOPEN_SECONDS
        self.clock.post(partial(self._poll_again, self.clock.now() + wait))

    def _open_bus(self) -> tuple[SpiBus, Pad]:
        bus = SpiBus(self._settings.chip_select, self._reset)
        self._open = bus, Pad(Rc522(bus, self._settings.gain), self._sense, _REST_US)
        return self._open

    def _sense(self, reading: Any, at_ms: int, now_ms: int) -> None:
        if reading == self._last_reading:
            return
        self._last_reading = reading
        if reading == DOWN:
            self.clock.post(partial(self.set_problem, Problem.SILENT))
        else:
            uids, crowded = reading
            self.clock.post(partial(self.set_tags, tuple(uids), at_ms / 1000, crowded))

    def _close_bus(self) -> None:
        if self._open is not None:
            with contextlib.suppress(OSError):
                self._open[0].close()
        self._open = self._last_reading = None

    def _switch_off(self) -> None:
        if self._open is not None:
            with contextlib.suppress(OSError):
                self._open[1].close()
        self._close_bus()
        if self._reset is not None:
            release(self._reset)
