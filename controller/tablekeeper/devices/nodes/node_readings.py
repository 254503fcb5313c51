"""Turns one node's state lines into readings: each change once, in order, at its true time."""

from typing import Any

from tablekeeper.devices.nodes.messages import State
from tablekeeper.devices.readings import Health, KeyPress, Magnets, Problem, Reading, Tags
from tablekeeper_node.protocol import CHAIN, DOWN, KEYPAD, PAD

_PROBLEMS = {PAD: Problem.SILENT, CHAIN: Problem.BROKEN}
_DRIFT = 1e-4  # more than two crystals ever differ by


class NodeReadings:
    """Remembers what a node has said, and how its clock stands to ours."""

    def __init__(self, node: str) -> None:
        self._node = node
        self._boot = ""
        self._last_event = 0
        self._known: dict[str, object] = {PAD: None, CHAIN: None}
        self._booted_at = float("inf")
        self._timed_at = 0.0
        self._stuck_key = False

    def read(self, states: list[State], now: float) -> list[Reading]:
        """Lines that arrived together: after a stall, the later ones date the earlier."""
        if states[-1].boot != self._boot:
            self._start_again(states[-1].boot)
        states = [state for state in states if state.boot == self._boot]
        self._set_clock(states, now)
        return [reading for state in states for reading in self._news(state, now)]

    def _start_again(self, boot: str) -> None:
        self._boot = boot
        self._last_event = 0
        self._booted_at = float("inf")

    def _set_clock(self, states: list[State], now: float) -> None:
        """A line can only be late, so the least delayed one says best when the node booted."""
        self._booted_at += (now - self._timed_at) * _DRIFT
        self._timed_at = now
        for state in states:
            if state.clock_ms is not None:
                self._booted_at = min(self._booted_at, now - state.clock_ms / 1000)

    def _news(self, state: State, now: float) -> list[Reading]:
        if state.events and state.events[-1].number < self._last_event:
            return []
        news: list[Reading] = []
        for event in state.events:
            if event.number <= self._last_event or state.clock_ms is None:
                continue
            self._last_event = event.number
            at = min(now, self._booted_at + (state.clock_ms - event.age_ms) / 1000)
            if event.kind == KEYPAD:
                news.append(KeyPress(self._node, event.value, at))
            else:
                news += self._change(event.kind, event.value, at)
        if state.stuck_key != self._stuck_key:
            self._stuck_key = state.stuck_key
            news.append(Health(self._node, Problem.STUCK_KEY if state.stuck_key else None, KEYPAD))
        return news + self._change(PAD, state.pad, now) + self._change(CHAIN, state.chain, now)

    def _change(self, part: str, value: Any, at: float) -> list[Reading]:
        before, self._known[part] = self._known[part], value
        if value == before:
            return []
        if value == DOWN:
            return [Health(self._node, _PROBLEMS[part], part)]
        news: list[Reading] = [Health(self._node, None, part)] if before == DOWN else []
        if value is not None:
            news.append(self._reading(part, value, at))
        return news

    def _reading(self, part: str, value: Any, at: float) -> Reading:
        if part == PAD:
            uids, crowded = value
            return Tags(self._node, uids, at, crowded)
        inputs = frozenset(n for n in range(value.bit_length()) if value >> n & 1)
        return Magnets(self._node, inputs, at)
