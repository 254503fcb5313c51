"""When frames are drawn, what they cost, and how the panel is spared."""

import pytest

from tests.display.moments import PAIR, picture, seated
from tests.display.panel_rig import CONTROLLERS, PanelRig, challenged

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("controller", CONTROLLERS)
def test_falling_sand_costs_at_most_a_quarter_of_a_frame(controller):
    display = PanelRig(challenged().play("wait 6"), controller=controller)
    costs = display.costs_of(5)
    assert len(costs) >= 5 * 25
    assert min(costs) > 0
    assert max(costs) <= 1024 / 4


def test_a_still_picture_is_not_drawn_again():
    assert PanelRig(seated(PAIR)).costs_of(100) == []


def test_a_knocked_wire_in_mid_countdown_costs_only_the_picture():
    rig = challenged(PAIR).play("wait 5; unplug display; wait 3")
    assert rig.report["faults"] == ["display"]
    assert ("time-up", 1) in rig.cues("wait 22")
    rig.play("plug display; wait 9")
    assert rig.report["faults"] == []
    assert rig.screen().tobytes() == picture(rig).image.tobytes()


def test_the_sand_falls_on_after_a_knock():
    display = PanelRig(challenged(PAIR))
    display.checking = display.panel.plugged = False
    assert len(display.costs_of(1)) == 1
    display.checking = display.panel.plugged = True
    assert len(display.costs_of(3)) > 25
    assert [health.problem for health in display.health] == [None, "does not answer", None]


def brightness_after(display, *waits):
    return [display.rig.clock.advance(seconds) or display.panel.brightness for seconds in waits]


def test_an_idle_lobby_dims_then_blanks_and_a_key_wakes_it():
    display = PanelRig(seated(PAIR), dim_seconds=20, blank_seconds=60)
    assert brightness_after(display, 18, 3, 37, 3) == [1, 0.15, 0.15, 0]
    assert display.costs_of(600) == []
    display.rig.play("keys 1 2")
    assert display.panel.brightness == 1


def test_players_may_think_four_times_as_long():
    display = PanelRig(seated(PAIR).play("keys 1 ##"), dim_seconds=20, blank_seconds=60)
    assert brightness_after(display, 78, 10, 150, 10) == [1, 0.15, 0.15, 0]


def test_nought_means_never():
    display = PanelRig(seated(PAIR), dim_seconds=0, blank_seconds=0)
    assert brightness_after(display, 1000) == [1]


def test_running_sand_and_an_overdue_envelope_keep_the_panel_bright():
    display = PanelRig(challenged(PAIR).play("wait 24"), dim_seconds=1, blank_seconds=1)
    assert brightness_after(display, 2, 30) == [1, 1]
    assert display.rig.report["overdue"] == [3]


def test_the_picture_shifts_against_burn_in_and_loses_nothing():
    display = PanelRig(seated(PAIR), dim_seconds=0, blank_seconds=0)
    images = [display.rig.clock.advance(120) or display.panel.image() for _ in range(4)]
    assert {image.getbbox()[0] for image in images} == {0, 1, 2}
    assert len({image.crop(image.getbbox()).tobytes() for image in images}) == 1


def test_a_mistake_in_a_screen_leaves_the_headline_and_one_line_in_the_log(monkeypatch, caplog):
    rig = seated(PAIR).play("keys 1 #")
    monkeypatch.setattr("tablekeeper.games.adigma.screens.draw", lambda canvas, view: 1 / 0)
    assert rig.screen().crop((0, 9, 128, 64)).getbbox()
    rig.screen()
    assert [record.exc_info[0] for record in caplog.records] == [ZeroDivisionError]
