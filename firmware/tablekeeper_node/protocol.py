"""The lines that pass between the Pi and a node. docs/firmware.md describes them.

The framing, the first two fields of a node's line and the Pi's RESTART never change, so that any
Pi can name the version of any node, and load it afresh.
"""

import json
from binascii import crc32

# Raise this with any change that a table should not go without: the Pi then asks for a flash.
VERSION = 2

# Each direction has its own mark, because a serial port may echo.
FROM_PI = b">"
FROM_NODE = b"<"
LONGEST_LINE = 2048

# What the Pi says.
CALL = "call"
BEEP = "beep"
DETAILS = "details"
BYE = "bye"
RESTART = "restart"

# What a node says, besides DETAILS.
STATE = "state"
STRANGER = "stranger"

# What may be attached to a node. Each is also a kind of event.
KEYPAD = "keypad"
PAD = "pad"
CHAIN = "chain"

# The reading of a pad or chain that does not work. None means that it has not been read.
DOWN = "down"

CALL_EVERY_MS = 900
# The longest gap between two calls that is still the same conversation: a 2 s stall fits.
TIMEOUT_MS = 4000
EVENTS_KEPT = 4
STUCK_KEY_MS = 15_000


def frame(mark: bytes, fields: "tuple[object, ...]") -> bytes:
    body = json.dumps((VERSION,) + fields, separators=(",", ":")).encode()
    return mark + body + _checksum(body) + b"\n"


def unframe(mark: bytes, line: bytes) -> "bytes | None":
    """The JSON in a line, or None if it is damaged. Noise before the mark does no harm."""
    start = line.rfind(mark)
    body = line[start + 1 : -9]
    return body if start >= 0 and body and line[-9:] == _checksum(body) else None


def _checksum(body: bytes) -> bytes:
    return f"*{crc32(body):08x}".encode()


class Lines:
    """Cuts a stream into lines, in bounded memory."""

    def __init__(self) -> None:
        self._rest = b""

    def feed(self, data: bytes) -> "list[bytes]":
        lines = (self._rest + data).split(b"\n")
        self._rest = lines.pop()[-LONGEST_LINE:]
        return lines
