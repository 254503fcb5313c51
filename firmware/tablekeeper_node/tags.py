"""ISO 14443A, as far as UIDs.

A tag is halted once it has been read. From then on it ignores `discover`, so a newcomer is
heard alone, and `is_there` asks for it by name, so neither has a collision to resolve.

These are generators that yield every frame or two: the keypad is scanned in between.
"""

from tablekeeper_node.rc522 import Garbled, Rc522

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

_REQA = b"\x26"
_WUPA = b"\x52"
_HALT = b"\x50\x00\x57\xcd"
_LEVELS = (0x93, 0x95, 0x97)
_CASCADE_TAG = b"\x88"
_MORE_LEVELS = 0x04


def crc_a(data: bytes) -> bytes:
    crc = 0x6363
    for byte in data:
        mixed = (byte ^ crc) & 0xFF
        mixed = (mixed ^ mixed << 4) & 0xFF
        crc = crc >> 8 ^ mixed << 8 ^ mixed << 3 ^ mixed >> 4
    return bytes((crc & 0xFF, crc >> 8))


def discover(chip: Rc522) -> "Generator[int, None, bytes | None]":
    """Select a tag that is not halted, and give its UID. None if there is none."""
    if not _request(chip, _REQA):
        return None
    uid = b""
    for level in _LEVELS:
        part = yield from _anticollision(chip, level)
        sak = _select(chip, level, part)
        if sak is None:
            break
        if not sak & _MORE_LEVELS:
            return uid + part
        if part[:1] != _CASCADE_TAG:
            break
        uid += part[1:]
        yield 0
    raise Garbled


def is_there(chip: Rc522, uid: bytes) -> "Generator[int, None, bool]":
    """Select this tag, halted or not. False means a clean silence."""
    if not _request(chip, _WUPA):
        return False
    for level in _LEVELS:
        last = len(uid) == 4
        if _select(chip, level, uid if last else _CASCADE_TAG + uid[:3]) is None:
            return False
        if last:
            break
        uid = uid[3:]
        yield 0
    return True


def halt(chip: Rc522) -> None:
    """Halt the selected tag. Any other that is awake goes back to how it was."""
    _send(chip, _HALT)


def deselect(chip: Rc522) -> None:
    """Send every tag back to how it was. A halt could hide one whose UID was not heard."""
    _send(chip, _select_frame(_LEVELS[0], bytes(4)))


def _send(chip: Rc522, frame: bytes) -> None:
    try:
        chip.exchange(frame)
    except Garbled:
        return


def _request(chip: Rc522, request: bytes) -> bool:
    """Whether anything answered. Different tags talk over each other here, which is fine."""
    try:
        return bool(chip.exchange(request, 7)[0])
    except Garbled:
        return True


def _anticollision(chip: Rc522, level: int) -> "Generator[int, None, bytes]":
    """The four bytes that one of the tags has at this level."""
    heard = bytearray(5)
    known = 0
    while known < 32:
        whole, spare = divmod(known, 8)
        prefix = heard[: whole + (spare > 0)]
        frame = bytes((level, (2 + whole) << 4 | spare)) + prefix
        reply, position = chip.exchange(frame, spare, spare)
        if not reply or len(reply) > 5 - whole:
            raise Garbled
        kept = (1 << spare) - 1
        first = heard[whole] & kept | reply[0] & ~kept
        heard[whole : whole + len(reply)] = bytes((first,)) + reply[1:]
        if not position:
            if len(reply) < 5 - whole or _bcc(heard) != heard[4]:
                raise Garbled
            break
        known = _bits_settled(known, position)
        yield 0
    return bytes(heard[:4])


def _bits_settled(known: int, position: int) -> int:
    """How many bits to keep after a collision.

    Chips may count the position from the UID's start or from the reply's, so take the earliest
    that it can mean. Every bit heard up to the true collision, that one included, belongs to some
    tag. Too early a guess therefore costs a round, and never the read.
    """
    if position <= known:
        position += known - known % 8
    return min(32, max(position, known + 1))


def _select(chip: Rc522, level: int, part: bytes) -> "int | None":
    """The SAK, or None for silence."""
    reply, position = chip.exchange(_select_frame(level, part))
    if not reply:
        return None
    if position or len(reply) != 3 or reply[1:] != crc_a(reply[:1]):
        raise Garbled
    return reply[0]


def _select_frame(level: int, part: bytes) -> bytes:
    frame = bytes((level, 0x70)) + part + bytes((_bcc(part),))
    return frame + crc_a(frame)


def _bcc(part: "bytes | bytearray") -> int:
    return part[0] ^ part[1] ^ part[2] ^ part[3]
