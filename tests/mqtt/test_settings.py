"""The `[mqtt]` settings."""

import subprocess
import sys

import pytest

from tablekeeper.app.config import configure
from tablekeeper.errors import BadInput


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"host": "mqtt://table:hunter2@broker"}, "host must be just a name or an address"),
        ({"host": "broker:1883"}, "host must be just a name"),
        ({"host": f"{'x' * 64}.local"}, "host must be just a name"),
        ({"host": ""}, "host must be just a name"),
        ({"port": 0}, "port cannot be 0"),
        *(
            ({"topic": topic}, "topic must be words")
            for topic in ("", "a/#", "a/+/b", "a/", "$SYS")
        ),
        ({"password": "hunter2"}, "password needs a username"),
        ({"username": "table", "password": ["hunter2"]}, "password must be a text"),
        ({"username": "table", "password": "hunter2" * 9999}, "password is too long"),
        ({"username": "table", "pasword": "hunter2"}, 'Did you mean "password"?'),
        ({"tls": False, "ca_file": "/ca.crt"}, "ca_file has no use"),
        ({"ca_file": "ca.crt"}, "ca_file must be a full path"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_setting_is_named_and_the_password_is_not(values, words):
    with pytest.raises(BadInput) as refusal:
        configure({"mqtt": values})
    assert words in str(refusal.value)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    "host", ["homeassistant.local", "192.168.1.4", "fd00::1", "core_mosquitto"]
)
def test_tls_has_its_own_port(host):
    applied = configure({"mqtt": {"host": host, "tls": True}}).applied["mqtt"]
    assert (applied["host"], applied["port"]) == (host, 8883)


@pytest.mark.slow
def test_the_library_is_not_imported_without_the_section():
    script = (
        "import sys, tests.rig; tests.rig.Rig(); print([m for m in sys.modules if 'mqtt' in m])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"
