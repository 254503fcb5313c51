import random

import pytest

from benchmarks import firmware as benchmark
from tablekeeper_node import protocol
from tests.firmware.modelled_node import STALL_US, ModelledNode
from tests.firmware.models.circuit import LED, Reset, Time
from tests.firmware.models.tag import Tag

pytestmark = pytest.mark.slow


def trace(node, ms, read):
    """What `read` gave, as (value, milliseconds)."""
    spans = []
    end = node.seconds + ms / 1000
    while node.seconds < end:
        began, value = node.seconds, read()
        node.run((end - began) * 1000, until=lambda value=value: read() != value)
        spans.append((value, pytest.approx((node.seconds - began) * 1000, abs=12)))
    return spans


@pytest.fixture
def node():
    return ModelledNode().start()


def test_a_tune_plays_in_time(node):
    node.nodes.beep(node.circuit.unique_id, ((880, 100), (0, 50), (1, 60), (440, 200)))
    tune = trace(node, 600, lambda: node.circuit.hertz)
    assert tune[1:-1] == [(880, 100), (0, 50), (20, 60), (440, 200)]
    assert node.circuit.hertz == 0


def test_the_led_blinks_evenly_through_heartbeats(node):
    node.nodes.light(node.circuit.unique_id, (100, 300))
    blinks = trace(node, 2100, lambda: node.circuit.levels[LED])
    assert blinks[1:11] == [(1, 100), (0, 300)] * 5


@pytest.mark.parametrize(("end", "ms"), [("close", 30), ("drop", protocol.TIMEOUT_MS)])
def test_it_falls_silent_when_the_pi_does(node, end, ms):
    node.nodes.light(node.circuit.unique_id, (1, 0))
    node.nodes.beep(node.circuit.unique_id, ((880, 60_000),))
    node.run(100)
    assert (node.circuit.hertz, node.circuit.levels[LED]) == (880, 1)
    getattr(node.nodes, end)()
    node.run(ms)
    node.cable.lines.clear()
    node.keypad.press("1", node.time.us, 50_000)
    node.run(100)
    assert (node.circuit.hertz, node.circuit.levels[LED], node.cable.lines) == (0, 0, [])


def test_a_pi_that_does_not_read_stalls_it_once_at_most(node):
    node.cable.room = 300
    for number in range(20):
        node.keypad.press("1", node.time.us + number * 100_000, 50_000)
    node.run(4000)
    assert node.longest_step_us < STALL_US + 20_000 < node.circuit.watchdog_ms * 1000
    node.longest_step_us = 0
    node.run(2000)
    assert node.longest_step_us < 20_000

    node.cable.room = None
    node.run(1000)
    node.keypad.press("2", node.time.us, 50_000)
    node.run(100)
    assert node.keys == "2"


def test_noise_on_the_line_costs_no_key(node):
    noise = random.Random(7).randbytes(2000) + b"\r\x03\x03AT+GCAP\r" + b"x" * 3000
    node.cable.write(noise + b"".join(node.cable.lines))
    node.keypad.press("3", node.time.us + 100_000, 30_000)
    node.run(4000)
    assert (node.keys, node.problems, node.cable.to_node[100:]) == ("3", [], b"")


@pytest.mark.parametrize("wrap_ms", [505, 540, 700, 830])
def test_the_tick_counters_may_wrap_at_any_moment(monkeypatch, wrap_ms):
    monkeypatch.setattr(Time, "WRAP_AFTER_US", wrap_ms * 1000)
    node = ModelledNode().start()
    before = Time.ticks_ms()
    node.reader.put(tag := Tag("deadbeef"))
    node.keypad.press("4", node.time.us, 50_000, 10_000)
    node.run(150)
    node.reader.lift(tag)
    node.run(290)
    assert Time.ticks_ms() < before
    assert (node.keys, node.pads, node.problems) == ("4", [("deadbeef",), ()], [])


def test_the_watchdog_waits_for_the_pi_and_is_then_fed():
    node = ModelledNode()
    node.nodes.drop()
    node.cable.to_node[:] = protocol.frame(protocol.FROM_PI, (protocol.DETAILS,))
    node.run(100)
    assert node.circuit.watchdog_ms is None
    node.nodes.reclaim()
    node.run(100)
    node.nodes.drop()
    node.run(5000)
    assert node.circuit.watchdog_ms
    assert node.time.us - node.circuit.fed_at < 20_000


def test_an_error_of_its_own_reboots_it(node):
    node.reader.noise = lambda: 1 / 0
    with pytest.raises(Reset):
        node.run_main()


def test_mpremote_gets_the_console_of_a_node_that_no_pi_has_called():
    node = ModelledNode()
    node.nodes.drop()
    node.cable.to_node[:] = b"a lone \x03 is noise\r\x03\r\x01"
    node.run_main()
    assert node.cable.to_node == b"\r\x01"


def test_mpremote_reboots_a_node_whose_pi_has_gone(node):
    node.nodes.close()
    node.cable.write(b"\r\x03")
    with pytest.raises(Reset):
        node.run_main()


def test_a_short_run_of_the_benchmark_meets_its_targets_in_modelled_time():
    resting = (benchmark.ENVELOPE,)
    assert max(benchmark.empty_poll_transfers()) <= 60
    assert max(benchmark.tag_ms((), 5) + benchmark.tag_ms(resting, 10)) <= 40
    assert max(benchmark.key_ms(resting, 20)) <= 25
