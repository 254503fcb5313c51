"""The example table.toml files."""

import pytest

from hardware.tools.scad import HARDWARE
from tablekeeper.cli.main import main
from tablekeeper.devices.wiring import DEFAULT_PINS, read_wiring
from tablekeeper.settings.file import read_settings
from tablekeeper.settings.section import Section

EXAMPLES = HARDWARE / "examples"


def wiring(name):
    return read_wiring(Section(read_settings(EXAMPLES / name), name))


@pytest.mark.parametrize("example", sorted(EXAMPLES.iterdir()), ids=lambda path: path.name)
def test_an_example_passes_the_check(example, capsys):
    assert main(["check", "--config", str(example)]) == 0
    assert capsys.readouterr().err == ""


def test_the_small_build_writes_out_the_standard_wiring():
    assert read_settings(EXAMPLES / "small.toml")["pins"] == DEFAULT_PINS
    assert wiring("small.toml") == read_wiring(Section({}, "no file"))


def test_the_spi_display_leaves_every_standard_pin_free():
    spi = wiring("spi-display.toml")
    assert (spi.display.bus, spi.pins) == ("spi", DEFAULT_PINS)


def test_the_spare_parts_table_has_three_seats_and_no_docks():
    parts = {"buzzer", "menu", "roll", "glass", "big-1", "big-2", "big-3"}
    assert wiring("spare-parts.toml").pins.keys() == parts
