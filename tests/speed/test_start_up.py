"""What the daemon's process leaves unloaded. Each test has a new interpreter."""

import subprocess
import sys

from tablekeeper.app import gc_tuning

START = """
import gc, sys
USUAL = gc.get_threshold()
from tablekeeper.app import gc_tuning
gc_tuning.before_imports()
import tablekeeper.cli.commands.run
"""


def output_of(program):
    done = subprocess.run([sys.executable, "-c", START + program], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split()


def test_the_heavy_libraries_wait_until_they_are_needed():
    loaded = set(output_of("print(*(name for name, module in sys.modules.items() if module))"))
    assert {"gpiozero", "asyncio", "secrets"} <= loaded
    heavy = {"_ssl", "PIL", "luma", "starlette", "uvicorn", "segno", "tablekeeper.virtual"}
    assert not heavy & loaded


def test_the_display_the_pages_and_chance_work_without_the_hidden_parts():
    program = """
import hashlib, secrets
gc_tuning.once_started()
import luma.oled.device, tablekeeper.outputs.display.compose, tablekeeper.app.web_app
print(hashlib.sha1(b"abc").hexdigest()[:8], secrets.compare_digest("12", "13"))
print(gc.get_threshold() == USUAL)
"""
    assert output_of(program) == ["a9993e36", "False", "True"]


def test_what_is_put_off_loads_when_its_library_does_use_it():
    program = """
import luma.oled.device
from gpiozero.pins.mock import MockFactory
from luma.core import bitmap_font

def loaded():
    return "importlib.metadata" in sys.modules, hasattr(sys.modules["cbor2"], "__file__")

print(*loaded())
print(MockFactory(pin_class="mockpwmpin").pin_class.__name__)
print(bitmap_font.cbor2.dumps([1, 2]).hex())
print(*loaded())
"""
    assert output_of(program) == ["False", "False", "MockPWMPin", "820102", "True", "True"]


def test_memory_is_given_back_once_after_each_game(adigma, monkeypatch):
    phases = []
    monkeypatch.setattr(gc_tuning, "give_back_memory", lambda: phases.append(adigma.view.phase))
    adigma.play("press menu; keys 1 *5#; keys 1 *; press 4; press roll")
    assert phases == ["lobby"]
