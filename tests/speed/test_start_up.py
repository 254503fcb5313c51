"""What the daemon's process leaves unloaded. Each test has a new interpreter."""

import subprocess
import sys

import pytest

from tablekeeper.app import gc_tuning

START = """
import gc, sys
from tablekeeper.app import gc_tuning
gc_tuning.before_imports()
import tablekeeper.cli.commands.run
"""


def output_of(program):
    done = subprocess.run([sys.executable, "-c", START + program], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split()


@pytest.mark.slow
def test_the_heavy_libraries_wait_until_they_are_needed():
    loaded = set(output_of("print(*sys.modules)"))
    assert {"asyncio", "secrets"} <= loaded
    heavy = {
        "gpiozero",
        "serial",
        "evdev",
        "PIL",
        "luma",
        "starlette",
        "uvicorn",
        "segno",
        "tablekeeper.virtual",
    }
    assert not heavy & loaded


@pytest.mark.slow
def test_the_daemon_has_the_whole_standard_library_and_the_usual_collector():
    program = """
import asyncio.sslproto, hashlib, lzma
gc_tuning.once_started()
print(asyncio.sslproto.ssl.__name__, hasattr(hashlib, "scrypt"), gc.isenabled())
"""
    assert output_of(program) == ["ssl", "True", "True"]


def test_memory_is_given_back_once_after_each_game(adigma, monkeypatch):
    phases = []
    monkeypatch.setattr(gc_tuning, "give_back_memory", lambda: phases.append(adigma.view.phase))
    adigma.play("press menu; keys 1 *5#; keys 1 *; press 4; press roll")
    assert phases == ["lobby"]
