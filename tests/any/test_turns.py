from importlib.resources import files
from pathlib import Path

import pytest

from tablekeeper.engine import Answer
from tablekeeper.engine.commands.match import EndGame
from tests.any.table import each, playing, tap
from tests.rig import Rig

HERE = Path(__file__).parent


def test_a_whole_game_of_five_dice_against_the_clock():
    rig = Rig((HERE / "any-game.toml").read_text()).play((HERE / "any-game.txt").read_text())
    assert each(rig, "seconds_left") == [19.5, -3.5]


@pytest.mark.parametrize("seed", [1, 2])
def test_the_demo_plays_to_the_end_however_the_dice_fall(seed):
    rig = Rig(seed=seed)
    cues = rig.cues(files("tablekeeper.games.any").joinpath("demo.txt").read_text("utf-8"))
    assert (rig.report["game"], rig.report["winners"]) == ("any", [1, 2])
    assert not {"refused", "warning"} & {cue for cue, _ in cues}


def test_blitz_costs_one_press_a_turn():
    rig = playing(seats=(1, 2), preset="Chess 3+2")
    rig.play("wait 5; press 1; wait 1.25; press 2; wait 3")
    assert each(rig, "seconds_left") == [174, 180.75]
    assert (rig.report["preset"], rig.report["round"]) == ("Chess 3+2", 2)
    assert [seat.question.light for seat in rig.view.joined] == ["waited-for", "off"]


def test_the_last_seconds_tick_and_the_alarm_sounds_once():
    rig = playing("clock = 'game'; seconds = 8; increment_seconds = 5", seats=(1, 2))
    assert rig.cues("wait 20") == [("tick", 1)] * 5 + [("time-up", 1)]
    assert rig.cues("press 1; wait 1; press 2; wait 9") == [("your-turn", 2), ("your-turn", 1)]
    assert (each(rig, "seconds_left"), each(rig, "flagged")) == ([-21, 12], [True, False])


def test_a_bank_of_time_starts_empty_and_forgives_overtime():
    rig = playing("clock = 'save'; seconds = 10; extra_seconds = { 2 = 5 }", seats=(1, 2))
    assert (each(rig, "seconds_left"), each(rig, "flagged")) == ([10, 0], [False, False])
    rig.play("wait 14; press 1; wait 3; press 2; wait 1; press 1")
    assert each(rig, "seconds_left") == [9, 27]


def test_in_free_order_a_press_takes_the_turn_and_ones_own_stops_all_clocks():
    rig = playing("order = 'free'; clock = 'up'")
    rig.play("wait 2; press 3; wait 4; press 3; expect turn null; wait 60; press 2; wait 1")
    assert (each(rig, "seconds_used"), each(rig, "seconds_left")) == ([2, 1, 4], [None] * 3)


def test_the_first_buzz_keeps_the_turn_until_it_is_cleared():
    rig = playing(preset="Quiz buzzer").play("expect turn null; expect asking null")
    assert rig.cues("pace 0.5; press 3; press 2; press 3") == [
        ("shout", 3),
        ("refused", 2),
        ("refused", 3),
    ]
    assert (rig.report["refused"], rig.view.notice.text) == (
        "not-your-turn",
        "Seat 3 buzzed first.",
    )
    rig.play("keys table 2#; press glass; expect round 2; press table; keys table 2; expect turn 2")
    assert each(rig, "score") == [0, 0, 2]


def test_a_round_ends_at_the_starters_place_whoever_has_dropped_out():
    rig = playing(seats=(2, 3, 5))
    assert tap(rig, 2, "drop-out") is None
    rig.play(
        "pace 0.5; expect turn 3; press 3; expect round 1; press 5; expect turn 3; expect round 2"
    )
    assert tap(rig, 3, "reverse") is None
    rig.play("pace 0.5; press 3; expect turn 5; expect round 3")
    tap(rig, 2, "come-back")
    rig.play("pace 0.5; press 5; press 3; expect turn 2; expect round 4")


def test_the_last_seat_cannot_drop_out_and_one_that_is_out_cannot_buzz():
    rig = playing(seats=(1, 2), preset="Quiz buzzer")
    assert (tap(rig, 1, "drop-out"), tap(rig, 2, "drop-out")) == (None, "wrong-phase")
    assert rig.play("press 1").report["refused"] == "not-your-turn"


def test_the_draw_gives_the_first_turn_with_full_clocks_and_later_only_names_a_seat():
    rig = playing("clock = 'game'").play("wait 9; chance 3")
    tap(rig, 2, "who-starts")
    assert (rig.report["turn"], rig.view.notice.text) == (3, "Seat 3 starts!")
    assert each(rig, "seconds_left") == [60] * 3
    rig.play("pace 0.5; press 3; press 1; expect round 1; press 2; expect round 2; chance 1")
    tap(rig, 2, "who-starts")
    assert (rig.report["turn"], rig.view.notice.text) == (3, "The table picks Seat 1!")


def test_a_second_tap_does_not_end_the_next_turn_too():
    rig = playing()
    asked = rig.view.seat(3).question_id
    refusals = [rig.table.submit(Answer(3, asked, "glass")) for _tap in range(2)]
    assert ([refusal and refusal.code for refusal in refusals], rig.report["turn"]) == (
        [None, "stale-question"],
        2,
    )


def test_ending_the_game_charges_the_running_turn():
    rig = playing(seats=(1, 2)).play("wait 4; press 1; wait 2; press 2; wait 7")
    rig.table.submit(EndGame())
    rig.play("wait 30")
    assert (each(rig, "seconds_used"), each(rig, "longest_turn")) == ([11, 2], [7, 2])
    assert (each(rig, "turns"), rig.report["winners"]) == ([1, 1], [])


def test_events_say_what_happened():
    rig = playing("seconds = 3", seats=(1, 2))
    rig.events.clear()
    rig.play("chance 6; chance 2; press roll; wait 1; keys 1 8#; wait 3; press 1; wait 1")
    roll = {"notation": "2d6", "dice": [6, 2], "total": 8, "held": [], "dropped": []}
    assert [(event.kind, event.seat, event.detail) for event in rig.events] == [
        ("roll", 1, roll),
        ("score", 1, {"points": 8, "score": 8}),
        ("time-up", 1, {}),
        ("turn-ended", 1, {"seconds": 4, "seconds_left": -1, "flagged": True}),
        ("turn", 2, {"seconds_left": 3}),
    ]
    assert rig.table.shown.wording()(rig.events[0].text) == "Seat 1 rolls 6 and 2, which makes 8."
