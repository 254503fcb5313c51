import random

import pytest

from tablekeeper.devices.component import Context
from tablekeeper.devices.hardware import Hardware
from tablekeeper.devices.switches import Switches
from tablekeeper.virtual.clock import VirtualClock
from tablekeeper.virtual.pins import wired_pins


class Wires:
    """Switches on mock pins. `hold` works the first."""

    def __init__(self, *names, closed=False):
        self.clock, self.heard = VirtualClock(), []
        factory, numbers = wired_pins(self.clock), dict(zip(names, (5, 6), strict=False))
        self.pins = {name: factory.pin(number) for name, number in numbers.items()}
        self.pin = self.pins[names[0]]
        self.pin.ground(closed)
        context = Context(self.clock, Hardware(factory, None, None), self.heard.append, None, None)
        self.switches = Switches(numbers, context)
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


def test_a_press_counts_within_a_fifth_of_a_millisecond():
    wires = Wires("big-1")
    wires.hold(True, 0.2)
    assert wires.edges == [True]


@pytest.mark.parametrize("name", ["roll", "big-1"])
@pytest.mark.parametrize("loop", ["advance", "stall"])
def test_spikes_of_20_microseconds_are_no_press_and_hide_none(name, loop):
    wires = Wires(name)
    passing = getattr(wires.clock, loop)
    for _ in range(20):
        wires.hold(True, 0.02, passing=passing)
        wires.hold(False, 0.3, passing=passing)
    wires.hold(False, 100)
    assert wires.edges == []
    wires.hold(True, 0.02, passing=passing)
    wires.hold(False, 1, passing=passing)
    wires.hold(True, 1)
    assert wires.edges == [True]


def test_a_spike_whose_end_the_back_end_misses_is_no_press():
    wires = Wires("roll")
    wires.pin.ground(True)
    wires.pin.edges = "none"
    wires.hold(False, 100)
    wires.pin.edges = "both"
    assert wires.edges == []
    wires.hold(True, 1)
    assert wires.edges == [True]


def test_of_two_presses_a_millisecond_apart_the_first_wins_with_its_true_time():
    wires, chance = Wires("big-1", "big-2"), random.Random(1)
    for _ in range(1000):
        order, began = chance.sample(list(wires.pins), 2), wires.clock.now()
        passing = chance.choice((wires.clock.advance, wires.clock.stall))
        wires.heard.clear()
        for name in order:
            for level in (True, False, True)[: chance.choice((1, 3))]:  # it may bounce
                wires.pins[name].ground(level)
                passing(0.0002)
            passing(began + 0.001 - wires.clock.now() if name == order[0] else 0.05)
        wires.clock.advance(0)
        assert [switch.name for switch in wires.heard] == order
        stamps = [switch.at - began for switch in wires.heard]
        assert stamps == pytest.approx([0, 0.001], abs=0.0002)
        for pin in wires.pins.values():
            pin.ground(False)
        wires.clock.advance(0.1)


def test_a_stamp_from_another_clock_is_not_believed():
    wires = Wires("big-1")
    wires.pin.ground(True, ago=-1.7e9)
    wires.clock.advance(0.001)
    assert wires.heard[-1].at == pytest.approx(1, abs=0.001)


@pytest.mark.parametrize("held_ms", [2, 80])
def test_fifty_bouncing_presses_are_fifty_and_end_released(held_ms):
    wires = Wires("big-1")
    for _ in range(50):
        wires.hold(True, held_ms, bounces=5)
        wires.hold(False, 60, bounces=5)
    assert wires.edges == [True, False] * 50


def test_presses_during_a_stalled_loop_are_told_apart():
    wires = Wires("big-1")
    for closed in (True, False) * 3:
        wires.hold(closed, 100, bounces=3, passing=wires.clock.stall)
    wires.clock.advance(0)
    assert wires.edges == [True, False] * 3


def test_a_button_stuck_at_start_up_is_no_press_even_as_it_bounces_free():
    wires = Wires("big-1", closed=True)
    wires.hold(False, 100, bounces=5)
    assert wires.edges == [False]


def test_a_held_button_is_one_press():
    wires = Wires("big-1")
    wires.hold(True, 60_000)
    assert wires.edges == [True]


def test_a_spike_on_a_docks_wire_is_no_magnet_and_a_reed_switch_may_bounce():
    wires = Wires("dock-1")
    wires.hold(True, 3)
    wires.hold(False, 100)
    assert wires.edges == []
    for closed in (True, False):
        wires.hold(closed, 100, bounces=4)
    assert wires.edges == [True, False]
