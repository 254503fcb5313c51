"""A virtual OLED module, at the far end of luma's real I2C or SPI interface."""

import errno
import threading
from collections.abc import Callable, Sequence
from typing import Any

from luma.core.interface.serial import i2c, spi
from PIL import Image

from tablekeeper.devices.oled_controller import HEIGHT, WIDTH
from tablekeeper.devices.wiring import DisplayWiring
from tablekeeper.virtual.panel_chip import PAGES, Chip

_I2C_DATA = 0x40
_I2C_HEADER = 2  # the address, and the byte that says whether commands or data follow
_DATA_PIN, _RESET_PIN = 24, 25


class VirtualPanel:
    """A module that can be unplugged, and whose glass can be looked at."""

    def __init__(self, wiring: DisplayWiring) -> None:
        self.bytes_sent = 0
        """All that went over the wire, with I2C's address and control bytes."""
        self.on_change: Callable[[], None] | None = None
        """Called on the thread that made the change, perhaps several times for one frame."""
        self._wiring = wiring
        self._chip: Chip | None = Chip(wiring.controller)
        self._lock = threading.Lock()

    def open_bus(self) -> Any:
        if self._wiring.bus == "i2c":
            return i2c(bus=_I2cWires(self), address=self._wiring.address)
        wires = _SpiWires(self)
        return spi(spi=wires, gpio=wires)

    def reset(self) -> None:
        """A pulse on its reset pin."""
        if self.plugged:
            self._chip = Chip(self._wiring.controller)
            self._changed()

    @property
    def plugged(self) -> bool:
        return self._chip is not None

    @plugged.setter
    def plugged(self, plugged: bool) -> None:
        if plugged != self.plugged:
            self._chip = Chip(self._wiring.controller) if plugged else None
            self._changed()

    @property
    def brightness(self) -> float:
        """The contrast as a share of the one in the settings; 0 when off."""
        chip = self._chip
        return min(1.0, chip.contrast / self._wiring.contrast) if chip and chip.lit else 0.0

    def pixels(self) -> bytes:
        """Row by row, one bit a pixel, with the leftmost in the highest bit."""
        return self.image().tobytes()

    def image(self) -> Image.Image:
        """What a person at the table sees."""
        chip = self._chip
        if chip is None or not chip.lit or chip.switches["all lit"]:
            return Image.new("1", (WIDTH, HEIGHT), 255 if chip and chip.lit else 0)
        with self._lock:
            memory = bytes(chip.memory)
        margin = (chip.columns - WIDTH) // 2
        columns = b"".join(memory[margin + x :: chip.columns] for x in range(WIDTH))
        packing = "1;IR" if chip.switches["inverse"] else "1;R"
        image = Image.frombytes("1", (PAGES * 8, WIDTH), columns, "raw", packing)
        image = image.transpose(Image.Transpose.TRANSPOSE)
        # Modules are wired so that the picture is upright with both directions reversed.
        upside_down = bool(self._wiring.rotate)
        if chip.switches["mirrored"] == upside_down:
            image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        if chip.switches["upwards"] == upside_down:
            image = image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        return image

    def receive(self, values: Sequence[int], is_data: bool) -> None:
        self.bytes_sent += len(values)
        if (chip := self._chip) is None:
            return
        with self._lock:
            before = self.on_change and _looks(chip)
            (chip.data if is_data else chip.command)(values)
            changed = before and before != _looks(chip)
        if changed:
            self._changed()

    def _changed(self) -> None:
        if self.on_change:
            self.on_change()


def _looks(chip: Chip) -> tuple[object, ...]:
    return bytes(chip.memory), chip.lit, chip.contrast, *chip.switches.values()


class _I2cWires:
    """Stands in for smbus2."""

    def __init__(self, panel: VirtualPanel) -> None:
        self._panel = panel

    def write_i2c_block_data(self, address: int, control: int, values: Sequence[int]) -> None:
        if not self._panel.plugged:
            raise OSError(errno.EIO, "No acknowledgement")
        self._panel.bytes_sent += _I2C_HEADER
        self._panel.receive(values, control == _I2C_DATA)


class _SpiWires:
    """Stands in for spidev and RPi.GPIO. Nothing comes back over SPI, so nothing here fails."""

    LOW, HIGH, OUT = 0, 1, 0

    def __init__(self, panel: VirtualPanel) -> None:
        self._panel = panel
        self._is_data = False

    def output(self, pin: int, level: int) -> None:
        if pin == _DATA_PIN:
            self._is_data = bool(level)
        elif pin == _RESET_PIN and not level:
            self._panel.reset()

    def writebytes(self, values: Sequence[int]) -> None:
        self._panel.receive(values, self._is_data)

    def open(self, *_: int) -> None:
        """The wires are always there."""

    setup = close = open
