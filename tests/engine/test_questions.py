from tablekeeper.engine import Answer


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
