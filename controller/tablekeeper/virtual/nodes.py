"""Virtual nodes: the firmware's own conversation, with method calls in place of pins."""

import errno
import itertools
import os
from collections.abc import Callable

from tablekeeper.clock import Clock, Job, Timer
from tablekeeper.devices.readings import Blink, Notes
from tablekeeper_node.node import Node
from tablekeeper_node.protocol import CHAIN, DOWN, PAD

_READER_CHIP = 0x92
_POLLS_PER_SECOND = 50


class VirtualNode:
    """A Pico and what lies on it. Use it from the loop only."""

    def __init__(self, clock: Clock, node_id: str) -> None:
        self.id = node_id
        self.blink: Blink = (0, 0)
        self.on_light: Callable[[Blink], None] | None = None
        self.on_beep: Callable[[Notes], None] | None = None
        self._clock = clock
        self._tags: tuple[str, ...] = ()
        self._magnets: frozenset[int] = frozenset()
        self._broken: set[str] = set()
        self._parts: list[str] = []
        self._sounding = False
        self._node: Node | None = None
        self._timer: Timer | None = None
        self.send: Callable[[bytes], None] = lambda line: None

    # What players do.

    def press(self, key: str) -> None:
        if self._node is not None:
            self._node.press(key, self._now())

    def set_tags(self, uids: tuple[str, ...]) -> None:
        self._tags = uids
        self._sense()

    def set_magnets(self, inputs: frozenset[int]) -> None:
        self._magnets = inputs
        self._sense()

    def stick_a_key(self, stuck: bool) -> None:
        if self._node is not None:
            self._node.set_stuck_key(stuck, self._now())

    def break_part(self, part: str, broken: bool) -> None:
        self._broken = self._broken | {part} if broken else self._broken - {part}
        self._sense()

    # What the cable does.

    def power_on(self, send: Callable[[bytes], None]) -> None:
        self.send = send
        self._node = Node(self, self.id, os.urandom(4).hex())

    def power_off(self) -> None:
        self._node = None
        self._parts = []
        self.play([])
        self.light(0, 0)

    def receive(self, data: bytes) -> None:
        if self._node is not None:
            self._node.receive(data, self._now())
            if self._timer is None:
                self._tick()

    # What the firmware asks of its board.

    def attach(self, parts: list[str]) -> None:
        self._parts = parts
        self._sense()

    def light(self, on_ms: int, off_ms: int) -> None:
        if self.blink != (on_ms, off_ms):
            self.blink = (on_ms, off_ms)
            if self.on_light is not None:
                self.on_light(self.blink)

    def play(self, notes: list[list[int]]) -> None:
        if (notes or self._sounding) and self.on_beep is not None:
            self.on_beep(tuple((hertz, ms) for hertz, ms in notes))
        self._sounding = bool(notes)

    def reader_details(self) -> tuple[int | None, int, int]:
        if PAD not in self._parts or PAD in self._broken:
            return None, 0, 0
        return _READER_CHIP, _POLLS_PER_SECOND, _POLLS_PER_SECOND if self._tags else 0

    def restart(self) -> None:
        self.power_off()
        self.power_on(self.send)

    def _now(self) -> int:
        return round(self._clock.now() * 1000)

    def _sense(self) -> None:
        if self._node is not None:
            now = self._now()
            readings = {PAD: (self._tags, False), CHAIN: sum(1 << n for n in self._magnets)}
            for part, reading in readings.items():
                self._node.sense(part, DOWN if part in self._broken else reading, now, now)

    def _tick(self) -> None:
        """One timer trails the node's deadline, which is cheaper than moving it at every call."""
        self._timer = None
        if (node := self._node) is not None:
            node.tick(self._now())
            if node.session is not None:
                self._timer = self._clock.call_at(node.deadline() / 1000, self._tick)


class VirtualPorts:
    """The USB hub. It outlives a daemon, and a node gets a new port name at each plugging."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._cables: dict[str, _Cable] = {}
        self._numbers = itertools.count()
        self._changed: Job | None = None
        self._busy: list[_Cable] = []

    def plug(self, node: VirtualNode) -> None:
        if self._name_of(node) is None:
            cable = self._cables[f"virtual-{next(self._numbers)}"] = _Cable(node, self._carry)
            node.power_on(cable.from_node)
            self._clock.post(self._announce)

    def unplug(self, node: VirtualNode) -> None:
        if (name := self._name_of(node)) is not None:
            node.power_off()
            self._clock.post(self._cables.pop(name).cut())

    def find(self) -> list[str]:
        return list(self._cables)

    def watch(self, changed: Job | None) -> None:
        self._changed = changed

    def open(self, name: str, on_data: Callable[[bytes], None], on_lost: Job) -> "_Cable":
        cable = self._cables[name]
        if cable.listener is not None:
            raise OSError(errno.EBUSY, os.strerror(errno.EBUSY))
        cable.listener = (on_data, on_lost)
        return cable

    def _name_of(self, node: VirtualNode) -> str | None:
        return next((name for name, cable in self._cables.items() if cable.node is node), None)

    def _announce(self) -> None:
        if self._changed is not None:
            self._changed()

    def _carry(self, cable: "_Cable") -> None:
        if not self._busy:
            self._clock.post(self._deliver)
        self._busy.append(cable)

    def _deliver(self) -> None:
        cables, self._busy = self._busy, []
        for cable in cables:
            cable.deliver()


class _Cable:
    """Bytes reach the node at once, and the Pi when its loop next turns."""

    def __init__(self, node: VirtualNode, carry: Callable[["_Cable"], None]) -> None:
        self.node = node
        self.listener: tuple[Callable[[bytes], None], Job] | None = None
        self._carry = carry
        self._waiting = b""
        self._whole = True

    def write(self, data: bytes) -> None:
        if self._whole:
            self.node.receive(data)

    def close(self) -> None:
        self.listener = None
        self._waiting = b""

    def from_node(self, data: bytes) -> None:
        if self.listener is not None:
            self._waiting += data
            self._carry(self)

    def deliver(self) -> None:
        data, self._waiting = self._waiting, b""
        if data and self.listener is not None:
            self.listener[0](data)

    def cut(self) -> Job:
        """Returns the job that tells the Pi."""
        self._whole = False
        return self._tell_lost

    def _tell_lost(self) -> None:
        if self.listener is not None:
            _, on_lost = self.listener
            self.close()
            on_lost()
