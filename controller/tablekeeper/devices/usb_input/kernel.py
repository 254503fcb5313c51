"""Linux's input devices: finding the USB ones that have digit keys, and reading them with evdev."""

import asyncio
import contextlib
import os
import socket
import time
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from tablekeeper.clock import Job
from tablekeeper.devices.readings import USB, Problem

SYSFS = Path("/sys/class/input")
DEVICES = Path("/dev/input")

_BUS_USB = 0x03
_KEY_5, _KEY_KP5 = 6, 76
_EV_SYN, _EV_KEY, _SYN_DROPPED = 0, 1, 3
# udev tells of a device once it has given it its owner. The kernel would tell too soon.
_NETLINK_UEVENTS, _FROM_UDEV = 15, 2
_OLDEST_SECONDS = 5.0  # events are stamped with the time of day, which can jump

UP, DOWN, REPEAT, LOST = 0, 1, 2, -1
"""What a key did. `LOST` means that the kernel had no room for some events."""


class KeyEvent(NamedTuple):
    code: int
    action: int
    age: float


class InputFile(NamedTuple):
    """One file in /dev/input. A device may have several."""

    path: str
    device: str
    """Its model and USB port, such as `usb:1a2c:2124@3f980000.usb-1.2`.

    Identical devices may share a serial number, so only the port tells them apart. With the model
    in the name, a keyboard that is put into a numpad's port is not taken for the numpad.
    """
    product: str


class OpenInput:
    """An open input file. The loop calls `on_events` and `on_lost`, and neither after `close`."""

    def __init__(
        self,
        loop: asyncio.AbstractEventLoop,
        path: str,
        on_events: Callable[[list[KeyEvent]], None],
        on_lost: Job,
    ) -> None:
        from evdev import InputDevice

        self._loop = loop
        self._device = InputDevice(path)
        self._on_events = on_events
        self._on_lost = on_lost
        loop.add_reader(self._device.fd, self._read)

    def has_key_down(self) -> bool:
        return bool(self._device.active_keys())

    def grab(self) -> None:
        """From now on no other program hears it. Raises OSError if another has done the same."""
        self._device.grab()

    def close(self) -> None:
        if self._device.fd >= 0:
            self._loop.remove_reader(self._device.fd)
            with contextlib.suppress(OSError):
                self._device.close()

    def _read(self) -> None:
        try:
            raw = list(self._device.read())
        except BlockingIOError:
            return
        except OSError:
            self.close()
            self._on_lost()
            return
        now, events = time.time(), []
        for event in raw:
            age = min(max(now - event.timestamp(), 0), _OLDEST_SECONDS)
            if event.type == _EV_KEY:
                events.append(KeyEvent(event.code, event.value, age))
            elif (event.type, event.code) == (_EV_SYN, _SYN_DROPPED):
                events.append(KeyEvent(0, LOST, age))
        self._on_events(events)


class Kernel:
    """Tells of devices that come and go. It learns what each is without opening it."""

    def __init__(self, loop: asyncio.AbstractEventLoop, on_change: Job) -> None:
        self._loop = loop
        self._on_change = on_change
        self._known: dict[tuple[str, int], InputFile | None] = {}
        self._uevents: socket.socket | None = None
        # Without the socket, devices that are expected are still looked for every second.
        with contextlib.suppress(OSError):
            self._uevents = socket.socket(socket.AF_NETLINK, socket.SOCK_DGRAM, _NETLINK_UEVENTS)
            self._uevents.setblocking(False)
            self._uevents.bind((0, _FROM_UDEV))
            loop.add_reader(self._uevents, self._hear, self._uevents)

    def find(self) -> list[InputFile]:
        """Describing a device takes six reads, so each is described once."""
        present = []
        with contextlib.suppress(OSError), os.scandir(SYSFS) as entries:
            present = sorted((e.name, e.inode()) for e in entries if e.name.startswith("event"))
        self._known = {
            key: self._known[key] if key in self._known else _describe(SYSFS / key[0])
            for key in present
        }
        return [file for file in self._known.values() if file is not None]

    def obstacle(self, file: InputFile) -> Problem | None:
        """What would keep it from being opened."""
        if find_spec("evdev") is None:
            return Problem.NO_MODULE
        return None if os.access(file.path, os.R_OK) else Problem.NO_PERMISSION

    def open(
        self, file: InputFile, on_events: Callable[[list[KeyEvent]], None], on_lost: Job
    ) -> OpenInput:
        """Raises OSError, or ImportError if there is no evdev."""
        return OpenInput(self._loop, file.path, on_events, on_lost)

    def close(self) -> None:
        if self._uevents is not None:
            self._loop.remove_reader(self._uevents)
            self._uevents.close()

    def _hear(self, uevents: socket.socket) -> None:
        with contextlib.suppress(OSError):
            if b"SUBSYSTEM=input\0" in uevents.recv(8192):
                self._on_change()


def _describe(folder: Path) -> InputFile | None:
    def read(name: str) -> str:
        return (folder / "device" / name).read_text(errors="replace").strip()

    try:
        if int(read("id/bustype"), 16) != _BUS_USB:
            return None
        # A bit for each key, in 64-bit words with the highest first.
        keys = int("".join(word.zfill(16) for word in read("capabilities/key").split()), 16)
        port = read("phys").removeprefix("usb-").partition("/")[0]
        device = f"{USB}{read('id/vendor')}:{read('id/product')}@{port}"
        product = "".join(filter(str.isprintable, read("name")))
    except (OSError, ValueError):
        return None  # it was pulled out just now
    has_digits = keys >> _KEY_5 & 1 or keys >> _KEY_KP5 & 1
    return InputFile(str(DEVICES / folder.name), device, product) if has_digits else None
