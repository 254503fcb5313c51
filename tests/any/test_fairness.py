"""Time is charged from a press's own stamp, however late the loop gets to it."""

import asyncio
import random

import pytest

from tablekeeper.devices.readings import Switch
from tests.any import trial
from tests.any.table import each, playing


@pytest.mark.slow
def test_a_thousand_late_turns_are_charged_by_their_stamps():
    rig, chance = playing("clock = 'game'; seconds = 86400"), random.Random(1)
    began = stamp = rig.clock.now()
    used = {1: 0.0, 2: 0.0, 3: 0.0}
    for turn in range(1000):
        seat, thought = turn % 3 + 1, chance.uniform(0.3, 9)
        stamp += thought
        used[seat] += thought
        rig.clock.advance(stamp + chance.uniform(0, 0.25) - rig.clock.now())
        rig.table.read(Switch(f"big-{seat}", True, stamp))
        rig.table.read(Switch(f"big-{seat}", False, stamp + 0.01))
    used[2] += rig.clock.now() - stamp
    assert each(rig, "seconds_used") == pytest.approx(list(used.values()), abs=0.001)
    assert sum(each(rig, "seconds_used")) == pytest.approx(rig.clock.now() - began, abs=0.002)


def test_a_press_in_time_is_not_flagged_though_the_alarm_got_to_the_loop_first():
    rig = playing("clock = 'game'; seconds = 5; increment_seconds = 2", seats=(1, 2))
    stamp = rig.clock.now() + 4.99
    rig.play("wait 5.2; expect seats.1.flagged true")
    rig.table.read(Switch("big-1", True, stamp))
    assert (each(rig, "seconds_left"), each(rig, "flagged")) == ([2.01, 4.79], [False, False])


def test_a_press_in_time_loses_no_game_though_the_flag_got_to_the_loop_first():
    rig = playing(preset="Chess 3+2", seats=(1, 2))
    stamp = rig.clock.now() + 179.99
    rig.play("wait 180.2; expect winners [2]")
    rig.table.read(Switch("big-1", True, stamp))
    assert (rig.report["phase"], each(rig, "seconds_left")) == ("play", [2.01, 179.79])


def test_another_seats_press_before_zero_saves_nobody():
    rig = playing(preset="Chess 3+2", seats=(1, 2))
    stamp = rig.clock.now() + 179.99
    rig.play("wait 180.2").table.read(Switch("big-2", True, stamp))
    assert (rig.play("wait 0.01").report["winners"], each(rig, "seconds_left")) == ([2], [0, 180])


@pytest.mark.slow
def test_pins_are_fair_in_real_time_while_the_loop_stalls(tmp_path_factory):
    errors = asyncio.run(trial.clock_errors(tmp_path_factory.mktemp("turns"), 30))
    assert max(errors) < trial.ALLOWED_ERROR
    assert asyncio.run(trial.first_buzzes_that_won(tmp_path_factory.mktemp("buzzes"), 10)) == 10
