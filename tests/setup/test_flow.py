"""Set-up, worked at the table."""

import pytest
from msgspec.structs import replace

from tablekeeper.api.places import split
from tablekeeper.engine.commands.match import ResumePlay
from tablekeeper.errors import BadInput
from tablekeeper.journal.memory import MemoryJournal
from tablekeeper.maintenance.wizard import TIMEOUT_SECONDS
from tablekeeper.sensing.enrolment import Enrolment
from tablekeeper.virtual.clock import VirtualClock
from tablekeeper.virtual.table import uid
from tests.setup.setup_rig import SetupRig

SPARE = "04aabbccddeeff"


def taps(things):
    return "; ".join(f"tap {thing} pad-2" for thing in things)


def token(space, state):
    return "token {} {} {}".format(*split(space), state)


def test_a_new_table_is_set_up_with_no_terminal_and_then_plays(new):
    registry = new.config.registry
    new.choose("Set up").choose("Begin").play("; ".join(f"keys {s} 5" for s in range(1, 9)))
    new.choose("Begin").play("keys table 5; tap piece-1 pad-table")
    new.choose("Begin").play(taps(registry.docked)).choose("Begin")
    for space in registry.spaces:
        new.play(f"{token(space, 'on')}; {token(space, 'off')}")
    for kinds in (registry.kinds[:1], registry.kinds[2:3], registry.kinds[3:]):
        new.choose("Begin").play(taps(thing for kind in kinds for thing in kind.things))
    assert new.enrolment == new.fitted
    assert (new.title, new.view.notice.text, new.view.joined) == (None, "Set-up is done.", ())
    new.play("press 1; press 2; keys 1 ##; put envelope-3 pad-2; expect seats.2.holding 3")


def test_any_part_or_item_can_be_skipped(new):
    new.choose("Set up").choose("Begin").play("keys 1 1").choose("Skip").play("keys 3 #")
    new.choose("Done")
    for _ in range(6):
        new.choose("Skip")
    assert new.title is None
    assert new.enrolment == Enrolment({"virtual-seat-1": "seat-1", "virtual-seat-3": "seat-3"})
    assert new.play("wait 5").report["faults"] == []


def test_a_power_cut_half_way_loses_nothing_and_the_rest_can_follow(table):
    table.set_up("envelopes").lay(1, SPARE).play("power-cut; wait 3")
    assert table.enrolment.stickers[SPARE] == "envelope-1"
    table.enrol(replace(table.enrolment, stickers={SPARE: "envelope-1"}))
    table.set_up().choose("Envelopes").choose("The rest")
    assert table.title == "Envelope 2"


@pytest.mark.parametrize(("keys", "thing"), [("23", "envelope-3"), ("6411#", "yellow-11")])
def test_a_lost_tag_is_replaced_within_ten_seconds(table, keys, thing):
    began = table.clock.now()
    table.play(f"press menu; keys 1 *01{keys}").lay(1, SPARE)
    assert table.clock.now() - began < 10
    kept = {its: each for its, each in table.fitted.stickers.items() if each != thing}
    assert table.enrolment.stickers == kept | {SPARE: thing}


def test_a_tag_used_twice_is_refused_until_somebody_says_to_move_it(table):
    table.set_up("envelope-1")
    assert table.cues("tap red-4 pad-2") == [("refused", 2)]
    assert "on red card 4 already" in table.words
    assert table.enrolment == table.fitted
    table.choose("Move")
    assert table.enrolment.stickers[uid("red-4")] == "envelope-1"
    assert "red-4" not in table.enrolment.stickers.values()


@pytest.mark.parametrize(
    ("uids", "reason"),
    [(["08a1b2c3"], "phone: its ID changes"), ([SPARE, "deadbeef"], "more than one")],
)
def test_a_phone_or_a_pile_is_refused_with_the_reason(table, uids, reason):
    table.set_up("envelope-1").lay(1, *uids)
    assert reason in table.words
    assert "Move" not in table.view.poster.buttons
    assert table.enrolment == table.fitted


@pytest.mark.parametrize("tag", ["deadbeef", "08aabbccddeeff"])
def test_other_tags_are_not_taken_for_phones(table, tag):
    assert table.set_up("envelope-1").lay(1, tag).enrolment.stickers[tag] == "envelope-1"


def test_a_phone_on_a_pad_means_nothing_in_play(table):
    table.signals.clear()
    assert (table.lay(1, "08000000").signals, table.view.notice) == ([], None)


def test_what_lies_on_a_pad_or_flickers_there_is_not_taken(table):
    table.lay(1, SPARE).set_up("envelopes")
    pad = table.hands.nodes["seat-1"]
    pad.set_tags(())
    table.clock.advance(0.1)
    table.lay(1, SPARE).play("unplug seat-1; plug seat-1; wait 3")
    assert table.title == "Envelope 1"
    assert table.lay(1, SPARE, "deadbeef").enrolment.stickers["deadbeef"] == "envelope-1"


def test_a_new_node_takes_over_its_seat(table):
    nodes = {**table.fitted.nodes, "dead": "seat-2"}
    del nodes["virtual-seat-2"]
    table.enrol(replace(table.fitted, nodes=nodes))
    assert table.play("wait 3").report["faults"] == ["seat-2"]
    table.set_up("seat-2").play("keys 3 1")
    assert "That one serves seat 3" in table.words
    table.play("keys 2 *")
    assert (table.enrolment, table.report["faults"]) == (table.fitted, [])


def test_a_new_node_takes_over_the_boards_from_one_space(table):
    nodes = {**table.fitted.nodes, "dead": "boards"}
    del nodes["virtual-boards"]
    table.enrol(replace(table.fitted, nodes=nodes))
    assert table.set_up("space-red-2").play("token red 2 on").enrolment == table.fitted


def test_the_walk_ignores_tokens_that_lie_about_or_slide_past(new):
    new.play("token blue 2 on; token red 2 on").set_up("red-board")
    new.hands.token("green-3", True)
    new.clock.advance(0.2)
    new.hands.token("green-3", False)
    new.play("token red 1 on; token blue 2 off; wait 1")
    assert (new.enrolment.spaces, new.title) == ({0: "red-1"}, "Red 2")
    new.play("token red 1 off; token red 1 on")
    assert "That space is red 1" in new.words
    new.play("token red 2 off; token red 2 on")
    assert new.enrolment.spaces == {0: "red-1", 1: "red-2"}


def test_the_walk_is_not_held_up_by_a_flickering_sensor(new):
    new.set_up("space-red-1").hands.token("red-1", True)
    for flicker in range(12):
        new.hands.token("blue-4", flicker % 2 == 0)
        new.clock.advance(0.05)
    assert new.enrolment.spaces == {0: "red-1"}


def test_a_token_between_two_sensors_is_refused(new):
    new.set_up("boards").hands.token("red-2", True)
    assert "Two spaces" in new.play("token red 1 on").words
    assert new.enrolment.spaces == {}


def test_a_piece_can_take_the_name_of_its_seat(table):
    table.play("name 2 Zoë").set_up("pieces").play("tap piece-1 pad-3; tap piece-2 pad-2")
    assert "Call it Zoë?" in table.words
    table.choose("Yes").choose("Done").play("tap piece-2 pad-4")
    assert table.report["seats"] == {"4": {"name": "Zoë", "people": ["Zoë"], "score": 0}}


def test_forgetting_asks_first_and_ends_the_fault(table):
    table.play("unplug seat-5; wait 3").set_up("seat-5").choose("Forget").play("press glass")
    assert table.report["faults"] == ["seat-5"]
    assert table.choose("Yes").report["faults"] == []
    table.set_up().choose("Boards").choose("Forget all").choose("Yes")
    assert (table.enrolment.spaces, table.enrolment.node_of("boards")) == ({}, None)


def test_a_step_says_when_nothing_could_answer_it(table):
    table.play("unplug boards; wait 3").set_up("boards")
    assert table.words == "No board answers."
    assert "Put a token" in table.play("plug boards; wait 3").words


def test_a_game_is_paused_and_unharmed(table):
    table.play("press 1; press 2; press 3; keys 1 ##; put envelope-3 pad-1; keys 2 3; wait 5")
    before = table.report
    table.set_up("envelope-4").play("tap envelope-3 pad-2; press 1; keys 3 1; wait 60")
    table.play("put envelope-3 pad-1").lay(3, SPARE)
    assert (table.title, table.report) == (None, {**before, "paused": True})
    table.hands.press("menu")
    table.clock.advance(0)
    assert table.report == before


def test_what_was_moved_in_the_pause_still_counts_after_set_up(table):
    table.play("press 1; press 2; keys 1 ##; press menu; put envelope-2 pad-2")
    table.set_up("square-1").lay(1, SPARE).play("press menu; expect seats.2.holding 2")


def test_set_up_gives_way_when_a_phone_plays_on_or_nobody_is_there(table):
    table.set_up().table.submit(ResumePlay())
    assert table.play("wait 0.5").title is None
    assert table.set_up().play(f"wait {TIMEOUT_SECONDS + 1}").title is None
    assert not table.report["paused"]


def test_long_lists_are_worked_by_number_and_wrong_keys_are_refused(table):
    table.set_up().play("keys 1 5")
    assert table.cues("keys 1 21") == [("refused", 1)]
    assert table.play("keys 1 1*").title == "Squares"
    assert table.play("keys 1 12#").title == "Square 12"
    assert table.play("keys 1 ***").title is None


def test_an_unknown_part_suggests_the_right_one(table):
    with pytest.raises(BadInput, match='Did you mean "envelopes"'):
        table.set_up("envelops")
    assert not table.report["paused"]


def test_a_stored_enrolment_hides_nothing_that_new_settings_add():
    clock = VirtualClock()
    journal = MemoryJournal(clock)
    first = SetupRig(settings='[adigma]\nsquares = ["halve"]', journal=lambda *_: journal)
    first.set_up("envelope-1").lay(1, SPARE).close()
    boards = "[mediums.boards]\nred = { spaces = [2, 6], single = [2], double = [6] }"
    second = SetupRig(settings=boards, journal=lambda *_: journal)
    stickers = second.enrolment.stickers
    assert (stickers[uid("square-20")], stickers[SPARE]) == ("square-20", "envelope-1")
    assert uid("envelope-1") not in stickers
    assert second.enrolment.spaces == dict(enumerate(second.config.registry.spaces))
    second.close()
