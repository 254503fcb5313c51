"""The dice notation, and its odds held to those of icepool."""

import itertools
from collections import Counter
from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import Die, d

from tablekeeper.games.any.dice import BadDice, parse
from tablekeeper.games.any.odds import MOST_BARS, Chart, ways

FORMS = {
    "d20": lambda: d(20),
    "2d6+1": lambda: 2 @ d(6) + 1,
    "d8+d6-2": lambda: d(8) + d(6) - 2,
    "4d6kh3": lambda: d(6).highest(4, 3),
    "2d20kl1": lambda: d(20).lowest(2, 1),
    "2d20k": lambda: d(20).highest(2, 1),
    "d%": lambda: d(100),
    "4dF": lambda: 4 @ Die([-1, 0, 1]),
    "d12-3d4kh2+d2": lambda: d(12) - d(4).highest(3, 2) + d(2),
    "-2+3d[1,1,2,5]kl2": lambda: Die([1, 1, 2, 5]).lowest(3, 2) - 2,
    "2d[1,2,3,worm]": lambda: 2 @ Die([1, 2, 3, 0]),
    "d6+d[hit,miss]": lambda: d(6),
    "d1000": lambda: d(1000),
}
TOO_MANY_TO_LIST = {
    "100d6": lambda: 100 @ d(6),
    "12d10kh5+6d8kl2": lambda: d(10).highest(12, 5) + d(8).lowest(6, 2),
}


def shares(counts):
    whole = sum(counts.values())
    return {total: Fraction(count, whole) for total, count in counts.items()}


@pytest.mark.parametrize("notation", FORMS)
def test_every_way_that_the_dice_can_fall_gives_icepools_odds(notation):
    dice = parse(notation)
    totals = Counter(map(dice.total, itertools.product(*dice.each)))
    assert shares(totals) == shares(dict(FORMS[notation]().items()))


@pytest.mark.parametrize("notation", FORMS | TOO_MANY_TO_LIST)
def test_the_odds_that_are_worked_out_are_icepools(notation):
    reference = (FORMS | TOO_MANY_TO_LIST)[notation]()
    assert shares(ways(parse(notation))) == shares(dict(reference.items()))


@settings(max_examples=40)
@given(
    st.integers(1, 5).flatmap(lambda count: st.tuples(st.just(count), st.integers(1, count))),
    st.lists(st.integers(-9, 9), min_size=2, max_size=6),
    st.sampled_from(["kh", "kl"]),
    st.sampled_from([1, -1]),
)
def test_keeping_from_any_faces_gives_icepools_odds(pool, faces, keeps, sign):
    count, keep = pool
    dice = parse(f"{sign * count}d{faces}{keeps}{keep}")
    kept = (icepool.highest if keeps == "kh" else icepool.lowest)([Die(faces)] * count, keep=keep)
    assert shares(ways(dice)) == shares(dict((kept * sign).items()))


def test_word_dice_have_no_total_and_are_charted_by_face():
    dice = parse("3d[sword,sword,shield,blank]")
    chart = Chart(dice)
    assert dice.total(("sword", "blank", "sword")) is None
    assert chart.labels == ("sword", "shield", "blank")
    faces = Die(["sword", "sword", "shield", "blank"])
    assert chart.expected == tuple(float((3 @ (faces == word)).mean()) for word in chart.labels)
    assert chart.counted((1, 1, 1), ("sword", "blank", "sword")) == (3, 1, 2)


def test_many_totals_share_bars():
    chart = Chart(parse("d%"))
    assert (chart.labels[0], chart.labels[-1]) == ("1–3", "100")
    assert chart.expected == (0.03,) * 33 + (0.01,)
    assert chart.counted((), (4,))[:3] == (0, 1, 0)


@pytest.mark.parametrize("notation", ["100d1000", "100d6kh50", "d[1,99999]"])
def test_odds_that_would_hold_up_the_table_are_left_out(notation):
    chart = Chart(parse(notation))
    assert chart.expected is None
    assert len(chart.labels) <= MOST_BARS


def test_the_dropped_dice_are_named_by_place():
    assert parse("d4+4d6kh3").dropped((1, 5, 2, 2, 6)) == (3,)
    assert parse("2d20kl1").dropped((17, 3)) == (0,)


@pytest.mark.parametrize(
    ("written", "tidy"),
    [
        (" 2 D 6 + 1 ", "2d6+1"),
        ("4D6 K H 3", "4d6kh3"),
        ("+d8\t+\nd6 − 2", "d8+d6-2"),
        ("D %", "d%"),
        ("3 d [ Two  Swords , <b> ]", "3d[Two Swords,<b>]"),
    ],
)
def test_letter_case_and_spaces_do_not_matter(written, tidy):
    assert parse(written) == parse(tidy)
    assert parse(written).notation == tidy


@pytest.mark.parametrize(
    ("notation", "words"),
    [
        ("", "no die to roll"),
        ("7", "no die to roll"),
        ("2d", 'from "d"'),
        ("2d6+", 'from "+"'),
        ("2d6 1", 'from "1"'),
        ("2d6x3", 'from "x3"'),
        ("d٦", "cannot be read"),
        ("d[a,b", "cannot be read"),
        ("0d6", '"0d6" rolls no dice'),
        ("101d6", "roll 100 at most"),
        ("60d6+41d4", "roll 100 at most"),
        ("d1", "from 2 to 1000 sides"),
        ("d6+d1001", '"d1001" is no die'),
        ("d[only]", "from 2 to 1000 sides"),
        ("2d6kh3", "keep from 1 to 2"),
        ("2d6kl0", "keep from 1 to 2"),
        ("d[a,,b]", "empty face"),
        (f"d[a,{'b' * 41}]", "40 letters at most"),
        ("2d[a,b]kh1", "no numbers"),
        ("d6-d[a,b]", "no numbers"),
        ("d[a,b]+1", "no total"),
        ("d6+100000", "too large"),
        pytest.param(f"d{'9' * 5000}", "too large", id="long number"),
        pytest.param("d6+" * 5000, "at most 10000 characters", id="long text"),
    ],
)
def test_bad_dice_get_one_sentence_with_the_place_and_the_fix(notation, words):
    with pytest.raises(BadDice) as refused:
        parse(notation)
    sentence = str(refused.value)
    assert words in sentence
    assert sentence.endswith(".")
    assert len(sentence) < 150
