"""The USB serial line, which is also MicroPython's console."""

import select
import sys

_BYTES_PER_STEP = 24  # so that a long tune holds up no key
# What mpremote and Thonny send to stop a program. A lone Ctrl-C may be noise.
_INTERRUPTS = (b"\r\x03", b"\x03\x03")


class Usb:
    """Reads and writes without blocking, and notices when a tool wants the console."""

    def __init__(self) -> None:
        self._input = select.poll()
        self._input.register(sys.stdin, select.POLLIN)
        self._output = select.poll()
        self._output.register(sys.stdout, select.POLLOUT)
        self._last = b""
        self.interrupted = False

    def read(self) -> bytes:
        """What has arrived. It stops at an interrupt, since the rest is meant for the console."""
        data = b""
        self.interrupted = False
        while len(data) < _BYTES_PER_STEP and not self.interrupted and self._input.poll(0):
            # Asking for more than is known to be there would block.
            byte = sys.stdin.buffer.read(1)
            self.interrupted = self._last + byte in _INTERRUPTS
            self._last = byte
            data += byte
            if not byte:
                break
        return data

    def write(self, line: bytes) -> None:
        """Each write to a full buffer stalls for 500 ms. The next line repeats what is dropped."""
        if self._output.poll(0):
            sys.stdout.buffer.write(line)
