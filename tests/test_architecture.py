"""The examples and the names in docs/architecture.md."""

import re
import sys
import tomllib
from collections.abc import Iterator
from functools import partial
from types import ModuleType

import pytest
from gpiozero import DigitalOutputDevice
from tablekeeper_pig import Pig, State

from tablekeeper import api, engine
from tablekeeper.app import config
from tablekeeper.devices import component, gpio, wiring
from tablekeeper.engine.commands import lobby
from tablekeeper.errors import BadInput
from tablekeeper.outputs.output import Output
from tests.programs import ROOT
from tests.rig import Rig
from tests.setup.setup_rig import SetupRig

PAGE = (ROOT / "docs/architecture.md").read_text()


@pytest.fixture
def examples():
    """The page's code as one module. Its imports are left out there."""
    module = ModuleType("examples")
    for imported in (lobby, engine, component, gpio, wiring, api):
        vars(module).update({k: v for k, v in vars(imported).items() if not k.startswith("__")})
    for each in (Pig, State, Output, DigitalOutputDevice, Iterator, partial):
        setattr(module, each.__name__, each)
    for block in re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL):
        exec(block, vars(module))
    return module


def test_a_house_rule_takes_one_declaration(examples):
    plugin = type("KindPig", (examples.KindPig,), {"__module__": Pig.__module__})
    rig = Rig("pig.head_start = 7", plugins=[plugin]).start("pig", players=2)
    assert [seat.score for seat in rig.view.joined] == [7, 0]
    section = api.Section({}, "", "pig")
    plugin(section)
    assert [str(setting.label) for setting in section.form()] == ["Points to win", "Head start"]
    with pytest.raises(BadInput, match=r"head_start cannot be 51\. .* from 0 to 50"):
        Rig("pig.head_start = 51", plugins=[plugin])


def test_a_command_is_one_class(examples, adigma):
    assert adigma.table.submit(examples.ClearLobby()).code == "wrong-phase"
    adigma.play("press menu; keys 1 *5#*")
    assert (adigma.table.submit(examples.ClearLobby()), adigma.view.joined) == (None, ())


@pytest.mark.parametrize("by", ["keypad", "buttons", "phone"])
def test_a_question_in_the_menu_takes_one_place(examples, by):
    rig = SetupRig().play("press 1; press 2")
    examples.add_question(rig.table)
    if by == "keypad":
        rig.play("press menu; keys 1 *02#")
    elif by == "buttons":
        rig.hold_menu().choose("More").choose("Clear the lobby").choose("Yes")
    else:
        rig.play("press menu")
        for label in ("Open the menu", "More", "Clear the lobby", "Clear it"):
            seat = rig.table.shown.in_words(for_pages=True).seat(1)
            (action,) = (each.id for each in seat.question.actions if each.label == label)
            rig.table.submit(engine.Answer(1, seat.question_id, action))
    assert rig.view.joined == ()


def test_an_output_is_one_module(examples, monkeypatch):
    rung = []
    monkeypatch.setattr(DigitalOutputDevice, "blink", lambda bell, *_, n: rung.append(bell))
    monkeypatch.setitem(sys.modules, "tablekeeper.outputs.bell", examples)
    monkeypatch.setitem(config.COMPONENTS, "outputs.bell", ("bell",))
    rig = Rig("bell.pin = 4").play("press 1; keys 1 2#3; press roll")
    assert not rung
    rig.play("press menu; keys 1 *5#")
    assert [bell.pin.info.name for bell in rung] == ["GPIO4"]


def test_the_layers_are_in_the_order_that_is_checked():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())
    layers = settings["tool"]["importlinter"]["contracts"][0]["layers"]
    checked = [name for layer in layers for name in layer.split(" | ")]
    listed = re.findall(r"`(\w+)`", " ".join(re.findall(r"^\| (`[^|]+)", PAGE, re.MULTILINE)))
    assert listed == [name for name in checked if name in listed]


def test_every_class_that_a_press_passes_exists():
    source = "".join(path.read_text() for path in (ROOT / "controller").rglob("*.py"))
    names = set(re.findall(r"`([A-Z][a-z]\w+)", PAGE.partition("## Where things are")[0]))
    assert len(names) > 15
    assert [name for name in names if not re.search(rf"^class {name}\b", source, re.M)] == []
