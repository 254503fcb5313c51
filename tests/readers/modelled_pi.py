"""A Pi's SPI bus, serial ports and USB in modelled time, with the models plugged into them."""

import asyncio
import contextlib
import errno
import sys
import tomllib
from types import SimpleNamespace
from unittest import mock

from tablekeeper.app.config import configure
from tablekeeper.devices import usb_input
from tablekeeper.devices.component import Components, Needs
from tablekeeper.devices.hardware import Hardware
from tablekeeper.devices.readers import rc522, serial_reader
from tablekeeper.devices.readings import Health, Tap
from tablekeeper.devices.states import DeviceStates
from tablekeeper.virtual.clock import InlineWorker, VirtualClock
from tablekeeper.virtual.nodes import VirtualPorts
from tablekeeper.virtual.panel import VirtualPanel
from tablekeeper.virtual.pins import wired_pins
from tests.firmware.models.mfrc522 import Mfrc522
from tests.nodes.listener import Listener
from tests.readers.models.kernel import Kernel

# Guesses at a Pi Zero 2 W: a system call with the Python around it, and a sleep's lateness.
TRANSFER_SECONDS = 100e-6
LATE_SECONDS = 100e-6


class SpendingClock(VirtualClock):
    """Work takes time here, and may run past the end of an `advance`."""

    _busy_until = 0.0

    def spend(self, seconds):
        self.stall(seconds)
        self._busy_until = self.now()

    def advance(self, seconds):
        super().advance(seconds)
        self.stall(max(0, self._busy_until - self.now()))

    def later(self, seconds, job):
        self.call_at(self.now() + seconds, job)


class SpiDev:
    """As the spidev module has it."""

    mode = max_speed_hz = None

    def __init__(self, pi):
        self._pi = pi

    def open(self, bus, chip_select):
        if self._pi.spi_error:
            raise self._pi.spi_error
        assert bus == 0
        self._chip = self._pi.rc522[chip_select]

    def xfer2(self, sent):
        if self._pi.spi_error:
            raise self._pi.spi_error
        assert self.mode in (0, None)
        assert self.max_speed_hz <= 10_000_000
        self._pi.clock.spend(TRANSFER_SECONDS + 8 * len(sent) / self.max_speed_hz)
        return list(self._chip.transfer(bytes(sent)))

    def close(self):
        self._chip = None


class SerialLine:
    """A reader's model on a port that can be pulled out."""

    def __init__(self, model):
        self.model = model
        self.plugged = True
        self._on_lost = None

    def open(self, on_data, on_lost, baud):
        assert baud == self.model.baud
        self.model.send, self._on_lost = on_data, on_lost
        return self

    def write(self, data):
        self.model.receive(data)

    def close(self):
        self.model.send, self._on_lost = lambda data: None, None

    def unplug(self):
        on_lost, self.plugged = self._on_lost, False
        self.close()
        self.model.power_up()
        on_lost()


class ModelledPi(Listener, contextlib.ExitStack):
    """While it is entered, the drivers find these parts in place of the machine's."""

    def __init__(self, settings=""):
        super().__init__()
        self.config = configure(tomllib.loads(settings))
        self.clock = clock = SpendingClock()
        self.rc522 = [Mfrc522(lambda: clock.now() * 1e6) for _ in range(2)]
        self.spi_error = None
        self.serial = {}
        self.usb = Kernel(clock)
        self.pins = wired_pins(clock)
        self.panel = VirtualPanel(self.config.wiring.display)
        self.hardware = Hardware(self.pins, VirtualPorts(clock), self.panel.open_bus, "a loop")
        self.needs = Needs()
        self.log = []

    def __enter__(self):
        ports = SimpleNamespace(open=self._open_port)
        sleeper = SimpleNamespace(sleep=lambda seconds: self.clock.spend(seconds + LATE_SECONDS))
        self.enter_context(mock.patch.object(serial_reader, "SerialPorts", return_value=ports))
        self.enter_context(mock.patch.object(rc522, "time", sleeper))
        self.enter_context(mock.patch.object(usb_input, "Kernel", self.usb))
        sys.modules["spidev"] = SimpleNamespace(SpiDev=lambda: SpiDev(self))
        self.callback(sys.modules.pop, "spidev")
        return self

    def wire(self, port, kind):
        self.serial[port] = SerialLine(kind(self.clock.later))
        return self.serial[port].model

    def start_drivers(self):
        """The readers, the chain and USB, with no table. What they say goes to `log`."""
        self.components = Components(
            self.clock,
            self.hardware,
            self.log.append,
            lambda: self.needs,
            lambda clock, name: InlineWorker(),
        )
        self.components.open(plan for plan in self.config.plans if plan.real_time)
        self.callback(self.components.close)
        return self

    def need(self, **needs):
        self.needs = Needs(**needs)
        self.components.reconfigure()
        self.run(0)

    def run(self, seconds):
        self.clock.advance(seconds)

    def findings(self):
        """What the doctor would print, a line each."""
        checks = (component.check(DeviceStates(), self.needs) for component in self.components)
        found = [finding for check in checks for finding in asyncio.run(check)]
        return [f"{f.verdict} {f.subject}: {f.text} {f.fix}".strip() for f in found]

    @property
    def problems(self):
        return [health.problem and health.problem.name for health in self.heard(Health)]

    @property
    def taps(self):
        return [tap.uid for tap in self.heard(Tap)]

    def _open_port(self, name, on_data, on_lost, baud):
        if name not in self.serial or not self.serial[name].plugged:
            raise OSError(errno.ENOENT, "no such port")
        return self.serial[name].open(on_data, on_lost, baud)
