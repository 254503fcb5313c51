import pytest

from tablekeeper.devices.component import Context
from tablekeeper.devices.hardware import Hardware
from tablekeeper.devices.switches import Switches
from tablekeeper.virtual.clock import VirtualClock
from tablekeeper.virtual.pins import wired_pins


class Wire:
    def __init__(self, name, closed=False):
        self.clock, self.heard = VirtualClock(), []
        factory = wired_pins(self.clock)
        self.pin = factory.pin(5)
        self.pin.ground(closed)
        self.switches = Switches(
            {name: 5},
            Context(self.clock, Hardware(factory, None, None), self.heard.append, None, None),
        )
        self.clock.advance(1)

    def hold(self, closed, ms, bounces=0, passing=None):
        for level in [closed, not closed] * bounces:
            self.pin.ground(level)
            (passing or self.clock.advance)(0.001)
        self.pin.ground(closed)
        (passing or self.clock.advance)(ms / 1000)

    @property
    def edges(self):
        return [switch.closed for switch in self.heard if not switch.first]


def test_a_press_counts_on_its_first_edge():
    wire = Wire("big-1")
    wire.hold(True, 0.2)
    assert wire.edges == [True]


@pytest.mark.parametrize("held_ms", [2, 80])
def test_fifty_chattering_presses_are_fifty_and_end_released(held_ms):
    wire = Wire("big-1")
    for _ in range(50):
        wire.hold(True, held_ms, bounces=5)
        wire.hold(False, 60, bounces=5)
    assert wire.edges == [True, False] * 50


def test_presses_during_a_stalled_loop_are_told_apart():
    wire = Wire("big-1")
    for closed in (True, False) * 3:
        wire.hold(closed, 100, bounces=3, passing=wire.clock.stall)
    wire.clock.advance(0)
    assert wire.edges == [True, False] * 3


def test_a_button_stuck_at_start_up_is_no_press_even_as_it_bounces_free():
    wire = Wire("big-1", closed=True)
    wire.hold(False, 100, bounces=5)
    assert wire.edges == [False]


def test_a_held_button_is_one_press():
    wire = Wire("big-1")
    wire.hold(True, 60_000)
    assert wire.edges == [True]


def test_a_spike_on_a_docks_wire_is_no_magnet():
    wire = Wire("dock-1")
    wire.hold(True, 3)
    wire.hold(False, 100)
    assert wire.edges == []
    wire.hold(True, 100, bounces=4)
    assert wire.edges == [True]
