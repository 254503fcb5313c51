"""Setting up USB keypads and readers, the middle, several IDs for a thing, and game boxes."""

import pytest
from msgspec.structs import replace

from tablekeeper.api.places import box
from tablekeeper.errors import BadInput
from tablekeeper.sensing.enrolment import Enrolment
from tablekeeper.virtual.table import ROLES, uid

STARTER = Enrolment(wired_pads={"rc522": "table"})


def test_a_table_of_usb_parts_is_set_up_by_touch_and_plays(new):
    new.play("; ".join(f"unplug {role}" for role in ROLES))
    new.plug_usb("usb:k1", "usb:k2", "usb:r1", "usb:r2").choose("Set up").choose("Begin")
    new.usb_key("usb:k1", "1").usb_key("usb:k2", "1").choose("Done").choose("Skip")
    assert new.title.startswith("Readers")
    new.choose("Begin").usb_tap("usb:r1", "007").usb_tap("usb:r2", "007").choose("Done")
    new.choose("Begin").usb_tap("usb:r2", "08123456").choose("Done").choose("Done")
    assert new.enrolment == Enrolment(
        stickers={"08123456": "envelope-1"},
        keypads={"usb:k1": "seat-1", "usb:k2": "seat-2"},
        pads={"usb:r1": "seat-1", "usb:r2": "seat-2"},
    )
    new.usb_key("usb:k1", "+").usb_key("usb:k2", "+").usb_key("usb:k1", "#")
    assert new.view.enter_key == "Enter"
    new.usb_key("usb:k1", "#").usb_tap("usb:r2", "08123456")
    new.play("expect seats.2.holding 1; expect faults []")


def test_a_starter_is_asked_for_its_middle_first(new):
    new.enrol(STARTER)
    new.plug_usb("usb:1").choose("Set up")
    assert new.title == "Middle (1 of 8)"
    new.choose("Begin").usb_key("usb:1", "5")
    assert (new.enrolment.keypads, new.view.poster.buttons[2]) == ({"usb:1": "table"}, "")
    assert new.usb_key("usb:1", ".").title == "Seats (2 of 8)"


def test_devices_that_are_not_enrolled_are_heard_only_during_set_up(table):
    searching = [table.table.sensing.needs.searching]
    for act in (table.set_up, lambda: table.set_up("seats"), table.service_menu.wizard.close):
        act()
        searching.append(table.table.sensing.needs.searching)
    assert searching == [False, True, True, False]


def test_typing_in_a_terminal_on_the_pis_own_keyboard_does_nothing_at_the_table(table):
    table.plug_usb("usb:owner").set_up().usb_key("usb:owner", "1").usb_key("usb:owner", "#")
    assert table.title == "Set-up"
    table.set_up("seats").usb_key("usb:owner", "erase").usb_key("usb:owner", "#")
    assert (table.title, table.enrolment) == ("Seat 1", table.fitted)


def test_a_usb_keypad_joins_a_working_node_and_replaces_a_dead_one(table):
    table.plug_usb("usb:1", "usb:2").play("unplug seat-2; wait 3").set_up("seats")
    table.usb_key("usb:1", "5").usb_key("usb:2", "5")
    assert [table.enrolment.node_of(f"seat-{n}") for n in (1, 2)] == ["virtual-seat-1", None]
    assert table.report["faults"] == []


def test_a_device_moves_only_when_somebody_says_so_and_a_wired_reader_never(table):
    table.enrol(replace(table.fitted, pads={"usb:1": "seat-1"}, wired_pads=STARTER.wired_pads))
    table.plug_usb("usb:1", "rc522").set_up("pad-2").usb_tap("rc522", "1")
    assert (table.words, table.view.poster.buttons[2]) == (
        "The settings put that reader at the middle.",
        "",
    )
    assert "serves seat 1" in table.usb_tap("usb:1", "1").words
    assert table.choose("Move").enrolment.pads == {"usb:1": "seat-2"}
    table.set_up("pad-2").choose("Forget").choose("Yes")
    assert (table.enrolment.pads, table.enrolment.nodes) == ({}, table.fitted.nodes)


def test_a_thing_gets_more_ids_until_its_tag_is_replaced(table):
    def ids():
        return {each for each, thing in table.enrolment.stickers.items() if thing == "envelope-1"}

    table.plug_usb("usb:1").set_up().choose("Envelopes").choose("Add more IDs")
    table.usb_tap("usb:1", "111").set_up("add-envelope-1").usb_tap("usb:1", "222")
    table.set_up("envelope-1").usb_tap("usb:1", "111")
    assert ids() == {uid("envelope-1"), "111", "222"}
    table.set_up("envelope-1").usb_tap("usb:1", "333")
    assert ids() == {"333"}


def test_a_tagged_box_chooses_its_preset(table):
    game, preset = next((key, name) for key, g in table.table.games.items() for name in g.presets)
    table.set_up(box(game, preset)).lay(1, "deadbeef").lay(1)
    assert (table.title, table.enrolment.stickers["deadbeef"]) == (None, box(game, preset))
    table.play("keys 1 2").lay(2, "deadbeef")
    assert (table.view.game, table.view.preset.name) == (game, preset)
    with pytest.raises(BadInput):
        table.set_up(box(game, "no such preset"))
