import pytest

from tests.rig import Rig


def test_release_takes_from_joined_pads_frees_the_docked_and_leaves_the_rest_out(rig):
    rig.play("press 1; press 2; keys 1 #; put envelope-1 pad-2; put envelope-2 pad-5")
    rig.play("expect refused null; lift envelope-3; keys 1 #")
    assert [(e.free, e.holder) for e in rig.view.scene.envelopes] == [
        (False, 2),
        (False, None),
        (False, None),
        (True, None),
        (True, None),
    ]


def test_without_docks_every_envelope_is_free():
    rig = Rig("[pins]\n" + "\n".join(f"dock-{n} = false" for n in range(1, 6)))
    rig.play("press 1; press 2; keys 1 #; lift envelope-3; keys 1 #; keys 2 3")
    assert rig.report["seats"]["2"]["holding"] == 3


@pytest.mark.parametrize(
    ("script", "code"),
    [
        ("keys 4 1", "not-playing"),
        ("press 5", "not-playing"),
        ("put envelope-1 pad-4", "not-playing"),
        ("keys 1 6", "wrong-phase"),
        ("keys 1 *", "wrong-phase"),
        ("press roll", "wrong-phase"),
        ("press glass", "wrong-phase"),
        ("keys 1 9", "wrong-phase"),
        ("press 3; keys 2 9", "not-judge"),
        ("keys 2 #", "no-challenge"),
        ("keys 1 1; keys 2 21", "still-holding"),
        ("keys 1 1234; press 1", "envelopes-missing"),
        ("keys 1 0", None),
        ("keys 1 11", None),
        ("tap square-1 pad-1", None),
        ("tap square-1 pad-5", None),
        ("tap stranger pad-1", None),
        ("keys 1 6; put envelope-1 pad-1", None),
        ("lift envelope-1; keys 1 6; put envelope-1 dock", "wrong-phase"),
    ],
)
def test_what_is_refused(adigma, script, code):
    assert adigma.play(script).report["refused"] == code


def test_a_refused_shout_names_the_missing_envelopes(adigma):
    adigma.play("keys 2 135; press 2")
    assert adigma.view.notice.text == "Seat 2 still needs envelopes 2 and 4."


def test_the_judge_accepts_the_last_refused_shout(adigma):
    adigma.play("press 2; press 3; keys 1 9")
    assert (adigma.view.phase, adigma.view.scene.shouter) == ("grade", 3)


def test_two_envelopes_on_a_pad_sound_a_warning(adigma):
    assert ("warning", 1) in adigma.cues("put envelope-1 pad-1; put envelope-2 pad-1")
    assert adigma.report["seats"]["1"]["holding"] == 2


def test_a_new_challenge_goes_to_the_back_but_a_repeated_one_keeps_its_sand(adigma):
    adigma.play("keys 1 1; lift envelope-2; keys 2 1; keys 3 1; wait 10; keys 2 1")
    assert adigma.report["hourglass"]["seconds_left"] == pytest.approx(18.5)
    adigma.play("keys 2 2")
    assert adigma.report["challenges"] == [{"seat": 3, "envelope": 1}, {"seat": 2, "envelope": 2}]
    assert adigma.report["hourglass"]["seconds_left"] == pytest.approx(29.5)


def test_a_running_glass_is_not_preempted_by_an_older_challenge(adigma):
    adigma.play("put envelope-1 pad-1; keys 2 1; put envelope-1 dock; lift envelope-2; keys 3 2")
    adigma.play("lift envelope-1; expect hourglass.challenger 3; keys 3 0")
    assert adigma.report["hourglass"]["challenger"] == 2


def test_the_challenger_is_told_when_the_envelope_lies_free(adigma):
    assert ("your-turn", 2) in adigma.cues("keys 1 1; keys 2 1; keys 1 0")
    assert adigma.view.headline == "Seat 2: envelope 1 is free. Take it."


def test_the_holder_hears_the_challenge_five_ticks_and_the_alarm(adigma):
    adigma.play("keys 1 1")
    assert adigma.cues("keys 2 1; wait 24") == [("accepted", 2), ("challenged", 1)]
    assert adigma.cues("wait 5") == [("tick", 1)] * 5
    assert adigma.cues("wait 60") == [("time-up", 1)]
    assert adigma.view.headline == "Time is up. Seat 1: hand envelope 1 to Seat 2 now!"


def test_learning_who_has_an_overdue_envelope_leaves_it_overdue(adigma):
    adigma.play("lift envelope-1; keys 2 1; wait 31; put envelope-1 pad-1")
    assert (adigma.report["overdue"], adigma.report["hourglass"]) == ([1], None)


def test_withdrawing_an_overdue_challenge_gives_the_next_a_glass(adigma):
    adigma.play("keys 1 1; keys 2 1; keys 3 1; wait 31; expect hourglass null; keys 2 0")
    assert (adigma.report["overdue"], adigma.report["hourglass"]["challenger"]) == ([], 3)


@pytest.mark.parametrize(
    ("between", "overdue"),
    [
        ("keys 1 0", [1]),
        ("keys 1 2", [1]),
        ("put envelope-1 dock; lift envelope-1", [1]),
        ("put envelope-1 dock; lift envelope-1; put envelope-1 dock", [1]),
        ("keys 1 0; keys 3 10", []),
        ("put envelope-1 dock; keys 2 0; lift envelope-1; keys 2 1", []),
        ("put envelope-1 pad-3", []),
    ],
)
def test_nobody_gets_two_glasses(adigma, between, overdue):
    adigma.play(f"put envelope-1 pad-1; keys 2 1; lift envelope-1; {between}; put envelope-1 pad-1")
    assert adigma.report["overdue"] == overdue
    assert (adigma.report["hourglass"] is None) == bool(overdue)


def test_a_slip_does_not_forget_an_envelope_that_was_held_before(adigma):
    adigma.play("keys 1 121*; expect seats.1.holding null; expect seats.1.held [1, 2]")
    adigma.play("keys 1 33*; expect seats.1.held [1, 2]; keys 2 3; expect seats.2.holding 3")


@pytest.mark.parametrize("blips", [[0.03], [0.03, 0.4, 0.03], [2.0], [0.1] * 15])
def test_a_pad_is_believed_over_a_dock_that_blips(adigma, blips):
    adigma.play("put envelope-1 pad-1; keys 2 1")
    for seconds in blips:
        for closed in (True, False):
            adigma.hands.hold("dock-1", closed)
            adigma.clock.advance(seconds)
    adigma.play("wait 3; lift envelope-1; wait 1; expect seats.1.holding 1")
    assert adigma.report["hourglass"]["holder"] == 1


def test_a_dock_counts_once_the_pad_has_lost_the_envelope(adigma):
    adigma.play("put envelope-1 pad-1")
    adigma.hands.hold("dock-1", True)
    adigma.play("wait 1; expect seats.1.holding 1; put envelope-1 dock; wait 0.5")
    assert adigma.view.scene.envelopes[0].free


def test_without_pads_an_envelope_lifted_before_the_release_is_free_too(rig):
    rig.play("unplug pad-1; unplug pad-2; wait 3; press 1; press 2; keys 1 #; lift envelope-2")
    rig.play("keys 1 #; keys 2 2; expect seats.2.holding 2; expect challenges []")


def test_a_child_gets_a_longer_glass_once_the_table_knows_the_holder():
    rig = Rig("adigma.extra_seconds = { 3 = 15 }").play("press 1; press 2; press 3; keys 1 ##")

    def left(script):
        return round(rig.play(script).report["hourglass"]["seconds_left"] + 0.5)

    assert left("keys 3 1; keys 2 1") == 45
    assert left("keys 1 1; keys 2 #") == 30
    assert left("lift envelope-4; keys 1 4") == 30
    assert left("wait 9.5; put envelope-4 pad-3") == 35


def test_time_up_says_whose_glass_is_running_instead(adigma):
    adigma.play("keys 1 1; lift envelope-2; keys 2 1; keys 3 2; wait 31")
    for text in (adigma.view.headline, adigma.view.seat(1).question.prompt):
        assert text.startswith("Time is up.")
        assert text.endswith("The glass now runs for Seat 3, on envelope 2.")


def test_challenges_and_shouts_reach_other_programs(adigma):
    adigma.play("keys 1 4; keys 2 4; press 3; keys 1 9")
    assert [(e.seat, e.detail) for e in adigma.events if e.kind in ("challenge", "shout")] == [
        (2, {"envelope": 4, "holder": 1}),
        (3, {"round": 1, "accepted_by_judge": True}),
    ]
