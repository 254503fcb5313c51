import itertools
import random
from collections import Counter
from fractions import Fraction

import pytest
from msgspec.structs import replace

from tablekeeper.api.section import Section
from tablekeeper.engine import Answer
from tablekeeper.engine.commands.match import UndoSteps
from tablekeeper.games.any import rolling
from tablekeeper.games.any.game import Companion
from tablekeeper.games.any.state import Roll
from tests.any.table import playing, tap


def roll(rig, *faces):
    return rig.play("".join(f"chance {face};" for face in faces) + "press roll; wait 0.5").report


@pytest.mark.parametrize(
    ("dice", "chances", "faces", "total"),
    [
        ("d%", [100], [100], 100),
        ("d8+d6-2", [8, 1], [8, 1], 7),
        ("4d6kh3", [1, 6, 5, 2], [1, 6, 5, 2], 13),
        ("2d20kl1", [17, 3], [17, 3], 3),
        ("3d[sword,shield,blank]", [3, 1, 1], ["blank", "sword", "sword"], None),
        ("d[2,4,8]", [3], [8], 8),
        ("2d6!", [6, 2, 6, 1], [6, 2, 6, 1], 15),
        ("3d10>=7", [7, 6, 10], [7, 6, 10], 2),
    ],
)
def test_each_chance_fixes_one_die_as_that_face(dice, chances, faces, total):
    report = roll(playing(f"dice = '{dice}'"), *chances)
    assert (report["dice"], report["total"]) == (faces, total)


def test_digits_hold_dice_between_rolls_and_score_afterwards():
    rig = playing("dice = '5d6'; rolls = 3").play("keys 1 5")
    roll(rig, 1, 2, 3, 4, 5)
    assert rig.view.seat(1).question.prompt.startswith("Hold")
    rig.play('keys 1 1351; expect held [3, 5]; keys 1 6; expect refused "out-of-range"')
    rig.play("keys 2 7#; expect seats.2.score 7")
    assert roll(rig, 6, 6, 6)["dice"] == [6, 6, 3, 6, 5]
    rig.play("keys 1 #")
    assert rig.view.seat(1).question.prompt.startswith("Score")
    assert roll(rig)["refused"] == "no-rolls-left"
    rig.play("keys 1 18#; expect seats.1.score 18; press 1; expect held []")
    assert roll(rig, 1, 1, 1, 1, 1)["total"] == 5


def test_a_refused_roll_uses_up_neither_a_roll_nor_chance():
    rig = playing("rolls = 2")
    roll(rig, 3, 4)
    rig.play("keys 1 12")
    assert roll(rig, 6)["refused"] == "wrong-phase"
    assert roll(rig.play("keys 1 1"))["dice"] == [6, 4]


def test_a_phone_holds_dice_past_the_tenth_by_quick_taps():
    rig = playing("dice = '12d6'; rolls = 2")
    roll(rig)
    asked = rig.view.seat(1).question_id
    assert [rig.table.submit(Answer(1, asked, "hold", number)) for number in ("12", "11")] == [
        None
    ] * 2
    assert rig.play("keys 1 0").report["held"] == [10, 11, 12]


def test_a_roll_cannot_be_undone_and_outlasts_a_power_cut():
    rig = playing(preset="Five dice")
    faces = roll(rig)["dice"]
    rig.play("keys 1 2; wait 1; power-cut")
    assert rig.table.submit(UndoSteps()).code == "cannot-undo"
    assert (rig.report["dice"], rig.report["held"]) == (faces, [2])


def test_any_seat_rolls_other_dice_and_the_turns_own_stay_as_they_lie():
    rig = playing("rolls = 2")
    roll(rig, 3, 4)
    rig.play("keys 1 1; chance 20")
    assert tap(rig, 3, "roll-other", "D20 + 5") is None
    assert (rig.report["dice"], rig.report["total"]) == ([20], 25)
    assert roll(rig, 1)["dice"] == [3, 1]


def test_bad_dice_from_a_phone_are_refused_with_the_reason_as_text():
    rig = playing()
    assert tap(rig, 2, "roll-other", "d6+{1}") == "bad-dice"
    assert 'from "+{1}"' in rig.view.notice.text


def test_the_chart_counts_the_rolls_beside_their_odds():
    rig = playing()
    roll(rig, 3, 4)
    roll(rig, 6, 1)
    chart = rig.view.scene.chart
    assert (chart.rolls, chart.labels[5], chart.counts[5], sum(chart.counts)) == (2, "7", 2, 2)
    assert chart.expected[5] == 0.33


@pytest.mark.parametrize(
    "settings",
    ["rolls = 3", "dice = '2d6!'", "dice = '100d1000'", "rows = [{ name = 'A', dice = 'any' }]"],
)
def test_there_is_no_chart_where_it_would_not_help(settings):
    assert playing(settings).play("press roll").view.scene.chart is None


def balanced(dice):
    game = Companion(Section({"dice": dice, "balanced": True}, "test"))
    return game, game.start((1,), 1, None)


def test_balanced_dice_deal_every_combination_once_from_each_deck():
    (game, state), chance = balanced("2d6"), random.Random(1).randrange
    decks = [[], []]
    for deck in decks:
        for _card in range(36):
            state = game.apply(state, Roll(rolling.draw(game.settings, state, chance))).state
            deck.append(state.throw.faces)
        assert sorted(deck) == list(itertools.product(range(1, 7), repeat=2))
    assert decks[0] != decks[1]


def test_every_card_left_in_the_deck_is_equally_likely():
    game, state = balanced("d2+d3")
    state, odds = replace(state, dealt="5"), Counter()
    for draws in itertools.product(range(2), range(3), range(4)):
        chances = iter(draws)
        odds[rolling.draw(game.settings, state, lambda _, c=chances: next(c))] += Fraction(1, 24)
    assert odds == dict.fromkeys([(0, 1), (1, 0), (1, 1), (1, 2)], Fraction(1, 4))


def test_a_power_cut_does_not_shuffle_the_deck():
    rig = playing("dice = 'd2'; balanced = true")
    roll(rig, 1)
    rig.play("power-cut; press menu; wait 0.5")
    assert roll(rig, 1)["dice"] == [2]
