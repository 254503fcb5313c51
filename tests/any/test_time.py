"""What happens at zero, over a restart, and when nobody is there."""

import pytest

from tablekeeper.engine.commands.match import UndoSteps
from tests.any.table import each, playing, tap


def test_a_turn_ends_by_itself_and_a_whole_round_of_that_pauses():
    rig = playing("at_zero = 'next'; seconds = 10").play("wait 15; expect turn 2; press 2")
    rig.play("wait 29; expect turn 2; expect paused false; wait 600; expect paused true")
    assert (each(rig, "seconds_used"), each(rig, "turns")) == ([20, 15, 10], [2, 2, 1])
    rig.play("press menu; wait 15; expect turn 1; expect paused false")


def test_a_seat_whose_game_time_is_spent_loses_each_turn_at_once():
    rig = playing("at_zero = 'next'; clock = 'game'; seconds = 5", seats=(1, 2))
    rig.play("wait 6; expect turn 2; press 2; wait 1; expect turn 2")
    assert (each(rig, "turns"), each(rig, "seconds_left")) == ([2, 1], [0, 3])


def test_seats_drop_out_until_one_is_left_and_it_wins_whatever_the_scores():
    rig = playing("at_zero = 'out'; seconds = 10").play("keys 1 50#; wait 11; expect turn 2")
    assert (rig.play("wait 10").report["winners"], each(rig, "out")) == ([3], [True, True, False])


def test_undoing_a_fallen_flag_lets_that_turn_go_on():
    rig = playing(preset="Chess 3+2", seats=(1, 2)).play("wait 181; expect winners [2]")
    assert rig.view.notice.text == "Seat 1's time is up."
    rig.table.submit(UndoSteps())
    rig.play('press menu; wait 5; expect phase "play"; expect turn 1')


def test_with_only_a_delay_a_seat_is_flagged_once_that_has_run_out():
    rig = playing("clock = 'game'; seconds = 0; delay_seconds = 3", seats=(1, 2))
    rig.play("wait 2; expect seats.1.flagged false; press 1; expect seats.1.flagged false")
    assert rig.cues("wait 4") == [("tick", 2)] * 2 + [("time-up", 2)]
    assert (each(rig, "flagged"), each(rig, "seconds_left")) == ([False, True], [0, -1])


@pytest.mark.parametrize("thought", [3, 8.9, 9.5, 400])
@pytest.mark.parametrize("clock", ["game", "up"])
def test_a_power_cut_gives_back_ten_seconds_at_most_and_says_so(clock, thought):
    rig = playing(f"clock = '{clock}'; seconds = 600").play(f"wait {thought}; power-cut")
    assert thought - 10 <= each(rig, "seconds_used")[0] <= thought
    assert rig.view.menu.restarted == "The running clock may have gained up to 10 s."


def test_a_score_in_the_turn_does_not_give_its_time_back():
    rig = playing().play("wait 7; keys 1 3#; wait 1; power-cut")
    assert each(rig, "seconds_left")[0] == 53


@pytest.mark.parametrize("stop", ["pause", "shut down"])
def test_a_pause_or_a_clean_stop_keeps_the_clock_exactly(stop):
    rig = playing("clock = 'game'; seconds = 600; delay_seconds = 2").play("wait 400.125")
    if stop == "pause":
        rig.play("press menu")
    else:
        rig.table.stop_clocks()
    for _cut in range(2):
        assert each(rig.play("wait 1; power-cut"), "seconds_left")[0] == 201.875
    assert rig.view.menu.restarted == "The game is as you left it."
    rig.play("press menu; wait 5; power-cut")
    assert rig.view.menu.restarted.startswith("The running clock")


def test_a_long_turn_costs_one_small_record_every_nine_seconds():
    rig = playing("clock = 'up'").play("wait 1")
    journal, batches = rig.hands.daemon.journal, []
    write = journal.write
    journal.write = lambda batch, saved: (batches.append(batch), write(batch, saved))
    rig.play("wait 90")
    assert [(list(batch.kept), batch.entries) for batch in batches] == [(["clock"], [])] * 10
    assert len(batches[-1].kept["clock"]) < 100


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings", "used"), [("seconds = 60", 3660), ("clock = 'up'", 3 * 3600 + 30)]
)
def test_the_table_pauses_when_nobody_has_played_for_a_long_time(settings, used):
    rig = playing(settings).play("wait 30")
    tap(rig, 2, "add", "1")
    rig.play(f"wait {used - 31}; expect paused false; wait 600; expect paused true")
    assert each(rig, "seconds_used")[0] == used
