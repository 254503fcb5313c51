"""A node's side of the conversation. It knows no pins, so virtual nodes run it too.

Times are milliseconds on a counter that never wraps.
"""

import json

from tablekeeper_node import protocol
from tablekeeper_node.protocol import CHAIN, FROM_NODE, FROM_PI, KEYPAD, PAD, TIMEOUT_MS
from tablekeeper_node.rc522 import DEFAULT_GAIN, GAINS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Protocol

    class Board(Protocol):
        """What a node needs of the thing that it runs on."""

        def send(self, line: bytes) -> None: ...

        def attach(self, parts: "list[str]") -> None:
            """Run these parts and no others."""

        def light(self, on_ms: int, off_ms: int) -> None: ...

        def play(self, notes: "list[list[int]]") -> None: ...

        def reader_details(self) -> "tuple[int | None, int, int]":
            """The reader chip's version, and its polls and good reads in the last second."""

        def restart(self) -> None: ...


class Node:
    """Answers the Pi's calls, and sends it what the parts sense."""

    def __init__(self, board: "Board", node_id: str, boot: str) -> None:
        self._board = board
        self._id = node_id
        self._boot = boot
        self._lines = protocol.Lines()
        self._parts: list[str] = []
        self._readings: dict[str, object] = {PAD: None, CHAIN: None}
        self._events: list[tuple[int, int, str, object]] = []
        self._event_count = 0
        self._stuck_key = False
        self._last_call: bytes | None = None
        self._idle_line: bytes | None = None
        self._called_at = 0
        self.gain = DEFAULT_GAIN
        # The Pi's name for this conversation, or None while the Pi is away.
        self.session: str | None = None

    def receive(self, data: bytes, now: int) -> None:
        for line in self._lines.feed(data):
            if line == self._last_call:
                self._called_at = now
                self._send_state(now)
            else:
                self._read(line, now)

    def press(self, key: str, now: int) -> None:
        if KEYPAD in self._parts:
            self._record(KEYPAD, key, now, now)

    def set_stuck_key(self, stuck: bool, now: int) -> None:
        """Whether some key has been down for `STUCK_KEY_MS`."""
        if stuck != self._stuck_key:
            self._stuck_key, self._idle_line = stuck, None
            if self.session is not None:
                self._send_state(now)

    def sense(self, part: str, reading: object, at: int, now: int) -> None:
        """The pad or the chain has read this way since `at`."""
        if part in self._parts and reading != self._readings[part]:
            self._readings[part] = reading
            self._record(part, reading, at, now)

    def deadline(self) -> int:
        """When `tick` will give the Pi up, unless it calls again."""
        return self._called_at + TIMEOUT_MS

    def tick(self, now: int) -> None:
        if self.session is not None and now >= self.deadline():
            self._hang_up()

    def _read(self, line: bytes, now: int) -> None:
        body = protocol.unframe(FROM_PI, line)
        if body is None:
            return
        try:
            self._carry_out(line, json.loads(body), now)
        except (ValueError, TypeError, LookupError):
            # A sound checksum on nonsense: no Pi of this version sent it.
            return

    def _carry_out(self, line: bytes, fields: "list[Any]", now: int) -> None:
        version, order = fields[:2]
        if order == protocol.RESTART:
            self._board.restart()
        elif version != protocol.VERSION:
            self._board.send(self._frame(protocol.STRANGER))
        elif order == protocol.CALL:
            self.gain = fields[5] if fields[5] in GAINS else DEFAULT_GAIN
            self._answer(fields[2], fields[3], fields[4], now)
            self._last_call = line
        elif order == protocol.BEEP and self.session is not None:
            self._board.play([[int(hertz), int(ms)] for hertz, ms in fields[2]])
        elif order == protocol.DETAILS:
            self._board.send(self._frame(order, *self._board.reader_details()))
        elif order == protocol.BYE:
            self._hang_up()

    def _answer(self, session: str, parts: "list[str]", blink: "list[int]", now: int) -> None:
        self._board.light(int(blink[0]), int(blink[1]))
        self._called_at = now
        self._idle_line = None
        if session != self.session:
            self.session = session
            self._events = []
        if parts != self._parts:
            self._parts = list(parts)
            for part in (PAD, CHAIN):
                if part not in parts:
                    self._readings[part] = None
            self._stuck_key = self._stuck_key and KEYPAD in parts
            self._board.attach(parts)
        self._send_state(now)

    def _hang_up(self) -> None:
        self.session = self._last_call = None
        self._board.play([])
        self._board.light(0, 0)

    def _record(self, kind: str, value: object, at: int, now: int) -> None:
        self._idle_line = None
        if self.session is not None:
            self._event_count += 1
            self._events.append((self._event_count, at, kind, value))
            self._events = self._events[-protocol.EVENTS_KEPT :]
            self._send_state(now)

    def _send_state(self, now: int) -> None:
        self._board.send(self._idle_line or self._state_line(now))

    def _state_line(self, now: int) -> bytes:
        self._events = [event for event in self._events if now - event[1] < TIMEOUT_MS]
        aged = [(number, now - at, kind, value) for number, at, kind, value in self._events]
        pad, chain = self._readings[PAD], self._readings[CHAIN]
        # Without events the clock is left out, so idle lines are all alike and cheap at both ends.
        clock = now if aged else None
        fields = (self._boot, self.session, pad, chain, clock, aged, self._stuck_key)
        line = self._frame(protocol.STATE, *fields)
        if not aged:
            self._idle_line = line
        return line

    def _frame(self, *fields: object) -> bytes:
        return protocol.frame(FROM_NODE, (self._id,) + fields)
