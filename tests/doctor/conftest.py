import pytest
from serial.tools import list_ports

from tablekeeper.app import control_socket
from tablekeeper.cli import control_client
from tablekeeper.cli.commands import doctor
from tablekeeper.cli.main import main
from tablekeeper.devices import gpio, hardware
from tablekeeper.maintenance.doctor import machine


@pytest.fixture(autouse=True)
def bare_machine(tmp_path, monkeypatch):
    """No pins, bus, Pico, service or program of the real machine can be reached."""

    def no_bus(wiring):
        raise FileNotFoundError

    for name in ("bin", "dev", "hwmon"):
        (tmp_path / name).mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("STATE_DIRECTORY", str(tmp_path / "state"))
    monkeypatch.delenv("RUNTIME_DIRECTORY", raising=False)
    monkeypatch.setattr(list_ports, "comports", list)
    monkeypatch.setattr(gpio, "chip_labels", dict)
    monkeypatch.setattr(hardware, "open_display_bus", no_bus)
    monkeypatch.setattr(machine, "DEVICES", tmp_path / "dev")
    monkeypatch.setattr(machine, "SENSORS", tmp_path / "hwmon")
    monkeypatch.setattr(control_socket, "SERVICE_SOCKET", tmp_path / "run" / "control")
    for module in (control_socket, control_client, doctor):
        monkeypatch.setattr(module, "INSTALLED_DATA", tmp_path / "installed")
    (tmp_path / "table.toml").touch()


@pytest.fixture
def command(capsys):
    def run(*argv):
        status = main([*map(str, argv)])
        return status, *capsys.readouterr()

    return run
