"""Format 1 data is upgraded, and a damaged journal is repaired, so that no kill can spoil it."""

import itertools
import os
import random
import shutil
import signal
import sqlite3
import sys
from contextlib import closing

import pytest

from tablekeeper.app.storage import open_journal
from tablekeeper.journal import history
from tablekeeper.journal.connections import abandon, reading
from tablekeeper.virtual.clock import InlineWorker, VirtualClock
from tests.journal.make_fixture import FIXTURES
from tests.journal.stored import BACKUP, JOURNAL, LOG, contents, tamper
from tests.rig import Rig

KILLS = int(os.environ.get("KILLS", "3"))
FILE_EVENTS = ("os.rename", "os.remove", "os.mkdir", "shutil.copyfile", "sqlite3.connect")
MISSPELL = """UPDATE entries SET entry = replace(entry, '"phase"', '"phasd"')
WHERE rowid = (SELECT max(entries.rowid) FROM entries JOIN matches ON match = id AND game = 'die')
"""


@pytest.fixture
def old(data):
    """As the first release leaves it at a power cut: the latest change is only in the log."""
    data.mkdir()
    for name in (JOURNAL, "backup-1.bak"):
        shutil.copyfile(FIXTURES / "1.sqlite3", data / name)
    db = sqlite3.connect(data / JOURNAL, isolation_level=None)
    db.executescript("PRAGMA journal_mode = WAL; INSERT INTO kept VALUES ('latest', '7')")
    abandon(db, data / JOURNAL)
    assert (data / LOG).stat().st_size
    return data


def format_of(file):
    with reading(file) as db:
        return db.connection.execute("PRAGMA user_version").fetchone()[0]


def everything(data):
    stories = [history.story(data, game.number) for game in history.games(data)]
    return stories, [history.kept(data, name) for name in ("evening", "enrolment", "latest")]


def test_history_reads_format_1_and_leaves_it_so(old):
    before = contents(old)
    assert len(everything(old)[0]) == 4
    assert contents(old) == before


def test_the_upgrade_keeps_everything_and_a_copy_to_go_back_to(old, tmp_path):
    before = everything(old)
    journal = open_journal(old, VirtualClock(), InlineWorker())
    journal.close()
    assert (format_of(old / JOURNAL), journal.warning) == (2, None)
    assert everything(old) == before
    shutil.copyfile(old / "format-1.bak", tmp_path / JOURNAL)
    assert (format_of(tmp_path / JOURNAL), everything(tmp_path)) == (1, before)


def test_the_old_backup_is_no_damage_to_the_new_journal(old, start):
    rig = start().play(f"press menu; keys 3 0#; {BACKUP}; power-cut; keys 1 *; {BACKUP}")
    assert rig.hands.daemon.journal.warning is None
    assert not list(old.glob("damaged-*"))


@pytest.mark.parametrize("damage", ["", MISSPELL], ids=["sound", "damaged"])
def test_a_release_that_fails_to_start_leaves_the_data_to_the_one_before(old, damage):
    if damage:
        tamper(old / JOURNAL, damage)
    before = contents(old)
    rig = Rig(journal=lambda clock, worker: open_journal(old, clock, worker, lambda: False))
    rig.play(f'expect phase "advance"; press menu; {BACKUP}').close()
    assert contents(old) == before


def test_what_is_played_before_the_release_has_started_is_saved_afterwards(old):
    started = []
    rig = Rig(journal=lambda clock, worker: open_journal(old, clock, worker, lambda: bool(started)))
    rig.play("press menu; keys 3 1#")
    assert format_of(old / JOURNAL) == 1
    started.append(True)
    rig.play("wait 1; expect faults []; power-cut").close()
    assert history.story(old, 4).steps[-1].text.startswith("=1+1")


def test_the_upgrade_waits_for_a_program_that_is_reading(old, start):
    before = everything(old)[0]
    with closing(sqlite3.connect(old / JOURNAL)) as other:
        other.execute("SELECT * FROM kept").fetchall()
        rig = start().play('expect faults ["disk"]')
        assert format_of(old / JOURNAL) == 1
    rig.play("wait 3; expect faults []")
    assert (format_of(old / JOURNAL), everything(old)[0]) == (2, before)


def test_a_bad_entry_of_format_1_is_taken_from_the_backup(old, start):
    stories = everything(old)[0]
    tamper(old / JOURNAL, MISSPELL)
    assert everything(old)[0] == stories
    assert "damaged" in start().view.notice.text
    assert everything(old)[0][:3] == stories[:3]


def test_with_no_backup_that_game_alone_is_unreadable(old, start):
    (old / "backup-1.bak").unlink()
    tamper(old / JOURNAL, MISSPELL)
    statuses = ["finished", "unreadable", "finished", "unfinished"]
    assert [game.status for game in history.games(old)] == statuses
    start().play('expect phase "advance"').close()
    assert [game.status for game in history.games(old)] == statuses
    assert not history.read(old).incomplete


def test_a_format_1_journal_that_is_behind_its_backup_is_brought_up_to_date(old, start):
    forget = "DELETE FROM matches WHERE number > 1; UPDATE kept SET value = 'null'"
    tamper(old / JOURNAL, f"{forget}; DELETE FROM entries WHERE match != (SELECT id FROM matches)")
    assert len(history.games(old)) == 4
    start().play('expect phase "advance"')


def test_a_bad_page_of_format_1_costs_only_the_entries_on_it(old):
    (old / "backup-1.bak").unlink()
    tamper(old / JOURNAL, "PRAGMA wal_checkpoint(TRUNCATE)")
    results = history.games(old)
    with closing(sqlite3.connect(old / JOURNAL)) as db:
        (entry,) = db.execute("SELECT entry FROM entries WHERE number = 20").fetchone()
    pages = bytearray((old / JOURNAL).read_bytes())
    pages[pages.index(entry.encode()) // 4096 * 4096] = 0
    (old / JOURNAL).write_bytes(pages)
    open_journal(old, VirtualClock(), InlineWorker()).close()
    assert history.games(old) == results
    assert any("were not saved" in step.text for step in history.story(old, 1).steps)


def at_file_event(number):
    events = itertools.count()

    def watch(event, arguments):
        if event in FILE_EVENTS and next(events) == number:
            os.kill(os.getpid(), signal.SIGKILL)

    return lambda: sys.addaudithook(watch)


def after(seconds):
    def set_timer():
        signal.signal(signal.SIGALRM, signal.SIG_DFL)  # which ends the process on the spot
        signal.setitimer(signal.ITIMER_REAL, seconds)

    return set_timer


def was_killed_starting(data, plan_the_kill):
    if not (child := os.fork()):
        try:
            plan_the_kill()
            open_journal(data, VirtualClock(), InlineWorker())
        finally:
            os._exit(0)
    return os.WIFSIGNALED(os.waitpid(child, 0)[1])


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("job", ["upgrade", "repair"])
def test_a_kill_at_any_point_spoils_nothing(old, tmp_path, job):
    truth, rng = everything(old), random.Random(job)
    if job == "repair":  # all is in the damaged file alone
        open_journal(old, VirtualClock(), InlineWorker()).close()
        (old / "backup-1.bak").unlink()
        with (old / JOURNAL).open("r+b") as file:
            file.write(bytes(100))

    def survives(plan_the_kill):
        data = shutil.copytree(old, tmp_path / "killed")
        killed = was_killed_starting(data, plan_the_kill)
        open_journal(data, VirtualClock(), InlineWorker()).drop()
        assert (everything(data), format_of(data / JOURNAL)) == (truth, 2)
        shutil.rmtree(data)
        return killed

    points = next(number for number in itertools.count() if not survives(at_file_event(number)))
    assert points > 10
    by_timer = sum(survives(after(rng.uniform(0.001, 0.08))) for _ in range(KILLS))
    print(f"{job}: killed at each of {points} file operations, and {by_timer} times by a timer")
