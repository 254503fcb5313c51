"""Damaged data is rebuilt from every copy, and set aside. The table starts, and says so."""

import json
import random
import shutil
from pathlib import Path

import pytest

from tablekeeper.cli.main import main
from tablekeeper.engine.commands.daemon import Keep
from tablekeeper.engine.commands.match import CallOffGame
from tablekeeper.games.die.game import Die
from tablekeeper.journal import files, history
from tablekeeper.journal.connections import reading
from tablekeeper.journal.rows import MatchRow
from tests.journal.stored import (
    BACKUP,
    DIE,
    END,
    JOURNAL,
    LOG,
    ROLL,
    contents,
    essence,
    kill,
    miswrite,
    rig_on,
    tamper,
)

pytestmark = pytest.mark.slow

PAGE = 4096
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


def set_byte(offset, value):
    def spoil(file):
        with file.open("r+b") as opened:
            opened.seek(offset)
            opened.write(bytes([value]))

    return spoil


#: Every row is still in the journal, or is old enough to be in a backup.
HARMLESS = {
    "header": overwrite(0, 100),
    "schema": overwrite(100, PAGE - 100),
    "looks read-only": set_byte(18, 3),
    "a bit of the format number": set_byte(60, 1),
    "another program's": sql("PRAGMA application_id = 0"),
    "an old entry is missing": sql("DELETE FROM entries WHERE number = 2"),
    "an old entry has changed": edit_entry("after.state.scores", "7", "WHERE number = 2"),
    "an old score is missing": sql("DELETE FROM sheets WHERE number = 1"),
}
#: The table resumes in this round.
HARMFUL = {
    "emptied": (lambda file: file.write_bytes(b""), 3),
    "text": (lambda file: file.write_text("not a database\n"), 3),
    "no entries": (sql("DROP TABLE entries; VACUUM"), 3),
    "no scores": (sql("DROP TABLE sheets; VACUUM"), 4),
    "no match": (sql("DELETE FROM matches; VACUUM"), 4),
    "another game": (sql("UPDATE matches SET game = 'chess'; VACUUM"), 4),
    "the last entry is not JSON": (sql(f"UPDATE entries SET entry = 'x' {LAST}; VACUUM"), 4),
    "the last entry has changed": (edit_entry("kind", "'redo'"), 4),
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


@pytest.mark.parametrize("damage", HARMLESS)
def test_all_is_rescued_and_the_damaged_file_is_kept(start, played, caplog, damage):
    story = history.story(played, 1)
    HARMLESS[damage](played / JOURNAL)
    assert history.story(played, 1) == story
    told = starts_repaired(start, played, caplog, 4)
    assert told == "Saved data was damaged, and is kept in damaged-1. Nothing was lost."


@pytest.mark.parametrize("damage", HARMFUL)
def test_the_table_resumes_from_what_is_left_and_says_so(start, played, caplog, damage):
    spoil, round_ = HARMFUL[damage]
    spoil(played / JOURNAL)
    assert starts_repaired(start, played, caplog, round_).endswith("Some of it may be lost.")


def test_a_game_that_no_copy_can_resume_is_set_aside_once_and_the_lobby_opens(start, played):
    for file in played.glob("*.bak"):
        file.unlink()
    tamper(played / JOURNAL, "DELETE FROM matches; VACUUM")
    rig = start().play('expect phase "lobby"')
    assert rig.view.notice.text.endswith("Some of it may be lost.")
    assert rig.play("power-cut").hands.daemon.journal.warning is None
    assert [folder.name for folder in played.glob("damaged-*")] == ["damaged-1"]
    assert [(g.title, g.status) for g in history.games(played)] == [("Unknown game", "unreadable")]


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
        return len(list(db.every(MatchRow)))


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


@pytest.mark.parametrize(("spoil", "games"), [(flip_an_early_bit, 4), (Path.unlink, 1)])
def test_games_that_were_only_in_the_log_are_rescued_or_their_loss_is_told(
    start, four_games, data, spoil, games
):
    shutil.copytree(four_games, data, ignore=shutil.ignore_patterns("*.bak"))
    spoil(data / LOG)
    told = start().view.notice.text
    assert [game.status for game in history.games(data)] == ["finished"] * games
    assert told.endswith("Nothing was lost." if games == 4 else "Some of it may be lost.")


def test_no_backup_is_replaced_by_a_journal_that_holds_other_games(start, four_games, played):
    data = played
    shutil.copyfile(four_games / "backup-2.bak", data / "backup-2.bak")
    start().play(f"press menu; {BACKUP}; keys 1 4; {BACKUP}; keys 1 5; {BACKUP}")
    assert [games_in(backup) for backup in data.glob("*.bak")] == [2, 2]
    assert [game.number for game in history.games(data)] == [1, 2]


MISSPELL = f"""UPDATE entries SET entry = replace(entry, '"phase"', '"phasd"')
{LAST} AND match = (SELECT id FROM matches WHERE number = 2); VACUUM"""


@pytest.mark.parametrize("size", [0, files.SMALL], ids=["big journal", "small journal"])
def test_an_old_game_is_restored_from_a_backup(start, four_games, data, monkeypatch, size):
    monkeypatch.setattr(files, "SMALL", size)
    games = history.games(shutil.copytree(four_games, data))
    tamper(data / JOURNAL, MISSPELL)
    assert history.games(data) == games
    start().play(f"keys 1 0; {BACKUP}; press 1; {BACKUP}").close()
    assert not [file for file in contents(data).values() if b"phasd" in file]
    assert history.read(data) == history.History(games, incomplete=False)


def test_with_no_backup_an_old_game_is_marked_unreadable(start, four_games, data, capsys):
    shutil.copytree(four_games, data, ignore=shutil.ignore_patterns("*.bak"))
    tamper(data / JOURNAL, MISSPELL)
    for repaired in (False, True):
        assert main(["history", "--data", str(data)]) == 0
        out, err = capsys.readouterr()
        assert (out.count(" won: "), out.count("Unreadable"), bool(err)) == (3, 1, not repaired)
        assert len(history.story(data, 2).steps) == 4
        start().close()


def test_a_game_that_was_called_off_does_not_come_back_from_a_backup(start, data):
    rig = start().play(f"{DIE}; {BACKUP}")
    rig.table.submit(CallOffGame())
    rig.play(f"wait 1; {GAME}").close()
    overwrite(0, 100)(data / JOURNAL)
    assert [(game.number, game.status) for game in history.games(data)] == [(1, "finished")]
    assert start().view.notice.text.endswith("Nothing was lost.")


@pytest.mark.parametrize("how", ["on the disk", "by the program"])
def test_a_bad_kept_value_costs_only_itself(start, data, how):
    kill(start().play(f"keys 1 2; press 1; press 2; {GAME}; keys 1 #; {ROLL}"))
    if how == "on the disk":
        tamper(data / JOURNAL, "UPDATE kept SET value = '7' WHERE name = 'sensed'; VACUUM")
    else:
        miswrite(data, kept={"sensed": "7"})
    rig = start().play("expect round 2")
    assert rig.view.notice.tone == "warning"
    assert [game.status for game in history.games(data)] == ["finished", "unfinished"]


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
    evening = history.kept(played, "evening")
    evening["lobby"]["game"] = "pig"
    miswrite(played, {"evening": json.dumps(evening)}, game="pig", extras='{"title": "Pig"}')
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
def test_damage_that_a_backup_finds_costs_no_step_and_no_good_backup(
    start, played, monkeypatch, damage
):
    monkeypatch.setattr(files, "SMALL", 0)
    good = (played / "backup-1.bak").read_bytes()
    rig = start().play(f"press menu; {ROLL}; keys 1 5")
    tamper(played / JOURNAL, "PRAGMA wal_checkpoint(TRUNCATE)")
    damage(played / JOURNAL)
    before = essence(rig.table)
    rig.play(BACKUP)
    assert "damaged" in rig.view.notice.text
    assert (played / "damaged-1" / JOURNAL).exists()
    assert (played / "backup-2.bak").read_bytes() == good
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
