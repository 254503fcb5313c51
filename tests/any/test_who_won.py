import pytest

from tablekeeper.engine.commands.match import EndGame, UndoSteps
from tests.any.table import playing, rule, tap
from tests.display.reader import read


def ended(settings="", script="wait 0", **options):
    rig = playing(settings, **options).play(script)
    rig.table.submit(EndGame())
    return rig.play("wait 0")


@pytest.mark.parametrize(
    ("settings", "script"),
    [("", "wait 0"), ("wins = 'chosen'", "keys 1 5#"), ("wins = 'co-op'", "keys 1 5#")],
)
def test_the_table_does_not_guess(settings, script):
    rig = ended(settings, script)
    assert (rig.report["winners"], rig.view.headline) == ([], "Who won? Press #")
    assert "Who won? Press #" in read(rig, later=6.5 if "#" in script else 1)


@pytest.mark.parametrize(
    ("script", "winners"),
    [
        ("keys 2 #13#", [1, 3]),
        ("keys 2 #1231#", [2, 3]),
        ("keys table #92#", [1, 3]),
        ("keys 1 #; press 2; keys 3 #", [2]),
        ("keys 1 #3*", [1]),
        ("keys 1 #30#", []),
        ("pace 0.5; press glass; press 3; press 2; press glass", [2, 3]),
        ("pace 0.5; press glass; press roll; press glass", [1, 2, 3]),
        ("pace 0.5; press glass; press roll; press roll; press glass", []),
    ],
)
def test_keys_or_buttons_alone_say_who_won(script, winners):
    rig = ended(script="keys 1 5#").play(script)
    assert (rig.report["winners"], rig.report["phase"]) == (winners, "over")
    assert rig.view.poster is None


def test_it_takes_no_empty_answer_and_no_empty_seat():
    rig = ended().play('keys 1 ##; expect refused "nothing-typed"')
    rig.play('keys 1 5; expect refused "not-playing"; keys 1 2')
    assert "Ticked: Seat 2." in read(rig, later=9)
    assert [seat.question.light for seat in rig.view.joined] == ["off", "winner", "off"]


def test_the_answer_overrules_the_scores_until_it_is_undone():
    rig = ended(script="keys 1 5#").play("keys 1 #2#; cell 3 1 9; wait 1; power-cut")
    assert rig.report["winners"] == [2]
    rig.table.submit(UndoSteps(2))
    rig.play('expect winners [1]; press menu; keys 1 *; expect phase "lobby"')


def test_a_page_ends_a_game_by_saying_who_won():
    rig = playing(preset="Co-op")
    assert rule(rig, "winners", "") is None
    assert (rig.report["phase"], rig.view.all_lost) == ("over", True)
    assert rig.view.headline.startswith("Nobody wins.")
    assert (rule(rig, "winners", "1 7"), rule(rig, "winners", "3 1")) == ("not-playing", None)
    assert rig.report["winners"] == [1, 3]


def test_a_seat_that_has_dropped_out_cannot_win():
    rig = playing(preset="Lowest to 100").play("keys table 1#20#30#")
    tap(rig, 1, "drop-out")
    assert rig.play("keys table 50#70#").report["winners"] == [2]


def test_the_last_seat_in_wins_a_game_with_no_score():
    rig = playing(seats=(1, 2), preset="Who won")
    tap(rig, 1, "drop-out")
    rig.table.submit(EndGame())
    assert rig.report["winners"] == [2]


def test_a_tie_is_shared_when_the_menu_ends_the_game_before_its_tie_break():
    settings = "order = 'together'; rows = ['A', { name = 'B', tiebreak = 'lowest' }]"
    rig = ended(settings, "keys table 5#5#1#; expect asking 1; keys 1 2#")
    rig.play("expect winners [1, 2]; cell 2 2 1; expect winners [2]")


def test_who_has_lost_a_tie_break_does_not_win_when_a_correction_widens_the_tie():
    rig = playing("order = 'together'; rows = ['A', { name = 'B', tiebreak = 'lowest' }]")
    rig.play("keys table 5#5#1#4#2#; expect winners [2]")
    rig.play("cell 3 1 5; expect winners [2, 3]; cell 3 2 3; expect winners [2]")


def test_a_leader_who_comes_back_ends_the_wait_for_a_tie_break():
    rig = playing("order = 'together'; rows = ['A', { name = 'B', tiebreak = 'lowest' }]")
    tap(rig.play("keys 1 9#"), 1, "drop-out")
    tap(rig.play('keys table 5#5#; expect phase "play"'), 1, "come-back")
    assert rig.report["winners"] == [1]
