"""One input is one turn, whatever the listeners do."""

import sys

import pytest

from tablekeeper.api.text import _
from tablekeeper.api.view import Poster
from tablekeeper.engine import Mode
from tablekeeper.engine.commands.daemon import Open
from tablekeeper.engine.commands.lobby import Join
from tablekeeper.games.adigma.game import Adigma
from tests.rig import Rig


def test_a_command_from_a_listener_waits_for_the_turn_to_end(rig):
    seen = []

    def follow(view):
        seen.append([seat.number for seat in view.joined])
        if seen[-1] == [1]:
            assert rig.table.submit(Join(2)) is None
            seen.append(list(rig.report["seats"]))

    rig.table.subscribe("follower", view=follow)
    rig.play("press 1")
    assert seen == [[1], ["1"], [1, 2]]


@pytest.mark.parametrize("topic", ["view", "signal", "event", "reading"])
@pytest.mark.expects_errors
def test_an_output_that_raises_is_named_and_the_move_is_whole(adigma, topic):
    adigma.play("keys 3 12345")
    stop = adigma.table.subscribe("lamp", **{topic: lambda news: 1 / 0})
    adigma.play('press 3; expect phase "grade"; expect faults ["lamp"]')
    assert "lamp" in adigma.view.faults[0].text
    stop()
    adigma.play('keys 1 1; expect faults []; power-cut; expect phase "grade"')


def test_the_view_is_not_published_again_while_only_sand_falls(adigma):
    views = []
    adigma.play("keys 1 1; keys 2 1").table.subscribe("counter", view=views.append)
    assert ("tick", 1) in adigma.cues("wait 28")
    assert views == []


def test_a_press_reaches_the_rules_through_seven_frames(adigma, monkeypatch):
    adigma.play("keys 3 12345")
    apply, frames = Adigma.apply, []

    def spy(*arguments):
        frame = sys._getframe()
        while not frame.f_code.co_filename.endswith("virtual/clock.py"):
            frames.append(frame.f_code.co_name)
            frame = frame.f_back
        return apply(*arguments)

    monkeypatch.setattr(Adigma, "apply", spy)
    adigma.play('press 3; expect phase "grade"')
    assert 4 < len(frames) <= 7, frames


class Sign(Mode):
    def poster(self):
        return Poster(_("Back soon"))


def test_an_opened_mode_leaves_play_to_the_modes_below_and_gives_way_to_a_new_phase(rig):
    rig.table.submit(Open(Sign()))
    assert rig.play("press 1; press 2").view.poster.title == "Back soon"
    assert rig.play('keys 1 #; expect phase "prepare"').view.poster is None


def test_events_follow_a_game_from_its_start_to_its_winner():
    rig = Rig("die.rounds = 1").play("keys 1 2; press 1; keys 1 #4; press menu; press menu")
    rig.play("chance 4; press roll")
    named = ("game-started", "pause", "resume", "roll", "score", "winner")
    events = [event for event in rig.events if event.kind in named]
    assert tuple(event.kind for event in events) == named
    roll, score, winner = (event.detail for event in events[-3:])
    assert (roll["dice"], score, winner) == ([4], {"score": 1}, {"winners": [1]})


def test_no_event_tells_a_secret_score(rig):
    rig.play("keys 1 3; press 1; press 2; keys 1 #; press menu; keys 1 *41177#")
    assert rig.report["seats"]["1"]["score"] == 77
    assert "77" not in repr(rig.events)
