"""A serial port that moves bytes without ever making the loop wait."""

import asyncio
import contextlib
import errno
import os
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from tablekeeper.clock import Job
from tablekeeper.devices.readings import Problem

if TYPE_CHECKING:
    from serial import Serial

DEFAULT_BAUD = 115_200

_OPEN_PROBLEMS = {
    None: Problem.NOT_SERIAL,
    errno.ENOENT: Problem.MISSING,
    errno.EACCES: Problem.NO_PERMISSION,
    errno.EAGAIN: Problem.IN_USE,
    errno.EBUSY: Problem.IN_USE,
}


def open_serial(name: str, baud: int = DEFAULT_BAUD) -> "Serial":
    """Raises OSError."""
    import termios  # not at the top: the virtual table also runs on Windows

    from serial import Serial

    try:
        return Serial(name, baud, timeout=0, write_timeout=1, exclusive=True)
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
        device: "Serial",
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
        """Never blocks or raises: what the other end has no room for is dropped."""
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
