"""A PN532 on a serial port.

nfcpy and Adafruit's library both wait for each reply. This sends a command and goes on with the
next when the loop brings the reply, so it needs no thread.
"""

from collections.abc import Generator
from functools import partial

from tablekeeper.devices.readers.serial_reader import SerialReader, TagsInRange, configure_serial
from tablekeeper.devices.readings import Problem, is_phone
from tablekeeper_node.pad import ANY_PHONE

_START = b"\x00\xff"
_TO_CHIP, _FROM_CHIP = 0xD4, 0xD5
# The zeros give a sleeping chip time to start. The ACK frame then cancels what it was doing.
_WAKE_UP = b"\x55\x55" + bytes(24) + b"\x00\x00\xff\x00\xff\x00"

_NORMAL_MODE = b"\x14\x01"  # SAMConfiguration
_GET_VERSION = b"\x02"
_TRY_TWICE = b"\x32\x05\xff\x01\x01"  # RFConfiguration; by default it waits for a tag for ever
_FIELD_OFF = b"\x32\x01\x00"
_LIST_TWO_TAGS = b"\x4a\x02\x00"  # InListPassiveTarget, ISO 14443A; it turns the field on
_HAS_ATS = 0x20

_REST_SECONDS = 0.02
_REPLY_SECONDS = 0.5
_FAILURES = 2  # one alone may be a damaged byte
_MISSED_POLLS = 6


def frame(command: bytes) -> bytes:
    body = bytes([_TO_CHIP]) + command
    head = bytes([len(body), -len(body) & 0xFF])
    return b"\x00" + _START + head + body + bytes([-sum(body) & 0xFF, 0])


class Frames:
    """Cuts a stream into the chip's replies. Acknowledgements and damaged frames are dropped."""

    def __init__(self) -> None:
        self._rest = b""

    def feed(self, data: bytes) -> list[bytes]:
        """Each reply starts with its command's code plus one."""
        stream, start, replies = self._rest + data, 0, []
        while (start := stream.find(_START, start)) >= 0 and len(stream) >= start + 5:
            length, check, direction = stream[start + 2 : start + 5]
            end = start + 5 + length
            if length >= 2 and (length + check) & 0xFF == 0 and direction == _FROM_CHIP:
                if len(stream) < end:
                    break
                if sum(stream[start + 4 : end]) & 0xFF == 0:
                    replies.append(stream[start + 5 : end - 1])
                    stream, start = stream[end:], 0
                    continue
            start += len(_START)
        self._rest = stream[start:] if start >= 0 else stream[-1:]
        return replies


def listed_uids(listing: bytes) -> list[str] | None:
    """The UIDs in an answer to InListPassiveTarget, or None if it is malformed."""
    if not listing:
        return None
    uids, rest = [], listing[1:]
    for _ in range(listing[0]):
        # Its number, two bytes of ATQA, the SAK and the UID's length come first.
        if len(rest) < 5 or rest[4] not in (4, 7, 10) or len(rest) < 5 + rest[4]:
            return None
        sak, end = rest[3], 5 + rest[4]
        uids.append(rest[5:end].hex())
        rest = rest[end:]
        if sak & _HAS_ATS and rest:
            rest = rest[rest[0] :]
    return [ANY_PHONE if is_phone(uid) else uid for uid in uids]


class Pn532Reader(SerialReader):
    """Runs `_conversation`, and starts it again from the wake-up when a reply does not come."""

    model = "PN532"
    baud = 115_200
    wiring_advice = (
        "Set its two switches to HSU (both off), and turn it off and on. Its TXD goes to RX, and "
        "its RXD to TX. On the Pi's own pins, turn the serial console off in raspi-config."
    )
    _version = ""
    _failures = 0

    def on_open(self) -> None:
        self._failures = 0
        self._tags = TagsInRange(_MISSED_POLLS, self.clock.now())
        self._start()

    def on_data(self, data: bytes) -> None:
        self._bytes_heard += len(data)
        for reply in self._frames.feed(data):
            if self._command and reply[0] == self._command[0] + 1:
                self._go_on(self._steps.send(reply[1:]))

    def on_alarm(self) -> None:
        if self._command is None:
            self._go_on(self._steps.send(b""))
            return
        # A chip that acknowledges and then hangs has sent six bytes.
        self._fail(Problem.GARBLED if self._bytes_heard > 6 else Problem.SILENT)
        self._start()

    def details(self) -> str:
        return f"firmware {self._version}"

    def close(self) -> None:
        self.write(frame(_FIELD_OFF))
        super().close()

    def _start(self) -> None:
        self._frames = Frames()
        self._steps = self._conversation()
        self.write(_WAKE_UP)
        self._go_on(next(self._steps))

    def _go_on(self, command: bytes | None) -> None:
        self._command, self._bytes_heard = command, 0
        self.alarm.set(self.clock.now() + (_REPLY_SECONDS if command else _REST_SECONDS))
        if command:
            self.write(frame(command))

    def _conversation(self) -> Generator[bytes | None, bytes, None]:
        """Yields each command, and is sent its reply. It yields None to rest."""
        yield None  # the chip takes a few milliseconds to cancel, and misses a command meanwhile
        yield _NORMAL_MODE
        self._version = ".".join(map(str, (yield _GET_VERSION)[1:3]))
        yield _TRY_TWICE
        yield _FIELD_OFF
        while True:
            yield None
            began = self.clock.now()
            uids = listed_uids((yield _LIST_TWO_TAGS))
            if uids is None:
                self._fail(Problem.GARBLED)
            else:
                self._note(uids, began)
            if uids != []:
                # A tag that has been listed keeps quiet until it has lost its power.
                yield _FIELD_OFF

    def _fail(self, problem: Problem) -> None:
        self._failures += 1
        if self._failures >= _FAILURES:
            self.set_problem(problem)
            self._tags = TagsInRange(_MISSED_POLLS, self.clock.now())

    def _note(self, uids: list[str], began: float) -> None:
        self._failures = 0
        for uid in uids:
            self._tags.see(uid, began)
        self._tags.end_round(uids, began)
        self.report_tags(self._tags)


configure = partial(configure_serial, Pn532Reader)
