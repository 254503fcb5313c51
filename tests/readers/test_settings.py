import subprocess
import sys
import tomllib

import pytest

from tablekeeper.app.config import configure
from tablekeeper.errors import BadInput

RC522 = '{kind = "rc522"}'
UART = '{kind = "pn532", port = "/dev/serial0"}'


@pytest.mark.parametrize(
    ("settings", "error"),
    [
        (f"readers.seat-9 = {RC522}", "seat-9 is not a place for a reader"),
        (f"readers.tabel = {RC522}", 'Did you mean "table"?'),
        ('readers.kind = "rc522"', "Write [readers.table]"),
        ("readers.table = {}", 'kind is missing. Use "rc522", "pn532" or "rdm6300".'),
        ('readers.table.kind = "usb"', 'kind cannot be "usb"'),
        ('readers.table.kind = "pn532"', "port must be the path of a serial port"),
        ('readers.table = {kind = "rdm6300", port = "COM3"}', "ls /dev/serial/by-path"),
        ('readers.table = {kind = "rc522", port = "/dev/x"}', 'no setting "port"'),
        ('readers.table = {kind = "rc522", gain = 40}', "Use 18, 23, 33, 38, 43 or 48"),
        ('readers.table = {kind = "rc522", reset_pin = 12}', "and buzzer both use GPIO 12"),
        ('readers.table = {kind = "rc522", reset_pin = true}', "or false if RST is wired"),
        (f"pins.menu = 9\nreaders.table = {RC522}", "and menu both use GPIO 9"),
        (f"pins.menu = 14\nreaders.table = {UART}", "and menu both use GPIO 14"),
        (f"readers = {{table = {UART}, seat-1 = {UART}}}", "both use /dev/serial0"),
        (
            f"readers = {{seat-1 = {RC522}, seat-2 = {RC522}, seat-3 = {RC522}}}",
            '[readers.seat-3] kind cannot be "rc522": SPI\'s two chip selects are taken',
        ),
        (
            'display.bus = "spi"\nreaders.table = {kind = "rc522", chip_select = 0}',
            "and the display both use chip select 0",
        ),
        ("pins = {chain-data = 4, chain-load = 24}", "[pins] chain-clock has no pin"),
    ],
)
def test_a_wrong_setting_gets_one_sentence(settings, error):
    with pytest.raises(BadInput) as refusal:
        configure(tomllib.loads(settings))
    assert error in str(refusal.value)


def test_an_rc522_takes_the_chip_select_that_the_display_leaves():
    config = configure(tomllib.loads(f'display.bus = "spi"\nreaders.seat-4 = {RC522}'))
    assert config.applied["readers"]["seat-4"]["chip_select"] == 1
    assert config.wired_pads == {"reader:seat-4": "seat-4"}


@pytest.mark.slow
def test_only_the_configured_driver_is_imported():
    program = f"""
import sys, tomllib
from tablekeeper.app.config import configure
configure(tomllib.loads('readers.table = {UART}'))
print(*[name for name in sys.modules if name.split(".")[-1] in sys.argv])
"""
    names = ["pn532", "rdm6300", "board_chain", "evdev", "spidev"]
    said = subprocess.check_output([sys.executable, "-c", program, *names], text=True)
    assert said.split() == ["tablekeeper.devices.readers.pn532"]
