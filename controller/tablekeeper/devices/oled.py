"""The OLED. All that is slow happens on its worker, and only the newest picture is ever sent."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from gpiozero import OutputDevice
from luma.core.error import DevicePermissionError
from msgspec import Struct
from PIL.Image import Image, Transpose

from tablekeeper.api.section import Section
from tablekeeper.clock import Alarm, Clock, Worker
from tablekeeper.devices.component import Component, Context, Needs, Plan
from tablekeeper.devices.findings import Finding, PartError, failed, ok
from tablekeeper.devices.gpio import open_pin, release
from tablekeeper.devices.oled_controller import DARK, PAGES, Controller
from tablekeeper.devices.readings import DISPLAY, Health, Problem, Report
from tablekeeper.devices.states import DeviceStates
from tablekeeper.devices.wiring import DisplayWiring, Wiring

PROBE_SECONDS = 2.0
RESET_PIN = 25
_RESET_SECONDS = 0.001
_WIRES_FIX = "Check its wires. If it is set to address 0x3D, or to SPI, say so under [display]."


class Frame(Struct, frozen=True):
    image: Image
    """128 x 64, in mode "1", the right way up."""
    brightness: float = 1.0
    """A share of the wiring's contrast. At 0 the panel is switched off."""


def configure(settings: Section, wiring: Wiring) -> Iterator[Plan]:
    display = wiring.display

    def open_oled(context: Context) -> Oled:
        hardware, reset = context.hardware, None
        # An SSD1309 does not start without a reset. On SPI luma gives it one, by this same pin.
        if display.controller == "ssd1309" and wiring.is_free(RESET_PIN):
            with suppress(PartError):  # the pin may well not be wired, so it is no fault
                options = {"active_high": False}
                reset = open_pin(OutputDevice, hardware.pins, "the display", RESET_PIN, **options)
        worker = context.worker("oled")
        return Oled(display, hardware.open_bus, context.clock, worker, context.report, reset)

    yield Plan("Display", open_oled, stays_on=True)


class Oled(Component):
    """Keeps the panel set up and showing the newest picture, and finds it again if it goes."""

    def __init__(
        self,
        wiring: DisplayWiring,
        open_bus: Callable[[], Any],
        clock: Clock,
        worker: Worker,
        report: Report,
        reset: Any = None,
    ) -> None:
        """`reset` is a gpiozero output that holds the panel in reset while it is on."""
        self.refreshing = False
        """Whether each probe also sends the set-up and a part of the picture again."""
        self._wiring = wiring
        self._open_bus = open_bus
        self._clock = clock
        self._worker = worker
        self._report = report
        self._reset = reset
        self._stopped = False
        self._missing_module = ""
        self._paint: Callable[[], Frame] | None = None
        self._frame_queued = threading.Lock()
        self._probe_alarm = Alarm(clock, partial(worker.submit, self._probe))
        # These belong to the worker.
        self._bus: Any = None
        self._controller: Controller | None = None
        self._health: Health | None = None
        worker.submit(self._probe)

    def show(self, paint: Callable[[], Frame]) -> None:
        """Have `paint` called on the worker, unless a newer picture comes first."""
        self._paint = paint
        if self._frame_queued.acquire(blocking=False):
            self._worker.submit(self._send_queued)

    async def check(self, states: DeviceStates, needs: Needs) -> list[Finding]:
        bus, wiring = self._wiring.bus, self._wiring
        place = f"{bus.upper()} bus {wiring.port}"
        place += f", address {wiring.address:#04x}" if bus == "i2c" else ""
        match states.problem(DISPLAY):
            case None if bus == "spi":
                text = f"{place} is open. A display on SPI cannot answer."
                fix = "If it stays dark, check its wires and [display] controller."
                return [ok("Display", text, fix)]
            case None:
                return [ok("Display", f"It answers on {place}.")]
            case Problem.NO_BUS:
                text = f"It has no {bus.upper()} bus {wiring.port}."
                fix = f"Run sudo raspi-config nonint do_{bus} 0, and reboot."
            case Problem.NO_PERMISSION:
                text = f"It needs its user to be in the {bus} group."
                fix = f"Run sudo usermod -aG {bus} on that user, and log in again."
            case Problem.NO_MODULE:
                text = f"It needs the Python module {self._missing_module}."
                fix = "Run sudo systemd/install again, or install that module."
            case problem:
                hangs = problem == Problem.MISSING
                text = f"It {'holds up its bus' if hangs else problem} on {place}."
                fix = _WIRES_FIX
        return [failed("Display", text, fix)]

    def close(self) -> None:
        """Blank the panel and release the bus."""
        if not self._stopped:
            self._stop()
            self._worker.submit(self._switch_off)
            self._worker.submit(self._release_reset)

    def drop(self) -> None:
        if not self._stopped:
            self._stop()
            self._worker.submit(self._release_reset)

    def _stop(self) -> None:
        self._stopped = True
        self._probe_alarm.set(None)

    def _release_reset(self) -> None:
        if self._reset is not None:
            release(self._reset)

    def _send_queued(self) -> None:
        self._frame_queued.release()
        self._send()

    def _send(self) -> None:
        if self._stopped or self._controller is None or self._paint is None:
            return
        frame = self._paint()
        contrast = max(1, round(self._wiring.contrast * frame.brightness))
        pages = _pages(frame.image, self._wiring.rotate)
        self._attempt(partial(self._controller.show, pages, contrast if frame.brightness else 0))

    def _probe(self) -> None:
        if self._stopped:
            return
        self._clock.post(self._probe_later)
        if self._controller is not None:
            self._attempt(self._controller.refresh if self.refreshing else self._controller.probe)
        elif self._attempt(self._connect):
            self._tell(None)
            self._send()

    def _probe_later(self) -> None:
        if not self._stopped:
            self._probe_alarm.set(self._clock.now() + PROBE_SECONDS)

    def _connect(self) -> None:
        self._bus = self._open_bus()
        if self._reset is not None:
            for held in (True, False):
                self._reset.value = held
                time.sleep(_RESET_SECONDS)
        self._controller = Controller(self._wiring.controller, self._bus)

    def _attempt(self, talk: Callable[[], None]) -> bool:
        try:
            talk()
        except Exception as error:  # luma, smbus2, spidev and each GPIO library have their own
            self._tell(self._problem(error))
            self._release()
            return False
        return True

    def _problem(self, error: Exception) -> Problem:
        if self._bus is not None:
            return Problem.SILENT
        if isinstance(error, ImportError):
            self._missing_module = error.name or ""
            return Problem.NO_MODULE
        if isinstance(error, PermissionError | DevicePermissionError):
            return Problem.NO_PERMISSION
        return Problem.NO_BUS

    def _tell(self, problem: Problem | None) -> None:
        health = Health(DISPLAY, problem)
        if health != self._health:
            self._health = health
            self._clock.post(partial(self._deliver, health))

    def _deliver(self, health: Health) -> None:
        if not self._stopped:
            self._report(health)

    def _switch_off(self) -> None:
        if self._controller is not None:
            self._attempt(partial(self._controller.show, DARK, 0))
        self._release()

    def _release(self) -> None:
        bus, self._bus, self._controller = self._bus, None, None
        if bus is not None:
            with suppress(Exception):  # a bus that has just failed may fail to close, too
                bus.cleanup()


def _pages(image: Image, rotate: int) -> bytes:
    # A quarter turn makes each column 8 bytes, with the lowest page first and its top in bit 0.
    columns = image.transpose(Transpose.ROTATE_90 if rotate else Transpose.ROTATE_270).tobytes()
    return b"".join(columns[PAGES - 1 - page :: PAGES] for page in range(PAGES))
