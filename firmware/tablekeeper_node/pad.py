"""The pad: polls the reader in short steps, and sets it up again whenever it fails."""

from tablekeeper_node import tags
from tablekeeper_node.presence import Presence
from tablekeeper_node.protocol import DOWN
from tablekeeper_node.rc522 import WAKE_US, Garbled, Rc522, ReaderDown

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator

    # Each step yields the microseconds to wait before the next.
    Steps = Generator[int, None, None]

_FIELD_US = 5200  # a tag needs 5.1 ms to forget, and as long to power up
RETRY_US = 200_000
# What already lies there must be in the first reading, or it would seem to arrive.
_WARM_UP_POLLS = 8
_REFRESH_MS = 1000
# A phone is heard again only when the field has dropped. All are told as one UID, for set-up.
_PHONE_MS = _REFRESH_MS + 500
ANY_PHONE = "08000000"


class Pad:
    """Keeps the reader running, and reports which tags lie on it.

    `sense` is given the reading, when it began, and the time now, in milliseconds. A Pico polls
    without a break. The Pi has other work, and waits `rest_us` between polls.
    """

    def __init__(
        self, chip: Rc522, sense: "Callable[[object, int, int], None]", rest_us: int = 0
    ) -> None:
        self._chip = chip
        self._sense = sense
        self._rest_us = rest_us
        self.problem = ""
        self._presence = Presence()
        self._steps = self._run()
        self._now = 0
        self._warm_up = _WARM_UP_POLLS
        self._refresh_at = 0
        self._refresh_now = False
        self._phone_until: int | None = None
        self._second_ends = 0
        self._polls = self._reads = 0
        self._rates = (0, 0)

    def step(self, now: int) -> int:
        """Work for a few milliseconds at most. Gives the microseconds until the next step."""
        if now >= self._second_ends:
            self._second_ends = now + 1000
            self._rates, self._polls, self._reads = (self._polls, self._reads), 0, 0
        self._now = now
        return next(self._steps)

    def details(self) -> "tuple[int | None, int, int]":
        return self._chip.version, self._rates[0], self._rates[1]

    def close(self) -> None:
        self._chip.power_down()

    def _run(self) -> "Steps":
        while True:
            try:
                yield from self._start()
                while True:
                    yield from self._poll()
            except ReaderDown as error:
                self.problem = str(error)
                self._chip.power_down()
                self._sense(DOWN, self._now, self._now)
            yield RETRY_US

    def _start(self) -> "Steps":
        self._chip.power_up()
        yield WAKE_US
        self._chip.soft_reset()
        yield WAKE_US
        self._chip.set_up()
        self._presence = Presence()
        self._warm_up = _WARM_UP_POLLS
        yield _FIELD_US

    def _poll(self) -> "Steps":
        self._chip.check()
        newcomer_clear, newcomer_read = yield from self._look_for_newcomer()
        called_clear, called_read = yield from self._call_one()
        self._presence.polled(not (newcomer_clear and called_clear), self._now)
        self._polls += 1
        self._reads += newcomer_read or called_read
        self._warm_up = max(0, self._warm_up - 1)
        self._report()
        yield from self._rest()

    def _look_for_newcomer(self) -> "Generator[int, None, tuple[bool, bool]]":
        """Whether all was clear, and whether a tag was read."""
        began = self._now
        try:
            uid = yield from tags.discover(self._chip)
            if uid is None:
                return True, False
            if _is_phone(uid):
                self._hear_phone(began)
            if _is_phone(uid) or self._presence.found(uid, began):
                self._report()
                yield 0
                tags.halt(self._chip)
                return True, not _is_phone(uid)
        except Garbled:
            pass
        yield 0
        tags.deselect(self._chip)
        return False, False

    def _call_one(self) -> "Generator[int, None, tuple[bool, bool]]":
        uid = self._presence.next_to_call()
        if uid is None:
            return True, False
        yield 0
        clear, there = True, False
        try:
            there = yield from tags.is_there(self._chip, uid)
        except Garbled:
            clear = False
            self._presence.garbled()
        if there:
            self._presence.found(uid, self._now)
        elif clear and self._presence.missed(self._now):
            self._refresh_now = True
        tags.halt(self._chip)
        return clear, there

    def _rest(self) -> "Steps":
        """Dropping the field wakes any tag that is halted but no longer on our list."""
        if self._presence.reading()[0]:
            self._refresh_at = self._now + _REFRESH_MS
        if self._refresh_now or self._now >= self._refresh_at:
            self._refresh_now, self._refresh_at = False, self._now + _REFRESH_MS
            self._chip.field(False)
            yield _FIELD_US
            self._chip.field(True)
            yield max(_FIELD_US, self._rest_us - _FIELD_US)
        else:
            yield self._rest_us

    def _hear_phone(self, now: int) -> None:
        if self._phone_until is None:
            self._presence.changed_at = now
        self._phone_until = now + _PHONE_MS

    def _report(self) -> None:
        if self._phone_until is not None and self._now >= self._phone_until:
            self._phone_until, self._presence.changed_at = None, self._now
        if self._warm_up:
            self._presence.changed_at = self._now
            return
        uids, crowded = self._presence.reading()
        if self._phone_until is not None:
            uids.append(ANY_PHONE)
        self._sense((uids, crowded), self._presence.changed_at, self._now)


def _is_phone(uid: bytes) -> bool:
    """A phone makes up a new UID of this shape each time, and people do put phones down."""
    return len(uid) == 4 and uid[0] == 0x08
