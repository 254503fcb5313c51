"""An RDM6300, which reads 125 kHz cards. It repeats a card's ID, and is otherwise silent."""

import re
from functools import partial, reduce
from operator import xor

from tablekeeper.devices.readers.serial_reader import SerialReader, TagsInRange, configure_serial
from tablekeeper.devices.readings import Problem

_FRAME = re.compile(rb"\x02([0-9A-Fa-f]{12})\x03")
_FRAME_BYTES = 14

_ROUND_SECONDS = 0.1  # longer than its repeat
_MISSED_ROUNDS = 3
_NOISE_BYTES = 10 * _FRAME_BYTES
_QUIET_ROUNDS = 10


class Frames:
    """Finds the cards' IDs in a stream. A good frame counts, whatever lies around it."""

    def __init__(self) -> None:
        self._rest = b""

    def feed(self, data: bytes) -> list[str]:
        stream = self._rest + data
        self._rest = stream[1 - _FRAME_BYTES :]
        frames = (bytes.fromhex(digits.decode()) for digits in _FRAME.findall(stream))
        # All zeros has a right checksum, but is no card.
        return [frame[:-1].hex() for frame in frames if any(frame) and not reduce(xor, frame)]


class Rdm6300Reader(SerialReader):
    """Listens in rounds while there is a card or noise, and sets no timer when all is quiet."""

    model = "RDM6300"
    baud = 9600
    wiring_advice = (
        "Check that this port is the RDM6300's, that it shares a GND with the Pi, and that its "
        "TX goes to RX through a divider. On the Pi's own pins, turn the serial console off."
    )
    _good_frames = 0

    def on_open(self) -> None:
        self._frames = Frames()
        self._tags = TagsInRange(_MISSED_ROUNDS, self.clock.now())
        self._seen: set[str] = set()
        self._noise = self._quiet_rounds = 0
        self._round_began: float | None = None
        self._begin_round()

    def on_data(self, data: bytes) -> None:
        self._noise += len(data)
        self._quiet_rounds = 0
        for uid in self._frames.feed(data):
            self._noise = 0
            self._good_frames += 1
            self._seen.add(uid)
            self._tags.see(uid, self.clock.now())
        self._report_state()
        if self._round_began is None:
            self._begin_round()

    def on_alarm(self) -> None:
        self._tags.end_round(self._seen, self._round_began or 0)
        self._seen, self._round_began = set(), None
        self._quiet_rounds += 1
        if self._quiet_rounds < _QUIET_ROUNDS:
            self._begin_round()
        else:
            self._noise = 0
        self._report_state()

    def details(self) -> str:
        if self._good_frames:
            return f"{self._good_frames} good reads so far"
        return "the port is open, but only a 125 kHz card can show that the reader works"

    def _begin_round(self) -> None:
        self._round_began = self.clock.now()
        self.alarm.set(self._round_began + _ROUND_SECONDS)

    def _report_state(self) -> None:
        if self._noise > _NOISE_BYTES:
            self.set_problem(Problem.GARBLED)
        else:
            self.report_tags(self._tags)


configure = partial(configure_serial, Rdm6300Reader)
