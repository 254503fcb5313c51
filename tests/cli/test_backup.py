"""`backup` and `restore` move a table to a new card, and lose nothing on the way."""

import json
import os
import random
import shutil
import signal
import subprocess
import sys
import time
import tomllib
import zipfile

import pytest

from tablekeeper.cli.commands import backup as backup_command
from tablekeeper.cli.main import main
from tablekeeper.engine.commands.daemon import Keep
from tablekeeper.journal import history, store
from tablekeeper.journal.rows import FORMAT
from tests.journal.make_fixture import FIXTURES
from tests.journal.stored import DIE, END, JOURNAL, ROLL, contents, essence, kill, rig_on

SETTINGS = """
# The password was once "hunter1".
[die]
rounds = 9
[any.presets."Zoë's game"]
extra_seconds = { 3 = 30 }
rows = ["Birds", { name = "Loans", times = -3 }]
[mqtt]
host = "old.example"
username = "table"
password = "hunter2"
"""


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """A backup of a running table, which has one finished game and one in play."""
    folder = tmp_path_factory.mktemp("made")
    (folder / "table.toml").write_text(SETTINGS)
    rig = rig_on(folder / "data")
    rig.table.submit(Keep("phones", {"key": "a-phones-own-key"}))
    rig.play(f"name 1 Ann; {DIE}; {ROLL}; {END}; keys 1 *#; {ROLL}; keys 1 5")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(backup_command, "installed_plugins", lambda: [("snap", None)])
        flags = ["--data", str(folder / "data"), "--config", str(folder / "table.toml")]
        assert main(["backup", str(folder / "backup.zip"), *flags]) == 0
    kill(rig)
    return folder, essence(rig.table)


@pytest.fixture
def file(made):
    return made[0] / "backup.zip"


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def run(capsys, data, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def command(*argv):
        capsys.readouterr()
        status = main([*map(str, argv), "--data", str(data)])
        return status, "".join(capsys.readouterr())

    return command


def other_table(data):
    rig = rig_on(data).play(f"name 1 Old; {DIE}; {ROLL}; {END}")
    rig.table.submit(Keep("phones", {"key": "stays"}))
    rig.close()
    return history.games(data)


def test_an_empty_folder_gets_the_same_history_and_the_game_in_play(made, file, run, data):
    status, said = run("restore", file, "--config", "table.toml")
    assert (status, said.splitlines()) == (
        0,
        [
            f"Restored 2 plays in {data}.",
            "The settings are in table.toml.",
            "Left to do by hand:",
            "  Install the plug-in snap.",
            "  Add mqtt.password to table.toml: a backup holds no password.",
        ],
    )
    assert history.story(data, 1) == history.story(made[0] / "data", 1)
    rig = rig_on(data)
    assert (essence(rig.table), rig.hands.daemon.journal.warning) == (made[1], None)
    rig.close()
    expected = tomllib.loads(SETTINGS)
    del expected["mqtt"]["password"]
    assert tomllib.loads((data.parent / "table.toml").read_text()) == expected


def test_it_holds_no_password_and_no_phones_key(file):
    with zipfile.ZipFile(file) as zipped:
        everything = b"".join(map(zipped.read, zipped.namelist()))
    assert b"Ann" in everything
    assert b"hunter" not in everything
    assert b"a-phones-own-key" not in everything


def test_what_is_replaced_is_kept_and_can_be_restored_in_turn(file, run, data):
    before = other_table(data)
    assert f"is kept in {data / 'replaced-1'}." in run("restore", file)[1]
    assert store.kept(data, "phones") == {"key": "stays"}
    rig_on(data).play("wait 65").close()
    assert (len(history.games(data)), list(data.glob("damaged-*"))) == (2, [])
    assert run("restore", data / "replaced-1" / JOURNAL)[0] == 0
    assert history.games(data) == before


def test_a_password_that_is_there_stays_with_its_own_host(file, run, tmp_path):
    settings, old = tmp_path / "mine.toml", '[mqtt]\nusername = "me"\npassword = "mine"\n'
    settings.write_text(old)
    settings.chmod(0o640)
    said = run("restore", file, "--config", settings)[1]
    assert "Look over [mqtt]" in said
    assert "Add mqtt.password" not in said
    now = tomllib.loads(settings.read_text())
    assert (now["mqtt"], now["die"]) == (tomllib.loads(old)["mqtt"], {"rounds": 9})
    kept = tmp_path / "mine.toml.~1~"
    assert (kept.read_text(), kept.stat().st_mode) == (old, settings.stat().st_mode)
    assert settings.stat().st_mode & 0o777 == 0o640


def test_with_only_another_directory_named_no_settings_are_replaced(file, run, data, tmp_path):
    (tmp_path / "table.toml").write_text("die.rounds = 2")
    assert str(data / "restored-table.toml") in run("restore", file)[1]
    assert (tmp_path / "table.toml").read_text() == "die.rounds = 2"


def changed(file, target, name, change):
    with zipfile.ZipFile(file) as old, zipfile.ZipFile(target, "w") as new:
        for each in old.namelist():
            new.writestr(each, change(old.read(each)) if each == name else old.read(each))
    return target


def test_settings_that_need_a_missing_plug_in_are_not_put_in_force(file, run, data, tmp_path):
    needy = changed(file, tmp_path / "needy", "table.toml", lambda text: text + b"[snap]\ncards=2")
    status, said = run("restore", needy, "--config", "table.toml")
    assert (status, "snap" in said.splitlines()[-2]) == (0, True)
    assert not (tmp_path / "table.toml").exists()
    assert "[snap]" in (data / "restored-table.toml").read_text()


def newer(text):
    return json.dumps({"format": FORMAT + 1, "made": "in a new way"})


BAD = {
    "is not a Tablekeeper backup": lambda file, bad: bad.write_text("Ann,Ben\n"),
    "is not a Tablekeeper": lambda file, bad: zipfile.ZipFile(bad, "w").close(),
    "is damaged": lambda file, bad: bad.write_bytes(file.read_bytes()[:-200]),
    "fails its checksum": lambda file, bad: changed(
        file, bad, JOURNAL, lambda pages: pages.replace(b'"Ann"', b'"Anm"')
    ),
    "from a newer Tablekeeper": lambda file, bad: changed(file, bad, "tablekeeper.json", newer),
    "No such file": lambda file, bad: None,
    "Is a directory": lambda file, bad: bad.mkdir(),
}


@pytest.mark.parametrize("problem", BAD)
def test_a_bad_file_is_refused_and_nothing_changes(made, file, run, data, tmp_path, problem):
    before = contents(shutil.copytree(made[0] / "data", data))
    BAD[problem](file, tmp_path / "bad")
    status, said = run("restore", tmp_path / "bad", "--config", "table.toml")
    assert (status, problem in said, said.count("\n")) == (2, True, 1), said
    assert (contents(data), len(list(data.iterdir()))) == (before, len(before))
    assert not (tmp_path / "table.toml").exists()


@pytest.mark.slow
def test_a_flipped_bit_is_refused_unless_it_is_in_no_contents(made, file, run, data, tmp_path):
    whole, rng = file.read_bytes(), random.Random(1)
    ends = [*range(60), *range(len(whole) - 220, len(whole))]
    places = ends if "FAULTS" in os.environ else rng.sample(ends, 10)
    for at in [*places, *rng.sample(range(len(whole)), 10)]:
        flipped = bytes([whole[at] ^ 1 << rng.randrange(8)])
        (tmp_path / "bad").write_bytes(whole[:at] + flipped + whole[at + 1 :])
        status, _said = run("restore", tmp_path / "bad")
        assert (status, data.exists()) in ((0, True), (2, False)), at
        if status == 0:
            assert history.games(data) == history.games(made[0] / "data"), at
            assert "old.example" in (data / "restored-table.toml").read_text(), at
            shutil.rmtree(data)


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_bare_journal_of_any_format_can_be_restored(run, data, version):
    assert run("restore", FIXTURES / f"{version}.sqlite3")[0] == 0
    rig_on(data).play('expect phase "advance"').close()


def test_backup_replaces_only_a_backup_and_needs_some_data(file, run, data, tmp_path):
    data.mkdir()
    assert "holds no table's data" in run("backup", "new.zip")[1]
    other_table(data)
    (tmp_path / "notes").write_text("mine")
    assert run("backup", "notes")[0] == run("backup", "no/such/folder")[0] == 2
    assert (tmp_path / "notes").read_text() == "mine"
    shutil.copy(file, "earlier.zip")
    assert run("backup", "earlier.zip")[1].startswith(f"Wrote earlier.zip: 1 play from {data}")


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_under_sudo_the_files_go_to_the_owner_of_the_directory(file, run, data):
    other_table(data)
    for path in (data, *data.iterdir()):
        os.chown(path, 1234, 1234)
    assert run("restore", file)[0] == 0
    assert {path.stat().st_uid for path in data.rglob("*")} == {1234}


@pytest.mark.slow
def test_a_running_table_starts_again_on_the_restored_data(made, file, run, data):
    other_table(data)
    command = [sys.executable, "-m", "tablekeeper", "run", "--virtual", "--port", "0", "--data"]
    with subprocess.Popen([*command, data], stdout=subprocess.PIPE, text=True) as daemon:
        try:
            assert daemon.stdout.readline()
            status, said = run("restore", file)
            assert (status, "Start the table again" in said) == (0, False)
            while not (data / "backup-1.bak").exists():  # which shows that it is running again
                assert daemon.poll() is None
                time.sleep(0.05)
        finally:
            daemon.send_signal(signal.SIGTERM)
    assert daemon.returncode == 0
    assert history.games(data) == history.games(made[0] / "data")
    assert len(history.games(data / "replaced-1")) == 1
