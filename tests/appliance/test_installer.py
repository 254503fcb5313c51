"""The parts of the installer that change nothing. tests/guest runs the whole of it."""

import subprocess
import tomllib
import zipfile
from functools import partial

import pytest

from tablekeeper.app.config import configure
from tablekeeper.cli.main import main
from tests.programs import ROOT, need

INSTALL = ROOT / "systemd" / "install"


def call(commands, *arguments, stdin=""):
    """Run some of the installer's functions."""
    argv = [need("bash"), "-c", f'source "{INSTALL}"; {commands}', "bash", *arguments]
    return subprocess.check_output(argv, input=stdin, text=True)


def settings_for(flags):
    return call('read_options "$@"; chosen_settings', *flags.split())


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--sip"], "There is no option --sip."),
        (["--display", 'x"\nweb.lan = true'], "Follow --display with"),
        (["--build", "../x"], "Follow --build with starter, usb, small or full."),
        (["--config"], "a settings file that exists"),
        (["--spi", "--config", __file__], "not both"),
        (["--build", "starter", "--config", __file__], "not both"),
        (["--country", "Germany"], "Follow --country with two letters"),
        (["--add-game"], "Follow --add-game with"),
        (["--remove-game", "--spi"], "Follow --remove-game with"),
    ],
)
def test_bad_options_are_refused_before_anything_is_done(flags, message):
    argv = [need("bash"), INSTALL, *flags]
    result = subprocess.run(argv, capture_output=True, text=True, check=False)
    assert (result.returncode, result.stdout, message in result.stderr) == (2, "", True)


def test_the_starter_build_needs_no_file_edited():
    config = configure(tomllib.loads(settings_for("--build starter")))
    assert config.wiring.display.controller == "ssd1306"
    assert config.wired_pads == {"reader:table": "table"}
    assert [name for name in config.wiring.pins if name.startswith("dock")] == []


@pytest.mark.parametrize(
    "build", ["", "--build starter", "--build usb", "--build small", "--build full"]
)
def test_options_change_a_builds_settings_and_keep_the_rest(build):
    expected = tomllib.loads(settings_for(build))
    expected.setdefault("display", {}).update(controller="sh1106")
    expected.setdefault("buzzer", {}).update(kind="active", active_low=True)
    flags = f"--display sh1106 {build} --active-buzzer --active-low-buzzer"
    assert tomllib.loads(settings_for(flags)) == expected
    configure(expected)


@pytest.mark.parametrize(
    ("settings", "buses"),
    [
        ("", "/dev/i2c-1"),
        ("display.port = 3", "/dev/i2c-3"),
        ('display.bus = "spi"\nreaders.table.kind = "rc522"', "/dev/spidev0.0 /dev/spidev0.1"),
        ('readers.table = {kind = "pn532", port = "/dev/serial0"}', "/dev/i2c-1 /dev/serial0"),
        ('readers.table = {kind = "pn532", port = "/dev/ttyAMA0"}', "/dev/i2c-1 /dev/ttyAMA0"),
        ('nodes.ports = ["/dev/serial0", "/dev/ttyUSB*"]', "/dev/i2c-1 /dev/serial0"),
        ('readers.table = {kind = "pn532", port = "/dev/ttyUSB0"}', "/dev/i2c-1"),
    ],
)
def test_it_turns_on_the_buses_that_the_settings_use(settings, buses, tmp_path, capsys):
    (tmp_path / "table.toml").write_text(settings)
    assert main(["check", "--config", str(tmp_path / "table.toml")]) == 0
    assert call("buses", stdin=capsys.readouterr().out).split() == buses.split()


_ON_A_PI = """
cd "$1"; devices=dev waiting=waiting undo_list=undo applied=$2
buses() { cat; }
udevadm() { :; }
raspi-config() { case $2 in get_*) cat "${2#get_}" ;; do_*) echo "$3" >"${2#do_}" ;; esac; }
turn_on_buses; ask_for_restart
"""
PI_4 = "serial0>ttyS0 serial1>ttyAMA0 ttyS0 ttyAMA0"
PI_5 = "serial0>ttyAMA10 ttyAMA10"


def pi_with(folder, devices, console, port_on):
    """Returns what runs the installer's bus step there, over a stand-in for raspi-config."""
    (folder / "dev").mkdir()
    for name, _, target in (device.partition(">") for device in devices.split()):
        (folder / "dev" / name).symlink_to(target or "/dev/null")
    (folder / "serial_cons").write_text("0" if console else "1")
    (folder / "serial_hw").write_text("0" if port_on else "1")
    return partial(call, _ON_A_PI, str(folder))


@pytest.mark.parametrize(
    ("devices", "port", "console", "port_on", "restart"),
    [
        ("", "/dev/serial0", False, False, True),
        (PI_4, "/dev/serial0", True, True, True),
        (PI_4, "/dev/serial0", False, True, False),
        (PI_5, "/dev/serial0", False, False, True),
        (PI_5, "/dev/serial0", False, True, True),
        (PI_5, "/dev/ttyAMA0", True, False, True),
        (f"{PI_5} ttyAMA0", "/dev/serial0", False, True, False),
        (f"{PI_5} ttyAMA0", "/dev/ttyAMA0", False, True, False),
    ],
)
def test_it_asks_for_a_restart_until_the_headers_port_works(
    tmp_path, devices, port, console, port_on, restart
):
    install = pi_with(tmp_path, devices, console, port_on)
    asked = f"Restart the Pi to finish turning on {port}. Run: sudo reboot\n" if restart else ""
    assert (install(port), install(port)) == (asked, asked)
    features = [(tmp_path / name).read_text().strip() for name in ("serial_cons", "serial_hw")]
    assert features == ["1", "0"]


def test_it_says_where_a_pi_5s_port_belongs_to_bluetooth(tmp_path):
    assert "use /dev/serial0" in pi_with(tmp_path, PI_4, False, True)("/dev/ttyAMA0")


@pytest.mark.parametrize("name", ["pig", "Tablekeeper-Pig", "pi", "cow"])
def test_a_plug_in_is_removed_by_its_key_or_its_package(name, tmp_path):
    (tmp_path / "games").mkdir()
    with zipfile.ZipFile(path := tmp_path / "games" / "pig-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("pig-1.dist-info/METADATA", "Name: tablekeeper-pig\n")
        wheel.writestr("pig-1.dist-info/entry_points.txt", "[tablekeeper.games]\npig = pig:PIG\n")
    said = call('release=$1; drop_game "$2" || echo none', str(tmp_path), name)
    assert (said, path.exists()) == (("", False) if "ig" in name else ("none\n", True))
