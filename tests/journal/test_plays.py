"""People, the shelf and plays are saved with the input that changed them."""

import subprocess
import sys

import pytest
from msgspec.structs import replace

from tablekeeper.engine.commands.daemon import Say, SetDemo
from tablekeeper.engine.commands.match import CallOffGame
from tablekeeper.games.die.game import Die
from tablekeeper.journal import history, packs, store
from tablekeeper.journal.connections import reading
from tablekeeper.journal.rows import EntryRow, PackRow
from tablekeeper.records.model import Person, Play, Player, SheetRow, ShelfGame, preset_id
from tests.journal.stored import DIE, END, JOURNAL, ROLL, change_play, plays
from tests.rig import Rig

SEATED = "keys 1 2; press 1; press 2; name 1 Ann; team 2 Ben, Cy"
ANN_WINS = f"keys 1 #; chance 3; {ROLL}; {END}"
UNDO = "press menu; keys 1 *2; press menu"


def result(play):
    return play.status, [(each.name, each.seat, each.score, each.won) for each in play.players]


def save(rig, *records):
    for record in records:
        rig.table.records.put(record)
    rig.table.submit(Say("Saved."))
    rig.play("wait 0.1")


def sql(data, query):
    return store.read(data, lambda tables: tables.sql(query))


def test_a_play_is_written_at_the_first_step_and_follows_the_match(start, data):
    rig = start().play(f"{SEATED}; keys 1 #")
    assert plays(data) == []
    rig.play("keys 1 3")
    nothing_yet = [("Ann", 1, 0, False), ("Ben", 2, 0, False), ("Cy", 2, 0, False)]
    (first,) = plays(data)
    assert result(first) == ("unfinished", nothing_yet)
    rig.play(f"chance 3; keys 2 4; press roll; {END}")
    assert result(plays(data)[0]) == ("finished", [("Ann", 1, 1, True), *nothing_yet[1:]])
    assert plays(data)[0].sheet == (SheetRow(None, {1: 1, 2: 0}),)
    rig.play("power-cut; press menu; keys 1 *425#; press menu")
    corrected = [("Ann", 1, 1, False), ("Ben", 2, 5, True), ("Cy", 2, 5, True)]
    assert result(plays(data)[0]) == ("finished", corrected)
    rig.play(f"{UNDO}; {UNDO}")
    (last,) = plays(data)
    assert (last.status, last.id, last.number) == ("unfinished", first.id, 1)
    assert last.modified > first.modified
    assert [each.team for each in last.players] == ["", "Ben & Cy", "Ben & Cy"]


def test_a_match_with_no_step_left_can_be_called_off_and_takes_its_play_with_it(start, data):
    rig = start().play(f"{DIE}; keys 1 3; {UNDO}")
    assert len(plays(data)) == 1
    assert rig.table.submit(CallOffGame()) is None
    rig.play("wait 0.1")
    assert plays(data) == sql(data, "SELECT * FROM results") == []


def test_a_struck_play_stays_struck_through_a_correction(start, data):
    rig = start().play(f"{SEATED}; {ANN_WINS}")
    change_play(rig, data, 1, struck=True, comment="A test")
    rig.play("press menu; keys 1 *425#; press menu")
    (play,) = plays(data)
    assert (play.struck, play.comment, play.players[1].won) == (True, "A test", True)


@pytest.mark.parametrize("demo", [False, True])
def test_people_and_the_game_are_marked_as_having_played_but_not_by_a_demo(start, demo):
    rig = start().play(SEATED)
    rig.table.submit(SetDemo(demo))
    records = rig.play(f"{ANN_WINS}; power-cut").table.records
    assert [bool(each.last_played) for each in records.people.values()] == [not demo] * 3
    assert list(records.shelf) == ([] if demo else [preset_id("die")])


@pytest.mark.expects_errors
def test_a_game_with_scores_of_the_wrong_kind_is_not_taken_for_damage(start, data, monkeypatch):
    rig, standing = start().play(f"{SEATED}; {ANN_WINS}; keys 1 *"), Die.standing
    monkeypatch.setattr(Die, "standing", lambda *each: replace(standing(*each), round=1.5))
    rig.play(f"{ANN_WINS}; expect faults []")
    monkeypatch.undo()
    rig.play(f"keys 1 *; {ANN_WINS}").close()
    assert (len(plays(data)), list(data.glob("damaged-*"))) == (2, [])


def test_a_past_matchs_steps_are_packed_and_read_as_before(start, data, monkeypatch):
    monkeypatch.setattr(packs, "ENTRIES_A_PACK", 2)
    rig = start().play(f"{SEATED}; {ANN_WINS}")
    story = history.story(data, 1)
    rig.play("keys 1 *#")
    assert history.story(data, 1) == story
    with reading(data / JOURNAL) as db:
        assert (len(list(db.every(PackRow))), len(list(db.every(EntryRow)))) == (3, 1)


def test_results_follow_a_merge_and_a_removal_and_their_undoing(start, data):
    rig = start()
    ann, anne, ben = Person("a", "Ann"), Person("e", "Anne"), Person("b", "Ben")
    players = (Player(1, "a", score=2.5, won=True), Player(2, "e"), Player(3, "b"), Player(30))
    save(rig, ann, anne, ben, Play("p", "g", 1000, players))

    def people():
        with reading(data / JOURNAL) as db:
            db.examine()
        return [person for (person,) in sql(data, "SELECT person FROM results ORDER BY position")]

    save(rig, replace(anne, merged_into="a"), replace(ben, removed=True))
    assert people() == ["a", "a", None, None]
    save(rig, replace(ann, removed=True))
    assert people() == [None] * 4
    save(rig, ann, anne, ben)
    assert people() == ["a", "e", "b", None]
    assert plays(data)[0].players == players


@pytest.mark.parametrize("where", ["on disk", "in memory"])
def test_a_look_up_sees_all_earlier_input_and_may_change_a_record(start, where):
    rig, found = (start() if where == "on disk" else Rig()).play(f"{SEATED}; {ANN_WINS}"), []
    records = rig.table.records
    records.look_up(
        lambda tables: next(tables.plays("")), lambda play: records.put(replace(play, struck=True))
    )
    rig.play("wait 0.1")
    query = "SELECT won, left_out FROM results ORDER BY position"
    records.look_up(lambda tables: tables.sql(query), found.extend)
    rig.play("wait 0.1")
    assert found == [(1, 1), (0, 1), (0, 1)]


def test_this_runs_plays_move_when_the_true_date_is_learnt(start, data):
    rig = start().play(f"{SEATED}; {ANN_WINS}; keys 1 *; power-cut")
    date, late = 2_000_000_000, 86_400
    rig.table.records.date = lambda: date
    rig.play(f"{ANN_WINS}; keys 1 *#; keys 1 3")
    earlier = plays(data)[0]
    date += late
    rig.hands.daemon.journal.shift_dates(late)
    rig.play("keys 2 4; power-cut")
    assert plays(data)[0] == earlier
    assert {step.at.timestamp() for n in (2, 3) for step in history.story(data, n).steps} == {date}
    assert {(play.started, play.last_played) for play in plays(data)[1:]} == {(date, date)}
    assert {person.last_played for person in rig.table.records.people.values()} == {date}


IMPORT = """
import pathlib, sys
from tablekeeper.journal.store import changing
from tablekeeper.records.model import *
with changing(pathlib.Path(sys.argv[1])) as store:
    store.put(Person("dee", "Dee"))
    store.put(ShelfGame("azul", "Azul", imported=True))
    store.put(Play("elsewhere", "azul", 1000, (Player(1, "dee"),), source="imported"))
"""


@pytest.mark.slow
def test_the_table_sees_and_backs_up_what_another_process_writes(start, data):
    rig = start().play(f"{SEATED}; keys 1 #; keys 1 3; wait 5")
    subprocess.run([sys.executable, "-c", IMPORT, data], check=True)
    rig.play("wait 4.1")
    assert rig.table.records.people["dee"].name == "Dee"
    assert rig.table.records.shelf["azul"] == ShelfGame("azul", "Azul", imported=True)
    with reading(data / "backup-1.bak") as backup:
        assert backup.connection.execute("SELECT count(*) FROM plays").fetchone() == (2,)
    rig.play(f"{END}; keys 1 *; {ANN_WINS}; expect faults []; power-cut")
    assert [play.source for play in plays(data)] == ["table", "imported", "table"]
    assert rig.hands.daemon.journal.warning is None


@pytest.mark.parametrize("running", [True, False], ids=["running", "stopped"])
def test_a_change_that_fails_half_way_leaves_nothing(start, data, running):
    rig = start().play(DIE)
    if not running:
        rig.close()

    def change():
        with store.changing(data) as tables:
            tables.put(Person("dee", "Dee"))
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        change()
    assert store.read(data, lambda tables: tables.people()) == {}
