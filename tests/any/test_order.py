"""Passing, an order set by hand or by a roll, a latecomer, and a quiz."""

import pytest

from tablekeeper.engine.commands.match import EndGame, RedoStep, ResumePlay, UndoSteps
from tablekeeper.engine.commands.rulings import AdmitLatecomer, GiveRuling
from tests.any.table import cells, each, playing, rule, tap

ALL_PASS = "pace 0.5; keys 1 #; keys 2 #; keys 3 #"


def turns(rig, count):
    """Whose the next turns are, as the glass button ends each."""
    seen = []
    for _turn in range(count):
        seen.append(rig.report["turn"])
        rig.play("press glass; wait 0.5")
    return seen


def test_only_the_seat_at_turn_passes_and_then_the_clocks_stop():
    rig = playing(preset="Passing").play('keys 2 #; expect refused "not-your-turn"')
    rig.play("wait 2; keys table #; wait 3; keys 2 #; keys 3 #; wait 60; expect turn null")
    assert each(rig, "seconds_used") == [2, 3, 0]


def test_the_glass_starts_the_round_with_the_rest_in_their_old_order():
    rig = playing(preset="Passing", seats=(2, 1, 3, 4)).play("keys table ####; press 4; wait 1")
    rig.play('press 4; expect refused "wrong-phase"; press glass; wait 1; expect round 2')
    assert turns(rig, 5) == [4, 2, 3, 1, 4]


def test_scores_between_rounds_are_for_the_round_that_is_over():
    rig = playing("order = 'passing'; target = 9").play(f"{ALL_PASS}; keys table #1#2#3#")
    rig.play(f'press glass; {ALL_PASS}; keys 1 8#; keys 2 8#; expect phase "play"; keys 3 1#')
    assert (cells(rig), rig.report["winners"]) == ([[1, 2, 3], [8, 8, 1]], [2])


def test_an_order_set_by_hand_starts_a_round_and_a_fresh_one_costs_no_time():
    rig = playing("clock = 'save'; seconds = 10").play("wait 4")
    assert rule(rig, "set-order", "3 2") is None
    assert (each(rig, "seconds_left"), rig.report["round"]) == ([0, 0, 10], 1)
    assert turns(rig, 4) == [3, 2, 1, 3]
    rule(rig, "set-order", "1")
    assert (rig.report["round"], turns(rig, 3)) == (3, [1, 3, 2])


def test_a_roll_for_the_order_is_final_and_has_no_ties():
    rig = playing().play("chance 4; chance 17; chance 4")
    assert rule(rig, "roll-order") is None
    assert rig.view.notice.text == "The order is Seat 2 (18), Seat 3 (5) and Seat 1 (4)."
    assert rig.table.submit(UndoSteps()).code == "cannot-undo"
    assert turns(rig, 4) == [2, 3, 1, 2]


def test_a_latecomer_joins_with_a_score_and_can_be_undone():
    rig = playing("clock = 'game'", seats=(1, 4)).play("pace 0.5; press 1; press 4")
    assert rig.table.submit(AdmitLatecomer(2, 15, "Kim")) is None
    kim = rig.play("wait 1").report["seats"]["2"]
    assert (kim["name"], kim["score"], kim["seconds_left"]) == ("Kim", 15, 60)
    rig.table.submit(UndoSteps())
    assert list(rig.report["seats"]) == ["1", "4"]
    rig.table.submit(RedoStep())
    rig.play("wait 1; power-cut").table.submit(ResumePlay())
    assert (turns(rig, 3), cells(rig)) == ([1, 2, 4], [[None, 15, None]])


def test_a_latecomer_plays_last_in_an_order_that_was_set():
    rig = playing(seats=(1, 4))
    rule(rig, "set-order", "4")
    rig.table.submit(AdmitLatecomer(5))
    assert turns(rig, 4) == [4, 1, 5, 4]


def test_nobody_joins_at_a_seat_that_plays_or_after_the_end():
    rig = playing()
    assert rig.table.submit(AdmitLatecomer(2)).code == "out-of-range"
    assert rig.table.submit(AdmitLatecomer(5, 10**7)).code == "out-of-range"
    rig.table.submit(EndGame())
    assert rig.table.submit(AdmitLatecomer(5)).code == "wrong-phase"


def test_a_right_answer_scores_and_goes_to_the_next_question():
    rig = playing(preset="Quiz buzzer")
    assert rule(rig, "right") == "wrong-phase"
    assert rule(rig.play("press 2"), "wrong") is None
    assert tap(rig, 2, "big") == "wrong-phase"
    answered = rig.play("press 3").view.revision
    refusals = [rig.table.submit(GiveRuling("right", "", answered)) for _tap in range(2)]
    assert [refusal and refusal.code for refusal in refusals] == [None, "stale-question"]
    assert (cells(rig), rig.report["round"]) == ([[None, None, 1]], 2)
    rig.play("wait 1; press 2; expect turn 2")


@pytest.mark.parametrize("action", ["right", "wrong", "next-question", "glass"])
def test_a_contestants_own_seat_cannot_judge_an_answer(action):
    rig = playing(preset="Quiz buzzer").play("press 1")
    assert (tap(rig, 1, action), rig.report["turn"]) == ("wrong-phase", 1)
