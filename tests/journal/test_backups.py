"""The two backups in the data directory are prompt, and take only what has changed."""

import shutil

import pytest

from tablekeeper.journal import history, store
from tablekeeper.records.model import Play, Player, ShelfGame
from tests.journal.failing_disk import failing
from tests.journal.stored import DIE, END, JOURNAL, ROLL

SETTLED = "wait 65"


@pytest.fixture
def copied(data, tmp_path):
    """Takes `backup-1.bak`, as the manual says, and puts it in a new directory."""

    def copy():
        (tmp_path / "copy").mkdir(exist_ok=True)
        return shutil.copyfile(data / "backup-1.bak", tmp_path / "copy" / JOURNAL).parent

    return copy


def test_a_backup_follows_a_games_end_and_its_correction_within_seconds(start, data, copied):
    rig = start().play(f"{DIE}; {ROLL}; {SETTLED}; {ROLL}; {END}; wait 2")
    assert history.games(copied()) == history.games(data)
    assert history.games(data)[0].status == "finished"
    rig.play(f"{SETTLED}; press menu; keys 1 *427#; wait 2")
    assert history.games(copied())[0].players[1].score == 7


def test_a_backup_follows_a_new_person_or_preset_within_seconds(start, copied):
    rig = start().play(f"{SETTLED}; name 1 Ann; wait 2")
    assert len(store.read(copied(), lambda tables: tables.people())) == 1
    rig.table.records.put(ShelfGame("rummy", "Rummy", rules={}))
    rig.play("press 2; wait 2")
    assert "rummy" in store.read(copied(), lambda tables: tables.shelf())


def test_a_game_in_play_is_backed_up_after_five_minutes_and_at_a_clean_stop(start, copied):
    rig = start().play(f"{DIE}; {ROLL}; {SETTLED}; {ROLL}; wait 290")
    assert history.games(copied())[0].round == 2
    rig.play("wait 10")
    assert history.games(copied())[0].round == 3
    rig.play(ROLL).close()
    assert history.games(copied())[0].round == 4


def test_a_backup_writes_as_little_with_many_plays_as_with_few(start, data):
    def pages_written():
        rig = start().play(f"{SETTLED}; keys 1 2; press 1; press 2; keys 1 #; {ROLL}; {SETTLED}")
        with failing("write", data / "backup", count=0) as writes:
            rig.play(f"{END}; keys 1 *; wait 3")
        rig.close()
        return writes.calls

    pages_written()
    few = pages_written()
    with store.changing(data) as tables:
        for number in range(500):
            tables.put(Play(f"{number}", "game", number, (Player(1),), comment="long " * 200))
    assert (data / "backup-1.bak").stat().st_size > 500_000
    assert 0 < pages_written() < 2 * few < 100


def test_a_backup_that_cannot_be_written_is_shown_until_one_can(start, data, copied):
    rig = start().play(f"{DIE}; {ROLL}; {SETTLED}")
    with failing("write", data / "backup", count=10**9):
        rig.play(f'{END}; wait 3; expect faults ["backup"]')
    assert history.games(copied())[0].status == "unfinished"
    rig.play("wait 31; expect faults []")
    assert history.games(copied())[0].status == "finished"
