"""Rounds, named rows, rows for the dice, and putting a cell right."""

import itertools
from collections import Counter

import pytest

from tablekeeper.engine.commands.match import EndGame, UndoSteps
from tablekeeper.games.any import sheet
from tests.any.table import cells, each, playing, rule, tap

CATEGORIES = "order = 'together'; rows = ['Birds', { name = 'Loans', times = -3 }]"


def roll(rig, *faces):
    return rig.play("".join(f"chance {face};" for face in faces) + "press roll; wait 0.5")


def test_the_card_of_five_dice_has_the_known_counts():
    rows = playing(preset="Five dice").table.game.settings.rows
    met = Counter(
        row.name
        for faces in itertools.product(range(1, 7), repeat=5)
        for row in rows[7:]
        if row.gives(faces)
    )
    assert met == {
        "Three alike": 1656,
        "Four alike": 156,
        "Full house": 300,
        "Run of four": 1200,
        "Run of five": 240,
        "Five alike": 6,
        "Chance": 7776,
    }


def test_five_dice_is_played_to_the_last_box_on_a_keypad():
    rig = playing(preset="Five dice", seats=(1,))
    for face in range(1, 7):
        roll(rig, face, face, face, 1 + face % 6, 1 + face % 6).play(f"keys 1 #{face}#")
    assert (cells(rig)[6], each(rig, "score")) == ([35], [98])
    for row in range(8, 15):
        roll(rig, 2, 3, 4, 5, 6).play(f"keys 1 #{row}#")
    assert [row[0] for row in cells(rig)[7:]] == [0, 0, 0, 30, 40, 0, 20]
    assert (rig.report["winners"], rig.report["round"], each(rig, "turns")) == ([1], 13, [13])


def test_only_a_row_ends_a_turn_of_five_dice():
    rig = roll(playing(preset="Five dice"), 3, 3, 3, 5, 5)
    assert {row: rig.view.scene.offers[row] for row in (3, 8, 9, 10)} == {3: 9, 8: 19, 9: 0, 10: 25}
    rig.play('press 1; expect refused "wrong-phase"; press glass; expect refused "wrong-phase"')
    rig.play('keys 2 3; expect refused "not-your-turn"')
    assert [tap(rig, 1, "take-row", row) for row in ("7", "15", "10")] == [
        "out-of-range",
        "out-of-range",
        None,
    ]
    assert (rig.report["turn"], each(rig, "score")) == (2, [25, 0, 0])
    rig.table.submit(UndoSteps())
    assert (rig.report["turn"], rig.view.scene.offers[10]) == (1, 25)


def test_people_with_their_own_dice_type_into_an_empty_cell():
    rig = playing(preset="Five dice", seats=(1, 2))
    rig.play("cell 1 6 18; expect turn 2; cell 1 6 24; cell 1 1 3; expect turn 2")
    rig.play('cell 2 7 35; expect refused "out-of-range"')
    assert each(rig, "score") == [27, 0]


def test_a_seat_with_a_full_card_gets_no_more_turns():
    rig = playing("rows = [{ name = 'A', dice = 'any' }, { name = 'B', dice = 'any' }, 'Tip']")
    rig.play("cell 2 1 5; cell 2 2 5")
    roll(rig, 1, 2).play("keys 1 1#; expect turn 3; cell 3 1 1; cell 1 2 1; cell 3 2 1")
    rig.play("expect turn null; keys table 1#2#3#; expect winners [2]")


@pytest.mark.parametrize("order", ["together", "clockwise"])
def test_the_tables_keypad_asks_row_by_row(order):
    rig = playing(CATEGORIES.replace("together", order), seats=(1, 2))
    rig.play("keys table #" if order == "clockwise" else "wait 0")
    assert rig.view.headline.startswith("Birds. Seat 1")
    rig.play("keys table 9#7#; expect asking 1; keys table 1##")
    assert (cells(rig), rig.report["winners"]) == ([[9, 7], [1, 0]], [2])


def test_a_full_column_takes_no_more_numbers():
    rig = playing(CATEGORIES).play('keys 1 1#2#3; expect refused "wrong-phase"')
    assert cells(rig) == [[1, None, None], [2, None, None]]


def test_a_slip_is_changed_in_its_own_cell_on_a_page_or_in_the_menu():
    rig = playing(preset="Points", seats=(1, 2)).play("keys table 5#6#33#1#2#2#")
    assert rule(rig, "cell", "1 2 1+2") is None
    rig.play("press menu; keys 1 *4 2 4 1# 6#")
    assert (cells(rig), each(rig, "score")) == ([[5, -6], [3, 1], [2, 2]], [10, -3])
    assert rig.view.notice.text == "Round 1 for Seat 2 is now -6."
    rig.play('keys 1 4 1 3 9#; expect refused "out-of-range"')


def test_taking_points_off_at_once_mends_the_score_that_closed_the_round():
    rig = playing(preset="Points", seats=(1, 2)).play("keys 1 5#; keys 2 30#; wait 4; keys 2 *27#")
    assert cells(rig) == [[5, 3]]
    rig.play("wait 60; keys 2 *2#")
    assert cells(rig) == [[5, 3], [None, -2]]


def test_a_corrected_total_changes_the_last_score_and_starts_no_round():
    rig = playing(preset="Points", seats=(1, 2)).play("keys table 5#6#33#1#")
    assert cells(rig.play("press menu; keys 1 *4 1 1 8#")) == [[5, 6], [3, 1]]


def test_a_cell_changed_after_the_end_finds_the_winner_again():
    rig = playing(CATEGORIES, seats=(1, 2)).play("keys table 9#7#0#0#; expect winners [1]")
    rig.play("cell 1 2 1; expect winners [2]")
    assert rule(rig, "cell", "1 2") is None
    assert (rig.report["winners"], cells(rig)[1]) == ([1], [None, 0])


@pytest.mark.parametrize(
    ("text", "code"),
    [("1 0 5", "out-of-range"), ("1 2 5", "out-of-range"), ("4 1 5", "not-playing")]
    + [(text, "out-of-range") for text in ("", "1", "1 1 x", "1 1 12345678", "1 1 9999999+1")],
)
def test_a_bad_cell_is_refused(text, code):
    rig = playing()
    assert (rule(rig, "cell", text), cells(rig)) == (code, [])


def test_a_call_for_scores_straight_after_a_round_is_for_that_round():
    rig = playing(seats=(1, 2)).play("press 1; press 2; keys table #3#4#; expect round 2")
    assert cells(rig.play("wait 1; press 1; keys table #5#6#")) == [[3, 4], [5, 6]]


def test_a_late_score_that_reaches_the_target_costs_no_extra_round():
    rig = playing("target = 10", seats=(1, 2)).play("press 1; press 2; keys 2 10#")
    assert (rig.report["winners"], rig.report["round"]) == ([2], 1)


def test_a_race_ends_at_once():
    assert playing(preset="Race to ten").play("keys 1 10#").report["winners"] == [1]


@pytest.mark.parametrize(
    ("settings", "script"),
    [
        ("order = 'together'", "keys table 1#2#" + "3#4#" * 2),
        ("", "pace 0.5;" + "press 1; press 2;" * 3 + "wait 1"),
        ("", "pace 0.5;" + "press 1; press 2;" * 2 + "keys 1 4#"),
        ("order = 'buzzer'", "pace 0.5;" + "press glass;" * 3 + "wait 1"),
    ],
)
def test_three_rounds_are_stored_as_three(settings, script):
    rig = playing(settings, seats=(1, 2)).play(script)
    rig.table.submit(EndGame())
    assert rig.report["round"] == 3


def test_the_oldest_rounds_leave_a_long_sheet_and_their_points_stay(monkeypatch):
    monkeypatch.setattr(sheet, "KEPT_ROUNDS", 3)
    rig = playing(preset="Points", seats=(1,)).play("keys 1 1#2#3#4#5#")
    assert (cells(rig), each(rig, "score")) == ([[3], [4], [5]], [15])
    rig.play('cell 1 2 0; expect refused "out-of-range"; cell 1 3 0; expect seats.1.score 12')


def test_the_report_has_the_last_hundred_rows():
    rig = playing(preset="Points", seats=(1,))
    for points in range(103):
        tap(rig, 1, "add", str(points))
    assert cells(rig) == [[points] for points in range(3, 103)]
