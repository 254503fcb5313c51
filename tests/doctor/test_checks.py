"""Each check passes on a sound table, and fails with its fix on a broken one."""

import errno
import os
import shutil
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from tablekeeper.devices.nodes.link import NodeDetails
from tablekeeper.devices.readings import Health
from tablekeeper.maintenance.doctor import machine
from tablekeeper.maintenance.doctor.bench import Bench
from tablekeeper.maintenance.doctor.console import check_console
from tablekeeper.maintenance.doctor.live import Watch
from tablekeeper.maintenance.doctor.nodes import check_nodes
from tablekeeper.virtual.table import uid
from tests.setup.workshop import Workshop


class Clinic(Workshop):
    def bench(self, **changes):
        daemon = self.hands.daemon
        bench = Bench(
            wiring=self.config.wiring,
            registry=self.config.registry,
            data=None,
            virtual=False,
            clock=self.clock,
            opened_at=0,
            inputs=daemon.inputs,
            nodes=daemon.nodes,
            enrolment=lambda: self.enrolment,
            pins=daemon.hardware.pins,
            buzzer=daemon.buzzer,
            table=self.table,
        )
        return replace(bench, **changes)

    def details(self):
        found = []
        self.hands.daemon.nodes.details(found.extend)
        self.play("wait 0.5")
        return found

    def troubles(self, *more_ports):
        found = [*self.details(), *more_ports]
        findings = [*check_console(self.bench()), *check_nodes(self.bench(), found)]
        return [said(finding) for finding in findings if finding.verdict != "ok"]

    def watch(self):
        watch = Watch(self.bench())
        self.hands.daemon.inputs.on_change.append(watch.note)
        return watch


def said(finding):
    assert finding.fix or finding.verdict != "failed"
    return f"{finding.verdict} {finding.subject}: {finding.text} {finding.fix}"


@pytest.fixture
def clinic():
    table = Clinic()
    yield table
    table.close()


def test_a_sound_table_has_no_troubles(clinic):
    assert clinic.troubles() == []


@pytest.mark.parametrize(
    ("harm", "start", "fix"),
    [
        ("unplug seat-2", "failed Seat 2: Node virtual-seat-2 is unplugged.", "setup seat-2"),
        ("unplug seat-2; power-cut", "failed Seat 2: Node virtual-seat-2 is not connected.", "hub"),
        ("unplug pad-4", "failed Seat 4 pad: The reader does not answer.", "seven wires"),
        ("unplug boards", "failed Boards: Node virtual-boards is unplugged.", "setup boards"),
        ("unplug display", "failed Display: It does not answer on I2C bus 1", "0x3D"),
        ("lift envelope-2", "note Docks: No envelope is felt in dock 2.", "magnet"),
        ("press menu; keys 1 *7", "note Buzzer", "Key 7"),
    ],
)
def test_each_harm_is_found_and_nothing_else(clinic, harm, start, fix):
    (trouble,) = clinic.play(f"{harm}; wait 5").troubles()
    assert trouble.startswith(start)
    assert fix in trouble


def test_a_stuck_button_a_flickering_sensor_and_a_broken_chain(clinic):
    clinic.hands.hold("big-3", True)
    clinic.hands.nodes["boards"].break_part("chain", True)
    for flicker in range(61):
        clinic.hands.hold("dock-1", flicker % 2 == 0)
        clinic.clock.advance(0.05)
    stuck, flickers, chain = clinic.troubles()
    assert stuck.startswith("failed Buttons: The big 3 button (GPIO 13) is down.")
    assert flickers.startswith("failed Sensors: The sensor of dock 1 flickers.")
    assert chain.startswith("failed Chain")


@pytest.mark.parametrize(
    ("problem", "fix"),
    [
        ("has no I2C bus 1", "raspi-config nonint do_i2c 0"),
        ("needs its user to be in the i2c group", "usermod -aG i2c"),
        ("needs the Python module spidev", "install"),
    ],
)
def test_each_problem_of_the_display_has_its_own_fix(clinic, problem, fix):
    clinic.table.read(Health("display", problem))
    assert fix in clinic.troubles()[0]


@pytest.mark.parametrize(
    ("details", "fix"),
    [
        (NodeDetails("ttyX", "has no firmware: run tablekeeper flash"), "Run tablekeeper flash"),
        (NodeDetails("ttyX", "may not be opened: add this user to the dialout group"), "usermod"),
        (NodeDetails("ttyX", "is in use by another program"), "Thonny"),
        (NodeDetails("ttyX", "has the same id as another", "virtual-seat-1"), "another Pico"),
        (NodeDetails("ttyX", None, "bare", 1), "Neither a reader nor a chain"),
    ],
)
def test_a_port_that_is_no_working_node_fails(clinic, details, fix):
    (trouble,) = clinic.troubles(details)
    assert trouble.startswith("failed Node")
    assert "ttyX" in trouble
    assert fix in trouble


def test_a_slow_reader_fails(clinic):
    found = [replace(each, polls_per_second=3) for each in clinic.details()]
    assert "too slow" in said(list(check_nodes(clinic.bench(), found))[1])


def test_a_new_node_and_a_half_done_part_are_only_noted(clinic):
    clinic.set_up("seat-1").choose("Forget").choose("Yes")
    node, half = clinic.set_up("square-2").choose("Forget").choose("Yes").troubles()
    assert node.startswith("note Node: virtual-seat-1 on virtual-0 is not set up. The reader")
    assert half.endswith("finish the squares.")


def test_permissions_name_the_device_and_its_group(clinic, monkeypatch):
    for name in ("gpiochip0", "i2c-1", "i2c-20", "spidev1.0", "ttyACM0"):
        (machine.DEVICES / name).touch()
    assert said(*machine.check_permissions(clinic.bench())).startswith("ok")
    monkeypatch.setattr(os, "access", lambda path, mode: path.name == "gpiochip0")
    assert "usermod -aG i2c,dialout " in said(*machine.check_permissions(clinic.bench()))


def test_the_disk_passes_and_is_left_as_it_was(clinic, tmp_path):
    (tmp_path / "data" / "damaged-1").mkdir(parents=True)
    sound, damaged = machine.check_disk(clinic.bench(data=tmp_path / "data"))
    assert (sound.verdict, damaged.verdict) == ("ok", "note")
    assert [path.name for path in (tmp_path / "data").iterdir()] == ["damaged-1"]


@pytest.mark.parametrize(("number", "fix"), [(errno.EROFS, "SD card"), (errno.EACCES, "chown")])
def test_a_disk_that_takes_no_write_fails(clinic, tmp_path, monkeypatch, number, fix):
    def refuse(file):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(os, "fsync", refuse)
    (finding,) = machine.check_disk(clinic.bench(data=tmp_path))
    assert (finding.verdict, fix in finding.fix) == ("failed", True)


def test_a_full_disk_fails(clinic, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=3_000_000))
    assert "3 MB free. Make room" in said(*machine.check_disk(clinic.bench(data=tmp_path)))


@pytest.mark.parametrize(("alarm", "verdict"), [("0\n", "ok"), ("1\n", "failed")])
def test_a_sagging_supply_fails(alarm, verdict):
    (sensor := machine.SENSORS / "hwmon1").mkdir()
    (sensor / "name").write_text("rpi_volt\n")
    (sensor / "in0_lcrit_alarm").write_text(alarm)
    assert [finding.verdict for finding in machine.check_power()] == [verdict]


def test_the_live_view_shows_every_kind_of_input(clinic):
    watch = clinic.watch()
    clinic.play("press 2; press 2; press roll; keys 3 1*0#; token green 7 on; unplug pad-5")
    clinic.play("tap envelope-4 pad-1; put envelope-4 pad-1; unplug seat-4")
    clinic.hands.hold("glass", True)
    watch.details = clinic.details()
    rows = {name: " ".join(text.split()) for name, text in watch.rows()}
    assert rows["Table buttons"] == "menu: - x0 roll: - x1 glass: DOWN x1"
    assert "1: - x0 2: - x2" in rows["Big buttons"]
    assert "3: FULL x0 4: - x0" in rows["Docks"]
    assert rows["Seat 1 pad"] == "envelope 4 2 taps, 50 reads in 50 polls/s"
    assert rows["Seat 3 keys"] == "1 * 0 #"
    assert (rows["Seat 4"], rows["Seat 5 pad"]) == ("is unplugged", "does not answer")
    assert rows["Boards spaces"] == "green 7"


def test_the_live_view_shows_nodes_that_are_not_enrolled():
    clinic = Clinic(new=True)
    clinic.hands.nodes["seat-1"].break_part("chain", True)
    watch = clinic.watch()
    clinic.play("keys 1 12; put envelope-1 pad-1; token red 3 on; unplug pad-2")
    rows = dict(watch.rows())
    assert rows["New seat-1 keys"] == "1 2"
    assert rows["New seat-1 pad"].startswith(uid("envelope-1"))
    assert "New seat-1 spaces" not in rows
    assert rows["New boards spaces"] == "input 2"
