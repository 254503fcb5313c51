"""A disk that is slow or failing holds up nothing for more than a second."""

import gc
import sqlite3
import threading
import tracemalloc
from contextlib import closing

import pytest

from tablekeeper.app.storage import open_journal
from tablekeeper.clock import ThreadWorker
from tablekeeper.engine import Answer, undo
from tablekeeper.journal import backup_plan, files, history, write_batch, write_queue
from tablekeeper.journal.contract import Batch
from tablekeeper.journal.database import Database
from tablekeeper.virtual.clock import InlineWorker, VirtualClock
from tests.journal.stored import (
    DIE,
    GRADING,
    JOURNAL,
    ROLL,
    SOLVING,
    entries,
    essence,
    kill,
    rig_on,
)
from tests.rig import Rig


class SlowDisk(InlineWorker):
    def __init__(self):
        self.stuck, self.jobs = False, []

    def submit(self, job):
        self.jobs.append(job)
        if not self.stuck:
            self.recover()

    def recover(self):
        self.stuck = False
        while self.jobs:
            self.jobs.pop(0)()


@pytest.fixture
def disk():
    return SlowDisk()


@pytest.fixture
def slow(data, disk):
    rig = Rig(journal=lambda clock, worker: open_journal(data, clock, disk))
    yield rig
    disk.recover()
    rig.close()


@pytest.fixture
def blocker(data):
    """A file where the data's parent should be. Deleting it mends the disk."""
    data.touch()
    return data


def test_a_step_clicks_and_applies_at_once_but_is_confirmed_only_when_saved(slow, disk):
    slow.play(GRADING + "; keys 1 6")
    disk.stuck = True
    assert slow.cues("keys 1 #") == []
    assert [signal.cue for signal in slow.signals] == ["click"]
    assert slow.view.steps[-1] == "the points for Seat 2"
    disk.recover()
    assert slow.cues("wait 0.01") == [("accepted", 1)]
    assert slow.report["faults"] == []


def test_an_envelope_move_does_not_wait(slow, disk):
    slow.play(SOLVING)
    disk.stuck = True
    assert slow.cues("put envelope-1 pad-2") == [("accepted", 2)]


@pytest.mark.parametrize("before", ["", f"{DIE}; keys 1 3; keys 2 4"], ids=["lobby", "game"])
def test_a_roll_is_not_shown_until_it_is_saved(slow, disk, before):
    slow.play(before or "wait 1")
    disk.stuck = True
    assert slow.cues("press roll") == []
    assert slow.table.report()["die"] is None
    assert not slow.table.report().get("rolls")
    disk.recover()
    assert ("roll", None) in slow.cues("wait 0.01")
    assert slow.view.die


def test_a_drawn_square_is_not_shown_until_it_is_saved(slow, disk):
    slow.play(f"{GRADING}; keys 1 6#; keys 2 6#; press 1; keys 1 1#; keys 2 0#; press 1")
    disk.stuck = True
    assert slow.cues("press roll") == []
    assert slow.view.scene.uncovered == ()
    disk.recover()
    assert len(slow.play("wait 0.01").view.scene.uncovered) == 1


def test_after_a_second_the_game_goes_on_and_says_that_it_is_not_saved(slow, disk):
    slow.play(f"{DIE}; keys 1 3; keys 2 4")
    disk.stuck = True
    assert slow.cues("press roll; wait 0.4") == []
    assert ("roll", None) in slow.cues("wait 0.2")
    assert [fault.text for fault in slow.view.faults] == ["The game is not being saved"]
    assert slow.cues("keys 1 3") == [("accepted", 1)]

    disk.recover()
    assert slow.cues("wait 0.01") == [], "nothing is confirmed twice"
    before = essence(slow.table)
    slow.play("expect faults []; power-cut")
    assert essence(slow.table) == before


def test_a_step_waits_for_an_imports_turn_and_shows_no_fault(start, data, caplog):
    rig = start().play(DIE)
    with closing(sqlite3.connect(data / JOURNAL, check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        (turn := threading.Timer(0.3, other.rollback)).start()
        rig.play("keys 1 3; expect faults []")
        turn.join()
    assert caplog.messages == []
    rig.play("power-cut; expect seats.1.guessed true")


def test_the_journal_catches_up_when_another_program_lets_go_of_it(start, data, monkeypatch):
    monkeypatch.setattr(files, "LOCK_SECONDS", 0.1)
    rig = start().play(DIE)
    with closing(sqlite3.connect(data / JOURNAL)) as other:
        other.execute("BEGIN IMMEDIATE")
        rig.play('keys 1 3; wait 0.6; expect faults ["disk"]')
    rig.play("wait 2; expect faults []; power-cut; expect seats.1.guessed true")


def test_a_directory_that_cannot_be_made_does_not_stop_the_table(blocker, caplog):
    rig = rig_on(blocker / "games").play(f'{DIE}; {ROLL}; {ROLL}; expect faults ["disk"]')
    assert len(caplog.messages) == 1
    assert f"not being saved in {blocker / 'games'}" in caplog.text
    before = essence(rig.table)
    blocker.unlink()
    rig.play("wait 2; expect faults []; power-cut").close()
    assert essence(rig.table) == before
    assert len(entries(blocker / "games")) == 7


@pytest.fixture
def short_memory(monkeypatch):
    monkeypatch.setattr(write_queue, "MOST_UNSAVED", 12)


def test_after_too_long_an_outage_the_game_is_saved_without_its_oldest_steps(blocker, short_memory):
    rig = rig_on(blocker / "games").play(DIE + f"; {ROLL}" * 8)
    before = essence(rig.table)
    blocker.unlink()
    rig.play("wait 2; power-cut").close()
    assert essence(rig.table) == before
    story = history.story(blocker / "games", 1)
    assert "were not saved" in story.steps[0].text
    assert story.game.lost_play


def test_undoing_a_step_that_was_never_saved_is_no_damage(blocker, short_memory):
    rig = rig_on(blocker / "games").play(f"{DIE}; keys 1 {'123456' * 4}")
    blocker.unlink()
    rig.play(f"wait 2; press menu; keys 1 *{'2' * 20}3")
    state = rig.table._session.match.state
    rig.play("power-cut")
    assert (rig.table._session.match.state, rig.hands.daemon.journal.warning) == (state, None)
    rig.close()


@pytest.mark.slow
def test_a_dead_disk_takes_no_more_and_more_memory(blocker, short_memory, monkeypatch):
    for module in (write_batch, undo):
        monkeypatch.setattr(module, "SHEET_ROWS", 2)
    rig = rig_on(blocker / "games").play("keys 1 2; press 1; keys 1 #")

    def memory_after(rounds):
        for answer in ("3", "big") * rounds:
            assert rig.table.submit(Answer(1, rig.view.seat(1).question_id, answer)) is None
        rig.clock.advance(5)
        gc.collect()
        ours = [
            tracemalloc.Filter(True, f"*/tablekeeper/{part}")
            for part in ("journal/*", "engine/save_queue.py")
        ]
        return sum(trace.size for trace in tracemalloc.take_snapshot().filter_traces(ours).traces)

    tracemalloc.start()
    try:
        settled, later = memory_after(20), memory_after(120)
    finally:
        tracemalloc.stop()
    assert later - settled < 8_000
    kill(rig)


def test_saving_goes_on_while_a_backup_is_stuck(data, monkeypatch):
    began, may_end, saved = threading.Event(), threading.Event(), threading.Event()
    clock = VirtualClock()
    worker = ThreadWorker(clock, "disk")
    journal = open_journal(data, clock, worker)
    catch_up = Database.catch_up

    def stuck(*arguments):
        began.set()
        may_end.wait(20)
        catch_up(*arguments)

    monkeypatch.setattr(Database, "catch_up", stuck)
    journal.write(Batch({"step": b"1"}), lambda: None)
    for _ in range(2000):
        clock.advance(backup_plan.BACKUP_SECONDS)
        if began.wait(0.01):
            break
    journal.write(Batch({"step": b"2"}), saved.set)
    for _ in range(2000):
        clock.advance(0)
        if saved.wait(0.01):
            break
    assert began.is_set()
    assert saved.is_set()
    assert not (data / "backup-1.bak").exists()
    may_end.set()
    journal.close()
    worker.close()
    assert (data / "backup-1.bak").exists()
