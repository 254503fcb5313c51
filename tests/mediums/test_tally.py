"""Scoring a round whose turns the table did not track."""

import pytest

from tablekeeper.engine import Answer
from tests.mediums.table import mediums

COUNTS = "4#5#7#"
#: Exact on every board; then one away, in the centre, and two misses.
SPACES = {1: "4#5#7#8#", 3: "3#0#10#5#"}


@pytest.fixture
def tally():
    return mediums((1, 3), "mediums.track_turns = false\nmediums.show_totals = true").play(
        "keys 3 #"
    )


def fix(rig, text):
    refusal = rig.table.submit(Answer(1, rig.view.seat(1).question_id, "enter", text))
    rig.play("wait 0.5")
    return refusal and refusal.code


def scores(rig):
    return [seat.score for seat in rig.view.joined]


def test_no_card_or_move_is_taken():
    rig = mediums((1, 3), "mediums.track_turns = false")
    assert rig.cues("tap red-1 pad-1; token red 2 on") == [("chirp", None)]
    rig.play('keys 1 1; expect refused "wrong-phase"; expect played.red 0; expect turn null')
    assert "12, 8 or 4 cards in hand, pass half to Seat 3" in rig.view.seat(1).question.prompt


@pytest.mark.parametrize(
    "script",
    [
        f"keys table {COUNTS}{SPACES[1]}{SPACES[3]}",
        f"keys 1 {COUNTS}{SPACES[1]}{SPACES[3]}",
        f"keys 1 {COUNTS}; keys 3 {SPACES[3]}; keys 1 {SPACES[1]}",
        f"keys table 6#*{COUNTS}1#**7#{SPACES[1]}{SPACES[3]}",
    ],
)
def test_one_keypad_or_each_seats_own_leads_to_the_same_scores(tally, script):
    tally.play(f'{script}; expect phase "scored"; expect played.yellow 8')
    assert scores(tally) == [12, -5]


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ("7#", "out-of-range"),
        ("0#1#", "out-of-range"),
        ("4#5#2#", "out-of-range"),
        ("6#8#10#", None),
        ("#", "nothing-typed"),
        (f"{COUNTS}7#", "no-such-space"),
        (f"{COUNTS}{SPACES[1]}4#", "space-taken"),
    ],
)
def test_what_cannot_be_is_refused(tally, keys, code):
    assert tally.play(f"keys table {keys}").report["refused"] == code


def test_the_tables_keypad_follows_the_seat_that_is_asked(tally):
    tally.play(f"keys table {COUNTS}; expect asking 1; keys table {SPACES[1]}; expect asking 3")
    assert tally.view.headline == "Where is Seat 3's red token? Type it, then #."


def test_a_phone_fixes_any_slip_even_after_the_scoring(tally):
    tally.play(f"keys table {COUNTS}{SPACES[1]}{SPACES[3]}")
    assert fix(tally, "green 3 0") is None
    assert scores(tally) == [12, -2] == list(tally.view.sheet[-1].scores.values())
    assert fix(tally, "red 0 3") is None
    tally.play("expect played.yellow 9")
    assert scores(tally) == [8, 0]
    assert fix(tally, "red 3 4") == "space-taken"
    texts = ("", "red", "red 2 1", "yellow 0 8", "pink 1 1", "red 1 -1", "red 1 " + "9" * 5000)
    assert {fix(tally, text) for text in texts} == {"out-of-range"}
    assert scores(tally) == [8, 0]


def test_the_second_round_outlasts_a_power_cut_and_finds_the_winner(tally):
    tally.play(f"keys table {COUNTS}{SPACES[1]}{SPACES[3]}#")
    assert tally.view.scene.last_points == {1: 12, 3: -5}
    tally.play(f"keys table #{COUNTS}; power-cut; press menu; keys table {SPACES[1]}{SPACES[3]}")
    tally.play("expect winners [1]; expect seats.1.score 24")


def test_a_seat_takes_back_only_its_own_entry_and_its_button_says_which(tally):
    tally.play(f'keys 1 {COUNTS}4#; keys 3 *; expect refused "wrong-phase"; keys 3 3#')
    offered = tally.table.shown.in_words(for_pages=True).seat(1).question.actions[0]
    assert offered.label == "Take back your entry: Seat 1's red space"
    assert tally.table.submit(Answer(1, tally.view.seat(1).question_id, offered.id)) is None
    assert [(it.seat, it.value) for it in tally.view.scene.entries if it.seat] == [(3, 3)]
