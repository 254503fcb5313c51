"""The example table.toml files."""

import pytest

from hardware.tools.scad import HARDWARE
from tablekeeper.app.config import configure, load_config
from tablekeeper.cli.main import main
from tablekeeper.devices.wiring import DEFAULT_PINS
from tablekeeper.settings.file import read_settings

EXAMPLES = HARDWARE / "examples"


def wiring(name):
    return load_config(EXAMPLES / name).wiring


@pytest.mark.parametrize("example", sorted(EXAMPLES.iterdir()), ids=lambda path: path.name)
def test_an_example_passes_the_check(example, capsys):
    assert main(["check", "--config", str(example)]) == 0
    assert capsys.readouterr().err == ""


def test_the_small_build_writes_out_the_default_wiring():
    assert read_settings(EXAMPLES / "small.toml")["pins"] == DEFAULT_PINS
    assert load_config(EXAMPLES / "small.toml").applied == configure({}).applied


def test_the_spi_display_leaves_every_default_pin_free():
    spi = wiring("spi-display.toml")
    assert (spi.display.bus, spi.pins) == ("spi", DEFAULT_PINS)


def test_the_spare_parts_table_has_three_seats_and_no_docks():
    parts = {"buzzer", "menu", "roll", "glass", "big-1", "big-2", "big-3"}
    assert wiring("spare-parts.toml").pins.keys() == parts
