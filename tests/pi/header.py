"""The header of a Pi that is not there: `chips.c`, from the side of its wires."""

import os
import struct
import subprocess
from pathlib import Path
from typing import NamedTuple

from tests.programs import need

FLOATING = 2
CHAIN_PINS = {"chain-load": 9, "chain-clock": 10, "chain-data": 11}

#: The microseconds from each edge of a bouncing contact to the next. The first is a mere spike.
BOUNCES = (20, 150, 400, 100, 900, 60)

_CHAIN = 58
_PI_4 = 0xC03111
_ORDER = struct.Struct("III")
_CHANGE = struct.Struct("QII")


class Change(NamedTuple):
    at: float
    """On the clock of `time.monotonic`."""
    level: int


class Header:
    """A program that is started with `environment` finds a Pi 4's GPIO chip and I2C bus."""

    def __init__(self, folder):
        for name in ("dev/gpiochip0", "dev/i2c-1", "changes"):
            _made(folder / name).touch()
        _made(folder / "proc/device-tree/system/linux,revision").write_bytes(_PI_4.to_bytes(4))
        os.mkfifo(folder / "orders")
        library, source = folder / "chips.so", Path(__file__).with_name("chips.c")
        subprocess.check_call([need("cc"), "-shared", "-fPIC", "-pthread", "-o", library, source])
        self.environment = {"LD_PRELOAD": str(library), "PI_FOLDER": str(folder)}
        self._orders = os.open(folder / "orders", os.O_RDWR)
        self._log = (folder / "changes").open("rb")
        self._changes = {}

    def switch(self, pin, closed, bounces=(), after_us=0):
        """Close or open the contact between a pin and ground."""
        waits = enumerate((after_us, *bounces))
        orders = (_ORDER.pack(pin, closed ^ (count % 2), wait) for count, wait in waits)
        os.write(self._orders, b"".join(orders))

    def set_chain(self, levels):
        """The 74HC165s' inputs, in the order in which they are shifted out."""
        bits = sum(level << number for number, level in enumerate(levels))
        os.write(self._orders, _ORDER.pack(_CHAIN, bits, 0))

    def changes(self, pin, since=0.0):
        whole = (os.fstat(self._log.fileno()).st_size - self._log.tell()) // _CHANGE.size
        for ns, line, level in _CHANGE.iter_unpack(self._log.read(whole * _CHANGE.size)):
            self._changes.setdefault(line, []).append(Change(ns / 1e9, level))
        return [change for change in self._changes.get(pin, ()) if change.at >= since]

    def level(self, pin):
        changes = self.changes(pin)
        return changes[-1].level if changes else FLOATING

    def close(self):
        os.close(self._orders)
        self._log.close()


def _made(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    return path
