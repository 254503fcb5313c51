"""Serial ports: finding those that may be nodes, and moving bytes without ever waiting."""

import asyncio
import contextlib
import errno
import glob
import os
import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Protocol

from serial import Serial
from serial.tools import list_ports

from tablekeeper.clock import Job
from tablekeeper.devices.readings import Problem

DEFAULT_BAUD = 115_200

#: MicroPython on a Pico or a Pico 2.
PICO_USB_ID = (0x2E8A, 0x0005)

_DEVICES = Path("/dev")
_HEADER_PORT, _PI_5_DEBUG_SOCKET, _PI_5_HEADER_PORT = "serial0", "ttyAMA10", "ttyAMA0"
_USB_SERIAL_NAMES = ("ttyACM", "cu.usbmodem")
_RESCAN_SECONDS = 1.0
_OPEN_PROBLEMS = {
    None: Problem.NOT_SERIAL,
    errno.ENOENT: Problem.MISSING,
    errno.EACCES: Problem.NO_PERMISSION,
    errno.EAGAIN: Problem.IN_USE,
    errno.EBUSY: Problem.IN_USE,
}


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
        patterns = map(device_of, self._extra)
        named = [path for pattern in patterns for path in sorted(glob.glob(pattern))]  # noqa: PTH207
        devices: dict[int, str] = {}
        for path in named + self._find_picos():
            with contextlib.suppress(OSError):
                devices.setdefault(Path(path).stat().st_rdev, path)
        for path in map(device_of, self._taken):
            with contextlib.suppress(OSError):
                devices.pop(Path(path).stat().st_rdev, None)
        return list(devices.values())

    def _find_picos(self) -> list[str]:
        # Asking for USB ids reads many files, so it is done only when a device comes or goes.
        with os.scandir(_DEVICES) as entries:
            present = {(e.name, e.inode()) for e in entries if e.name.startswith(_USB_SERIAL_NAMES)}
        if present != self._usb_serial:
            # A device that is pulled out in mid-listing raises; the next scan tries again.
            with contextlib.suppress(OSError, TypeError, ValueError):
                self._picos = sorted(
                    p.device for p in list_ports.comports() if (p.vid, p.pid) == PICO_USB_ID
                )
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


def device_of(port: str) -> str:
    """`/dev/serial0` means the header's pins, even on a Pi 5, where it links to another socket."""
    path = Path(port)
    if path.name == _HEADER_PORT and Path(os.path.realpath(path)).name == _PI_5_DEBUG_SOCKET:
        return str(path.with_name(_PI_5_HEADER_PORT))
    return port


def open_serial(name: str, baud: int = DEFAULT_BAUD) -> Serial:
    """Raises OSError."""
    import termios  # not at the top: the virtual table also runs on Windows

    try:
        return Serial(device_of(name), baud, timeout=0, write_timeout=1, exclusive=True)
    except termios.error as error:
        raise OSError(*error.args) from error


def open_problem(error: OSError) -> Problem:
    """Why a port did not open."""
    return _OPEN_PROBLEMS.get(error.errno, Problem.CANNOT_OPEN)


class SerialPort:
    """An open port. The loop calls `on_data` and `on_lost`, and neither after `close`.

    It uses the descriptor itself, because pyserial's `write` spins or waits on a full buffer.
    """

    def __init__(
        self,
        loop: asyncio.AbstractEventLoop,
        device: Serial,
        on_data: Callable[[bytes], None],
        on_lost: Job,
    ) -> None:
        self._loop = loop
        self._device = device
        self._fd = device.fileno()
        self._on_data = on_data
        self._on_lost = on_lost
        self._open = True
        loop.add_reader(self._fd, self._read)

    def write(self, data: bytes) -> None:
        # A port that has gone also turns readable, and is given up there.
        if self._open:
            with contextlib.suppress(OSError):
                os.write(self._fd, data)

    def close(self) -> None:
        import fcntl

        if not self._open:
            return
        self._open = False
        self._loop.remove_reader(self._fd)
        with contextlib.suppress(OSError):
            fcntl.flock(self._fd, fcntl.LOCK_UN)
            if self._device.out_waiting:
                # Linux holds up a close for 30 s if the device does not take what is left.
                threading.Thread(target=self._device.close, daemon=True).start()
                return
        self._device.close()

    def _read(self) -> None:
        try:
            data = os.read(self._fd, 65_536)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if data:
            self._on_data(data)
        else:
            self.close()
            self._on_lost()
