import pytest

from tablekeeper.engine import Answer
from tests.rig import Rig


def ids(rig):
    return [seat.question_id for seat in rig.view.joined]


def answer(rig, seat, what):
    return rig.table.submit(Answer(seat, rig.view.seat(seat).question_id, what))


def test_actions_are_put_in_words(adigma):
    adigma.play("name 2 Bo; keys 2 3")
    labels = {action.id: action.label for action in adigma.view.seat(1).question.actions}
    assert (labels["1"], labels["3"]) == ("Take envelope 1", "Challenge Bo for envelope 3")


def test_a_question_id_changes_only_with_that_seats_question(adigma):
    before = ids(adigma.play("keys 3 12345; press 3"))
    after = ids(adigma.play("keys 2 4#; keys 3 1; wait 9"))
    assert [old == new for old, new in zip(before, after, strict=True)] == [True, False, True]


def test_an_answer_to_an_old_question_is_refused_even_if_it_comes_round_again(adigma):
    old = adigma.view.seat(1).question_id
    adigma.play("keys 2 10; power-cut; press menu")
    assert adigma.table.submit(Answer(1, old, "1")).code == "stale-question"
    assert adigma.report["seats"]["1"]["holding"] is None


def test_only_what_is_offered_can_be_answered(adigma):
    assert [answer(adigma, 1, what).code for what in ("menu", "7", 3)] == ["wrong-phase"] * 3
    assert answer(adigma, 1, "4") is None
    assert adigma.report["seats"]["1"]["holding"] == 4


def at_once(rig, *moves):
    """Each phone answers the question that it had before any of them moved."""
    seen = {seat.number: seat.question_id for seat in rig.view.seats}
    refusals = [rig.table.submit(Answer(seat, seen[seat], what)) for seat, what in moves]
    return [each and rig.table.shown.wording()(each.advice) for each in refusals]


def test_phones_that_take_different_envelopes_at_once_all_get_them(adigma):
    assert at_once(adigma, (1, "1"), (2, "2"), (3, "3")) == [None] * 3
    assert [seat["holding"] for seat in adigma.report["seats"].values()] == [1, 2, 3]


def test_the_slower_of_two_for_one_envelope_is_told_who_was_first_and_challenges_nobody(adigma):
    assert at_once(adigma.play("name 2 Bo"), (2, "4"), (1, "4")) == [None, "Bo was first."]
    assert adigma.view.scene.challenges == ()


def test_the_slower_of_two_shouts_is_told_who_was_first(adigma):
    adigma.play("name 2 Bo; keys 1 123450; keys 2 12345")
    assert at_once(adigma, (2, "big"), (1, "big")) == [None, "Bo was first."]


def test_the_slower_of_two_buzzers_is_told_who_was_first():
    rig = Rig('any.order = "buzzer"').play("press 1; press 2; press 3; name 2 Bo; keys 1 4#")
    assert at_once(rig, (2, "big"), (1, "big"), (3, "big")) == [None, *["Bo was first."] * 2]
    assert rig.report["turn"] == 2


def test_an_entry_can_be_put_right_while_others_come_in(adigma):
    adigma.play("keys 3 12345; press 3; keys 1 4#")
    assert at_once(adigma, (2, 6), (1, 5), (3, 7)) == [None] * 3
    assert [player.entry for player in adigma.view.scene.players] == [7, 5, 6]


def test_an_answer_whose_meaning_is_in_the_prompt_is_refused_once_that_changes(adigma):
    old = adigma.play("press menu; keys 1 *4").view.seat(1).question_id
    assert answer(adigma, 1, "*") is answer(adigma, 1, "4") is None
    assert adigma.table.submit(Answer(1, old, "2")).code == "stale-question"


@pytest.mark.parametrize("made_up", ["", "-", "1", "{boot}-", "{boot}-²", "{boot}-" + "9" * 5000])
def test_an_id_that_was_never_given_is_stale(adigma, made_up):
    made_up = made_up.format(boot=adigma.view.seat(1).question_id.partition("-")[0])
    assert adigma.table.submit(Answer(1, made_up, "1")).code == "stale-question"


def test_a_phones_number_with_too_many_digits_never_reaches_the_game(adigma):
    adigma.play("keys 3 12345; press 3")
    assert str(answer(adigma, 1, 1234).advice) == "Use a number from 0 to 99."


def test_who_was_first_is_no_news_once_the_phase_is_over(adigma):
    old = adigma.view.seat(2).question_id
    refusal = adigma.play("keys 1 12345; press 1").table.submit(Answer(2, old, "3"))
    assert str(refusal.advice) == "The table has moved on. Look again."
