"""What the drivers tell the table. Each `at` is when it really happened, on the table's clock."""

from collections.abc import Callable
from enum import StrEnum

from msgspec import Struct

Notes = tuple[tuple[int, int], ...]
"""A tune as (hertz, milliseconds). Zero hertz is a rest."""

Blink = tuple[int, int]
"""An LED's (on, off) milliseconds, repeated. `(0, 0)` is dark, and `(1, 0)` steady."""

KEYPAD, PAD, CHAIN = "keypad", "pad", "chain"
"""The parts that a device can have. Each is enrolled at a place, and can fail by itself."""

DISPLAY = "display"
"""The display's name as a device."""

USB = "usb:"
"""How the name of a USB keypad or reader starts. The path of its port follows."""


def is_dock(switch: str) -> bool:
    """Every other switch is a button."""
    return switch.startswith("dock-")


class Switch(Struct, frozen=True):
    """A debounced pin changed. `name` is its name under `[pins]`."""

    name: str
    closed: bool
    at: float
    first: bool = False
    """This is the level found at start-up, and no edge."""

    @property
    def pressed(self) -> bool:
        """Somebody has just pushed a button."""
        return self.closed and not self.first and not is_dock(self.name)


class KeyPress(Struct, frozen=True):
    """A key went down: `0` to `9`, `*` or `#`, or a numpad's `+`, `/`, `.` or `erase`."""

    device: str
    key: str
    at: float


class Tags(Struct, frozen=True):
    """All that lies on a pad: sent when the reader comes up, and on every change."""

    device: str
    uids: tuple[str, ...]
    """In lower-case hex."""
    at: float
    crowded: bool = False
    """There are more tags than the reader can tell apart, so `uids` may lack some."""


class Tap(Struct, frozen=True):
    """A tag was shown to a reader that cannot tell when it leaves."""

    device: str
    uid: str
    """As that reader writes it, in lower case."""
    at: float


def is_phone(uid: str) -> bool:
    """A phone makes up a new UID of this shape each time that it is read."""
    return len(uid) == 8 and uid.startswith("08")


class Magnets(Struct, frozen=True):
    """The inputs of a chain that sense a magnet, counted from 0. It is sent as `Tags` is."""

    device: str
    inputs: frozenset[int]
    at: float


class Problem(StrEnum):
    """What can be wrong with a device. The value follows its name in the doctor's sentences."""

    MISSING = "is not connected"
    UNPLUGGED = "is unplugged"
    SILENT = "does not answer"
    GARBLED = "sends only noise"
    BROKEN = "is broken"
    STUCK_KEY = "has a stuck key"
    NO_PERMISSION = "may not be opened"
    IN_USE = "is in use by another program"
    NOT_SERIAL = "is not a serial port"
    CANNOT_OPEN = "cannot be opened"
    NO_BUS = "is on a bus that is turned off"
    NO_MODULE = "needs a Python module"
    NO_FIRMWARE = "has no firmware"
    OLD_FIRMWARE = "has old firmware"
    NEW_FIRMWARE = "has newer firmware"
    SAME_ID = "has the same id as another node"
    UPDATING = "is being updated"


class Health(Struct, frozen=True):
    """A device, or a part of one, went down or came up. Send it only when it changes.

    A device's first reading is always its `Health`. Once a device or a part is down, what it
    senses is unknown until it sends `Tags` or `Magnets` again. A device that goes down takes the
    problems of its parts with it, and reports them again when it is back.
    """

    device: str
    problem: Problem | None
    """None when all is well."""
    part: str = ""
    """Empty for the device itself, else `KEYPAD`, `PAD` or `CHAIN`."""


Reading = Switch | KeyPress | Tags | Tap | Magnets | Health
Report = Callable[[Reading], None]


class Attached(Struct, frozen=True):
    """The parts of a device that the table listens to."""

    keypad: bool = False
    pad: bool = False
    chain: bool = False
