"""From readings to seats and things, with any mix of devices."""

import msgspec
import pytest

from tablekeeper.api.gestures import ERASE, Button, Key, Moved, Press
from tablekeeper.api.places import TABLE, TABLE_PAD
from tablekeeper.api.text import named
from tablekeeper.devices.readings import (
    KEYPAD,
    PAD,
    Attached,
    Health,
    KeyPress,
    Problem,
    Switch,
    Tags,
    Tap,
)
from tablekeeper.sensing.enrolment import Enrolment
from tablekeeper.sensing.input_mapper import InputMapper, Trouble
from tablekeeper.sensing.occupancy import Known

TAGS = {"04aa": "envelope-1", "0012345678": "envelope-1", "08123456": "envelope-2"}
MIXED = Enrolment(
    nodes={"pico": "seat-1"},
    stickers=TAGS,
    keypads={"usb:1": "seat-2", "usb:2": "table"},
    pads={"usb:3": "seat-2"},
    wired_pads={"rc522": "table"},
)


def started(enrolment=MIXED):
    sensing = InputMapper(enrolment, Known(), 0)
    for device in sensing.needs.enrolled:
        sensing.read(Health(device, None))
    for device in ("pico", "rc522"):
        sensing.read(Tags(device, (), 0))
    sensing.settle(3)
    return sensing


def faults(sensing):
    return {fault.name: named(fault.text, {}) for fault in sensing.faults()}


def arrival(thing, place):
    return [Moved(thing, place, arrived=True)]


def test_a_released_enrolment_opens_whole():
    """The migration moves its pieces' names to the people."""
    stored = b"""{"nodes": {"a": "seat-1", "b": "boards"}, "stickers": {"04aa": "piece-1"},
        "spaces": {"0": "red-1"}}"""
    enrolment = msgspec.json.decode(stored, type=Enrolment).filled_from(Enrolment())
    assert (
        msgspec.json.decode(stored).items()
        <= msgspec.json.decode(msgspec.json.encode(enrolment)).items()
    )
    assert InputMapper(enrolment, Known(), 0).needs.enrolled == {
        "a": Attached(keypad=True, pad=True),
        "b": Attached(chain=True),
    }


def test_a_reader_that_left_the_settings_is_no_longer_expected():
    enrolment = MIXED.filled_from(Enrolment(wired_pads={"pn532": "seat-3"}))
    assert (enrolment.wired_pads, enrolment.pads) == ({"pn532": "seat-3"}, MIXED.pads)


@pytest.mark.parametrize(
    ("device", "key", "inputs"),
    [
        ("usb:1", "7", [Key(2, "7")]),
        ("usb:1", "+", [Press(2)]),
        ("usb:1", "erase", [Key(2, ERASE)]),
        ("usb:1", "/", []),
        ("usb:2", "#", [Key(TABLE, "#")]),
        ("usb:2", "+", [Press(TABLE)]),
        ("usb:2", "/", [Button("menu")]),
        ("usb:2", ".", [Button("roll")]),
    ],
)
def test_a_numpads_keys(device, key, inputs):
    assert started().read(KeyPress(device, key, 3)) == inputs


def test_a_keypad_that_is_not_enrolled_plays_for_nobody():
    [trouble] = started().read(KeyPress("usb:9", "1", 3))
    assert isinstance(trouble, Trouble)


def test_a_thing_is_known_by_each_of_its_ids():
    sensing = started()
    assert sensing.read(Tags("rc522", ("04aa",), 3)) == arrival("envelope-1", TABLE_PAD)
    assert sensing.read(Tap("usb:3", "0012345678", 3)) == arrival("envelope-1", "pad-2")


def test_a_tap_arrives_once_and_never_rests():
    sensing = started()
    assert sensing.occupancy.on("pad-2") == {}
    assert sensing.read(Tap("usb:3", "08123456", 3)) == arrival("envelope-2", "pad-2")
    assert sensing.occupancy.seen("pad-2") == {}
    assert sensing.read(Tap("usb:3", "08123456", 3.2)) == []
    assert sensing.read(Tap("usb:3", "08123456", 3.6)) == arrival("envelope-2", "pad-2")
    sensing.settle(4)
    assert sensing.occupancy.on("pad-2") == {}


def test_a_seats_pad_and_keypad_fail_apart():
    sensing = started()
    sensing.read(Health("usb:3", Problem.UNPLUGGED))
    assert faults(sensing) == {"pad-2": "Seat 2's pad is unplugged"}
    assert sensing.occupancy.on("pad-2") is None
    assert sensing.read(KeyPress("usb:1", "1", 4)) == [Key(2, "1")]
    sensing.read(Health("usb:3", None))
    sensing.read(Health("usb:2", Problem.STUCK_KEY, KEYPAD))
    assert faults(sensing) == {"keypad-table": "The table's keypad has a stuck key"}
    assert sensing.occupancy.on("pad-2") == {}


def test_a_node_needs_no_reader_where_another_serves_its_seat():
    sensing = started(Enrolment({"pico": "seat-1"}, TAGS, wired_pads={"rc522": "seat-1"}))
    sensing.read(Tags("rc522", ("04aa",), 3))
    sensing.read(Health("pico", Problem.SILENT, PAD))
    assert (faults(sensing), list(sensing.occupancy.seen("pad-1"))) == ({}, ["envelope-1"])
    sensing.read(Health("rc522", Problem.GARBLED))
    assert faults(sensing) == {"pad-1": "Seat 1's pad sends only noise"}
    assert sensing.occupancy.on("pad-1") is None


def test_devices_have_a_moment_to_answer_before_they_are_missed():
    sensing = InputMapper(MIXED, Known(), 0)
    assert faults(sensing) == {}
    sensing.settle(3)
    assert list(faults(sensing)) == ["keypad-2", "keypad-table", "pad-2", "pad-table", "seat-1"]


@pytest.mark.parametrize("problem", Problem)
def test_every_problem_is_put_into_words(problem):
    sensing = started()
    sensing.read(Health("rc522", problem))
    assert faults(sensing)["pad-table"].startswith("The table's pad ")


@pytest.mark.parametrize(
    ("enrolment", "facts"),
    [
        (Enrolment(), ("#", False, False)),
        (Enrolment({"a": "seat-1"}), ("#", True, True)),
        (Enrolment(keypads={"usb:1": "table"}, wired_pads={"a": "table"}), ("Enter", False, False)),
        (Enrolment({"a": "boards"}, keypads={"usb:1": "seat-1"}), ("Enter", False, True)),
        (MIXED, ("#/Enter", True, True)),
    ],
)
def test_what_the_engine_asks_of_the_enrolment(enrolment, facts):
    sensing = InputMapper(enrolment, Known(), 0)
    assert (sensing.enter_key, sensing.has_seat_pads, sensing.has_seat_keys) == facts


@pytest.mark.parametrize(("hertz", "chatters"), [(7, False), (10, True), (40, True)])
def test_a_chattering_button_is_named_and_ignored_until_it_rests(hertz, chatters):
    sensing, played = started(), []
    for number in range(60):
        played += sensing.read(Switch("big-3", True, 3 + number / hertz))
        sensing.read(Switch("big-3", False, 3 + (number + 0.5) / hertz))
    named_as = {"big-3": "Seat 3's big button keeps pressing itself"}
    assert (len(played), faults(sensing)) == ((15, named_as) if chatters else (60, {}))
    sensing.settle(20)
    assert (faults(sensing), sensing.read(Switch("big-3", True, 20))) == ({}, [Press(3)])


@pytest.mark.parametrize("first", [False, True])
def test_a_stuck_button_is_named_until_it_comes_free(first):
    sensing = started()
    sensing.read(Switch("roll", True, 3, first))
    sensing.settle(17)
    assert (faults(sensing), max(filter(None, sensing.deadlines))) == ({}, 18)
    sensing.settle(18)
    assert faults(sensing) == {"roll": "The roll button is stuck down"}
    assert not any(sensing.deadlines)
    sensing.read(Switch("roll", False, 19))
    assert faults(sensing) == {}


def test_devices_are_told_while_anything_searches():
    sensing, told = started(), []
    sensing.on_needs.append(lambda: told.append(sensing.needs.searching))
    for searcher, on in (("set-up", True), ("doctor", True), ("set-up", False), ("doctor", False)):
        sensing.search(searcher, on)
    assert told == [True, False]
