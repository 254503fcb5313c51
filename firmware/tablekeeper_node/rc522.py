"""The MFRC522, as far as sending one frame and hearing the reply. The Pi runs this too."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    class Bus(Protocol):
        """The wires to one reader, on a Pico or on the Pi."""

        look_us: int
        """How long to wait before each look for a reply."""

        def transfer(self, sent: bytes) -> "bytes | bytearray": ...

        def hold_in_reset(self, held: bool) -> None: ...

        def sleep_us(self, us: int) -> None: ...


_COMMAND = 0x01
_COM_IRQ = 0x04
_ERROR = 0x06
_FIFO_DATA = 0x09
_FIFO_LEVEL = 0x0A
_CONTROL = 0x0C
_BIT_FRAMING = 0x0D
_COLL = 0x0E
_MODE = 0x11
_TX_CONTROL = 0x14
_TX_ASK = 0x15
_RF_CFG = 0x26
_T_MODE = 0x2A
_T_PRESCALER = 0x2B
_T_RELOAD_HIGH = 0x2C
_T_RELOAD_LOW = 0x2D
_VERSION = 0x37

_IDLE = 0x00
_TRANSCEIVE = 0x0C
_SOFT_RESET = 0x0F

_POWER_DOWN = 0x10
_RX_IRQ = 0x20
_TIMER_IRQ = 0x01
_COLLISION = 0x08
_BAD_FRAME = 0x13  # overflow, parity or protocol
_POSITION_UNKNOWN = 0x20
_START_SEND = 0x80
_FIELD_ON = 0x83
_FIELD_OFF = 0x80
_FULL_ASK = 0x40

_SET_UP = (
    # The timer starts when sending ends, and runs for 24 ticks of 25 us. A reply begins by 91 us.
    (_T_MODE, 0x80),
    (_T_PRESCALER, 0xA9),
    (_T_RELOAD_HIGH, 0x00),
    (_T_RELOAD_LOW, 0x17),
    (_TX_ASK, _FULL_ASK),
    (_MODE, 0x3D),
    (_COLL, 0x00),
    (_TX_CONTROL, _FIELD_ON),
)

WAKE_US = 50_000
SPI_HERTZ = 4_000_000  # well under the chip's limit, for the sake of jumper wires
# The receiver's gains in dB, and the value of RFCfg for each.
GAINS = {18: 0x28, 23: 0x38, 33: 0x48, 38: 0x58, 43: 0x68, 48: 0x78}
DEFAULT_GAIN = 33
_BYTE_US = 85
# Looks are counted, not timed, so that a pause of ours is never the chip's fault.
_LOOKS = 40
_LONGEST_REPLY = 5


def _addresses(*registers: int) -> bytes:
    """Each byte that comes back answers the address before it, hence the last zero."""
    return bytes([0x80 | register << 1 for register in registers] + [0])


_STATUS = _addresses(_COM_IRQ, _ERROR, _FIFO_LEVEL, _CONTROL, _COLL)


ABSENT, HUNG, RESET = "absent", "hung", "reset"


class ReaderDown(Exception):
    """The chip is `ABSENT`, `HUNG`, or has been `RESET` and so lost its settings."""


class Garbled(Exception):
    """Something answered, but not in a way that can be trusted."""


class Rc522:
    """One reader chip's registers."""

    def __init__(self, bus: "Bus", gain: int = DEFAULT_GAIN) -> None:
        self._bus = bus
        self.gain = gain
        self.version: int | None = None

    def power_down(self) -> None:
        self.version = None
        self.field(False)  # for a board whose reset pin is tied high
        self._bus.hold_in_reset(True)

    def power_up(self) -> None:
        """Wait `WAKE_US` after this, and again after `soft_reset`."""
        self._bus.hold_in_reset(False)

    def soft_reset(self) -> None:
        """For a board whose reset pin is tied high."""
        self._write(_COMMAND, _SOFT_RESET)

    def set_up(self) -> None:
        command, version = self._read(_COMMAND, _VERSION)
        # Clones give all sorts of versions. Only these two are a dead bus.
        if version in (0x00, 0xFF) or command & _POWER_DOWN:
            raise ReaderDown(ABSENT)
        for register, value in _SET_UP:
            self._write(register, value)
        self.check()
        self.version = version

    def check(self) -> None:
        """A chip that has browned out answers as usual, but with its field off."""
        control, ask, gain = self._read(_TX_CONTROL, _TX_ASK, _RF_CFG)
        if control != _FIELD_ON or ask != _FULL_ASK:
            raise ReaderDown(RESET)
        if gain != GAINS[self.gain]:
            self._write(_RF_CFG, GAINS[self.gain])

    def field(self, on: bool) -> None:
        self._write(_TX_CONTROL, _FIELD_ON if on else _FIELD_OFF)

    def exchange(self, frame: bytes, last_bits: int = 0, align: int = 0) -> "tuple[bytes, int]":
        """The reply, empty for silence, and where the chip says that tags collided, or 0."""
        framing = align << 4 | last_bits
        self._write(_COMMAND, _IDLE)
        self._write(_COM_IRQ, 0x7F)
        self._write(_FIFO_LEVEL, 0x80)
        self._bus.transfer(bytes((_FIFO_DATA << 1,)) + frame)
        self._write(_BIT_FRAMING, framing)
        self._write(_COMMAND, _TRANSCEIVE)
        self._write(_BIT_FRAMING, _START_SEND | framing)
        sending_us = len(frame) * _BYTE_US
        for _ in range(_LOOKS):
            self._bus.sleep_us(sending_us + self._bus.look_us)
            sending_us = 0
            irq, error, count, control, coll = self._bus.transfer(_STATUS)[1:]
            if irq & _RX_IRQ:
                return self._reply(error, count, control, coll)
            if irq & _TIMER_IRQ:
                return b"", 0
        raise ReaderDown(HUNG)

    def _reply(self, error: int, count: int, control: int, coll: int) -> "tuple[bytes, int]":
        position = 0
        if error & _COLLISION:
            # Colliding bits may spoil the parity too, so the other errors say nothing here.
            position = coll & 0x1F or 32
            sound = not coll & _POSITION_UNKNOWN
        else:
            sound = not (error & _BAD_FRAME or control & 0x07)
        if not sound or not 0 < count <= _LONGEST_REPLY:
            raise Garbled
        return self._read(*(_FIFO_DATA,) * count), position

    def _write(self, register: int, value: int) -> None:
        self._bus.transfer(bytes((register << 1, value)))

    def _read(self, *registers: int) -> bytes:
        return bytes(self._bus.transfer(_addresses(*registers))[1:])
