"""`tablekeeper flash`, with the real mpremote and the real MicroPython."""

import os

import pytest
from serial.tools import list_ports

from tablekeeper.app import control_socket
from tablekeeper.cli.main import main
from tablekeeper.devices.nodes import loader
from tablekeeper.devices.serial_port import open_serial
from tablekeeper_node import protocol
from tests.firmware.live_pico import FIRMWARE, wait_until

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def usb(tmp_path, monkeypatch):
    """An empty bus, so that no test can reach a Pico that is really plugged in."""
    monkeypatch.setattr(list_ports, "comports", list)
    monkeypatch.setattr(loader, "_USB_DEVICES", tmp_path / "usb")
    monkeypatch.setattr(control_socket, "places", lambda data, virtual: [])
    monkeypatch.chdir(tmp_path)
    (tmp_path / "table.toml").write_text(f'[nodes]\nports = ["{tmp_path}/tty-*"]\n')
    return tmp_path / "usb"


def sources(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.py")}


def holds_the_firmware(pico):
    return sources(pico.flash) | sources(pico.flash / FIRMWARE.name) == sources(FIRMWARE)


def test_it_loads_every_pico_and_keeps_another_programs_main(live_pico, capsys):
    new, used = live_pico("aa" * 8, firmware=False), live_pico("bb" * 8, firmware=False)
    (used.flash / "main.py").write_text("print('my weather station')")
    (used.flash / "main.py.old").write_text("older")
    new.plug()
    used.plug()
    assert main(["flash"]) == 0
    assert holds_the_firmware(new)
    assert holds_the_firmware(used)
    assert "weather" in (used.flash / "main.py.old.old").read_text()
    said = capsys.readouterr().out
    assert f"Node {new.id} runs firmware {protocol.VERSION}." in said
    assert "kept on it as main.py.old.old." in said


def test_it_reaches_old_firmware_whose_watchdog_is_armed(live_pico):
    pico = live_pico()
    package = pico.flash / FIRMWARE.name
    (package / "obsolete.py").touch()
    old = (package / "protocol.py").read_text().replace("\nVERSION = ", "\nVERSION = 0 * ")
    (package / "protocol.py").write_text(old)
    pico.plug()
    with open_serial(str(pico.port)) as port, pytest.MonkeyPatch.context() as old_pi:
        old_pi.setattr(protocol, "VERSION", 0)
        port.write(protocol.frame(protocol.FROM_PI, (protocol.CALL, "old", [], (0, 0), 33)))
        wait_until(lambda: any(name == "watchdog" and ms for name, ms in pico.outputs))
    assert main(["flash", str(pico.port)]) == 0
    assert holds_the_firmware(pico)
    assert [path.name for path in pico.flash.glob("main*")] == ["main.py"]


def test_a_port_in_use_is_named(live_pico, capsys):
    pico = live_pico()
    pico.plug()
    with open_serial(str(pico.port)):
        assert main(["flash"]) == 1
    assert f"{pico.port} is in use by another program. Stop" in capsys.readouterr().err


def test_a_copy_that_fails_leaves_no_main_to_run_half_a_firmware(live_pico, capsys):
    pico = live_pico()
    (pico.flash / FIRMWARE.name / "folder").mkdir()
    pico.plug()
    assert main(["flash"]) == 1
    assert "could not be loaded" in capsys.readouterr().err
    assert not (pico.flash / "main.py").exists()


def test_with_no_pico_it_says_what_to_do(capsys):
    assert main(["flash"]) == 1
    assert "No Pico was found" in (error := capsys.readouterr().err)
    assert "BOOTSEL" in error


@pytest.mark.parametrize("product", ["0003", "000f"])
def test_a_blank_pico_is_sent_for_micropython(usb, product, capsys):
    (usb / "1-1").mkdir(parents=True)
    (usb / "1-1:1.0").mkdir()
    (usb / "1-1" / "idVendor").write_text("2e8a\n")
    (usb / "1-1" / "idProduct").write_text(f"{product}\n")
    assert main(["flash"]) == 1
    assert capsys.readouterr().err.startswith("A Pico has no MicroPython yet. Hold")


@pytest.mark.parametrize(
    ("port", "status"), [("missing", 2), ("table.toml", 2), ("x" * 300, 2), (os.devnull, 1)]
)
def test_something_that_is_no_port_is_refused(port, status, capsys):
    assert main(["flash", port]) == status
    assert "is not a serial port" in capsys.readouterr().err
