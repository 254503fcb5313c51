"""The commands when no table is running."""

import asyncio
import time

import pytest

from tablekeeper.app.config import configure
from tablekeeper.cli import doctor_drivers
from tablekeeper.clock import LoopClock
from tablekeeper.devices import hardware
from tablekeeper.maintenance.control.protocol import Examine
from tablekeeper.maintenance.doctor.bundle import bundle
from tablekeeper.sensing.enrolment import Enrolment
from tablekeeper.virtual.clock import VirtualClock
from tablekeeper.virtual.node_pty import NodePty
from tablekeeper.virtual.nodes import VirtualNode
from tablekeeper.virtual.panel import VirtualPanel
from tablekeeper.virtual.pins import wired_pins

pytestmark = pytest.mark.slow


def verdicts(output):
    lines = (line for line in output.splitlines() if line[:8].strip() in ("ok", "note", "FAILED"))
    return {line[8:21].strip(): line[:8].strip() for line in lines}


def test_with_everything_wrong_the_rest_is_still_checked(command, tmp_path):
    (tmp_path / "table.toml").write_text("[display]\nbuss = 1")
    (tmp_path / "installed").mkdir()
    status, output, errors = command("doctor")
    failures = [subject for subject, verdict in verdicts(output).items() if verdict == "FAILED"]
    assert (status, errors, failures) == (1, "", ["Table", "Settings", "GPIO", "Display"])
    assert (output.count("Fix: "), verdicts(output)["Disk"]) == (4, "ok")
    assert 'Did you mean "bus"?' in output
    assert list((tmp_path / "installed").iterdir()) == []


def test_the_virtual_table_passes(command):
    status, output, errors = command("doctor", "--virtual")
    assert (status, errors, {*verdicts(output).values()}) == (0, "", {"ok"})
    assert {"GPIO", "Display", "Buzzer", "Seat 5 pad", "Chain", "Disk"} <= verdicts(output).keys()


def test_it_drives_the_buzzer_the_display_and_a_port_itself(tmp_path, monkeypatch):
    config = configure({"nodes": {"ports": [str(tmp_path / "tty")]}})
    pins, panel, tones = wired_pins(VirtualClock()), VirtualPanel(config.wiring.display), []
    pins.pin(12).on_tone = tones.append
    monkeypatch.setattr(doctor_drivers, "open_pins", lambda backend: pins)
    monkeypatch.setattr(hardware, "open_display_bus", lambda wiring: panel.open_bus())

    async def examine():
        loop = asyncio.get_running_loop()
        pty = NodePty(loop, VirtualNode(LoopClock(loop), "new"), tmp_path / "tty")
        async with doctor_drivers.own_drivers(config, tmp_path / "data") as channel:
            channel.send(Examine())
            examined, deadline = await channel.receive(), time.monotonic() + 20
            while not panel.image().getbbox() and time.monotonic() < deadline:
                await asyncio.sleep(0.01)
            assert panel.image().getbbox() == (0, 0, 128, 64)
        pty.unplug()
        return {finding.subject: finding for finding in examined.findings}

    found = asyncio.run(examine())
    assert "failed" not in {finding.verdict for finding in found.values()}
    assert "50 times a second" in found["Node"].text
    assert (tones, panel.image().getbbox()) == ([3136, 0, 4186, 0], None)


def test_a_pin_that_is_taken_fails_alone(command, monkeypatch):
    from gpiozero import OutputDevice

    pins = wired_pins(VirtualClock())
    monkeypatch.setattr(doctor_drivers, "open_pins", lambda backend: pins)
    with OutputDevice(12, pin_factory=pins):
        found = verdicts(command("doctor")[1])
    assert (found["GPIO"], found["Buzzer"], found["Buttons"]) == ("ok", "FAILED", "ok")


def test_with_bad_settings_no_pin_is_driven(command, monkeypatch, tmp_path):
    (tmp_path / "table.toml").write_text("[pins]\nbuzzer = 4\nmenu = 12\nrol = 1")
    pins, tones = wired_pins(VirtualClock()), []
    pins.pin(12).output_with_state = pins.pin(25).output_with_state = tones.append
    monkeypatch.setattr(doctor_drivers, "open_pins", lambda backend: pins)
    assert (verdicts(command("doctor")[1])["Buzzer"], tones) == ("note", [])


def test_set_up_does_not_enrol_beside_a_stopped_service(command, tmp_path):
    (tmp_path / "installed").mkdir()
    status, _, errors = command("setup")
    assert (status, "systemctl start" in errors) == (1, True)
    assert not (tmp_path / "state").exists()


def test_an_unknown_part_is_refused_before_anything_is_opened(command):
    status, _, errors = command("setup", "--virtual", "bords")
    assert (status, errors.strip()[-23:]) == (2, ' Did you mean "boards"?')


@pytest.mark.parametrize(
    ("line", "secret"),
    [
        ("GET /#482913 HTTP/1.1", "482913"),
        ("the poster says Code 482 913.", "913"),
        ('{"code":"48-29-13"}', "29"),
        ("[(b'cookie', b'a=short')]", "short"),
        ("Cookie: theme=dark; tablekeeper=abc123", "abc123"),
        ("device Zx9_-kQw3hT7uV2mN8pL4rS6yB1cD5fG left", "kQw3hT7u"),
    ],
)
def test_a_secret_in_the_log_is_left_out(line, secret):
    ordinary = "[ 12.345678] pi tablekeeper[812]: e6605838832b4a2f on /dev/ttyACM0 is unplugged"
    report = bundle("", "", Enrolment(), f"{line}\n{ordinary}")
    log = report.partition("==== Log ====")[2]
    assert (secret in log, ordinary in log) == (False, True)
