import pytest

from tablekeeper.engine.commands.choices import SetHouseRules
from tablekeeper.engine.commands.daemon import SetPhoneSeats
from tablekeeper.engine.commands.lobby import NameSeat
from tablekeeper.engine.commands.people import GivePiece
from tests.rig import Rig


def joined(rig):
    return [int(seat) for seat in rig.report["seats"]]


def test_the_report_of_a_new_table(rig):
    assert rig.play("press 2").report == {
        "game": "adigma",
        "phase": "lobby",
        "round": None,
        "paused": False,
        "refused": None,
        "faults": [],
        "winners": [],
        "seats": {"2": {"name": "Seat 2", "people": [], "score": 0}},
        "hourglass": None,
        "die": None,
        "asking": None,
    }


@pytest.mark.parametrize(
    ("script", "code"),
    [
        ("keys 1 #", "not-playing"),
        ("keys 1 0", "not-playing"),
        ("press 1; keys 1 #", "player-count"),
        ("press 1; keys 1 7", "wrong-phase"),
        ("press 1; press 1", None),
        ("put envelope-1 pad-1", None),
    ],
)
def test_what_is_refused(rig, script, code):
    assert rig.play(script).report["refused"] == code


def test_too_many_are_told_to_share_a_seat(rig):
    rig.play("keys 1 3; press 1; press 2; press 3; press 4; press 5; keys 1 #")
    assert rig.report["refused"] == "player-count"
    assert "Share a seat" in rig.view.notice.text


def test_a_piece_joins_and_takes_its_name_from_seat_to_seat(rig):
    rig.table.submit(GivePiece("piece-1", "Zoë"))
    rig.play('put piece-1 pad-3; expect seats.3.name "Zoë"; put piece-1 pad-4')
    assert [seat["name"] for seat in rig.report["seats"].values()] == ["Zoë"]


def test_a_seat_whose_node_goes_down_leaves_unless_a_phone_plays_it(rig):
    rig.play("press 1; press 2; press 3")
    rig.table.submit(SetPhoneSeats(frozenset({3})))
    assert joined(rig.play("unplug seat-2; unplug seat-3; unplug pad-1; wait 3")) == [1, 3]


def test_the_lobby_comes_back_after_a_game_with_the_same_seats(adigma):
    adigma.play('press menu; keys 1 *5#; expect winners []; keys 1 1; expect refused "wrong-phase"')
    adigma.play("keys 5 *")
    assert (adigma.report["phase"], joined(adigma)) == ("lobby", [1, 2, 3])


def test_the_glass_runs_as_long_as_the_settings_say_until_it_is_set_at_the_table():
    rig = Rig("[adigma]\nhourglass_seconds = 10")
    rig.play("press glass; expect hourglass.seconds_left 9.5; wait 10; expect hourglass null")
    rig.play("press menu; keys 1 *430#1; power-cut; press glass")
    assert rig.report["hourglass"] == {"seconds_left": 29.5}


def test_the_glass_for_any_other_game(rig):
    assert rig.play("press glass").report["hourglass"] == {"seconds_left": 29.5}
    assert rig.play("press glass").report["hourglass"] is None
    rig.play("press menu; keys 4 *490#1; power-cut")
    rig.play("press glass; wait 89; expect hourglass.seconds_left 0.5")
    assert rig.cues("wait 1") == [("time-up", None)]


def test_the_die_for_any_other_game_is_forgotten_when_a_game_starts(rig):
    faces = {rig.play("press roll").report["die"] for _ in range(40)}
    assert faces == {1, 2, 3, 4, 5, 6}
    assert rig.play("press glass; press 1; press 2; keys 1 #").report["die"] is None
    assert rig.report["hourglass"] is None


def test_names_are_tidied_and_limited(rig):
    rig.table.submit(NameSeat(1, " Zoe\u0308\t\x1b{2}\u202e "))
    assert rig.play("press 1; press 2; keys 1 #").view.headline.startswith("Zoë {2}:")
    assert "at most 40" in str(rig.table.submit(NameSeat(1, "x" * 41)).advice)


def test_house_rules_apply_from_the_next_game(adigma):
    adigma.table.submit(SetHouseRules("adigma", {"hourglass_seconds": 9}))
    adigma.play("keys 1 1; keys 2 1; expect hourglass.seconds_left 29.5")
    adigma.play("power-cut; keys 1 *5#*##1; keys 2 1")
    assert adigma.report["hourglass"]["seconds_left"] == 8.5
