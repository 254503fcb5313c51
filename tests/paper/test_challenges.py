"""The generated cards, printed on both sides, cut out, and read through the envelopes' windows."""

import hashlib
import re
from collections import Counter
from functools import cache
from itertools import pairwise, product
from random import Random

import pytest

from tablekeeper.games.adigma.paper.deck import CLASSIC, PICTURES, Recipe, deal
from tablekeeper.games.adigma.paper.puzzles.puzzle import Level
from tests.paper.kit import card_for, cut_up, play, printed, run, solutions_on, window_on_card
from tests.paper.solvers import solve

pytestmark = pytest.mark.slow

ENVELOPES = range(1, 6)
LEVELS = ["easy", "medium", "hard"]
PART = "adigma-challenges"


@cache
def deck(level, kinds):
    paper = "letter" if level == "medium" else "a4"
    return printed(PART, "--level", level, "--kinds", kinds, "--paper", paper, "--rounds", 10)


def kinds_in(pdf):
    return [[solve(window)[0] for window, *_ in challenges] for challenges in play(pdf)]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("kinds", "count"), [("classic", 7), ("pictures", 5)])
def test_each_challenge_has_one_answer_and_it_is_on_its_round_card(level, kinds, count):
    tried = set()
    for challenges in play(deck(level, kinds)):
        solved = [solve(window) for window, *_ in challenges]
        for (kind, answers), (_, solution, points) in zip(solved, challenges, strict=True):
            assert answers == [solution], kind
            tried.add((kind, points))
        assert len({kind for kind, _ in solved}) == 5
        assert sum(points for *_, points in challenges) == 10
    assert len({kind for kind, _ in tried}) == count
    assert len(tried) > count * 2, "at several values"


def test_pictures_need_no_reading_and_other_instructions_are_in_10_points():
    for window, *_ in (each for round_ in play(deck("hard", "pictures")) for each in round_):
        assert not re.search(r"[^\W\d]{2}", window.words)
    for level in LEVELS:
        cards, _ = cut_up(deck(level, "classic"))
        texts = [t for card in cards.values() for t in card.inside(0, 6, 96, 106).texts]
        assert min(t.size for t in texts if re.search("[a-z]", t.text)) > 9.9


@pytest.mark.parametrize("kind", ["sequence", "turning"])
def test_no_letter_is_a_good_guess(kind):
    chance = Random(1)
    answers = Counter(PICTURES[kind](chance, Level.MEDIUM, 2).solution for _ in range(240))
    assert sorted(answers) == list("ABCDEF")
    assert max(answers.values()) < 60


def test_loading_and_grading_a_round_shows_no_other_rounds_answer():
    pdf = deck("medium", "classic")
    cards, round_cards = cut_up(pdf)
    assert (len(cards), len(round_cards)) == (10, 10)
    for front, back in pdf.cut_out():
        if front.strings[0] == "Adigma":
            assert back.strings == [front.strings[1], "Load it with this side up"]
        else:
            assert len(solutions_on(back)) == 5
            assert re.fullmatch(r"Round \d+( \d[A-E] \d){5} Turn this card over.*", front.words)


def test_each_envelope_gets_a_new_card_each_round_and_no_challenge_is_wasted():
    _, round_cards = cut_up(deck("medium", "classic"))
    loads = [[card_for(front, envelope) for envelope in ENVELOPES] for front, _ in round_cards]
    assert all(len(set(load)) == 5 for load in loads)
    assert len({(card, at) for load in loads for at, card in enumerate(load)}) == 10 * 5


def test_the_guide_says_what_the_table_says(rig):
    rig.play("press 1; press 2; keys 1 #")
    assert "put a new card in each envelope" in rig.view.headline
    assert "puts a new card in each envelope" in printed("adigma-guide").page(1).words


def test_a_window_shows_all_of_its_challenge_and_no_other_wherever_the_card_slides():
    for level, kinds in product(LEVELS, ("classic", "pictures")):
        for front in list(cut_up(deck(level, kinds))[0].values())[:5]:
            rules = front.strokes(90)
            bounds = [mark.bounds for mark in front.all if mark not in rules]
            for envelope, shift in product(ENVELOPES, product((-3, 3), (-1, 1))):
                window = window_on_card(envelope, shift)
                resting = _showing(bounds, window_on_card(envelope))
                assert _showing(bounds, window) == resting
                assert [mark.bounds for mark in front.within(*window)] == resting


def _showing(bounds, window):
    left, bottom, right, top = window
    return [b for b in bounds if b[0] < right and b[2] > left and b[1] < top and b[3] > bottom]


def test_by_default_all_kinds_come_up_evenly_and_none_in_two_rounds_running():
    rounds = kinds_in(printed(PART, "--rounds", 10))
    counts = Counter(kind for kinds in rounds for kind in kinds)
    assert len(counts) == 12
    assert max(counts.values()) - min(counts.values()) <= 1
    assert not any(set(one) & set(other) for one, other in pairwise(rounds))


def test_a_card_says_how_to_print_it_again():
    pdf = printed(PART, "--rounds", 1, "--level", "easy", "--kinds", "Sudoku, maze", "--seed", 9)
    assert {kind for kinds in kinds_in(pdf) for kind in kinds} == {"maze", "sudoku"}
    flags = cut_up(pdf)[0]["1C"].strings[-1]
    assert flags == "--level easy --seed 9 --kinds maze,sudoku --language en"
    assert run(PART, "--rounds", 1, *flags.split())[2] == pdf.data


def test_a_seed_alone_draws_on_every_kind():
    pdf = printed(PART, "--rounds", 1, "--seed", 2)
    assert cut_up(pdf)[0]["1C"].strings[-1] == "--level medium --seed 2 --kinds all --language en"


def test_the_flags_on_a_printed_card_still_give_its_challenges():
    rounds = list(play(printed(PART, "--rounds", 1, "--seed", 1, "--kinds", "classic")))
    first_card = [rounds[band][band][1] for band in range(5)]
    assert first_card == [
        "U J C H S",
        "7",
        "Bear, Owl, Fox, Frog, Cat",
        "6 + 7 × 5 + 2 = 43",
        "ELEPHANT",
    ]


@pytest.mark.parametrize(
    ("level", "seed", "digest"),
    [
        (Level.EASY, 1, "dfc6e0ac1b9af4a0"),
        (Level.EASY, 123456, "ae7a5fa09729c79b"),
        (Level.MEDIUM, 7, "d626e0940aa8654c"),
        (Level.MEDIUM, 123456, "5c60bb3f84b074d9"),
        (Level.HARD, 1, "52e43de25dd4daa0"),
        (Level.HARD, 7, "b781329467231ca3"),
    ],
)
def test_twenty_rounds_have_the_solutions_that_the_first_release_gave(level, seed, digest):
    rounds = deal([], 20, Recipe(level, seed, tuple(CLASSIC), "en"))
    solutions = "|".join(f"{c.puzzle.solution} {c.points}" for each in rounds for c in each)
    assert hashlib.sha256(solutions.encode()).hexdigest()[:16] == digest


def test_large_print_has_the_same_challenges_at_twice_the_size():
    small = [each for round_ in play(printed(PART, "--rounds", 1)) for each in round_]
    pdf = printed(PART, "--rounds", 1, "--large-print")
    for index, (front, back) in enumerate(pdf.cut_out(last=10)):
        window = small[index][0]
        assert back.strings == [str(index % 5 + 1), f"Round {index // 5 + 1}"]
        assert front.strings[1:-1] == window.strings
        assert front.texts[1].size == pytest.approx(2 * window.texts[0].size, abs=0.01)
    rows = [row for _, back in pdf.cut_out(first=11) for row in solutions_on(back)]
    assert rows == [(solution, points) for _, solution, points in small]
