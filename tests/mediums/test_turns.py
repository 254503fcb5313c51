import pytest

from tests.mediums.table import DECK, mediums, type_turns


@pytest.mark.parametrize(
    ("acts", "code"),
    [
        ("keys 2 1", "not-your-turn"),
        ("tap red-1 pad-4", "not-playing"),
        ("keys 1 5", "wrong-phase"),
        ("keys 1 #", "wrong-phase"),
        ("press 1", "wrong-phase"),
        ("press roll", "wrong-phase"),
        ("keys 1 1; keys 3 1", "not-your-turn"),
        ("keys 1 1; keys 2 #", "wrong-phase"),
        ("keys 1 1; tap blue-1 pad-1", "must-move"),
        ("keys 1 1; token red 2 on; tap blue-1 pad-1", "must-move"),
        ("keys 1 1; keys 1 0#", "must-move"),
        ("keys 1 1; keys 1 7#", "no-such-space"),
        ("keys 1 4; keys 1 4#", "no-such-space"),
        ("keys 1 13#; keys 2 1; keys 2 3#", "space-taken"),
        ("tap red-1 pad-1; tap red-1 pad-1", "card-played"),
        ("tap red-1 pad-1; keys 1 3#; tap red-1 pad-3", "not-your-turn"),
        ("tap red-1 pad-1; keys 1 3#; tap red-1 pad-2", "card-played"),
    ],
)
def test_a_refusal_changes_nothing(acts, code):
    *before, last = acts.split(";")
    rig = mediums().play(";".join(before))
    was = rig.report
    assert rig.play(last).report == {**was, "refused": code}


def test_a_played_card_is_named_before_an_exhausted_colour():
    rig = type_turns(mediums().play("tap red-1 pad-1; keys 1 1#"), ["red"] * 5)
    rig.play('tap red-1 pad-1; expect refused "card-played"')
    rig.play('tap red-2 pad-1; expect refused "colour-exhausted"')
    rig.play('keys 1 1; expect refused "colour-exhausted"')
    rig.play('keys 2 1; expect refused "not-your-turn"')
    assert [action.id for action in rig.view.seat(1).question.actions] == ["2", "3", "4"]


def test_the_movers_digits_are_a_space_and_never_a_card():
    mediums().play("keys 1 4; keys 1 9*11#; expect seats.1.tokens.yellow 11; expect played.red 0")


def test_a_card_that_rests_on_the_pad_is_played_once():
    mediums().play("""
        put red-1 pad-1
        keys 1 3#
        wait 60
        power-cut
        press menu
        lift red-1
        expect refused null
        expect played.red 1
    """)


@pytest.mark.slow
def test_other_things_may_be_moved_about():
    rig = mediums().play("put envelope-1 pad-2; tap square-1 pad-1; expect refused null")
    type_turns(rig, DECK).play('tap red-1 pad-1; expect refused null; expect phase "scored"')


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seats", "settings", "calls"),
    [
        ((1, 2), "", {0: 6, 8: 4, 16: 2}),
        ((1, 2, 3), "", {0: 4, 12: 2, 18: 1}),
        ((1, 2, 4, 5), "", {0: 3, 8: 2, 16: 1}),
        ((1, 2), "[mediums]\npasses = { 2 = [2, 10] }", {4: 5, 20: 1}),
    ],
)
def test_a_pass_is_called_from_its_card_until_the_next(seats, settings, calls):
    rig = mediums(seats, settings)
    assert rig.report["pass"] == calls.get(0)
    for played, key in enumerate("111122222333333344444444", start=1):
        seat = rig.report["turn"]
        cues = rig.cues(f"keys {seat} {key}")
        assert rig.report["pass"] == calls.get(played)
        assert (("surprise", None) in cues) == ("to the right" in rig.view.headline)
        rig.play(f"keys {seat} {rig.view.scene.move.open[-1]}#")
        assert rig.report["pass"] == calls.get(played)


@pytest.mark.slow
def test_cards_pass_to_the_right_and_the_lead_moves_to_the_left():
    rig = mediums((4, 5, 2))
    assert {p.seat: p.passes_to for p in rig.view.scene.players} == {2: 5, 4: 2, 5: 4}
    type_turns(rig, DECK).play("expect turn null; press 2; expect round 2; expect turn 5")


@pytest.mark.slow
def test_totals_are_secret_until_the_end():
    rig = type_turns(mediums((1, 2)), DECK).play("press menu; keys 1 *412777#")
    assert rig.report["seats"]["1"]["score"] == -777
    assert "777" not in repr(rig.view.notice) + repr(rig.view.scene) + repr(rig.view.sheet)
    assert rig.table.report()["seats"]["1"]["score"] is None
    rig.play("keys 1 5#; expect winners []; expect turn null")
    assert rig.table.report()["seats"]["1"]["score"] == -777


@pytest.mark.slow
def test_a_house_rule_shows_the_totals():
    rig = type_turns(mediums((1, 2), "[mediums]\nshow_totals = true"), DECK)
    assert [seat.score for seat in rig.view.joined] == [p.points for p in rig.view.scene.players]


@pytest.mark.slow
def test_a_correction_or_an_undo_after_the_last_move_changes_the_winners():
    rig = type_turns(type_turns(mediums((1, 2)), DECK).play("press 1"), DECK)
    rig.play('expect phase "over"; expect winners [1, 2]')
    rig.play("press menu; keys 1 *42150#; expect winners [2]")
    assert rig.view.sheet[-1].scores[2] == 50
    rig.play('keys 1 22; expect phase "play"; expect winners []; keys 1 5#; expect winners []')
    rig.play("press menu; keys 1 *4119#; expect winners []; expect pass null")


def test_each_player_is_told_who_gets_their_pass():
    view = mediums((4, 5, 2)).view
    for seat, receiver in {2: 5, 4: 2, 5: 4}.items():
        assert f"Pass 4 cards to Seat {receiver}:" in view.seat(seat).question.prompt


def test_the_score_sheet_follows_a_correction_in_mid_round():
    rig = mediums((1, 2), "mediums.show_totals = true").play("press menu; keys 1 *42130#")
    assert [(row.round, row.scores) for row in rig.view.sheet] == [(1, {1: 0, 2: 30})]
