"""Lines that are lost, late, repeated, damaged or plain wrong."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablekeeper.devices.readings import Tags
from tablekeeper_node import protocol
from tests.nodes.conftest import Rig

CARD = "04a1b2c3d4e580"


def test_a_tap_and_a_key_whose_lines_were_lost_arrive_once_at_their_true_times(rig):
    rig.hold_lines()
    came = rig.clock.now()
    rig.node.set_tags((CARD,))
    rig.wait(0.2)
    rig.node.set_tags(())
    rig.node.press("7")
    rig.reconnect()
    rig.wait(10)
    assert (rig.pads, rig.keys) == ([(CARD,), ()], "7")
    assert [s.at for s in rig.heard(Tags)] == pytest.approx([came, came + 0.2], abs=0.002)


@pytest.mark.parametrize("phase", [0, 0.5, 0.88])
def test_what_happens_in_a_two_second_stall_is_played_and_dated(rig, phase):
    rig.wait(phase)
    times = []
    for key in "12345678":
        rig.clock.stall(0.25)
        rig.node.press(key)
        rig.node.set_tags((CARD,) if int(key) % 2 else ())
        times.append(rig.clock.now())
    rig.wait(5)
    assert (rig.keys, rig.problems) == ("12345678", [])
    assert [s.at for s in rig.heard(Tags)] == pytest.approx(times, abs=0.002)


def test_keys_pressed_while_the_daemon_is_stopped_for_a_minute_are_not_played(rig):
    for second in range(60):
        rig.clock.stall(1)
        rig.node.press("1")
        rig.node.set_tags((CARD,) if second % 2 else ("deadbeef",))
    rig.wait()
    rig.node.press("2")
    rig.wait(5)
    assert (rig.keys, rig.pads, rig.problems) == ("2", [(CARD,)], [])


def test_lines_left_over_from_an_earlier_daemon_count_for_nothing(rig):
    stale = rig.hold_lines()
    rig.node.set_tags((CARD,))
    rig.node.press("1")
    rig.node.set_tags(())
    rig.nodes.drop()
    rig.start_daemon()
    rig.reconnect()
    rig.node.send(b"".join(stale)[20:])
    rig.wait(2)
    assert (rig.keys, rig.pads) == ("", [()])


def test_a_line_with_any_one_bit_wrong_is_ignored(rig):
    held = rig.hold_lines()
    rig.node.press("1")
    (line,) = held
    for bit in range(8 * (len(line) - 1)):
        damaged = bytearray(line)
        damaged[bit // 8] ^= 1 << bit % 8
        rig.cable(bytes(damaged))
    rig.wait()
    assert rig.log == []
    rig.cable(b"x" * 1_000_000 + line)
    rig.wait()
    assert rig.keys == "1"


def test_a_node_of_another_version_only_says_who_it_is(rig, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(protocol, "VERSION", 99)
        call = protocol.frame(protocol.FROM_PI, (protocol.CALL, "session", [], (1, 0)))
    said = rig.hold_lines()
    rig.node.receive(call)
    assert said == [protocol.frame(protocol.FROM_NODE, ("seat", protocol.STRANGER))]
    assert rig.node.blink == (0, 0)


@settings(max_examples=60)
@given(st.lists(st.tuples(st.sampled_from("0123456789*#"), st.integers(0, 3), st.integers(1, 90))))
def test_keys_arrive_once_and_in_order_however_lines_are_lost_repeated_and_cut(presses):
    rig = Rig()
    held = rig.hold_lines()
    lost = 0
    for key, copies, cut in presses:
        rig.node.press(key)
        lost = 0 if copies else lost + 1
        if lost == protocol.EVENTS_KEPT:
            copies, lost = 1, 0
        data = held[-1] * copies + held[0] * (copies > 2)
        for start in range(0, len(data), cut):
            rig.cable(data[start : start + cut])
            rig.wait(0)
    rig.reconnect()
    rig.wait(1)
    assert rig.keys == "".join(key for key, _, _ in presses)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(["down", "pad", "keypad", "1", ""]),
    lambda inner: st.lists(inner, max_size=4),
    max_leaves=8,
)


@settings(max_examples=100)
@given(st.integers(0, 4), JSON, st.sampled_from(["call", "beep", "details", "what"]))
def test_nonsense_with_a_sound_checksum_crashes_neither_end(place, nonsense, order):
    rig = Rig()
    fields = [None, None, 5, [[99, 0, "pad", nonsense]], False]
    fields[place] = nonsense
    start = ("seat", "state", "boot", rig.node._node.session)
    rig.node.send(protocol.frame(protocol.FROM_NODE, (*start, *fields)))
    rig.node.receive(protocol.frame(protocol.FROM_PI, (order, *[nonsense] * place)))
    rig.wait(1)
    rig.log.clear()
    rig.node.press("5")
    rig.wait()
    assert rig.keys == "5"
