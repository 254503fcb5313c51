"""Buttons and dock sensors on GPIO pins, debounced here since no back end does it reliably."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from gpiozero import InputDevice

from tablekeeper.api.section import Section
from tablekeeper.clock import Alarm
from tablekeeper.devices.component import Component, Context, Needs, Plan
from tablekeeper.devices.findings import Finding, failed, note, ok
from tablekeeper.devices.gpio import open_pin, release
from tablekeeper.devices.readings import Switch, is_dock
from tablekeeper.devices.states import DeviceStates
from tablekeeper.devices.wiring import DEFAULT_PINS, MORE_BUTTONS, Wiring
from tablekeeper.errors import counted, listed

BOUNCE_SECONDS = 0.02

SPIKE_SECONDS = 2**-14
"""A contact counts once it has been closed for 61 µs. A power of two adds up exactly."""

_EDGE_DELAY_SECONDS = 0.003
"""How long a back end may take to tell of an edge. lgpio polls every 0.5 ms."""

_OLDEST_STAMP_SECONDS = 10.0


def configure(settings: Section, wiring: Wiring) -> Iterator[Plan]:
    inputs = {*DEFAULT_PINS, *MORE_BUTTONS} - {"buzzer"}
    pins = {name: pin for name, pin in wiring.pins.items() if name in inputs}
    yield Plan("Buttons", partial(Switches, pins))


class _Edge(NamedTuple):
    contact: "_Contact"
    closed: bool
    at: float


class _Contact:
    """One pin, and its debouncing.

    A button's press counts at once, and its release when the contact has stayed open. A dock is
    looked at a moment after an edge, which also lets a reed switch finish bouncing.
    """

    def __init__(
        self, name: str, pin: int, context: Context, on_edge: Callable[[_Edge], None]
    ) -> None:
        self.name = name
        self.pin = pin
        self.device = open_pin(InputDevice, context.hardware.pins, name, pin, pull_up=True)
        self._is_dock = is_dock(name)
        self._clock = context.clock
        self._on_edge = on_edge
        self.unsettled_since: float | None = None
        """When the pin first disagreed with what was reported."""
        self.line = self.device.pin
        self.line.edges = "both"
        self.line.when_changed = self._stamp
        self._level = self.closed = bool(self.device.is_active)

    def follow(self, closed: bool, at: float) -> Switch | None:
        self._level = closed
        if closed and not self._is_dock:
            self.unsettled_since = None
            return self._change(at)
        if self.unsettled_since is None or not self._is_dock:
            self.unsettled_since = at
        return None

    def settle(self, now: float) -> Switch | None:
        since = self.unsettled_since
        if since is None or now < since + BOUNCE_SECONDS:
            return None
        self.unsettled_since = None
        return self._change(since)

    def _change(self, at: float) -> Switch | None:
        if self.closed == self._level:
            return None
        self.closed = self._level
        return Switch(self.name, self.closed, at)

    def _stamp(self, ticks: float, level: int) -> None:
        """Runs on the back end's thread. lgpio's `ticks` are the kernel's stamp of the edge.

        gpiozero does not promise which clock they are on, so they are used only if they fit ours.
        """
        now = self._clock.now()
        at = ticks if 0 <= now - ticks < _OLDEST_STAMP_SECONDS else now
        self._on_edge(_Edge(self, not level, at))


class Switches(Component):
    """All the input pins. Their edges share one queue, so that the first press is told first."""

    def __init__(self, pins: Mapping[str, int], context: Context) -> None:
        self._clock = context.clock
        self._report = context.report
        self._edges: deque[_Edge] = deque()
        self._alarm = Alarm(context.clock, self._take_edges)
        self._looked_at: float | None = None
        self._contacts = [_Contact(*pair, context, self._enqueue) for pair in pins.items()]
        for contact in self._contacts:
            first = Switch(contact.name, contact.closed, self._clock.now(), first=True)
            self._clock.post(partial(self._report, first))

    async def check(self, states: DeviceStates, needs: Needs) -> list[Finding]:
        docks = [each for each in self._contacts if is_dock(each.name)]
        buttons = [each for each in self._contacts if each not in docks]
        return [*_check_buttons(buttons), _check_docks(docks)]

    def close(self) -> None:
        self._alarm.set(None)
        while self._contacts:
            release(self._contacts.pop().device)

    def _enqueue(self, edge: _Edge) -> None:
        self._edges.append(edge)
        self._clock.post(self._take_edges)

    def _take_edges(self) -> None:
        while self._edges and self._contacts:
            contact, closed, at = self._edges[0]
            is_real = self._outlasts_a_spike(contact, at) if closed else True
            if is_real is None:
                self._look_again(at)
                return
            self._edges.popleft()
            # If the loop was late, the stamps still tell two presses from one.
            if earlier := contact.settle(at):
                self._report(earlier)
            if is_real and (change := contact.follow(closed, at + closed * SPIKE_SECONDS)):
                self._report(change)
        self._settle_all()

    def _outlasts_a_spike(self, contact: _Contact, closed_at: float) -> bool | None:
        """None if it is too soon to say."""
        now, due = self._clock.now(), closed_at + SPIKE_SECONDS
        still_closed = now >= due and not contact.line.state
        for edge in tuple(self._edges)[1:]:
            if edge.contact is contact:
                # Its end is known, so no press is held up by allowing for a late interrupt.
                return edge.at >= due + SPIKE_SECONDS
        if still_closed or now >= due + _EDGE_DELAY_SECONDS:
            return still_closed
        return None

    def _look_again(self, closed_at: float) -> None:
        now, due = self._clock.now(), closed_at + SPIKE_SECONDS
        looked_at, self._looked_at = self._looked_at, now
        if now < due + SPIKE_SECONDS and now != looked_at:
            # A timer would round these microseconds up to a millisecond.
            self._clock.post(self._take_edges)
        else:
            self._alarm.set(due if now < due else due + _EDGE_DELAY_SECONDS)

    def _settle_all(self) -> None:
        now = self._clock.now()
        for contact in self._contacts:
            if change := contact.settle(now):
                self._report(change)
        waits = (each.unsettled_since for each in self._contacts)
        since = min((since for since in waits if since is not None), default=None)
        self._alarm.set(None if since is None else since + BOUNCE_SECONDS)


def _check_buttons(buttons: list[_Contact]) -> list[Finding]:
    fix = "If nobody holds it, look for a short to ground, or a wire on its NC terminal."
    stuck = [
        failed(
            "Buttons", f"The {each.name.replace('-', ' ')} button (GPIO {each.pin}) is down.", fix
        )
        for each in buttons
        if each.closed
    ]
    text = f"{counted(len(buttons), 'button')}, none stuck. Try each with --live."
    return stuck or [ok("Buttons", text)]


def _check_docks(docks: list[_Contact]) -> Finding:
    if empty := [each.name.removeprefix("dock-") for each in docks if not each.closed]:
        fix = "If one lies there, check its magnet and the sensor's wires."
        return note("Docks", f"Nothing is sensed in dock {listed(empty, 'or')}.", fix)
    return ok("Docks", "Each is full." if docks else "None is fitted.")
