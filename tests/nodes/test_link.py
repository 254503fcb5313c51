"""Finding nodes, losing them and getting them back."""

import pytest

from tablekeeper.devices.nodes.link import NodeDetails
from tablekeeper.devices.readings import Attached, Health, KeyPress, Magnets, Tags
from tablekeeper.virtual.nodes import VirtualNode
from tablekeeper_node import protocol

CARD = "04a1b2c3d4e580"


def test_a_new_daemon_hears_health_first_and_then_what_lies_there(rig):
    rig.nodes.drop()
    rig.node.set_tags((CARD, "deadbeef"))
    rig.node.set_magnets(frozenset({0, 27}))
    rig.node.press("1")
    rig.start_daemon()
    assert rig.log == []
    now = pytest.approx(rig.clock.now(), abs=0.002)
    rig.wait(2)
    assert rig.log == [
        Health("seat", None),
        Tags("seat", (CARD, "deadbeef"), now),
        Magnets("seat", frozenset({0, 27}), now),
    ]


def test_an_idle_hour_is_one_line_over_and_over(rig):
    rig.wait(5)
    send, lines = rig.node.send, []
    rig.node.send = lambda line: (lines.append(line), send(line))
    rig.wait(3600)
    assert (len(lines), len(set(lines)), rig.log) == (4000, 1, [])


def test_a_node_that_returns_under_another_name_loses_and_doubles_nothing(rig):
    rig.nodes.light("seat", (100, 100))
    rig.node.press("1")
    rig.wait()
    before = rig.ports.find()
    rig.ports.unplug(rig.node)
    assert rig.node.blink == (0, 0)
    rig.node.set_tags((CARD,))
    rig.ports.plug(rig.node)
    rig.wait()
    rig.node.press("2")
    rig.wait(5)
    assert rig.ports.find() != before
    assert (rig.problems, rig.keys, rig.pads) == (["is unplugged", None], "12", [(CARD,)])
    assert rig.node.blink == (100, 100)


@pytest.mark.parametrize("after", [0, 0.3, 0.89, 0.9])
def test_a_silent_node_is_named_in_time_and_its_keys_are_not_kept(rig, after):
    rig.wait(after)
    rig.hold_lines()
    rig.wait(2.9)
    assert (rig.problems, rig.pads) == (["does not answer"], [])
    rig.node.press("1")
    rig.reconnect()
    rig.wait(1)
    assert (rig.problems, rig.pads, rig.keys) == (["does not answer", None], [()], "")


def test_a_node_that_reboots_in_place_gets_its_orders_again(rig):
    rig.nodes.light("seat", (1, 0))
    for key in "123":
        rig.node.press(key)
    rig.wait()
    rig.node.restart()
    rig.wait(1)
    rig.node.press("4")
    rig.wait()
    assert (rig.keys, rig.node.blink, rig.problems) == ("1234", (1, 0), [])


@pytest.mark.parametrize("part", ["pad", "chain"])
def test_a_broken_part_is_named_again_after_a_replugging(rig, part):
    rig.node.break_part(part, True)
    rig.wait()
    rig.ports.unplug(rig.node)
    rig.ports.plug(rig.node)
    rig.wait()
    rig.node.break_part(part, False)
    rig.wait()
    told = [(health.part, health.problem is None) for health in rig.heard(Health)]
    assert told == [(part, False), ("", False), ("", True), (part, False), (part, True)]
    assert isinstance(rig.log[-1], Tags if part == "pad" else Magnets)


def test_a_part_that_is_taken_away_takes_its_problem_with_it(rig):
    rig.node.break_part("chain", True)
    rig.attached = Attached(pad=True)
    rig.nodes.reconfigure()
    rig.node.press("1")
    rig.wait()
    assert rig.log == [Health("seat", "is broken", "chain"), Health("seat", None, "chain")]


@pytest.mark.parametrize(("change", "age"), [(-1, "old"), (1, "newer")])
def test_other_firmware_is_named_once_with_the_fix(rig, monkeypatch, change, age):
    def other_version(_):
        with monkeypatch.context() as patch:
            patch.setattr(protocol, "VERSION", protocol.VERSION + change)
            line = protocol.frame(protocol.FROM_NODE, ("seat", "a shape", {"unknown": "here"}))
        rig.node.send(line)

    rig.node.receive = other_version
    rig.wait(10)
    assert rig.problems[-1] == f"has {age} firmware"
    assert rig.problems[:-1] in ([], ["is unplugged"])
    assert rig.details()[0].firmware == protocol.VERSION + change


def test_of_two_picos_with_one_id_the_second_waits(rig, caplog):
    twin = VirtualNode(rig.clock, "seat")
    rig.ports.plug(twin)
    rig.wait(2)
    twin.press("9")
    assert "same id" in rig.details()[1].problem
    assert caplog.text.count("same id") == 1
    rig.ports.unplug(rig.node)
    rig.wait()
    twin.press("1")
    rig.wait()
    assert (rig.problems, rig.keys) == (["is unplugged", None], "1")


def test_a_beep_replaces_the_last_and_closing_silences_it(rig):
    beeps = []
    rig.node.on_beep = beeps.append
    rig.nodes.light("seat", (1, 0))
    for notes in (((440, 100), (0, 50)), (), ((880, 9000),)):
        rig.nodes.beep("seat", notes)
    rig.nodes.beep("nobody", ((440, 100),))
    rig.nodes.close()
    assert (beeps, rig.node.blink) == ([((440, 100), (0, 50)), (), ((880, 9000),), ()], (0, 0))


def test_a_node_goes_dark_when_its_daemon_is_killed(rig):
    rig.nodes.light("seat", (1, 0))
    rig.nodes.drop()
    rig.wait(4.1)
    assert (rig.node.blink, rig.log) == ((0, 0), [])


def test_a_second_daemon_takes_nothing_from_the_first(rig):
    first = rig.nodes
    rig.start_daemon()
    assert rig.details() == [NodeDetails("virtual-0", "is in use by another program")]
    rig.nodes.close()
    rig.nodes = first
    rig.node.press("1")
    assert rig.details() == [NodeDetails("virtual-0", None, "seat", protocol.VERSION, 0x92, 50, 0)]
    assert (rig.keys, rig.problems) == ("1", [])


def test_ports_can_be_lent_out(rig):
    rig.nodes.release()
    rig.wait(10)
    rig.ports.open("virtual-0", print, print).close()
    rig.nodes.reclaim()
    rig.wait()
    assert rig.problems == ["is being updated", None]


def test_a_pico_that_only_echoes_is_no_node(rig):
    console = VirtualNode(rig.clock, "console")
    console.receive = lambda data: console.send(data)
    rig.ports.plug(console)
    rig.wait(10)
    assert rig.log == []
    assert rig.details()[1] == NodeDetails("virtual-1", "has no firmware")


def test_a_pico_that_has_never_answered_is_soon_called_only_once_a_minute(rig):
    blank, calls = VirtualNode(rig.clock, "blank"), []
    blank.receive = calls.append
    rig.ports.plug(blank)
    rig.wait(3600)
    assert 60 <= len(calls) <= 80
    del blank.receive
    rig.wait(60)
    assert rig.log[0] == Health("blank", None)


def test_a_key_carries_the_time_of_its_press_through_a_stall(rig):
    rig.node.press("1")
    rig.wait(0.2)
    pressed = rig.clock.now()
    rig.node.press("2")
    rig.clock.stall(0.5)
    rig.wait()
    assert rig.heard(KeyPress)[-1].at == pytest.approx(pressed, abs=0.002)


def test_details_wait_for_a_node_whose_answer_is_held_up(rig):
    found, held = [], rig.hold_lines()
    rig.nodes.details(found.extend)
    rig.wait(0.7)
    rig.reconnect()
    for line in held:
        rig.node.send(line)
    rig.wait(0.5)
    assert [details.reader_chip for details in found] == [0x92]


def test_details_are_not_asked_of_a_node_before_it_is_told_to_run_its_reader(rig):
    rig.nodes.close()
    rig.ports.unplug(rig.node)
    rig.ports.plug(rig.node)
    rig.start_daemon()
    found = []
    rig.nodes.details(found.extend)
    rig.wait(1)
    assert [(each.reader_chip, each.polls_per_second) for each in found] == [(0x92, 50)]


def test_details_are_asked_again_when_the_answer_is_lost(rig):
    found = []
    rig.hold_lines()
    rig.nodes.details(found.extend)
    rig.reconnect()
    rig.wait(1)
    assert [details.reader_chip for details in found] == [0x92]
