"""Finds the serial ports that may have a node on them."""

import asyncio
import contextlib
import glob
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Protocol

from tablekeeper.clock import Job
from tablekeeper.devices.serial_port import DEFAULT_BAUD, SerialPort, open_serial

#: MicroPython on a Pico or a Pico 2.
PICO_USB_ID = (0x2E8A, 0x0005)

_DEVICES = Path("/dev")
_USB_SERIAL_NAMES = ("ttyACM", "cu.usbmodem")
_RESCAN_SECONDS = 1.0


class Port(Protocol):
    def write(self, data: bytes) -> None:
        """Never blocks or raises: what the other end has no room for is dropped."""

    def close(self) -> None: ...


class Ports(Protocol):
    def find(self) -> Iterable[str]: ...

    def watch(self, changed: Job | None) -> None:
        """Call `changed` whenever `find` may have a new answer. None stops it."""

    def open(self, name: str, on_data: Callable[[bytes], None], on_lost: Job) -> Port:
        """Raises OSError. The loop makes the calls, and none after the port is closed."""


class PortFinder:
    """The Picos on USB, and the devices that match `extra`, each under one name.

    Ports that other parts have `taken` are left out.
    """

    def __init__(self, extra: tuple[str, ...], taken: tuple[str, ...] = ()) -> None:
        self._extra = extra
        self._taken = taken
        self._usb_serial: set[tuple[str, int]] = set()
        self._picos: list[str] = []

    def find(self) -> list[str]:
        named = [path for pattern in self._extra for path in sorted(glob.glob(pattern))]  # noqa: PTH207
        devices: dict[int, str] = {}
        for path in named + self._find_picos():
            with contextlib.suppress(OSError):
                devices.setdefault(Path(path).stat().st_rdev, path)
        for path in self._taken:
            with contextlib.suppress(OSError):
                devices.pop(Path(path).stat().st_rdev, None)
        return list(devices.values())

    def _find_picos(self) -> list[str]:
        # Asking for USB ids reads many files, so it is done only when a device comes or goes.
        with os.scandir(_DEVICES) as entries:
            present = {(e.name, e.inode()) for e in entries if e.name.startswith(_USB_SERIAL_NAMES)}
        if present != self._usb_serial:
            from serial.tools.list_ports import comports

            # A device that is pulled out in mid-listing raises; the next scan tries again.
            with contextlib.suppress(OSError, TypeError, ValueError):
                self._picos = sorted(p.device for p in comports() if (p.vid, p.pid) == PICO_USB_ID)
                self._usb_serial = present
        return self._picos


class SerialPorts:
    """The machine's real ports, searched once a second."""

    def __init__(
        self,
        loop: asyncio.AbstractEventLoop,
        extra: tuple[str, ...] = (),
        taken: tuple[str, ...] = (),
    ) -> None:
        self._loop = loop
        self._finder = PortFinder(extra, taken)
        self._rescan: asyncio.TimerHandle | None = None

    def find(self) -> list[str]:
        return self._finder.find()

    def watch(self, changed: Job | None) -> None:
        if self._rescan is not None:
            self._rescan.cancel()
        if changed is not None:
            self._rescan = self._loop.call_later(_RESCAN_SECONDS, self._look_again, changed)

    def open(
        self, name: str, on_data: Callable[[bytes], None], on_lost: Job, baud: int = DEFAULT_BAUD
    ) -> Port:
        return SerialPort(self._loop, open_serial(name, baud), on_data, on_lost)

    def _look_again(self, changed: Job) -> None:
        self.watch(changed)
        changed()
