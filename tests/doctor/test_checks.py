"""Each check passes on a sound table, and fails with its fix on a broken one."""

import asyncio
import errno
import os
import shutil
import zlib
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from tablekeeper.devices.nodes.checks import check_nodes
from tablekeeper.devices.nodes.link import NodeDetails
from tablekeeper.devices.readings import Health, KeyPress, Problem, Tap
from tablekeeper.maintenance.doctor import machine
from tablekeeper.maintenance.doctor.bench import Bench
from tablekeeper.maintenance.doctor.examination import check_parts, statistics
from tablekeeper.maintenance.doctor.live import Watch
from tablekeeper.virtual.table import uid
from tests.setup.setup_rig import SetupRig


class DoctorRig(SetupRig):
    """The doctor at a virtual table, in virtual time."""

    @property
    def sensing(self):
        return self.table.sensing

    def bench(self, **changes):
        bench = Bench(
            search=None,
            wiring=self.config.wiring,
            registry=self.config.registry,
            data=None,
            virtual=False,
            clock=self.clock,
            opened_at=0,
            components=self.hands.daemon.components,
            sensing=self.sensing,
            table=self.table,
        )
        return replace(bench, **changes)

    def run(self, coroutine):
        async def as_time_passes():
            task = asyncio.create_task(coroutine)
            while not task.done():
                await asyncio.sleep(0)
                self.clock.advance(0.01)
            return task.result()

        return asyncio.run(as_time_passes())

    def troubles(self):
        findings = self.run(check_parts(self.bench()))
        return [said(finding) for finding in findings if finding.verdict != "ok"]

    def check_ports(self, *found):
        return [*map(said, check_nodes(found, self.sensing.devices, self.sensing.needs))]

    def watch(self):
        watch = Watch(self.bench())
        self.sensing.devices.on_change.append(watch.note)
        return watch


def said(finding):
    assert finding.fix or finding.verdict != "failed"
    return f"{finding.verdict} {finding.subject}: {finding.text} {finding.fix}"


@pytest.fixture
def table():
    table = DoctorRig()
    yield table
    table.close()


def test_a_working_table_has_no_troubles(table):
    assert table.troubles() == []


@pytest.mark.parametrize(
    ("fault", "start", "fix"),
    [
        ("unplug seat-2", "failed Seat 2: virtual-seat-2 is unplugged.", "setup seat-2"),
        ("unplug seat-2; power-cut", "failed Seat 2: virtual-seat-2 is not connected.", "hub"),
        ("unplug pad-4", "failed Seat 4 pad: The reader does not answer.", "seven wires"),
        ("unplug seat-8", "failed Seat 8: virtual-seat-8 is unplugged.", "setup seat-8"),
        ("unplug boards", "failed Boards: virtual-boards is unplugged.", "setup boards"),
        ("unplug display", "failed Display: It does not answer on I2C bus 1", "0x3D"),
        ("lift envelope-2", "note Docks: Nothing is sensed in dock 2.", "magnet"),
        ("press menu; keys 1 *7", "note Sound", "Key 7"),
    ],
)
def test_each_fault_is_found_and_nothing_else(table, fault, start, fix):
    (trouble,) = table.play(f"{fault}; wait 5").troubles()
    assert trouble.startswith(start)
    assert fix in trouble


def test_a_node_with_the_first_firmware_is_named_and_keeps_its_seat(table):
    node = table.hands.nodes["seat-7"]
    body = b'[1,"virtual-seat-7","stranger"]'  # all that firmware 1 says to a later Pi
    node.receive = lambda call: node.send(b"<%s*%08x\n" % (body, zlib.crc32(body)))
    assert table.play("wait 5").troubles() == [
        "failed Seat 7: Node virtual-seat-7 has old firmware. Run tablekeeper flash."
    ]
    del node.receive
    assert table.play("wait 5").troubles() == []


def test_a_table_that_was_set_up_for_five_seats_is_complete(table):
    fitted, later = table.fitted, ("-6", "-7", "-8")
    nodes = {node: role for node, role in fitted.nodes.items() if not role.endswith(later)}
    unused = {uid(f"piece{ending}") for ending in later}
    stickers = {tag: thing for tag, thing in fitted.stickers.items() if tag not in unused}
    table.play("unplug seat-6; unplug seat-7; unplug seat-8")
    table.enrol(replace(fitted, nodes=nodes, stickers=stickers))
    assert (table.play("wait 5").troubles(), table.report["faults"]) == ([], [])


def test_a_stuck_button_a_flickering_sensor_and_a_broken_chain(table):
    table.hands.hold("big-3", True)
    table.hands.nodes["boards"].break_part("chain", True)
    for flicker in range(61):
        table.hands.hold("dock-1", flicker % 2 == 0)
        table.clock.advance(0.05)
    stuck, chain, flickers = table.troubles()
    assert stuck.startswith("failed Buttons: The big 3 button (GPIO 13) is down.")
    assert flickers.startswith("failed Sensors: The sensor of dock 1 flickers.")
    assert chain.startswith("failed Chain")


@pytest.mark.parametrize(
    ("problem", "fix"),
    [
        (Problem.NO_BUS, "raspi-config nonint do_i2c 0"),
        (Problem.NO_PERMISSION, "usermod -aG i2c"),
        (Problem.NO_MODULE, "install"),
    ],
)
def test_each_problem_of_the_display_has_its_own_fix(table, problem, fix):
    table.table.read(Health("display", problem))
    assert fix in table.troubles()[0]


@pytest.mark.parametrize(
    ("details", "fix"),
    [
        (NodeDetails("ttyX", Problem.NO_FIRMWARE), "Run tablekeeper flash"),
        (NodeDetails("ttyX", Problem.NO_PERMISSION), "usermod"),
        (NodeDetails("ttyX", Problem.IN_USE), "Thonny"),
        (NodeDetails("ttyX", Problem.SAME_ID, "twin"), "another Pico"),
        (NodeDetails("ttyX", None, "bare", 1), "Neither a reader nor a chain"),
    ],
)
def test_a_port_that_is_no_working_node_fails(table, details, fix):
    (trouble,) = table.check_ports(details)
    assert trouble.startswith("failed Node")
    assert "ttyX" in trouble
    assert fix in trouble


def test_a_stuck_key_is_named_on_the_display_and_by_the_doctor(table):
    table.hands.nodes["seat-2"].stick_a_key(True)
    assert table.play("wait 1").view.notice.text == "Seat 2's keypad has a stuck key."
    assert table.troubles()[0].startswith("failed Seat 2 keys: A key is stuck down.")
    table.hands.nodes["seat-2"].stick_a_key(False)
    assert table.play("wait 1").report["faults"] == []


def test_a_node_needs_no_reader_where_another_serves_its_seat(table):
    table.enrol(replace(table.enrolment, pads={"usb:1": "seat-4"}))
    assert table.plug_usb("usb:1").play("unplug pad-4; wait 3").troubles() == []


def test_a_slow_reader_fails(table):
    _, pad = table.check_ports(NodeDetails("ttyX", None, "virtual-seat-1", 1, 0x92, 3))
    assert (pad.startswith("failed Seat 1 pad"), "too slow" in pad) == (True, True)


def test_lamps_are_lit_in_turn_and_then_left_as_they_were():
    table, lit = DoctorRig(settings="pins = { lamp-1 = 4, lamp-3 = 14 }"), []
    for name in ("lamp-1", "lamp-3"):
        table.hands.pin(name).on_tone = lambda on, name=name: lit.append((name, bool(on)))
    assert table.troubles() == []
    assert lit == [("lamp-1", True), ("lamp-1", False), ("lamp-3", True), ("lamp-3", False)]


def test_a_usb_keypad_that_is_not_there_is_named_with_its_port(table):
    table.enrol(replace(table.enrolment, keypads={"usb:1-1.2": "seat-2"}))
    (trouble,) = table.troubles()
    assert trouble.startswith("failed Seat 2 keypad: usb:1-1.2 is not connected.")


def test_a_new_node_and_a_half_done_part_are_only_noted(table):
    table.set_up("seat-1").choose("Forget").choose("Yes")
    node, half = table.set_up("square-2").choose("Forget").choose("Yes").troubles()
    assert node.startswith("note Node: virtual-seat-1 on virtual-0 is not set up. The reader")
    assert half.endswith("finish the squares.")


def test_permissions_name_the_device_and_its_group(table, monkeypatch):
    for name in ("gpiochip0", "i2c-1", "i2c-20", "spidev1.0", "ttyACM0"):
        (machine.DEVICES / name).touch()
    assert said(*machine.check_permissions(table.bench())).startswith("ok")
    monkeypatch.setattr(os, "access", lambda path, mode: path.name == "gpiochip0")
    assert "usermod -aG i2c,dialout " in said(*machine.check_permissions(table.bench()))


def test_the_disk_passes_and_is_left_as_it_was(table, tmp_path):
    (tmp_path / "data" / "damaged-1").mkdir(parents=True)
    sound, damaged = machine.check_disk(table.bench(data=tmp_path / "data"))
    assert (sound.verdict, damaged.verdict) == ("ok", "note")
    assert [path.name for path in (tmp_path / "data").iterdir()] == ["damaged-1"]


@pytest.mark.parametrize(("number", "fix"), [(errno.EROFS, "SD card"), (errno.EACCES, "chown")])
def test_a_disk_that_takes_no_write_fails(table, tmp_path, monkeypatch, number, fix):
    def refuse(file):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(os, "fsync", refuse)
    (finding,) = machine.check_disk(table.bench(data=tmp_path))
    assert (finding.verdict, fix in finding.fix) == ("failed", True)


def test_a_full_disk_fails(table, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=3_000_000))
    assert "3 MB free. Make room" in said(*machine.check_disk(table.bench(data=tmp_path)))


@pytest.mark.parametrize(("alarm", "verdict"), [("0\n", "ok"), ("1\n", "failed")])
def test_a_sagging_supply_fails(alarm, verdict):
    (sensor := machine.SENSORS / "hwmon1").mkdir()
    (sensor / "name").write_text("rpi_volt\n")
    (sensor / "in0_lcrit_alarm").write_text(alarm)
    assert [finding.verdict for finding in machine.check_power()] == [verdict]


def test_the_live_view_shows_every_kind_of_input(table):
    watch = table.watch()
    table.play("press 2; press 2; press roll; keys 3 1*0#; token green 7 on; unplug pad-5")
    table.play("tap envelope-4 pad-1; put envelope-4 pad-1; unplug seat-4")
    table.hands.hold("glass", True)
    watch.statistics = table.run(statistics(table.bench()))
    rows = {name: " ".join(text.split()) for name, text in watch.rows()}
    assert rows["Table buttons"] == "menu: - x0 roll: - x1 glass: DOWN x1"
    assert "1: - x0 2: - x2" in rows["Big buttons"]
    assert "3: FULL x0 4: - x0" in rows["Docks"]
    assert rows["Seat 1 pad"] == "envelope 4 2 taps, 50 reads in 50 polls/s"
    assert rows["Seat 3 keys"] == "1 * 0 #"
    assert (rows["Seat 4"], rows["Seat 5 pad"]) == ("is unplugged", "does not answer")
    assert rows["Boards spaces"] == "green 7"


def test_the_live_view_shows_nodes_that_are_not_enrolled():
    table = DoctorRig(new=True)
    table.hands.nodes["seat-1"].break_part("chain", True)
    watch = table.watch()
    table.play("keys 1 12; put envelope-1 pad-1; token red 3 on; unplug pad-2")
    rows = dict(watch.rows())
    assert rows["New seat-1 keys"] == "1 2"
    assert rows["New seat-1 pad"].startswith(uid("envelope-1"))
    assert "New seat-1 spaces" not in rows
    assert rows["New boards spaces"] == "input 2"


def test_the_live_view_shows_usb_keypads_and_taps(table):
    table.enrol(replace(table.enrolment, pads={"usb:1": "seat-2"}))
    watch = table.watch()
    for device in ("usb:1", "usb:ab@usb-1.2"):
        table.table.read(Health(device, None))
    table.table.read(Tap("usb:1", uid("piece-1"), 0))
    table.table.read(KeyPress("usb:ab@usb-1.2", "+", 0))
    rows = {name: " ".join(text.split()) for name, text in watch.rows()}
    assert (rows["Seat 2 pad (2)"], rows["New USB 1.2 keys"]) == ("last: piece 1 1 tap", "+")
