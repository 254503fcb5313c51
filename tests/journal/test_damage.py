"""A damaged file is set aside, and the newest good copy takes its place."""

import json
import random
import shutil
from pathlib import Path

import pytest

from tablekeeper.cli.main import main
from tablekeeper.engine.commands.daemon import Keep
from tablekeeper.engine.commands.match import CallOffGame
from tablekeeper.games.die.game import Die
from tablekeeper.journal import exports, files, history, store
from tablekeeper.journal.connections import PAGE_BYTES, reading
from tablekeeper.journal.rows import KeptRow, PlayRow
from tests.journal.stored import (
    BACKUP,
    DIE,
    END,
    JOURNAL,
    LOG,
    ROLL,
    essence,
    kill,
    miswrite,
    rig_on,
    tamper,
)

pytestmark = pytest.mark.slow

LAST = "WHERE number = (SELECT max(number) FROM entries)"
GAME = f"keys 1 #; {ROLL}; {END}; keys 1 *"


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


def overwrite(offset, length=PAGE_BYTES):
    def spoil(file):
        with file.open("r+b") as opened:
            opened.seek(offset)
            opened.write(random.Random(1).randbytes(length))

    return spoil


def sql(statements):
    return lambda file: tamper(file, statements)


def edit_entry(path, value, where=LAST):
    return sql(f"UPDATE entries SET entry = json_set(entry, '$.{path}', {value}) {where}")


def set_byte(offset, value):
    def spoil(file):
        with file.open("r+b") as opened:
            opened.seek(offset)
            opened.write(bytes([value]))

    return spoil


DAMAGE = {
    "header": overwrite(0, 100),
    "schema": overwrite(100, PAGE_BYTES - 100),
    "a bit of the format number": set_byte(60, 1),
    "another program's": sql("PRAGMA application_id = 0"),
    "emptied": lambda file: file.write_bytes(b""),
    "text": lambda file: file.write_text("not a database\n"),
    "no entries": sql("DROP TABLE entries"),
    "no scores": sql("DROP TABLE sheets"),
    "no match": sql("DELETE FROM matches"),
    "no shelf": sql("DELETE FROM shelf"),
    "another game": sql("UPDATE matches SET record = replace(record, 'die', 'chess')"),
    "an old score is missing": sql("DELETE FROM sheets WHERE number = 1"),
    "the last entry is not JSON": sql(f"UPDATE entries SET entry = 'x' {LAST}"),
    "the last entry has changed": edit_entry("kind", "'redo'"),
}


def starts_repaired(start, played, caplog, round_):
    """Returns what the players are told."""
    damaged = (played / JOURNAL).read_bytes()
    rig = start()
    told = rig.view.notice.text
    assert (played / "damaged-1" / JOURNAL).read_bytes() == damaged
    assert f"It is kept in {played / 'damaged-1'}" in caplog.text
    rig.play(f"expect round {round_}; press menu; {ROLL}; {BACKUP}; power-cut")
    assert (rig.report["round"], rig.hands.daemon.journal.warning) == (round_ + 1, None)
    return told


@pytest.mark.parametrize("damage", DAMAGE)
def test_the_table_resumes_from_the_backup_and_marks_the_game(start, played, caplog, damage):
    DAMAGE[damage](played / JOURNAL)
    told = starts_repaired(start, played, caplog, 3)
    assert told == "Saved data was damaged, and is kept in damaged-1. Some of it may be lost."
    assert history.games(played)[0].lost_play


@pytest.mark.parametrize("damage", ["header", "no entries"])
def test_with_a_current_backup_nothing_is_lost(start, played, caplog, damage):
    start().close()
    story = history.story(played, 1)
    DAMAGE[damage](played / JOURNAL)
    assert history.story(played, 1) == story
    assert starts_repaired(start, played, caplog, 4).endswith("Nothing was lost.")
    assert not history.games(played)[0].lost_play


def test_a_journal_whose_rows_are_all_good_is_itself_the_newest_copy(start, played, caplog):
    set_byte(18, 3)(played / JOURNAL)  # SQLite then takes it for read-only
    assert starts_repaired(start, played, caplog, 4).endswith("Nothing was lost.")


def test_a_game_that_lost_its_log_is_marked_for_good(start, data, capsys):
    start().play(f"{DIE}; {ROLL}").close()
    kill(start().play(f"wait 3; press menu; {ROLL}; {ROLL}"))
    (data / LOG).unlink()

    def is_marked_everywhere():
        for argv in ([], ["1"]):
            assert main(["history", *argv, "--data", str(data)]) == 0
            assert "[some of its play was lost]" in capsys.readouterr().out
        assert exports.games_csv(history.games(data)).splitlines()[0].endswith(",lost_play")

    is_marked_everywhere()
    rig = start().play("expect round 2")
    is_marked_everywhere()
    rig.play(f"press menu; {ROLL}; {END}; keys 1 *; {GAME}").close()
    is_marked_everywhere()
    assert [(g.status, g.lost_play) for g in history.games(data)] == [
        ("finished", True),
        ("finished", False),
    ]


def test_a_damaged_backup_gives_way_to_the_older_one(start, played):
    for name in (JOURNAL, "backup-1.bak"):
        (played / name).write_text(name)
    start().play("expect round 2; power-cut; expect round 2; expect faults []")
    assert [file.read_text() for file in played.glob("damaged-*/*.bak")] == ["backup-1.bak"]


def test_with_nothing_sound_the_table_starts_empty(start, played):
    for file in list(played.iterdir()):
        file.write_text("not a database")
    rig = start()
    assert rig.view.notice.text.endswith("Some of it may be lost.")
    assert {file.name for file in played.glob("damaged-*/*")} >= {JOURNAL, "backup-2.bak"}
    rig.play(f'expect phase "lobby"; {DIE}; power-cut; expect round 1')


@pytest.fixture(scope="module")
def four_games(tmp_path_factory):
    """One game is in the journal's file, and three more are in its log and in a backup."""
    data = tmp_path_factory.mktemp("four")
    rig_on(data).play(f"keys 1 2; press 1; press 2; {GAME}").close()
    kill(rig_on(data).play(f"{GAME}; {GAME}; {GAME}; {BACKUP}"))
    return data


def flip_an_early_bit(log):
    set_byte(100, log.read_bytes()[100] ^ 1)(log)


def halve(log):
    log.write_bytes(log.read_bytes()[: log.stat().st_size // 2])


def leave_only_the_header(log):
    log.write_bytes(log.read_bytes()[:32])


def games_in(file):
    with reading(file) as db:
        return len(list(db.every(PlayRow)))


@pytest.mark.parametrize("note", ["noted", "no note"])
@pytest.mark.parametrize(
    "spoil", [flip_an_early_bit, halve, leave_only_the_header, set_byte(0, 1), Path.unlink]
)
def test_a_journal_that_is_behind_its_backup_is_damaged(start, four_games, data, spoil, note):
    shutil.copytree(four_games, data)
    games = history.games(data)
    spoil(data / LOG)
    if note == "no note":
        (data / "last-saved").unlink()
    assert history.games(data) == games
    rig = start()
    assert "damaged" in rig.view.notice.text
    rig.play(f"keys 1 0; {BACKUP}; press 1; {BACKUP}").close()
    assert history.games(data) == games
    assert [games_in(backup) for backup in data.glob("*.bak")] == [4, 4]


@pytest.mark.parametrize("spoil", [flip_an_early_bit, Path.unlink])
def test_with_no_backup_the_loss_of_the_log_is_told(start, four_games, data, spoil):
    shutil.copytree(four_games, data, ignore=shutil.ignore_patterns("*.bak"))
    spoil(data / LOG)
    assert history.read(data).incomplete
    assert start().view.notice.text.endswith("Some of it may be lost.")
    assert [game.status for game in history.games(data)] == ["finished"]


def test_a_backup_of_other_games_is_set_aside_and_not_written_over(start, four_games, data):
    start().play(DIE + f"; {ROLL}" * 20).close()
    other = shutil.copyfile(four_games / "backup-2.bak", data / "backup-2.bak").read_bytes()
    start().play(f"press menu; {ROLL}; {BACKUP}")
    assert (data / "damaged-1" / "backup-2.bak").read_bytes() == other
    assert [games_in(backup) for backup in data.glob("*.bak")] == [1, 1]


OLD_DAMAGE = {
    "play": "UPDATE plays SET record = replace(record, 'die', 'dig') WHERE number = 1",
    "lost play": "DELETE FROM plays WHERE number = 1",
    "steps": "UPDATE packs SET entries = x'00' WHERE rowid = 1",
    "result": "UPDATE results SET won = NOT won WHERE play = 1",
}


@pytest.mark.parametrize(
    ("file", "damage"),
    [
        *((JOURNAL, each) for each in OLD_DAMAGE),
        ("backup-1.bak", "play"),
        ("backup-2.bak", "steps"),
    ],
)
def test_damage_to_an_old_game_is_found_within_a_minute(start, four_games, data, damage, file):
    story = history.story(shutil.copytree(four_games, data), 1)
    tamper(data / file, OLD_DAMAGE[damage])
    assert history.story(data, 1) == story
    rig = start().play("wait 61")
    assert str(rig.hands.daemon.journal.warning).endswith("Nothing was lost.") == (file == JOURNAL)
    rig.close()
    assert len(list(data.glob("damaged-*"))) == 1
    for each in (data / JOURNAL, *data.glob("*.bak")):
        with reading(each) as db:
            db.examine()
        assert games_in(each) == 4
    assert history.story(data, 1) == story


def test_a_game_that_was_called_off_does_not_come_back_from_a_backup(start, data):
    rig = start().play(f"{DIE}; keys 1 3; {BACKUP}; press menu; keys 1 *2")
    assert rig.table.submit(CallOffGame()) is None
    rig.play(f"wait 1; {GAME}").close()
    overwrite(0, 100)(data / JOURNAL)
    assert [(game.number, game.status) for game in history.games(data)] == [(1, "finished")]
    assert start().view.notice.text.endswith("Nothing was lost.")


@pytest.mark.parametrize("how", ["on the disk", "by the program"])
def test_a_bad_kept_value_costs_only_itself(start, data, how):
    kill(start().play(f"keys 1 2; press 1; press 2; {GAME}; keys 1 #; {ROLL}; {BACKUP}"))
    if how == "on the disk":
        tamper(data / JOURNAL, "UPDATE kept SET value = '7' WHERE name = 'sensed'; VACUUM")
    else:
        miswrite(data, kept={"sensed": "7"})
    rig = start().play("expect round 2")
    assert rig.view.notice.tone == "warning"
    assert [game.status for game in history.games(data)] == ["finished", "unfinished"]
    with reading(data / JOURNAL) as db:
        unread = [row.value for row in db.every(KeptRow) if row.name.startswith("unread-sensed")]
    assert unread == (["7"] if how == "by the program" else [])


def stays_in_the_history_and_is_no_damage(rig, data, title):
    assert (rig.report["phase"], title in rig.view.notice.text) == ("lobby", True)
    assert [(game.title, game.round) for game in history.games(data)] == [(title, 4)]
    rig.play('keys 1 1; power-cut; expect phase "lobby"; expect faults []')
    assert not list(data.glob("damaged-*"))


@pytest.mark.expects_errors
def test_a_game_whose_code_raises_at_start_up_is_not_blamed_on_the_disk(start, played, monkeypatch):
    monkeypatch.setattr(Die, "standing", lambda game, state: 1 / 0)
    stays_in_the_history_and_is_no_damage(start(), played, "The Die")


def test_a_game_that_was_removed_keeps_its_title_in_the_history(start, played):
    evening = store.kept(played, "evening")
    evening["lobby"]["game"] = "pig"
    miswrite(played, {"evening": json.dumps(evening)}, game="pig", title="Pig")
    stays_in_the_history_and_is_no_damage(start(), played, "Pig")


@pytest.mark.expects_errors
def test_a_stored_state_that_makes_its_game_raise_costs_only_that_game(start, played):
    miswrite(played, state={"faces": [0] * 5})
    rig = start().play(f"press menu; chance 6; {ROLL}")
    rig.play(f'expect refused "game-error"; power-cut; press menu; {END}; keys 1 *#; {ROLL}')
    assert [(game.status, game.round) for game in history.games(played)] == [
        ("finished", 4),
        ("unfinished", 2),
    ]
    assert not list(played.glob("damaged-*"))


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
    assert "may be lost" in start().play("expect round 3").view.notice.text


@pytest.mark.parametrize(
    "damage", [overwrite(0, 100), sql("UPDATE entries SET entry = 'x' WHERE number = 1")]
)
def test_damage_that_a_backup_finds_costs_no_step(start, played, damage):
    rig = start().play(f"press menu; {ROLL}; keys 1 5")
    tamper(played / JOURNAL, "PRAGMA wal_checkpoint(TRUNCATE)")
    damage(played / JOURNAL)
    before = essence(rig.table)
    rig.play(BACKUP)
    assert rig.view.notice.text.endswith("Nothing was lost.")
    assert (played / "damaged-1" / JOURNAL).exists()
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
    rig.table.submit(Keep("phones", ["token"]))
    mishap(played)
    assert ("accepted", 2) in rig.cues("keys 2 6")
    before = essence(rig.table)
    rig.play("expect faults []; power-cut")
    assert essence(rig.table) == before
    assert rig.table.recall("phones", list) == ["token"]
    assert [game.status for game in history.games(played)] == ["finished", "unfinished"]


def test_a_disk_that_spoils_every_journal_is_not_filled_with_them(start, played):
    rig = start().play("press menu")
    for guess in "12345612":
        if (played / JOURNAL).exists():
            tamper(played / JOURNAL, "DROP TABLE IF EXISTS entries")
        rig.play(f"keys 1 {guess}")
    rig.play('expect faults ["disk"]')
    assert len(list(played.glob("damaged-*"))) == files.MOST_REPAIRS


def test_a_table_at_rest_writes_nothing(start, data):
    rig = start().play(f"{DIE}; {BACKUP}")
    written = {file.name: file.stat().st_mtime_ns for file in data.iterdir()}
    rig.play("wait 700")
    assert {file.name: file.stat().st_mtime_ns for file in data.iterdir()} == written
