import random
from collections import Counter

import msgspec
import pytest

from tablekeeper.errors import BadInput
from tests.rig import Rig


def die_game(seats=(1, 3), settings="", seed=1):
    joins = "".join(f"press {seat};" for seat in seats)
    return Rig(settings, seed).play(f"keys 1 2; {joins} keys {seats[0]} #")


def first_roll(seed=1):
    return random.Random(seed).randrange(6) + 1


@pytest.mark.parametrize("act", ["keys 1 7", "keys 1 *", "keys 1 #", "press glass"])
def test_other_keys_mean_nothing(act):
    die_game().play(f'{act}; expect refused "wrong-phase"; expect seats.1.guessed false')


def test_a_roll_needs_every_answer_and_one_guess():
    rig = die_game().play('keys 1 0; press 1; expect refused "guesses-missing"')
    assert rig.view.notice.text.startswith("Wait for Seat 3")
    rig.play('keys 3 0; press roll; expect refused "guesses-missing"; expect seats.3.guessed true')
    assert "Somebody must guess" in rig.view.headline
    rig.play('keys 3 2; press 2; expect refused "not-playing"; press 1; expect round 2')
    assert rig.report["rolls"] == [{"result": first_roll(), "guesses": {"3": 2}}]


@pytest.mark.parametrize("answers", ["25", "52", "55", "05", "50"])
def test_nothing_shown_or_heard_depends_on_an_answer(answers):
    def outside(keys):
        rig = die_game()
        heard = rig.cues(f"keys 3 4; keys 1 {keys}")
        views = [msgspec.to_builtins(rig.view)]
        views.append(msgspec.to_builtins(rig.play("press menu; keys 1 *2").view))
        for view in views:
            del view["match"], view["revision"]
        for seat in (seat for view in views for seat in view["seats"]):
            seat["question_id"] = seat["question_id"].partition("-")[2]
        return heard, views

    assert outside(answers) == outside("11")


def test_undo_takes_back_a_changed_guess_and_stops_at_a_roll():
    die_game((1,)).play("""
        keys 1 26
        press menu
        keys 1 *21
        press roll
        expect rolls.0.guesses {"1": 2}
        keys 1 3
        press menu
        keys 1 *2
        expect seats.1.guessed false
        keys 1 2
        expect refused "cannot-undo"
        keys 1 3
        expect seats.1.guessed true
    """)


def test_a_limited_game_ends_with_its_last_roll():
    rig = die_game((1, 2, 4), "[die]\nrounds = 1")
    face = first_roll()
    cues = rig.cues(f"keys 1 {face}; keys 2 0; keys 4 {face}; press 2")
    assert cues[-3:] == [("roll", None), ("win", 1), ("win", 4)]
    rig.play('expect phase "over"; expect round 1; expect winners [1, 4]')
    rig.play('press roll; expect refused "wrong-phase"; keys 1 *#; expect die null')


def test_an_ended_game_has_winners_by_score_even_after_a_correction():
    rig = die_game().play("keys 1 1; keys 3 1; chance 2; press roll")
    rig.play("press menu; keys 1 *5#; expect winners [1, 3]")
    rig.play("press menu; keys 1 *432#; expect winners [3]")
    assert rig.report["rolls"] == [{"result": 2, "guesses": {"1": 1, "3": 1}}]
    assert [row.scores for row in rig.view.sheet] == [{1: 0, 3: 2}]
    assert [player.hits for player in rig.view.scene.players] == [0, 0]
    rig.play('keys 1 22; expect phase "guess"; expect winners []')


def test_guesses_outlast_a_power_cut():
    die_game().play("""
        keys 1 5
        power-cut
        press menu
        keys 3 6
        press 3
        expect rolls.0.guesses {"1": 5, "3": 6}
    """)


@pytest.mark.slow
def test_a_long_game_adds_up_and_reports_its_last_hundred_rolls():
    rig, hands, rolls = die_game(), random.Random(7), []
    for _ in range(130):
        answers = {"1": hands.randint(0, 6), "3": hands.randint(1, 6)}
        rig.play(f"keys 1 {answers['1']}; keys 3 {answers['3']}; press roll")
        guesses = {seat: guess for seat, guess in answers.items() if guess}
        rolls.append({"result": rig.report["die"], "guesses": guesses})
    rig.play("power-cut")
    assert rig.report["rolls"] == rolls[-100:]
    counts = Counter(roll["result"] for roll in rolls)
    assert rig.view.scene.faces == tuple(counts[face] for face in range(1, 7))
    for player in rig.view.scene.players:
        seat = str(player.seat)
        hits = [
            roll["guesses"][seat] == roll["result"] for roll in rolls if seat in roll["guesses"]
        ]
        assert (player.hits, player.tries) == (sum(hits), len(hits))
        assert player.luck == pytest.approx(len(hits) / 6, abs=0.05)
        assert rig.report["seats"][seat]["score"] == sum(hits) > 0
    assert len(msgspec.json.encode(rig.table._session.match.state)) < 300


@pytest.mark.parametrize("rounds", ["-1", '"10"', "2.5", "true"])
def test_rounds_must_be_a_count(rounds):
    with pytest.raises(BadInput, match=r"\[die\] rounds cannot be"):
        Rig(f"[die]\nrounds = {rounds}")


def test_a_hit_is_said():
    rig = die_game().play("keys 1 2; keys 3 5; chance 5; press roll")
    assert rig.view.notice.text == "The die shows 5. Seat 3 guessed right!"
    assert ["right" in seat.question.prompt for seat in rig.view.joined] == [False, True]


def test_the_tables_keypad_asks_each_seat_and_then_rolls():
    rig = die_game((3, 1)).play("expect asking 1; keys table 4#; expect asking 3")
    rig.play('expect refused "guesses-missing"; keys table 0; chance 4; keys table #')
    assert rig.report["rolls"] == [{"result": 4, "guesses": {"1": 4}}]
