import time

import pytest

from tablekeeper.clock import LoopClock
from tablekeeper.engine import Option, confirmation

SHOUT = "keys 3 12345; press 3"


@pytest.mark.parametrize(
    ("script", "code"),
    [
        ("keys 1 1", "paused"),
        ("press 1", "paused"),
        ("press roll", "paused"),
        ("keys 5 *", None),
        ("keys 5 *; keys 1 *", "paused"),
        ("keys 5 *; keys 1 1", "paused"),
        ("keys 1 *3", "cannot-redo"),
        ("keys 1 *22", "cannot-undo"),
        ("keys 1 *65", "not-playing"),
        ("keys 1 *41299#", "out-of-range"),
        ("put envelope-1 pad-1", None),
    ],
)
def test_what_is_refused_in_a_pause(adigma, script, code):
    adigma.play(f"press menu; {script}")
    assert (adigma.report["refused"], adigma.report["paused"]) == (code, True)


def test_the_menu_is_free_again_at_the_next_pause(adigma):
    adigma.play("press menu; keys 1 *4; press menu; press menu; keys 2 *1")
    assert adigma.report["paused"] is False


def test_undoing_a_shout_brings_back_the_envelopes_the_queue_and_the_sand(adigma):
    before = adigma.play("keys 3 12345; keys 2 5; wait 10").report
    adigma.play("press 3; wait 99; press menu; keys 1 *2")
    assert adigma.view.notice.text == "Undone: Seat 3's shout."
    assert adigma.report == {**before, "paused": True}


def test_no_alarm_sounds_for_a_glass_that_was_undone(adigma):
    adigma.play("keys 1 1; keys 2 1; wait 20; press menu; keys 1 *21")
    assert (adigma.report["phase"], adigma.cues("wait 60")) == ("prepare", [])


def test_redo_returns_to_just_before_the_undo(adigma):
    before = adigma.play("keys 1 1; keys 2 1; wait 7").report
    adigma.play("press menu; keys 1 *21; wait 50; press menu; keys 1 *3")
    assert adigma.report == {**before, "paused": True}


@pytest.mark.parametrize(
    ("then", "code"), [("keys 2 5", "cannot-redo"), ("keys 2 6; press 2; wait 40", None)]
)
def test_only_new_play_ends_redo(adigma, then, code):
    adigma.play(f"{SHOUT}; press menu; keys 1 *21; {then}; press menu; keys 1 *3")
    assert adigma.report["refused"] == code


def test_an_ending_can_be_undone(adigma):
    adigma.play('press menu; keys 1 *5#; expect phase "over"; expect paused false')
    assert adigma.play("press menu; keys 1 *2").report["phase"] == "solve"


def test_an_ending_needs_its_confirmation(adigma):
    assert adigma.play("press menu; keys 1 *5*#").report["phase"] == "solve"


@pytest.mark.parametrize(
    ("keys", "phase", "paused"),
    [("51", "solve", False), ("52#", "prepare", True), ("55#", "over", False)],
)
def test_the_menu_keys_still_work_while_an_ending_waits(adigma, keys, phase, paused):
    adigma.play(f"press menu; keys 1 *{keys}")
    assert (adigma.report["phase"], adigma.report["paused"]) == (phase, paused)


def test_things_moved_in_a_pause_count_from_where_they_lie(adigma):
    adigma.play("press menu; put envelope-1 pad-1; put envelope-1 pad-2; lift envelope-4")
    assert adigma.report["seats"]["2"]["holding"] is None
    assert adigma.view.menu.moved == (
        "Envelope 4 left its dock",
        "Envelope 1 is now on Seat 2's pad",
    )
    adigma.play("press menu; keys 3 4")
    assert [seat["held"] for seat in adigma.report["seats"].values()] == [[], [1], []]
    assert adigma.report["challenges"] == [{"seat": 3, "envelope": 4}]


def test_a_pause_clears_half_typed_numbers(adigma):
    adigma.play(f"{SHOUT}; keys 1 4; press menu; press menu; keys 1 #")
    assert adigma.report["refused"] == "nothing-typed"


def test_a_refusal_clears_only_that_seats_number(adigma):
    adigma.play(f"{SHOUT}; keys 1 4; keys 2 71234; keys 3 5; press 3")
    assert [seat.typed for seat in adigma.view.joined] == ["4", "7123", ""]


def test_a_loan_lasts_for_one_key_or_press(adigma):
    adigma.play("press menu; keys 5 *62; keys 5 4; expect seats.2.holding 4; keys 5 3")
    assert adigma.report["refused"] == "not-playing"
    adigma.play("keys 2 1235; press menu; keys 1 *62; press 1")
    assert adigma.view.scene.shouter == 2


def test_a_loan_lasts_through_a_number(adigma):
    adigma.play(f"{SHOUT}; press menu; keys 1 *62; keys 1 9*12#; keys 1 5#")
    assert [player.entry for player in adigma.view.scene.players] == [None, 5, 12]


def test_a_power_cut_keeps_undo_and_redo_and_refills_the_glass(adigma):
    adigma.play(f"{SHOUT}; press menu; keys 1 *2; power-cut; keys 1 *3")
    assert adigma.report["phase"] == "grade"
    adigma.play("keys 1 21; keys 2 5; wait 20; power-cut; wait 5")
    assert (adigma.report["paused"], adigma.report["hourglass"]["seconds_left"]) == (True, 30)


def test_a_finished_game_comes_back_unpaused(adigma):
    adigma.play("press menu; keys 1 *5#; power-cut")
    assert (adigma.report["phase"], adigma.report["paused"]) == ("over", False)


def test_the_sand_ignores_a_long_pause_and_a_wall_clock_that_jumps(adigma, monkeypatch):
    real, tomorrow = LoopClock(None), time.time() + 86_400
    started = real.now()
    adigma.play("keys 1 1; keys 2 1; wait 9.5; press menu; wait 3600")
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert adigma.play("press menu").report["hourglass"]["seconds_left"] == 19.5
    assert real.now() - started < 3600


@pytest.mark.parametrize("typed", ["1234", "0001", "123456789012345678901234567890"])
def test_a_correction_with_too_many_digits_is_refused_and_never_cut_short(adigma, typed):
    adigma.play("press menu; keys 1 *421").play(f"keys 1 {typed}#")
    assert (adigma.report["refused"], adigma.report["seats"]["2"]["score"]) == ("out-of-range", 0)
    assert adigma.play("keys 1 123#").report["seats"]["2"]["score"] == 123


def test_a_long_time_for_the_glass_is_refused(rig):
    before = rig.view.glass_seconds
    assert rig.play("press menu; keys 1 *41200#").report["refused"] == "out-of-range"
    assert rig.view.glass_seconds == before


def test_one_entry_gives_a_question_its_keys_its_poster_and_its_buttons(rig):
    rung = []
    ring = confirmation("Ring the bell?", "It is loud.", "Ring", lambda: rung.append(True))
    rig.table.menu.entries.append(lambda: Option("8", "Bell", lambda: ring))
    seat = rig.play("press menu; keys 1 *8").table.shown.in_words(for_pages=True).seat(1)
    assert seat.question.prompt == "Ring the bell? It is loud."
    assert [action.label for action in seat.question.actions] == ["Ring", "Back"]
    rig.play("keys 1 *8#")
    assert rig.table.shown.wording().apply(ring.poster()).buttons == ("No", "", "Yes")
    assert rung == [True]
