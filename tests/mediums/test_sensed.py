import pytest

from tablekeeper.sensing.occupancy import Known, Occupancy
from tests.mediums.table import DECK, mediums, type_turns


@pytest.fixture
def moving():
    """Seat 1 must move its red token from 2. Seat 2's is on 5, and seat 3's in the centre."""
    return mediums().play("""
        keys 1 1
        token red 2 on
        keys 2 1
        token red 5 on
        keys 3 24#
        keys 1 1
    """)


@pytest.mark.parametrize("settle", ["keys 1 #", "keys 2 3"])
@pytest.mark.parametrize(
    ("changes", "code", "advice"),
    [
        ("", "must-move", "Seat 1: move your red token to another space."),
        ("2 off, 4 on, 4 off, 2 on", "must-move", "move your red token"),
        ("2 off", "board-differs", "For the centre: 0, then #"),
        ("5 off, 4 on", "board-differs", "Put Seat 2's red token on 5."),
        ("2 off, 5 off, 4 on", "board-differs", "Put Seat 2's red token on 5."),
        ("4 on", "board-differs", "Put Seat 3's red token in the centre."),
        ("2 off, 3 on, 4 on", "board-differs", "Put Seat 3's red token in the centre."),
        ("5 off, 3 on, 4 on", "board-differs", "on 5. Put Seat 3's red token in the centre."),
    ],
)
def test_a_board_that_shows_no_single_move_is_refused(moving, settle, changes, code, advice):
    moving.play(";".join(f"token red {change}" for change in changes.split(",") if change))
    was = moving.report
    assert not moving.view.seat(1).question.actions + moving.view.seat(2).question.actions
    assert moving.play(settle).report == {**was, "refused": code}
    assert advice in moving.view.notice.text
    moving.play("keys 1 6#; expect seats.1.tokens.red 6; expect turn 2")


def test_two_tokens_for_one_mover_are_named():
    rig = mediums((1, 2)).play("keys 1 1; token red 2 on; keys 2 1; token red 5 on; keys 1 1")
    rig.play('token red 3 on; keys 1 #; expect refused "board-differs"')
    assert rig.view.headline.startswith("Seat 1: you have tokens on red 2 and 3.")


def test_each_landing_chirps_and_only_the_last_counts(moving):
    cues = moving.cues("token red 2 off; token red 3 on; token red 3 off; token red 4 on")
    assert cues == [("chirp", None)] * 2
    assert moving.view.headline == "Seat 1 is on red 4. Seat 2: play a card."
    moving.play("expect seats.1.tokens.red 2; keys 2 4; expect seats.1.tokens.red 4")


def test_only_the_board_of_the_card_matters(moving):
    moving.play("token green 5 on; token red 2 off; token red 1 on; keys 1 #; expect turn 2")


def test_a_refused_card_settles_no_move():
    mediums().play("""
        tap red-1 pad-1
        token red 3 on
        tap red-1 pad-2
        expect refused "card-played"
        expect turn 1
        expect seats.1.tokens.red 0
    """)


def test_one_undo_takes_back_a_card_and_the_move_that_it_settled(moving):
    moving.play("token red 2 off; token red 4 on")
    before, after = moving.report, moving.play("tap blue-1 pad-2").report
    assert moving.play("press menu; keys 2 *2").report == {**before, "paused": True}
    assert moving.play("keys 2 3").report == {**after, "paused": True}
    moving.play("keys 2 2; token red 4 off; token red 6 on; keys 2 1; tap blue-1 pad-2")
    moving.play("expect seats.1.tokens.red 6; expect played.blue 2")


def test_a_move_outlasts_a_power_cut(moving):
    moving.play("token red 2 off; token red 4 on; power-cut; press menu")
    moving.play("keys 2 4; expect seats.1.tokens.red 4")


@pytest.mark.slow
@pytest.mark.parametrize("mishap", ["", "power-cut; press menu", "unplug boards; plug boards"])
def test_a_token_left_from_the_last_round_is_no_move(mishap):
    rig = type_turns(mediums(), DECK).play(f"token red 4 on; press 1; {mishap}; wait 3")
    rig.play('keys 2 1#; expect refused "board-differs"')
    assert rig.view.notice.text.startswith("Clear red 4")
    rig.play('token red 3 on; keys 2 #; expect refused "board-differs"')
    rig.play("token red 3 off; token red 4 off; token red 4 on; keys 2 #")
    rig.play("expect seats.2.tokens.red 4")


def test_a_token_from_before_the_game_is_no_move():
    mediums(before="token red 4 on").play('keys 1 1#; expect refused "board-differs"')


def test_with_the_boards_down_moves_are_typed(moving):
    moving.play("unplug boards; wait 3; token red 2 off; token red 4 on")
    for settle in ("keys 1 #", "keys 2 1"):
        moving.play(f'{settle}; expect refused "must-move"')
        assert "type its space" in moving.view.notice.text
    assert {space.covered for space in moving.view.scene.boards[0].spaces} == {None}
    moving.play("plug boards; wait 3; keys 1 #; expect seats.1.tokens.red 4")


@pytest.mark.slow
def test_the_last_move_of_a_round_asks_for_a_key():
    rig = type_turns(mediums(), ["blue"] * 5 + DECK[9:] + ["green"] * 3)
    rig.play("keys 3 1; token red 1 on")
    assert "Press # to score" in rig.view.headline
    rig.play('keys 1 1; expect refused "not-your-turn"; keys 3 #; expect phase "scored"')


def test_tokens_without_magnets_are_not_nagged_about():
    rig = mediums().play("keys 1 13#; keys 2 1")
    assert rig.view.headline.startswith("Seat 2: move your red token. Or type")


def test_a_flicker_spoils_no_move_but_a_token_that_slid_on_has_left(moving):
    sensing = Occupancy(Known(arrivals=moving.table.sensing.occupancy.arrivals))
    for at, covered in enumerate([{2, 5}, {3, 5}, {4}]):
        for space in range(1, 7):
            sensing.see(f"red-{space}", ["token"] * (space in covered), at / 10)
    match = moving.table._session.match
    assert match.game.scene(match.state, sensing).move.reading.space == 4
    sensing.settle(1.0)
    assert match.game.scene(match.state, sensing).move.reading.status == "differs"


def test_a_space_with_no_sensor_is_trusted_to_be_as_it_should(moving):
    moving.play("token red 2 off; token red 5 off; token red 4 on")
    moving.table.sensing.occupancy.lose("red-5")
    moving.play("keys 1 #; expect seats.1.tokens.red 4")


def test_a_token_on_the_wrong_board_is_warned_of_and_is_nobodys_move(moving):
    assert moving.cues("token green 5 on") == [("warning", 1)]
    assert "Put the token on green 5 back in the centre." in moving.view.notice.text
    moving.play('keys 1 6#; keys 2 3#; expect refused "board-differs"')
    moving.play("token green 5 off; token green 5 on; keys 2 #; expect seats.2.tokens.green 5")


def test_a_stray_token_is_sent_back_to_its_own_space(moving):
    moving.play("keys 1 6#; token red 2 off; token red 6 on; keys 2 2; token red 5 off")
    moving.play("token red 4 on")
    assert moving.view.headline.startswith("Put Seat 2's red token on 5.")
    assert moving.cues("token red 4 off; token red 5 on") == [("chirp", None)]
    assert not moving.view.scene.strays


@pytest.mark.parametrize(("card", "counts"), [(1, True), (2, False)])
def test_a_token_moved_ahead_of_the_card_counts_only_on_that_cards_board(card, counts):
    rig = mediums()
    assert (("warning", 1) in rig.cues(f"token red 4 on; keys 1 {card}")) != counts
    rig.play("keys 1 #" if counts else "keys 1 3#; keys 2 1#")
    assert rig.report["refused"] == (None if counts else "board-differs")


@pytest.mark.parametrize("before", ["", "keys 1 1; token red 2 on"])
def test_undoing_a_card_asks_for_its_token_back_unless_it_is_redone(before):
    rig = mediums().play(before)
    seat = rig.view.scene.next_to_play
    rig.play(f"keys {seat} 1; token red 5 on; press menu; keys 1 *")
    assert "warning" in [cue for cue, _seat in rig.cues("keys 1 2")]
    assert "in the centre" in rig.view.notice.text
    rig.play(f"keys 1 31; keys {seat} #; expect seats.{seat}.tokens.red 5")
