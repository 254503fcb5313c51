"""The dice notation, and its odds held to those of icepool."""

import itertools
import math
from collections import Counter
from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import Die, d

from tablekeeper.games.any.notation import BadDice, parse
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
    "2W6": lambda: 2 @ d(6),
    "4d6dl1": lambda: d(6).highest(4, 3),
    "4d6d1": lambda: d(6).highest(4, 3),
    "2d20dh1": lambda: d(20).lowest(2, 1),
    "3d6*5": lambda: (3 @ d(6)) * 5,
    "3d6x5+2": lambda: (3 @ d(6)) * 5 + 2,
    "(2d6+6)×5": lambda: (2 @ d(6) + 6) * 5,
    "10*d4-d6*4": lambda: d(4) * 10 - d(6) * 4,
    "4d10>=7": lambda: 4 @ (d(10) >= 7),
    "4d10>6": lambda: 4 @ (d(10) > 6),
    "3d6<3": lambda: 3 @ (d(6) < 3),
    "3d6≤3*2+1": lambda: (3 @ (d(6) <= 3)) * 2 + 1,
    "4d6kl3>=4": lambda: d(6).pool(4).lowest(3).keep_outcomes([4, 5, 6]).size(),
}
TOO_MANY_TO_LIST = {
    "8d10>=7": lambda: 8 @ (d(10) >= 7),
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


def every_roll(dice, most, sides=()):
    """Each way that exploding dice can fall with at most so many dice, and its chance."""
    fallen, wanted = iter(sides), []

    def chance(outcomes):
        wanted.append(outcomes)
        return next(fallen, 0)

    faces = dice.roll(chance)
    if len(wanted) == len(sides):
        yield faces, Fraction(1, math.prod(wanted))
    elif len(sides) < most:
        for side in range(wanted[len(sides)]):
            yield from every_roll(dice, most, (*sides, side))


@pytest.mark.parametrize(
    ("notation", "reference", "exact_below"),
    [
        ("3d4!", lambda: 3 @ d(4).explode(depth=9), 19),
        ("d4!*2+d3", lambda: d(4).explode(depth=9) * 2 + d(3), 43),
        ("2d4!>=3", lambda: 2 @ Die([0, 0, 1, 1 + icepool.Again], again_depth=9), 5),
    ],
)
def test_exploding_dice_give_icepools_odds(notation, reference, exact_below):
    """No total below the limit needs more than six dice."""
    dice, odds = parse(notation), Counter()
    for faces, chance in every_roll(dice, 6):
        odds[dice.total(faces)] += chance
    expected = {total: p for total, p in shares(dict(reference().items())).items() if p}
    low = [total for total in expected if total < exact_below]
    assert len(low) >= 5
    assert [odds[total] for total in low] == [expected[total] for total in low]


def test_added_dice_follow_the_first_and_stop_at_a_hundred():
    dice, sides = parse("2d6!dl1+d8"), iter([5, 1, 7, 5, 0])
    faces = dice.roll(lambda _outcomes: next(sides))
    assert (faces, dice.dropped(faces), dice.total(faces)) == ((6, 2, 8, 6, 1), (4,), 22)
    assert parse("3d6!").roll(lambda _outcomes: 5) == (6,) * 103


def test_a_held_die_keeps_the_dice_that_it_added():
    assert parse("2d6!").roll(lambda _outcomes: 0, (6, 6, 3, 6, 2), held=(1,)) == (1, 6, 6, 2)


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
        ("4 w 6 DL 1 – 1", "4W6dl1-1"),
        ("d6 — 1 ‐ 2", "d6-1-2"),
        ("( 3 D 6 ! + 1 ) X 5", "(3d6!+1)x5"),
        ("8D10 > = 7", "8d10>=7"),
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
        ("2d6x", 'from "x"'),
        ("2d6/2", 'from "/2"'),
        ("(2d6+1", 'from "(2d6+1"'),
        ("((d6))", "cannot be read"),
        ("2d6+1>=8", 'from ">=8"'),
        ("2d6*0", "use 1 to 10000"),
        ("4d6dl4", "drops all of its dice"),
        ("d20dh1", "drops all of its dice"),
        ("d[a,b]!", "no numbers"),
        ("d[a,b]*2", "no numbers"),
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
