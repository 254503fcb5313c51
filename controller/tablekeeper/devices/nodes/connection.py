"""The conversation on one port."""

import os
from collections.abc import Callable

from tablekeeper.clock import Clock
from tablekeeper.devices.nodes.messages import NodeLine, ReaderDetails, State, parse
from tablekeeper.devices.readings import Attached, Blink, Problem
from tablekeeper.devices.serial_port import Ports
from tablekeeper_node import protocol

DARK: Blink = (0, 0)
_TIMEOUT = protocol.TIMEOUT_MS / 1000
_EAGER_CALLS = 10
_RARE_CALL_EVERY = 64


class Connection:
    """Calls the node, and passes on those of its lines that are intact, current and not repeats."""

    def __init__(
        self,
        clock: Clock,
        ports: Ports,
        name: str,
        gain: int,
        on_messages: Callable[["Connection", list[NodeLine]], None],
        on_lost: Callable[["Connection"], None],
    ) -> None:
        self.name = name
        self.node: str | None = None
        self.version: int | None = None
        self.reader: ReaderDetails | None = None
        self.problem: Problem | None = Problem.NO_FIRMWARE
        self.unanswered = 0
        self._beats = 0
        self._gain = gain
        self._clock = clock
        self._on_messages = on_messages
        self._lines = protocol.Lines()
        self._last_line: bytes | None = None
        self._attached, self._blink = Attached(), DARK
        self._called_at = clock.now()
        self._port = ports.open(name, self._receive, lambda: on_lost(self))
        self.start_afresh()

    def start_afresh(self) -> None:
        """Open a new session: what the node said or kept before now counts for nothing."""
        self._session = os.urandom(4).hex()
        self._last_line = None
        self._called_at = self._clock.now()
        self._compose()

    def want(self, attached: Attached, blink: Blink) -> None:
        if (attached, blink) != (self._attached, self._blink):
            self._attached, self._blink = attached, blink
            self._compose()

    def skips_a_call(self) -> bool:
        """A Pico that has never answered is called about once a minute.

        It has no firmware, and before MicroPython 1.28 its console keeps each line that it gets.
        """
        self._beats += 1
        is_eager = self.node is not None or self._beats <= _EAGER_CALLS
        return not is_eager and self._beats % _RARE_CALL_EVERY != 0

    def call(self, now: float) -> None:
        self.unanswered += 1
        if now - self._called_at > _TIMEOUT:
            self.start_afresh()
        else:
            self._called_at = now
            self._port.write(self._call)

    def say(self, *fields: object) -> None:
        self._port.write(protocol.frame(protocol.FROM_PI, fields))

    def close(self) -> None:
        self._port.close()

    def _compose(self) -> None:
        everything = (protocol.KEYPAD, protocol.PAD, protocol.CHAIN)
        parts = [part for part in everything if getattr(self._attached, part)]
        fields = (protocol.CALL, self._session, parts, self._blink, self._gain)
        self._call = protocol.frame(protocol.FROM_PI, fields)
        self._port.write(self._call)

    def _receive(self, data: bytes) -> None:
        if self._clock.now() - self._called_at > _TIMEOUT:
            # The daemon was stopped, and these lines have been waiting for who knows how long.
            self.start_afresh()
        messages = []
        for line in self._lines.feed(data):
            if line == self._last_line:
                self.unanswered = 0
            elif message := self._accept(line):
                messages.append(message)
        if messages:
            self._on_messages(self, messages)

    def _accept(self, line: bytes) -> NodeLine | None:
        message = parse(line)
        if isinstance(message, ReaderDetails):
            self.reader = message
            return None
        if message is None or (isinstance(message, State) and message.session != self._session):
            return None
        self._last_line = line
        self.unanswered = 0
        return message
