"""Undo, redo and restarts, anywhere in any game, on the real database."""

import random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tablekeeper.engine.commands.match import ShowResult
from tablekeeper.games import GAMES
from tablekeeper.testing import random_move
from tests.acts import openings, play_lines
from tests.journal.stored import essence, rig_on
from tests.rig import Rig
from tests.test_properties import SHORT_GAMES

CORRECTIONS = [f"press menu; keys 1 *4{keys}#; press menu" for keys in ("11", "212", "323")]
UNDOS = [f"press menu; keys 1 *{keys}; press menu" for keys in ("2", "222", "223")]

#: A number stands for that many offered moves.
stretches = st.lists(
    st.one_of(st.integers(1, 15), play_lines, st.sampled_from(CORRECTIONS + UNDOS)),
    min_size=2,
    max_size=5,
)
#: After each stretch: how many steps to undo and redo, and before which key the power fails.
evenings = st.lists(
    st.tuples(stretches, st.integers(0, 12), st.sets(st.integers(0, 24), max_size=2)),
    min_size=3,
    max_size=5,
)


def shown(rig):
    report = {**rig.report, "paused": None, "refused": None}
    if report["hourglass"]:
        report["hourglass"] = {**report["hourglass"], "seconds_left": None}
    return essence(rig.table), report


def open_menu(rig):
    rig.play("keys 1 *" if rig.report["paused"] else "press menu; keys 1 *")


def undo_and_redo(rig, count, cuts):
    open_menu(rig)
    for index, key in enumerate("2" * count + "3" * count):
        if index in cuts:
            open_menu(rig.play("power-cut; wait 0.5"))
        rig.play(f"keys 1 {key}; expect refused null")
    open_menu(rig.play("power-cut; wait 0.5"))


#: A restart turns Any game's clock back, so no twin can match it. tests/any has a model for that.
UNTIMED = [game for game in GAMES if game.key != "any"]


@pytest.mark.slow
@pytest.mark.parametrize("game", UNTIMED, ids=lambda game: game.key)
@settings(max_examples=5, phases=[Phase.generate])  # shrinking these takes minutes
@given(data=st.data(), session=evenings, seed=st.integers(0, 999))
def test_undoing_redoing_and_restarting_change_nothing(tmp_path_factory, game, data, session, seed):
    """A twin table in memory gets the same play, and none of the interruptions."""
    rig, twin = rig_on(tmp_path_factory.mktemp("data"), SHORT_GAMES, seed), Rig(SHORT_GAMES, seed)
    rng = random.Random(seed)

    def play(line):
        rig.play(line)
        twin.play(line)
        assert shown(rig) == shown(twin)

    play(data.draw(openings(game)))
    for stretch, count, cuts in session:
        for item in stretch:
            for _ in range(1 if isinstance(item, str) else item):
                play(item if isinstance(item, str) else random_move(twin.view, rng))
        play("press menu")
        match = twin.table._session.match
        undo_and_redo(rig, min(count, len(match.undo_history.done)) if match else 0, cuts)
        assert shown(rig) == shown(twin)
        if glass := rig.table._session.hourglass.glass:
            assert rig.table._session.hourglass.left == pytest.approx(
                glass.seconds, abs=0 if match else 2
            )
            twin.table._session.hourglass.set(glass, rig.table._session.hourglass.left)
        play("press menu")
    rig.hands.daemon.drop()
    twin.close()


def test_the_way_back_to_the_result_outlasts_a_restart_and_so_does_a_correction_there(start):
    rig = start().play("press 1; press 2; keys 1 2#; keys 1 3; keys 2 4; chance 3; press roll")
    rig.play("press menu; keys 1 *5#; keys 1 *; press glass; power-cut")
    assert (rig.view.can_show_result, rig.view.glass.running) == (True, True)
    assert rig.table.submit(ShowResult()) is None
    rig.play("expect winners [1]; press menu; keys 1 *425#; press menu; keys 1 *; power-cut")
    assert rig.table.submit(ShowResult()) is None
    rig.play("expect winners [2]; keys 1 *#; press menu; keys 1 *50; power-cut")
    assert not rig.view.can_show_result
