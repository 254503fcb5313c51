import json

import pytest

from tablekeeper.engine import Answer
from tablekeeper.games.adigma.bank import shout_bonus
from tests.rig import Rig

TO_GRADE = "press 1; press 2; keys 1 ##; keys 1 12345; press 1"


def with_coins(squares, first, second):
    """Two players about to advance. The grades tie, and the coins are then corrected."""
    rig = Rig(f"adigma.squares = {json.dumps(squares)}")
    rig.play(f"{TO_GRADE}; keys 1 0#; keys 2 0#; press 1")
    return rig.play(f"press menu; keys 1 *411{first}#421{second}#1")


def standings(rig):
    return [(seat["score"], seat["square"]) for seat in rig.report["seats"].values()]


@pytest.mark.parametrize(
    ("points", "earners"),
    [
        ((9, 5, 5), (1,)),
        ((1, 5, 7), (2, 3)),
        ((9, 9, 5), ()),
        ((1, 1, 5), ()),
        ((5, 1, 9), ()),
    ],
)
def test_the_shout_bonus(points, earners):
    assert shout_bonus(dict(enumerate(points, start=1)), shouter=1) == earners


@pytest.mark.parametrize(
    ("keys", "code"),
    [("#", "nothing-typed"), ("100#", "out-of-range"), ("12*#", "nothing-typed"), ("099#", None)],
)
def test_typing_a_grade(rig, keys, code):
    assert rig.play(f"{TO_GRADE}; keys 2 {keys}").report["refused"] == code


def test_only_the_judge_confirms_and_only_when_all_have_typed(rig):
    rig.play(f'{TO_GRADE}; press 2; expect refused "not-judge"')
    rig.play("keys 1 3#; press 1")
    assert rig.report["refused"] == "entries-missing"
    assert "Seat 2" in rig.view.notice.text


def test_the_judge_confirms_even_when_nobody_has_coins():
    rig = with_coins(["nothing"], 0, 0).play('expect phase "advance"; press 1')
    assert (rig.report["phase"], rig.report["round"]) == ("prepare", 2)


@pytest.mark.parametrize(
    ("surprise", "coins", "square"),
    [
        ("double", 10, 2),
        ("halve", 2, 2),
        ("gain 3", 8, 2),
        ("lose 2", 3, 2),
        ("lose 9", 0, 2),
        ("back 1", 5, 1),
        ("back 9", 5, 0),
        ("forward 1", 5, 3),
        ("forward 9", 5, 4),
        ("origin", 5, 0),
        ("nothing", 5, 2),
        ("say Sing!", 5, 2),
    ],
)
def test_each_surprise(surprise, coins, square):
    rig = with_coins([surprise, "nothing", "nothing"], 7, 0).play("keys 1 2#; press 1; keys 2 1#")
    assert standings(rig) == [(coins, square), (0, 0)]


def test_a_saying_stays_text():
    rig = with_coins(["say {2} sings {{loudly}}"], 1, 0).play("keys 1 1#; press 1; keys 1 1#")
    assert rig.view.notice.text == "Seat 1: {2} sings {{loudly}}"


def test_a_tie_on_the_destination_is_shared():
    rig = with_coins(["nothing"], 5, 5).play("keys 1 2#; keys 2 2#; press 1")
    assert rig.report["winners"] == [1, 2]


def test_the_richest_does_not_win_from_short_of_the_destination():
    rig = with_coins(["nothing"], 50, 2).play("keys 1 0#; keys 2 2#; press 1")
    assert rig.report["winners"] == [2]


def test_the_table_draws_only_unused_squares():
    rig = with_coins(["forward 1"] * 6, 1, 0).play("keys 1 1#; press 1" + "; press roll" * 6)
    assert sorted(square.number for square in rig.view.scene.uncovered) == [1, 2, 3, 4, 5, 6]
    assert rig.report["winners"] == [1]


def test_a_square_is_read_beside_an_envelope_on_the_same_pad():
    rig = with_coins(["gain 5", "nothing"], 1, 0).play("put envelope-1 pad-2; keys 1 1#; press 1")
    assert standings(rig.play("tap square-1 pad-2")) == [(5, 1), (0, 0)]


def test_a_correction_clears_the_seats_advance():
    rig = with_coins(["nothing"] * 9, 8, 0).play("keys 1 8#; press menu; keys 2 *4113#1; press 1")
    assert rig.report["refused"] == "entries-missing"


def test_a_correction_changes_what_is_uncovered():
    rig = with_coins(["nothing"] * 9, 8, 0).play("keys 1 5#; press 1; press menu; keys 2 *4222#")
    assert rig.report["uncovering"] == 2
    rig.play("keys 2 4220#4120#")
    assert (rig.report["phase"], rig.report["round"]) == ("prepare", 2)


def test_a_correction_after_the_end_can_change_the_winner():
    rig = with_coins(["nothing"], 5, 4).play("keys 1 2#; keys 2 2#; press 1; expect winners [1]")
    assert rig.play("press menu; keys 1 *4219#").report["winners"] == [2]


def test_the_square_to_turn_over_is_named_without_a_number():
    rig = with_coins(["nothing"] * 9, 8, 0).play("name 1 Ann; name 2 Ben; keys 1 3#; press 1")
    for view in (rig.view, rig.table.shown.in_words(for_pages=True)):
        said = [view.headline, *(seat.question.prompt for seat in view.joined)]
        assert all("the square under Ann's piece" in text for text in said)
        assert not any(letter.isdigit() for letter in "".join(said))


def test_a_surprise_chosen_by_picture_leaves_its_twins_number_usable():
    def choose(text):
        return rig.table.submit(Answer(2, rig.view.seat(2).question_id, "picture", text))

    rig = with_coins(["forward 1", "forward 1", "gain 5", "lose 1"], 1, 0)
    rig.play("keys 1 1#; press 1")
    assert [(s.number, s.left) for s in rig.view.scene.surprises] == [(1, 2), (3, 1), (4, 1)]
    assert {choose(text).code for text in ("", "x", "5", "9" * 5000)} == {"no-such-square"}
    assert choose("1") is None
    rig.play("tap square-1 pad-1; expect seats.1.square 3")
    rig.play('keys 1 2#; expect refused "square-used"')


def test_the_final_list_ranks_by_the_path_and_then_by_coins():
    rig = Rig('adigma.squares = ["nothing", "nothing"]').play(f"press 3; press 4; {TO_GRADE}")
    rig.play("keys 4 50#; keys 1 4#; keys 2 9#; keys 3 8#; press 1")
    rig.play("keys 1 0#; keys 2 3#; keys 3 3#; keys 4 1#; press 1; keys 1 1#")
    assert (rig.view.winners, rig.view.scene.ranking) == ((3,), (3, 2, 4, 1))


def test_the_score_sheet_follows_a_correction():
    def sheet():
        return [(row.round, row.scores[1], row.detail["squares"]["1"]) for row in rig.view.sheet]

    rig = with_coins(["nothing"] * 9, 8, 0)
    assert sheet() == [(1, 8, 0)]
    rig.play("keys 1 2#; press 1; keys 1 1#; press menu; keys 1 *41120#4125#")
    assert sheet() == [(1, 20, 5)]
    rig.play("keys 1 22")
    assert sheet() == [(1, 6, 2)]
