"""Old data is upgraded, and a damaged journal is repaired, so that no kill can spoil it."""

import itertools
import json
import os
import random
import shutil
import signal
import sqlite3
import sys
from contextlib import closing

import pytest
from msgspec.structs import replace

from tablekeeper.app.storage import open_journal
from tablekeeper.engine.commands.lobby import ChooseWay
from tablekeeper.journal import history, store
from tablekeeper.journal.connections import abandon, reading
from tablekeeper.journal.database import Database
from tablekeeper.journal.migration import _OldMatch
from tablekeeper.journal.rows import FORMAT, KeptRow
from tablekeeper.records.model import preset_id
from tablekeeper.virtual.clock import InlineWorker, VirtualClock
from tests.journal.make_fixture import FIXTURES
from tests.journal.stored import BACKUP, JOURNAL, LOG, contents, plays, tamper
from tests.rig import Rig

KILLS = int(os.environ.get("KILLS", "3"))
FILE_EVENTS = ("os.rename", "os.remove", "os.mkdir", "shutil.copyfile", "sqlite3.connect")
MISSPELL = """UPDATE entries SET entry = replace(entry, '"phase"', '"phasd"')
WHERE rowid = (SELECT max(entries.rowid) FROM entries JOIN matches ON match = id AND game = 'die')
"""


def left_by(version, data):
    """As a release leaves it at a power cut: the latest change is only in the log."""
    data.mkdir()
    for name in (JOURNAL, "backup-1.bak"):
        shutil.copyfile(FIXTURES / f"{version}.sqlite3", data / name)
    db = sqlite3.connect(data / JOURNAL, isolation_level=None)
    db.execute("PRAGMA journal_mode = WAL")
    keep_as_then(db, version, "latest", 7)
    abandon(db, data / JOURNAL)
    assert (data / LOG).stat().st_size
    return data


def keep_as_then(connection, version, name, value):
    """Format 2's kept values and its head are as today's."""
    if version == 1:
        connection.execute("REPLACE INTO kept VALUES (?, ?)", (name, json.dumps(value)))
    else:
        with (db := Database(connection)).transaction():
            db.put(KeptRow(name, json.dumps(value)))


@pytest.fixture(params=[1, 2], ids="format-{}".format)
def version(request):
    return request.param


@pytest.fixture
def old(data, version):
    return left_by(version, data)


def format_of(file):
    with reading(file) as db:
        return db.connection.execute("PRAGMA user_version").fetchone()[0]


def everything(data):
    stories = [history.story(data, game.number) for game in history.games(data)]
    records = store.read(data, lambda tables: (tables.people(), tables.shelf()))
    return stories, records, [store.kept(data, name) for name in ("evening", "enrolment", "latest")]


def test_history_reads_an_old_format_and_leaves_it_so(old, version):
    before = contents(old)
    assert len(everything(old)[0]) == {1: 4, 2: 6}[version]
    assert contents(old) == before


def test_the_upgrade_keeps_everything_and_a_copy_to_go_back_to(old, version, tmp_path):
    before = everything(old)
    journal = open_journal(old, VirtualClock(), InlineWorker())
    journal.close()
    assert (format_of(old / JOURNAL), journal.warning) == (FORMAT, None)
    assert everything(old) == before
    shutil.copyfile(old / f"format-{version}.bak", tmp_path / JOURNAL)
    assert (format_of(tmp_path / JOURNAL), everything(tmp_path)) == (version, before)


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


def test_what_is_played_before_the_release_has_started_is_saved_afterwards(old, version):
    started = []
    rig = Rig(journal=lambda clock, worker: open_journal(old, clock, worker, lambda: bool(started)))
    rig.play("press menu; keys 3 1#")
    assert format_of(old / JOURNAL) == version
    started.append(True)
    rig.play("wait 1; expect faults []; power-cut").close()
    assert everything(old)[0][-1].steps[-1].text.startswith("=1+1")


def test_the_upgrade_waits_for_a_program_that_is_reading(old, version, start):
    before = everything(old)[0]
    with closing(sqlite3.connect(old / JOURNAL)) as other:
        other.execute("SELECT * FROM kept").fetchall()
        rig = start().play('expect faults ["disk"]')
        assert format_of(old / JOURNAL) == version
    rig.play("wait 3; expect faults []")
    assert (format_of(old / JOURNAL), everything(old)[0]) == (FORMAT, before)


def test_an_old_journal_with_a_bad_entry_gives_way_to_its_backup(old, start):
    stories = everything(old)[0]
    tamper(old / JOURNAL, MISSPELL)
    assert everything(old)[0][:3] == stories[:3]
    assert "damaged" in start().view.notice.text
    assert everything(old)[0][:3] == stories[:3]


def test_a_format_1_journal_that_is_behind_its_backup_is_brought_up_to_date(data, start):
    old = left_by(1, data)
    forget = "DELETE FROM matches WHERE number > 1; UPDATE kept SET value = 'null'"
    tamper(old / JOURNAL, f"{forget}; DELETE FROM entries WHERE match != (SELECT id FROM matches)")
    assert len(history.games(old)) == 4
    start().play('expect phase "advance"')


def test_names_become_people_and_presets_go_on_the_shelf(old, version, start):
    evening = json.loads(sql(old, "SELECT value FROM kept WHERE name = 'evening'"))
    evening["lobby"]["names"] = {"1": "ANN", "4": "Cy"}
    presets = {"Golf": {"wins": "lowest"}, "Rummy: night": {"seconds": 90}}
    evening["choices"]["house_rules"] = {"any": {"seconds": 45, "presets": presets}}
    enrolment = {
        "stickers": {"0a": "piece-1", "0b": "box:any:Rummy: night:", "0c": "box:any:Five dice:"},
        "names": {"piece-1": "Zoë", "piece-2": "Di", "piece-3": "di"},
    }
    with closing(sqlite3.connect(old / JOURNAL, isolation_level=None)) as db:
        keep_as_then(db, version, "evening", evening)
        keep_as_then(db, version, "enrolment", enrolment)
    rig = start().play("power-cut")
    people, shelf = rig.table.records.people, rig.table.records.shelf
    assert {p.name: (p.piece, bool(p.last_played)) for p in people.values()} == {
        "ANN": (None, True),
        "Zoë": ("piece-1", True),
        "=1+1": (None, True),
        "Cy": (None, False),
        "Di": ("piece-2", False),
        "di 2": ("piece-3", False),
    }
    assert {g.name: (g.rules, g.box) for g in shelf.values() if g.game == "any"} == {
        "Golf": ({"wins": "lowest"}, None),
        "Rummy: night": ({"seconds": 90}, "box:any:Rummy: night:"),
        "Five dice": (None, "box:any:Five dice:"),
    }
    assert rig.table.house_rules["any"] == {"seconds": 45}
    assert rig.table.sensing.enrolment.stickers.items() >= enrolment["stickers"].items()
    assert [people[each.person].name for each in plays(old)[-1].players] == ["ANN", "Zoë", "=1+1"]
    assert {play.shelf_game for play in plays(old)} <= shelf.keys()
    assert preset_id("any", "Golf") in shelf


def test_a_light_way_that_was_taken_stays_taken_and_can_be_left(old, version, start):
    light = {"adigma": {"track_envelopes": False, "hourglass_seconds": 9}}
    choices = {"house_rules": light, "light_way_asked": ["adigma", "mediums"]}
    with closing(sqlite3.connect(old / JOURNAL, isolation_level=None)) as db:
        keep_as_then(db, version, "evening", {"lobby": {"game": "adigma"}, "choices": choices})
    rig = start().play('expect preset "light"; keys 1 21; expect preset "light"')
    assert rig.table.house_rules["adigma"] == {"hourglass_seconds": 9}
    rig.table.submit(ChooseWay("adigma"))
    assert rig.play("press 1; press 2; keys 1 21#").table.game.settings.track_envelopes


def test_a_game_that_format_2_marked_unreadable_stays_so(data):
    old = left_by(2, data)
    db = Database(sqlite3.connect(old / JOURNAL, isolation_level=None))
    with closing(db.connection), db.transaction():
        db.put(replace(next(db.select(_OldMatch, "WHERE number = 2")), unreadable=1))
        db.put(_OldMatch("0", 7, 0, "", "{}", "{}", 1, unreadable=1))
    marked = [(g.number, g.title, g.status) for g in history.games(old) if g.lost_play]
    assert marked == [(2, "The Die", "unreadable"), (7, "Unknown game", "unreadable")]
    assert [len(history.story(old, number).steps) for number in (2, 7)] == [10, 0]
    assert not [player for player in history.games(old)[1].players if player.won]


def sql(data, query):
    with reading(data / JOURNAL) as db:
        return db.connection.execute(query).fetchone()[0]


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
@pytest.mark.parametrize(("job", "version"), [("upgrade", 1), ("upgrade", 2), ("repair", 2)])
def test_a_kill_at_any_point_spoils_nothing(old, tmp_path, job):
    truth, rng = everything(old), random.Random(job)
    if job == "repair":  # there is one good copy
        open_journal(old, VirtualClock(), InlineWorker()).close()
        (old / "backup-2.bak").unlink()
        with (old / JOURNAL).open("r+b") as file:
            file.write(bytes(100))

    def survives(plan_the_kill):
        data = shutil.copytree(old, tmp_path / "killed")
        killed = was_killed_starting(data, plan_the_kill)
        open_journal(data, VirtualClock(), InlineWorker()).drop()
        assert (everything(data), format_of(data / JOURNAL)) == (truth, FORMAT)
        shutil.rmtree(data)
        return killed

    points = next(number for number in itertools.count() if not survives(at_file_event(number)))
    assert points > 10
    by_timer = sum(survives(after(rng.uniform(0.001, 0.08))) for _ in range(KILLS))
    print(f"{job}: killed at each of {points} file operations, and {by_timer} times by a timer")
