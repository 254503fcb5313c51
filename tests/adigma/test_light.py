"""Adigma without tracking the envelopes."""

import pytest

from tests.rig import Rig


@pytest.fixture
def light():
    return Rig("adigma.track_envelopes = false").play("press 1; press 3; keys 1 ##")


@pytest.mark.parametrize("act", ["keys 1 1", "keys 1 0", "keys 1 9", "keys 3 *", "keys table 2"])
def test_the_envelopes_keys_are_refused(light, act):
    light.play(f'{act}; expect refused "wrong-phase"')


def test_moving_envelopes_means_nothing(light):
    before = light.report
    assert light.play("put envelope-1 pad-1; lift envelope-2").report == before


@pytest.mark.parametrize("turn", ["press glass", "keys 3 #", "keys table #"])
def test_two_may_reach_for_the_glass_at_once(light, turn):
    light.play(f"{turn}; keys 1 #; press glass; expect refused null")
    assert light.report["hourglass"]["seconds_left"] == pytest.approx(28.5, abs=0.1)
    light.play(f"wait 1; {turn}; expect hourglass null; {turn}")
    assert light.report["hourglass"]["seconds_left"] == pytest.approx(29.5, abs=0.1)


def test_the_alarm_sounds_once_and_leaves_the_glass_idle(light):
    assert light.cues("keys 3 #; wait 60").count(("time-up", None)) == 1
    light.play("expect hourglass null; expect overdue []")
    assert [(e.kind, e.seat) for e in light.events[-2:]] == [("challenge", 3), ("time-up", None)]


def test_any_shout_counts_and_its_undo_brings_the_sand_back(light):
    light.play('press glass; wait 9.5; press 3; expect phase "grade"; expect hourglass null')
    light.play('press menu; keys 1 *2; expect phase "solve"')
    assert light.report["hourglass"]["seconds_left"] == pytest.approx(20, abs=0.1)


def test_the_tables_enter_key_confirms_only_when_all_have_answered(light):
    light.play('press 3; keys table 4##; expect refused "nothing-typed"; expect asking 3')
    light.play('keys 3 2#; keys 1 #; expect refused "nothing-typed"')
    light.play('keys table #; expect phase "advance"')
