"""Names that stay with their players, and slips that can be taken back."""

import pytest

from tablekeeper.engine import Answer
from tablekeeper.engine.commands.choices import SetHouseRules
from tablekeeper.engine.commands.lobby import Join, MoveSeat
from tablekeeper.engine.commands.match import CallOffGame, ShowResult

ENDED = "keys 1 2; press 1; press 2; name 1 Ann; name 2 Ben; keys 1 #3; keys 2 4; chance 3"
ENDED += "; press roll; press menu; keys 1 *5#"


def names(rig):
    return {number: seat["name"] for number, seat in rig.report["seats"].items()}


def test_the_result_keeps_its_names_through_a_swap_a_correction_and_a_power_cut(rig):
    rig.play(ENDED).table.submit(MoveSeat(1, 3))
    rig.play("name 2 Ann; name 1 Dave; press menu; keys 1 *425#; press menu; power-cut")
    assert (names(rig), rig.view.seat(1).question.prompt) == ({"1": "Ann", "2": "Ben"}, "Ben wins!")
    assert names(rig.play("keys 2 *")) == {"2": "Ann 2", "3": "Ann"}


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        (
            "press 1; press 2; press 3; name 1 Sam; name 2 SAM; name 3 Sam",
            ["Sam", "SAM 2", "Sam 3"],
        ),
        ("name 1 Sam; name 2 Sam; press 2; press 1", ["Sam", "Sam 2"]),
        ("press 1; name 1 Sam; name 1 Sam", ["Sam"]),
        ("press 1; press 2; name 1 seat 2", ["seat 2 2", "Seat 2"]),
        (f"press 1; press 2; name 1 {'x' * 40}; name 2 {'x' * 40}", ["x" * 40, "x" * 38 + " 2"]),
    ],
)
def test_no_two_joined_seats_share_a_name(rig, script, expected):
    assert list(names(rig.play(script)).values()) == expected


def test_a_latecomer_plays_the_next_game_and_not_this_one(adigma):
    adigma.table.submit(Join(5))
    adigma.play('keys 5 1; expect refused "not-playing"; press menu; keys 1 *5#; keys 1 *')
    assert list(names(adigma)) == ["1", "2", "3", "5"]


def test_a_game_can_be_called_off_only_before_its_first_step(rig):
    rig.play('press 1; press 2; keys 1 #; press menu; keys 1 *50; expect phase "lobby"')
    rig.play('expect paused false; power-cut; expect phase "lobby"; keys 1 ##')
    assert rig.table.submit(CallOffGame()).code == "wrong-phase"


def test_the_lobby_has_a_way_back_to_the_result(rig):
    assert rig.play(f"{ENDED}; keys 1 *; keys 1 1").view.can_show_result
    assert rig.table.submit(Answer(4, rig.view.seat(4).question_id, "result")) is None
    rig.play('expect winners [1]; expect game "die"; keys 1 *#')
    assert rig.table.submit(ShowResult()).code == "wrong-phase"


def test_the_glass_action_says_when_it_will_stop_the_glass(rig):
    def label():
        return next(each.label for each in rig.view.seat(1).question.actions if each.id == "glass")

    assert label() == "Turn the hourglass"
    rig.play("press glass")
    assert label() == "Stop the hourglass"


def test_the_lobbys_glass_follows_the_house_rules(rig):
    rig.table.submit(SetHouseRules("adigma", {"hourglass_seconds": 45}))
    rig.play("press glass; expect hourglass.seconds_left 44.5")


def test_a_phone_is_not_offered_to_lend_keys_nor_told_to_press_any(adigma):
    adigma.play("press menu")
    assert "*" not in adigma.table.shown.in_words(for_pages=True).headline
    seat = adigma.play("keys 1 *").table.shown.in_words(for_pages=True).seat(1)
    assert "lend" not in [action.icon for action in seat.question.actions]
    assert adigma.table.submit(Answer(1, seat.question_id, "6")).code == "wrong-phase"
