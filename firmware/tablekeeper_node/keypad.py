"""The keypad: a press counts on its first edge, and the key must rest before it counts again."""

from time import sleep_us

from machine import Pin

from tablekeeper_node import pins
from tablekeeper_node.node import Node
from tablekeeper_node.protocol import STUCK_KEY_MS

_SETTLE_US = 20
_DEBOUNCE_MS = 20


class Keypad:
    """Scans the matrix, and gives the node each new press."""

    def __init__(self, node: Node) -> None:
        self._node = node
        # Open drain, or two keys in one column would short two outputs.
        self._rows = [Pin(number, Pin.OPEN_DRAIN, value=1) for number in pins.KEYPAD_ROWS]
        self._columns = [Pin(number, Pin.IN, Pin.PULL_UP) for number in pins.KEYPAD_COLUMNS]
        # Each key that is down, and since when it has read open. One held at start is no press.
        self._down: dict[str, int | None] = dict.fromkeys(self._scan())
        self._pressed_at: dict[str, int] = {}

    def step(self, now: int) -> bool:
        closed = self._scan()
        self._release(closed, now)
        if any(key not in self._down for key in closed):
            self._press(closed, self._scan(), now)
        if self._down or self._pressed_at:
            self._watch_for_stuck_key(now)
        return False

    def close(self) -> None:
        """The rows float between scans, so there is nothing to switch off."""

    def _press(self, closed: "list[str]", again: "list[str]", now: int) -> None:
        # With no diodes, three corners of a rectangle fake the fourth.
        if len(closed) > 2 or len(again) > 2:
            return
        for key in closed:
            # A spike on the wire does not last for a second scan.
            if key in again and key not in self._down:
                self._down[key] = None
                self._node.press(key, now)

    def _release(self, closed: "list[str]", now: int) -> None:
        for key, open_since in list(self._down.items()):
            if key in closed:
                self._down[key] = None
            elif open_since is None:
                self._down[key] = now
            elif now - open_since >= _DEBOUNCE_MS:
                del self._down[key]

    def _watch_for_stuck_key(self, now: int) -> None:
        self._pressed_at = {key: self._pressed_at.get(key, now) for key in self._down}
        longest = now - min(self._pressed_at.values()) if self._pressed_at else 0
        self._node.set_stuck_key(longest >= STUCK_KEY_MS, now)

    def _scan(self) -> "list[str]":
        closed = []
        index = 0
        for row in self._rows:
            row.value(0)
            sleep_us(_SETTLE_US)
            for column in self._columns:
                if not column.value():
                    closed.append(pins.KEYPAD_KEYS[index])
                index += 1
            row.value(1)
        return closed
