"""What was written against the first release keeps working.

Its scripts are in `tests/games`, and its stored data in `tests/journal/formats`. The settings files
here are as that release shipped them, and `defaults.toml` is what its `check` printed.
"""

import json
import tomllib
from pathlib import Path

import pytest

from tablekeeper.app.config import load_config
from tablekeeper.cli.main import parse_arguments
from tests.web.client import Client
from tests.web.site import Site

SETTINGS = sorted(Path(__file__).parent.glob("*.toml"))

COMMANDS = [
    "run --virtual --config F --data D --port 0 --lan",
    "play --config F --data D --seed 1 SCRIPT",
    "check --config F ONE TWO",
    "history --data D --json 1",
    "history --csv",
    "print --config F --output O --paper letter --black-and-white table adigma-challenges",
    "print --level hard --seed 1 --rounds 5 --challenges CSV",
    "setup --virtual --config F --data D envelope-3",
    "doctor --live --virtual --config F --data D",
    "doctor --bundle FILE",
    "flash --config F --data D ONE TWO",
]

REPORT = {
    "game",
    "phase",
    "round",
    "paused",
    "refused",
    "faults",
    "winners",
    "seats",
    "hourglass",
    "die",
}


def leaves(settings, path=()):
    for key, value in settings.items():
        if isinstance(value, dict):
            yield from leaves(value, (*path, key))
        else:
            yield (*path, key), json.dumps(value)


@pytest.mark.parametrize("path", SETTINGS, ids=lambda path: path.stem)
def test_released_settings_apply_as_they_are_written(path):
    applied = dict(leaves(load_config(path).applied))
    assert dict(leaves(tomllib.loads(path.read_text()))).items() <= applied.items()


def test_no_released_default_has_changed():
    released = tomllib.loads(Path(__file__).with_name("defaults.toml").read_text())
    assert dict(leaves(released)).items() <= dict(leaves(load_config(None).applied)).items()


@pytest.mark.parametrize("line", COMMANDS)
def test_released_flags_are_understood(line):
    name, *_ = words = line.split()
    assert parse_arguments(words).run.__module__.rpartition(".")[2].startswith(name)


@pytest.mark.slow
def test_released_routes_answer(tmp_path):
    site = Site(tmp_path, "die.rounds = 1", stored=True)
    try:
        site.play("keys 1 2; press 1; name 1 Ann; keys 1 #4; chance 4; press roll")
        get = Client(site.port, here=True).get
        assert get("/").headers["location"] == "/seat"
        assert {get(page).status for page in ("/seat", "/scoreboard", "/judge")} == {200}
        assert json.loads(get("/api/report").text).keys() >= REPORT
        for name in ("history.json", "history.csv", "history/1.json", "history/1.csv"):
            assert "Ann" in get(f"/api/{name}").text
    finally:
        site.close()
