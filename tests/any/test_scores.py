import pytest

from tablekeeper.engine.commands.match import CorrectValue, EndGame, ResumePlay, UndoSteps
from tests.any.table import cells, each, playing, tap


def test_scores_take_seven_digits_and_a_sign_in_or_out_of_turn():
    rig = playing().play("keys 3 1234567#; keys 2 *7#; keys 1 9*4#; keys 3 5#; keys 1 #")
    assert (each(rig, "score"), rig.report["refused"]) == ([4, -7, 1234572], "nothing-typed")
    rig.table.submit(UndoSteps())
    assert each(rig, "score") == [4, -7, 1234567]


@pytest.mark.parametrize("text", ["", "1.5", "12345678", "12+", "٣", "1e3", "--1"])
def test_a_phones_points_must_be_a_whole_number_or_a_sum(text):
    rig = playing()
    assert (tap(rig, 1, "add", text), tap(rig, 1, "add", "3 + 5 − 20")) == ("out-of-range", None)
    assert each(rig, "score") == [-12, 0, 0]


def test_the_tables_keypad_stops_the_clock_and_asks_every_seat():
    rig = playing("clock = 'game'; delay_seconds = 3", seats=(2, 1, 3))
    rig.play("wait 2; keys table #; wait 100; expect asking 1; keys table 10#; expect asking 2")
    rig.play('press 2; expect refused "wrong-phase"; keys table #; keys table *5#')
    rig.play("expect asking 2; expect turn 2; wait 4")
    assert (each(rig, "score"), each(rig, "seconds_used")) == ([10, 0, -5], [0, 6, 0])
    assert each(rig, "seconds_left") == [60, 57, 60]


def test_the_glass_button_stops_the_asking():
    rig = playing().play("keys table #4#; press glass; wait 5; expect turn 1; expect asking 1")
    assert each(rig, "seconds_used") == [5, 0, 0]


def test_clockwise_plays_the_round_out_and_a_tie_is_shared():
    rig = playing("target = 10").play("pace 0.5; keys 1 10#; press 1; keys 3 10#; press 2")
    assert rig.view.headline == "Last round! It is Seat 3's turn."
    assert rig.play("press 3").report["winners"] == [1, 3]


def test_a_slip_past_the_target_can_be_put_right():
    rig = playing("target = 10", seats=(1,)).play("keys 1 55#")
    rig.table.submit(CorrectValue(1, "score", 5))
    rig.table.submit(ResumePlay())
    assert rig.play("press 1").report["round"] == 2


@pytest.mark.parametrize("order", ["free", "buzzer"])
def test_other_orders_end_at_once(order):
    rig = playing(f"order = '{order}'; target = 10").play("press 2; wait 3; keys 3 10#; wait 9")
    assert (rig.report["winners"], each(rig, "seconds_used")) == ([3], [0, 3, 0])


def test_the_table_hears_everybodys_points_before_it_ends_the_game():
    rig = playing("order = 'free'; target = 10; wins = 'lowest'").play("keys table #12#9#")
    assert rig.report["phase"] == "play"
    assert rig.play("keys table 11#").report["winners"] == [2]


def test_a_score_pad_needs_only_the_numbers():
    rig = playing(preset="Lowest to 100").play("keys table 13##13#; expect round 2")
    rig.play('keys 3 90#; expect asking 1; press 1; expect phase "play"; keys 2 20#')
    assert (each(rig, "score"), rig.report["winners"]) == ([13, 20, 103], [1])
    assert cells(rig) == [[13, 0, 13], [0, 20, 90]]


def test_a_correction_after_the_end_finds_the_winner_again():
    rig = playing("wins = 'lowest'", seats=(1, 2)).play("keys 1 3#")
    rig.table.submit(EndGame())
    assert rig.report["winners"] == [2]
    rig.table.submit(CorrectValue(1, "score", -1))
    assert (rig.report["winners"], cells(rig)) == ([1], [[-1, None]])
