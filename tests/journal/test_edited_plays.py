"""The Judge changes the history, and the game at the table then changes too."""

import pytest

from tablekeeper.engine.commands.lobby import ChooseGame
from tablekeeper.engine.commands.match import CallOffGame, EndGame, UndoSteps
from tablekeeper.engine.commands.rulings import AdmitLatecomer
from tablekeeper.engine.commands.shelf import AddGame, ChangeGame, RemoveGame
from tablekeeper.journal import history
from tablekeeper.records import editing, people
from tablekeeper.records.editing import PlayerForm, PlayForm
from tests.journal.stored import END, plays

PLAYED = f"press 1; press 2; keys 1 #5#; keys 2 3#; {END}"


@pytest.fixture
def edited(start, data):
    """Two unnamed seats scored 5 and 3. The Judge names them, and adds Cy, who won."""
    rig = start().play(f"keys 1 4; {PLAYED}")
    (play,) = plays(data)
    players = [
        PlayerForm(0, name="Ann", renamed=True, score="5"),
        PlayerForm(1, name="Ben", renamed=True, score="4"),
        PlayerForm(name="Cy", score="8", won=True),
    ]
    form = PlayForm(play.started, players, game_name="Azul", minutes="40")
    editing.save(rig.table.records, {}, form, play)
    rig.table.records.announce_change()
    return rig.play("wait 1; power-cut")


def recorded(rig, data):
    rig.play("wait 1")
    (game,) = history.games(data)
    assert (game.title, round(game.seconds_played / 60)) == ("Any game: Azul", 40)
    return game.status, [(p.seat, p.name, p.score, p.won) for p in game.players]


def test_a_corrected_cell_changes_only_that_score(edited, data):
    assert recorded(edited.play("cell 1 1 6"), data) == (
        "finished",
        [(1, "Ann", 6, False), (2, "Ben", 4, False), (3, "Cy", 8, True)],
    )


def test_a_new_winner_at_the_table_overrules_the_edit(edited, data):
    assert recorded(edited.play("cell 2 1 9"), data) == (
        "finished",
        [(1, "Ann", 5, False), (2, "Ben", 9, True), (3, "Cy", 8, False)],
    )


def test_a_reopened_game_keeps_its_people_and_takes_a_latecomer(edited, data):
    edited.table.submit(UndoSteps())
    assert recorded(edited, data)[0] == "unfinished"
    edited.table.submit(AdmitLatecomer(3, 7, "Lea"))
    edited.table.submit(EndGame())
    assert recorded(edited, data) == (
        "finished",
        [(1, "Ann", 5, False), (2, "Ben", 3, False), (3, "Lea", 7, True), (4, "Cy", 8, False)],
    )


def test_a_play_keeps_the_last_name_of_a_game_that_is_renamed_and_deleted(start, data):
    rig = start()
    rig.table.submit(AddGame("id", "any", "Rumy", {}))
    rig.table.submit(ChooseGame("any", "id"))
    rig.play(PLAYED).table.submit(ChangeGame("any", "id", "Rummy", {}))
    rig.table.submit(RemoveGame("any", "id"))
    rig.play("wait 1")
    assert [game.title for game in history.games(data)] == ["Any game: Rummy"]


def test_a_newcomer_with_an_added_play_is_not_forgotten_when_their_game_is_called_off(start):
    rig = start().play("press 1; press 2; name 1 Ann; name 2 Ben; keys 1 4#")
    form = PlayForm(1_700_000_000, [PlayerForm(name="Ann", won=True)], game_name="Azul")
    editing.save(rig.table.records, {}, form, None)
    rig.table.records.announce_change()
    rig.play("wait 1; power-cut").table.submit(CallOffGame())
    rig.play("keys 1 0; keys 2 0")
    assert [each.name for each in people.known(rig.table.records)] == ["Ann"]
