"""Damaged data is set aside, never deleted, and the table starts."""

import random
import shutil

import pytest

from tablekeeper.engine import table
from tablekeeper.journal import history, store
from tests.journal.stored import (
    DIE,
    END,
    JOURNAL,
    ROLL,
    contents,
    essence,
    kill,
    rig_on,
    tamper,
)

PAGE = 4096
BACKUP = "wait 301"
LAST = "WHERE number = (SELECT max(number) FROM entries)"


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    """The backups end in rounds 2 and 3, and the journal in round 4, after two guesses."""
    data = tmp_path_factory.mktemp("evening")
    rig = rig_on(data).play(f"{DIE}; {ROLL}; {BACKUP}; {ROLL}; {BACKUP}; {ROLL}; keys 1 12")
    kill(rig)
    tamper(data / JOURNAL, "PRAGMA wal_checkpoint")
    return data


@pytest.fixture
def played(session, data):
    return shutil.copytree(session, data)


def overwrite(offset, length=PAGE):
    def spoil(file):
        with file.open("r+b") as opened:
            opened.seek(offset)
            opened.write(random.Random(1).randbytes(length))

    return spoil


def sql(statements):
    return lambda file: tamper(file, statements)


def edit_entry(path, value, where=LAST):
    return sql(f"UPDATE entries SET entry = json_set(entry, '$.{path}', {value}) {where}")


DAMAGE = {
    "header": overwrite(0, 100),
    "schema": overwrite(100, PAGE - 100),
    "a page": overwrite(4 * PAGE),
    "emptied": lambda file: file.write_bytes(b""),
    "cut short": lambda file: file.write_bytes(file.read_bytes()[: 3 * PAGE]),
    "text": lambda file: file.write_text("not a database\n"),
    "another program's": sql("PRAGMA application_id = 0"),
    "no table": sql("DROP TABLE sheets"),
    "kept value is not JSON": sql("UPDATE kept SET value = '{\"lobby' WHERE name = 'evening'"),
    "kept value is not UTF-8": sql("UPDATE kept SET value = CAST(x'22ff22' AS TEXT)"),
    "kept value is of another kind": sql("UPDATE kept SET value = '[1]' WHERE name = 'sensed'"),
    "no such game": sql("UPDATE matches SET game = 'chess'"),
    "bad rules": sql("UPDATE matches SET rules = '{\"rounds\": -1}'"),
    "no match": sql("DELETE FROM matches"),
    "no entries": sql("DELETE FROM entries"),
    "an entry is missing": sql("DELETE FROM entries WHERE number = 10"),
    "an entry is not JSON": sql(f"UPDATE entries SET entry = 'x' {LAST}"),
    "the state is of another kind": edit_entry("after.state", "7"),
    "a state that only undo needs": edit_entry("after.state.scores", "7", "WHERE number = 10"),
    "a seat has no score": edit_entry("after.state.scores", "json('{}')"),
    "a redo of nothing": edit_entry("kind", "'redo'"),
    "a row is missing": sql("DELETE FROM sheets WHERE number = 1"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_the_table_starts_from_its_backup_and_keeps_what_was_damaged(start, played, caplog, damage):
    DAMAGE[damage](played / JOURNAL)
    damaged = (played / JOURNAL).read_bytes()
    rig = start()
    assert rig.view.notice.text == (
        "Saved data was damaged, and is kept in damaged-1. The table starts from its last backup."
    )
    assert (played / "damaged-1" / JOURNAL).read_bytes() == damaged
    assert f"It is kept in {played / 'damaged-1'}" in caplog.text
    rig.play(f"expect round 3; press menu; {ROLL}; power-cut; expect round 4")
    assert rig.view.notice is None


@pytest.mark.parametrize("damage", ["header", "the state is of another kind"])
def test_a_damaged_backup_gives_way_to_the_older_one(start, played, damage):
    for name in (JOURNAL, "backup-1.bak"):
        DAMAGE[damage](played / name)
    damaged = (played / "backup-1.bak").read_bytes()
    start().play("expect round 2; power-cut; expect round 2; expect faults []")
    assert [file.read_bytes() for file in played.glob("damaged-*/backup-1.bak")] == [damaged]


@pytest.mark.parametrize("damage", ["text", "no such game"])
def test_with_nothing_sound_the_table_starts_empty(start, played, damage):
    for file in list(played.iterdir()):
        DAMAGE[damage](file)
    before = contents(played)
    rig = start()
    assert rig.view.notice.text.endswith("The table starts empty.")
    kept = {(file.name, file.read_bytes()) for file in played.glob("damaged-*/*")}
    assert kept >= set(before.items())
    rig.play(f'expect phase "lobby"; {DIE}; power-cut; expect round 1')


def test_the_warning_stays_until_somebody_is_at_the_table(start, played):
    (played / JOURNAL).write_text("")
    rig = start().play("wait 120")
    assert rig.view.notice.until > rig.clock.now()
    assert rig.play("keys 1 *; wait 20").view.notice.until < rig.clock.now()


def test_damage_never_overwrites_earlier_damage(start, played):
    for text in ("first", "second"):
        (played / JOURNAL).write_text(text)
        start().close()
    assert [(played / f"damaged-{n}" / JOURNAL).read_text() for n in (1, 2)] == ["first", "second"]


def test_a_journal_that_has_gone_is_restored(start, played):
    (played / JOURNAL).unlink()
    assert "last backup" in start().play("expect round 3").view.notice.text


def test_a_fault_in_the_program_is_not_blamed_on_the_data(start, played, monkeypatch):
    monkeypatch.setattr(table, "ViewBuilder", None)
    with pytest.raises(TypeError):
        start()
    assert not list(played.glob("damaged-*"))


@pytest.mark.parametrize(
    "damage", [overwrite(0, 100), sql("UPDATE entries SET entry = 'x' WHERE number = 1")]
)
def test_damage_that_a_backup_finds_costs_no_step_and_no_good_backup(
    start, played, monkeypatch, damage
):
    monkeypatch.setattr(store, "SMALL", 0)
    good = (played / "backup-1.bak").read_bytes()
    rig = start().play(f"press menu; {ROLL}; keys 1 5")
    tamper(played / JOURNAL, "PRAGMA wal_checkpoint(TRUNCATE)")
    damage(played / JOURNAL)
    before = essence(rig.table)
    rig.play(BACKUP)
    assert "damaged" in rig.view.notice.text
    assert (played / "damaged-1" / JOURNAL).exists()
    assert (played / "backup-1.bak").read_bytes() == good
    rig.play("expect faults []; power-cut")
    assert essence(rig.table) == before
    assert history.story(played, 1).game.round == 5


@pytest.mark.parametrize(
    "mishap",
    [
        lambda data: tamper(data / JOURNAL, "DROP TABLE entries"),
        lambda data: (data / JOURNAL).unlink(),
        lambda data: (data / f"{JOURNAL}-wal").unlink(),
        shutil.rmtree,
    ],
    ids=["damaged", "deleted", "log deleted", "directory deleted"],
)
def test_a_write_that_meets_damage_saves_the_whole_game_afresh(start, played, mishap):
    rig = start().play(f"press menu; {END}; keys 1 *#; {ROLL}; keys 1 5")
    rig.table.keep("phones", ["token"])
    mishap(played)
    assert ("accepted", 2) in rig.cues("keys 2 6")
    before = essence(rig.table)
    rig.play("expect faults []; power-cut")
    assert essence(rig.table) == before
    assert rig.table.save_queue.recall("phones", list) == ["token"]
    assert [game.status for game in history.games(played)] == ["finished", "unfinished"]


def test_a_disk_that_spoils_every_journal_is_not_filled_with_them(start, played):
    rig = start().play("press menu")
    for guess in "12345612":
        if (played / JOURNAL).exists():
            tamper(played / JOURNAL, "DROP TABLE IF EXISTS entries")
        rig.play(f"keys 1 {guess}")
    rig.play('expect faults ["disk"]')
    assert len(list(played.glob("damaged-*"))) == store.MOST_REPAIRS


def test_a_table_at_rest_writes_nothing(start, data):
    rig = start().play(f"{DIE}; {BACKUP}")
    written = {file.name: file.stat().st_mtime_ns for file in data.iterdir()}
    rig.play("wait 700")
    assert {file.name: file.stat().st_mtime_ns for file in data.iterdir()} == written
