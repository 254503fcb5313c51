"""What could not be read is never written over. The table tries again, or says why it cannot."""

import os
import shutil
import tempfile
from pathlib import Path

import pytest

from tablekeeper.app.storage import open_journal
from tablekeeper.journal import history
from tablekeeper.journal.sqlite import Unreadable
from tablekeeper.virtual.clock import InlineWorker, VirtualClock
from tests.journal.failing_disk import failing
from tests.journal.stored import BACKUP, DIE, JOURNAL, ROLL, contents, essence, kill, rig_on

FOR_EVER, NOBODY = 10**9, 65534


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    data = tmp_path_factory.mktemp("evening")
    rig = rig_on(data).play(f"name 1 Ann; {DIE}; {ROLL}; {BACKUP}; {ROLL}")
    kill(rig)
    return data, essence(rig.table)


@pytest.fixture
def truth(evening, data):
    shutil.copytree(evening[0], data)
    return evening[1]


@pytest.mark.slow
def test_one_failed_read_at_the_start_costs_nothing(evening, tmp_path):
    source, truth = evening
    with failing("read", shutil.copytree(source, tmp_path / "count"), count=0) as reads:
        rig = rig_on(tmp_path / "count")
    kill(rig)
    for spared in range(0, reads.calls, 1 if "FAULTS" in os.environ else reads.calls // 12):
        data = shutil.copytree(source, tmp_path / f"spared-{spared}")
        with failing("read", data, spared) as failures:
            rig = rig_on(data)
        rig.play("wait 1; power-cut")
        kill(rig)
        assert (failures.failed, essence(rig.table)) == (1, truth), spared
        assert not list(data.glob("damaged-*")), spared


def test_a_disk_that_reads_nothing_stops_the_start_and_is_left_alone(truth, start, data):
    before = contents(data)
    with failing("read", data, count=FOR_EVER), pytest.raises(Unreadable, match="Check the disk"):
        start()
    assert contents(data) == before
    assert essence(start().table) == truth


def test_a_journal_that_can_never_be_read_is_set_aside_for_its_backup(truth, start, data):
    before = contents(data)[JOURNAL]
    journal = (data / JOURNAL).stat()
    with failing("read", data / JOURNAL, count=FOR_EVER) as failures:
        strikes = failures.strikes
        failures.strikes = lambda file: _is(data / JOURNAL, journal) and strikes(file)
        rig = start().play("expect round 2; expect faults []")
    assert rig.view.notice.text.endswith("Some of it may be lost.")
    assert (data / "damaged-1" / JOURNAL).read_bytes() == before
    assert history.games(data)[0].lost_play


def _is(path, file):
    return path.exists() and os.path.samestat(path.stat(), file)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_a_file_with_the_wrong_owner_stops_the_start_until_it_is_put_right(evening):
    def start_as_nobody():
        os.setresuid(NOBODY, NOBODY, 0)
        try:
            journal = open_journal(data, VirtualClock(), InlineWorker())
            journal.close()
            return [person.name for person in journal.records.people.values()]
        finally:
            os.setresuid(0, 0, 0)

    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder)
        shutil.copy(evening[0] / "backup-1.bak", data / JOURNAL)
        os.chown(data, NOBODY, NOBODY)
        before = contents(data)
        with pytest.raises(Unreadable, match=rf"{JOURNAL} cannot be read \(Permission.*chown"):
            start_as_nobody()
        assert contents(data) == before
        os.chown(data / JOURNAL, NOBODY, NOBODY)
        assert start_as_nobody() == ["Ann"]


def test_data_that_appears_after_the_start_is_kept_as_it_was(evening, data):
    data.touch()  # as if the disk were not mounted yet
    rig = rig_on(data / "games").play('press 1; expect faults ["disk"]')
    data.unlink()
    before = contents(shutil.copytree(evening[0], data / "games"))
    rig.play("wait 3; expect faults []").close()
    assert contents(data / "games" / "damaged-1").items() <= before.items()
    assert [game.round for game in history.games(data / "games")] == [3]
