import pytest

from tablekeeper.devices.readings import Attached
from tests.firmware.modelled_node import ModelledNode
from tests.firmware.models.tag import Tag


def type_on(node, keys, hold_ms=50, every_ms=100, chatter_ms=0):
    for number, key in enumerate(keys):
        at = node.time.us + number * every_ms * 1000
        node.keypad.press(key, at, hold_ms * 1000, chatter_ms * 1000)
    node.run(len(keys) * every_ms + hold_ms + 50)


def test_every_key_is_where_it_is_printed():
    node = ModelledNode().start()
    type_on(node, "123456789*0#")
    assert node.keys == "123456789*0#"


@pytest.mark.parametrize("hold_ms", [40, 15], ids=["held", "released within the debounce time"])
def test_fifty_chattering_presses_count_as_fifty(hold_ms):
    node = ModelledNode().start()
    type_on(node, "5" * 50, hold_ms, every_ms=90, chatter_ms=10)
    type_on(node, "5")
    assert node.keys == "5" * 51


def test_three_corners_of_a_rectangle_fake_no_fourth():
    node = ModelledNode().start()
    type_on(node, "124", hold_ms=500, chatter_ms=5)
    assert node.keys.startswith("12")
    assert "5" not in node.keys


def test_fast_typing_may_overlap_two_keys():
    node = ModelledNode().start()
    type_on(node, "1470", hold_ms=90, every_ms=60)
    assert node.keys == "1470"


def test_a_held_key_counts_once_and_one_stuck_from_the_start_never():
    node = ModelledNode()
    node.keypad.press("9", 0, 10_000_000)
    node.run(500)
    type_on(node, "1", hold_ms=2000)
    assert node.keys == "1"


def test_a_spike_is_no_press():
    node = ModelledNode().start()
    type_on(node, "5" * 100, hold_ms=0.2, every_ms=7.03)
    assert node.keys == ""


@pytest.mark.parametrize("pad", ["pile", "hung", "missing"])
def test_the_pad_never_costs_a_key(pad):
    node = ModelledNode().start()
    node.reader.hung = pad == "hung"
    node.reader.dead_bus = 0 if pad == "missing" else None
    for number in range(9):
        node.reader.put(Tag(f"04a1b2c3d4e5f60718{number:02x}"))
    type_on(node, "1234567890" * 3, hold_ms=20, every_ms=53)
    assert node.keys == "1234567890" * 3


@pytest.mark.slow
def test_a_key_that_is_held_for_a_quarter_of_a_minute_is_named_until_it_comes_up():
    node = ModelledNode(Attached(keypad=True)).start()
    node.keypad.press("5", node.time.us, 15_500_000)
    node.run(14_900)
    assert node.problems == []
    node.run(800)
    assert (node.keys, node.problems) == ("5", [("keypad", "has a stuck key"), ("keypad", None)])
