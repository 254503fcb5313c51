"""The menu by the table's three buttons alone."""

import pytest

from tablekeeper.maintenance.service_menu import ServiceMenu


def hold_menu(rig, seconds=2):
    rig.hands.hold("menu", True)
    rig.clock.advance(seconds)
    rig.hands.hold("menu", False)
    return rig.play("wait 0.5")


def choose(rig, *labels):
    for label in labels:
        rows, cursor = [row[1] for row in rig.view.poster.rows], rig.view.poster.cursor
        rig.play("press roll;" * ((rows.index(label) - cursor) % len(rows)) + "press glass")
    return rig


@pytest.fixture(autouse=True)
def service_menu(rig):
    ServiceMenu(rig.table, None, None)


def test_holding_menu_in_a_pause_lets_no_sand_fall(adigma):
    before = adigma.play("keys 1 1; keys 2 1; wait 29; press menu").report
    adigma.signals.clear()
    assert (hold_menu(adigma).report, adigma.view.poster.title) == (before, "Menu")
    assert "time-up" not in [signal.cue for signal in adigma.signals]


def test_a_short_press_runs_the_sand_from_the_press(adigma):
    adigma.play("keys 1 1; keys 2 1; press menu")
    assert hold_menu(adigma, 1).report["hourglass"]["seconds_left"] == pytest.approx(28, abs=0.002)


def test_buttons_choose_start_undo_end_and_return(rig):
    choose(hold_menu(rig.play("press 1; press 2")), "Choose a game", "Chess 3+2")
    choose(hold_menu(rig), "Start Chess 3+2").play("expect paused false; press 1; expect turn 2")
    choose(hold_menu(rig), "Undo the end of Seat 1's turn").play(
        "expect turn 1; press menu; press 1"
    )
    choose(hold_menu(rig), "End game").play('press glass; expect phase "over"')
    choose(hold_menu(rig), "Back to the lobby").play('expect phase "lobby"; expect paused false')


def test_the_buttons_offer_nothing_that_needs_a_keypad(adigma):
    labels = [row[1] for row in hold_menu(adigma).view.poster.rows]
    assert "End game" in labels
    assert not {"Correct", "Lend keys"} & {*labels}
