"""Where the data lives, who may use it, and data that is not ours to touch."""

import os
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing

import pytest

from tablekeeper.app.storage import default_data
from tablekeeper.cli.main import main
from tablekeeper.errors import BadInput
from tablekeeper.journal.connections import abandon
from tablekeeper.journal.sqlite import NotSaved
from tests.journal.real_disk import MISHAPS
from tests.journal.stored import DIE, JOURNAL, ROLL, contents, rig_on, tamper
from tests.programs import ROOT, need


@pytest.mark.slow
def test_a_disk_that_is_really_full_or_read_only(tmp_path):
    private = [need("unshare"), "--map-root-user", "--mount"]
    if subprocess.run([*private, "true"]).returncode and not os.environ.get("CI"):
        pytest.skip("this system gives users no mount namespaces")
    command = [*private, sys.executable, "-m", "tests.journal.real_disk", tmp_path]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.stdout.split() == [mishap.__name__ for mishap in MISHAPS], done.stderr


def test_the_data_is_private(start, data):
    start().play(f"{DIE}; wait 301")
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in (data, *data.iterdir())}
    files = [
        JOURNAL,
        f"{JOURNAL}-wal",
        f"{JOURNAL}-shm",
        "backup-1.bak",
        "backup-2.bak",
        "last-saved",
    ]
    assert modes == {"data": 0o700, **dict.fromkeys(files, 0o600)}


@pytest.mark.slow
def test_a_second_daemon_leaves_with_a_clear_message_and_harms_nothing(start, data):
    first = start().play(f"{DIE}; {ROLL}")
    command = [sys.executable, "-c", "import sys, tablekeeper.cli.main as m; sys.exit(m.main())"]
    second = subprocess.run(
        [*command, "run", "--virtual", "--data", data, "--port", "0"],
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert second.returncode == 1
    assert second.stderr.startswith(f"Another Tablekeeper is already running on {data}.")
    assert second.stderr.count("\n") == 1
    first.play(f"{ROLL}; expect faults []; power-cut; expect round 3")


def test_a_service_with_no_writable_home_uses_its_state_directory(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", os.devnull)
    monkeypatch.setenv("STATE_DIRECTORY", f"{tmp_path}:/another")
    assert default_data(virtual=False) == tmp_path
    assert default_data(virtual=True) == tmp_path / "virtual"


def test_with_nowhere_to_write_at_all_the_table_still_plays(monkeypatch):
    monkeypatch.setenv("HOME", os.devnull)
    monkeypatch.delenv("STATE_DIRECTORY", raising=False)
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    rig = rig_on(default_data(virtual=False)).play(f"{DIE}; {ROLL}")
    assert (rig.report["round"], rig.report["faults"]) == (2, ["disk"])
    with pytest.raises(NotSaved):
        rig.close()


def test_a_script_that_cannot_be_saved_fails_and_says_why(tmp_path, capsys):
    (tmp_path / "file").touch()
    (tmp_path / "script").write_text('expect faults ["disk"]\npress 1')
    assert main(["play", str(tmp_path / "script"), "--data", str(tmp_path / "file/data")]) == 1
    assert f"was not saved in {tmp_path}/file/data (Not a directory)" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["a b?c#d%20e", "Spieltisch größer 桌"])
def test_any_name_will_do_for_the_directory(tmp_path, name):
    rig = rig_on(tmp_path / name).play(f"{DIE}; power-cut; expect round 1")
    rig.close()
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_a_file_is_refused_as_the_directory(data):
    data.write_text("notes")
    with pytest.raises(BadInput, match="is a file"):
        rig_on(data)


def upgrade(data):
    tamper(data / JOURNAL, "PRAGMA user_version = 4; DROP TABLE sheets")


def upgrade_and_lose_power(data):
    db = sqlite3.connect(data / JOURNAL)
    with closing(db):
        db.execute("PRAGMA user_version = 4")
        abandon(db, data / JOURNAL)
    assert (data / f"{JOURNAL}-wal").stat().st_size, "the new number is only in the log"


def upgrade_and_copy_without_the_index(data):
    upgrade_and_lose_power(data)
    (data / f"{JOURNAL}-shm").unlink()


@pytest.mark.parametrize(
    "newer", [upgrade, upgrade_and_lose_power, upgrade_and_copy_without_the_index]
)
def test_data_of_a_newer_version_is_left_untouched(start, data, capsys, newer):
    start().play(DIE).close()
    newer(data)
    before = contents(data)
    with pytest.raises(BadInput, match=r"written by a newer Tablekeeper \(format 4;"):
        start()
    assert main(["history", "--data", str(data)]) == 2
    assert "newer Tablekeeper" in capsys.readouterr().err
    assert contents(data) == before
    assert len(list(data.iterdir())) == len(before)
