"""The reader and the chain on a Pico's pins. Their drivers know no pins, so the Pi shares them."""

from time import sleep_us, ticks_add, ticks_diff, ticks_us

from machine import SPI, Pin

from tablekeeper_node import pins
from tablekeeper_node.chain import Chain
from tablekeeper_node.node import Node
from tablekeeper_node.pad import RETRY_US, Pad
from tablekeeper_node.protocol import CHAIN, PAD
from tablekeeper_node.rc522 import SPI_HERTZ, Rc522


class _ReaderBus:
    """SPI0, with the reader's chip select and reset."""

    look_us = 50

    def __init__(self) -> None:
        self._reset = Pin(pins.READER_RST, Pin.OUT, value=0)
        self._select = Pin(pins.READER_CS, Pin.OUT, value=1)
        self._spi = SPI(
            pins.READER_SPI,
            baudrate=SPI_HERTZ,
            polarity=0,
            phase=0,
            sck=Pin(pins.READER_SCK),
            mosi=Pin(pins.READER_MOSI),
            miso=Pin(pins.READER_MISO),
        )

    def transfer(self, sent: bytes) -> bytearray:
        received = bytearray(len(sent))
        self._select.value(0)
        self._spi.write_readinto(sent, received)
        self._select.value(1)
        return received

    def hold_in_reset(self, held: bool) -> None:
        self._reset.value(not held)

    def sleep_us(self, us: int) -> None:
        sleep_us(us)


class Reader:
    """Steps the pad when it is due, with the gain that the Pi has asked for."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self._chip = Rc522(_ReaderBus())
        self.pad = Pad(self._chip, lambda reading, at, now: node.sense(PAD, reading, at, now))
        self._due = ticks_us()

    def step(self, now: int) -> bool:
        """True if the next step is due at once."""
        # Only a wait in the future can be trusted: after a long stall the difference may wrap.
        if 0 < ticks_diff(self._due, ticks_us()) <= RETRY_US:
            return False
        self._chip.gain = self._node.gain
        wait = self.pad.step(now)
        self._due = ticks_add(ticks_us(), wait)
        return wait == 0

    def close(self) -> None:
        self.pad.close()


def chain(node: Node) -> Chain:
    return Chain(
        Pin(pins.CHAIN_LOAD, Pin.OUT, value=1).value,
        Pin(pins.CHAIN_CLOCK, Pin.OUT, value=0).value,
        Pin(pins.CHAIN_DATA, Pin.IN, Pin.PULL_UP).value,
        lambda reading, at, now: node.sense(CHAIN, reading, at, now),
    )
