"""What a game of Any game leaves in the history, and a game that an earlier release began."""

import msgspec

from tablekeeper.api.game import End, Row
from tablekeeper.api.section import Section
from tablekeeper.engine.commands.match import UndoSteps
from tablekeeper.engine.commands.rulings import AdmitLatecomer
from tablekeeper.games.any.game import Companion
from tests.any.table import QuickHands, playing, rule
from tests.journal.stored import journal_in, plays

ROWS = "rows = [{ name = 'Loans', times = -3 }, { name = 'Food', tiebreak = 'highest' }]"


def test_the_play_has_the_sheet_in_points_and_follows_a_later_change(tmp_path):
    rig = playing(f"order = 'together'; {ROWS}", seats=(1, 2), journal=journal_in(tmp_path))
    rig.play("keys table 2#2#1#4#; cell 1 1 1; wait 1").close()
    (play,) = plays(tmp_path)
    assert [(row.name, row.cells, row.counts) for row in play.sheet] == [
        ("Loans", {1: -3, 2: -6}, True),
        ("Food", {1: 1, 2: 4}, False),
    ]
    assert [(player.score, player.won) for player in play.players] == [(-3, True), (-6, False)]


def test_a_lost_co_op_game_is_finished_and_has_no_scores(tmp_path):
    rig = playing(preset="Co-op", seats=(1, 2), journal=journal_in(tmp_path))
    rig.table.submit(AdmitLatecomer(3, name="Kim"))
    rig.table.submit(AdmitLatecomer(4, name="Lu"))
    rig.table.submit(UndoSteps())
    rule(rig, "winners", "")
    rig.play("wait 1").close()
    (play,) = plays(tmp_path)
    assert (play.status, play.wins) == ("finished", "co-op")
    assert [(p.seat, p.score, p.won) for p in play.players] == [(n, None, False) for n in (1, 2, 3)]


def test_a_clean_shutdown_keeps_the_running_clock(tmp_path):
    playing(preset="Chess 10+0", journal=journal_in(tmp_path)).play("wait 400.25").close()
    rig = QuickHands(journal=journal_in(tmp_path))
    assert rig.report["seats"]["1"]["seconds_left"] == 199.75
    assert rig.view.menu.restarted == "The game is as you left it."
    rig.close()


def test_a_game_from_version_1_keeps_its_sheet_and_its_rules():
    stored = msgspec.json.decode("""{
        "players": {"1": {"left": null, "score": 8, "out": true}, "2": {"left": null, "score": 31}},
        "starter": 1, "round": 4, "scored": true
    }""")
    rows = [  # round 1 has left the table's rows, and round 3 holds a correction
        Row(2, {1: 38, 2: 27}, {"points": {"1": 33, "2": 7}}),
        Row(3, {1: 8, 2: 31}, {"points": {"2": 4}}),
    ]
    game = Companion(Section({"order": "together", "wins": "lowest"}, "stored"))
    state = game.upgrade_with_sheet(stored, 1, rows)
    assert [list(line.cells.values()) for line in game.score_sheet(state)] == [
        [None, None],
        [33, 7],
        [-30, 4],
        [5, 20],
    ]
    ended = game.standing(game.apply(state, End()).state)
    assert (ended.scores, ended.winners, ended.round) == ({1: 8, 2: 31}, (1,), 4)
