"""The build guide's first seat: a real daemon on mock pins, and the firmware on MicroPython."""

import contextlib
import time
from types import SimpleNamespace

import pytest

from tablekeeper.cli.commands import run
from tablekeeper.devices import hardware
from tablekeeper.devices.nodes import loader
from tablekeeper.sensing.enrolment import Enrolment
from tablekeeper.virtual.panel import VirtualPanel
from tablekeeper.virtual.pins import wired_pins
from tests.doctor.running import TIMEOUT, Running, terminal
from tests.firmware.live_pico import LivePico

pytestmark = pytest.mark.slow

TAG = "04a1b2c3d4e580"


@pytest.fixture
def bench(tmp_path, monkeypatch):
    pico, pins = (
        LivePico(tmp_path, "e6605838832b4a2f"),
        wired_pins(SimpleNamespace(now=time.monotonic)),
    )
    (tmp_path / "table.toml").write_text(f'[nodes]\nports = ["{pico.port}"]')
    monkeypatch.setattr(loader, "_USB_DEVICES", tmp_path / "usb")
    monkeypatch.setattr(run, "open_pins", lambda backend: pins)
    monkeypatch.setattr(
        hardware, "open_display_bus", lambda wiring: VirtualPanel(wiring).open_bus()
    )
    with contextlib.ExitStack() as stack:
        pico.plug()
        stack.callback(pico.unplug)
        daemon = Running(tmp_path / "data", virtual=False)
        stack.callback(daemon.stop)
        yield SimpleNamespace(pico=pico, daemon=daemon, flags=("--data", daemon.data))


def test_a_blank_node_is_loaded_checked_watched_and_enrolled(bench, command):
    pico, daemon = bench.pico, bench.daemon
    assert daemon.table.view.poster.title == "Welcome"
    status, output, _ = command("doctor", *bench.flags)
    assert (status, "Fix: Run tablekeeper flash." in output) == (1, True)
    assert command("flash", *bench.flags)[0] == 0
    with terminal("doctor", "--live", *bench.flags) as shell:
        shell.see(" polls/s")
        pico.press("147*")
        shell.see("1 4 7 *")
        pico.set_tags([TAG])
        shell.see(TAG)
        pico.set_tags([])
    with terminal("setup", *bench.flags) as shell:
        shell.see("Seats (1 of").type("begin").see("Seat 1")
        pico.press("5")
        shell.see("Seat 1 is set up").type("done").see("Middle").type("skip")
        shell.type("begin").see("Envelope 1")
        daemon.until(
            lambda: [pad.uids for pad in daemon.table.sensing.devices.pads.values()] == [()]
        )
        pico.set_tags(["deadbeef"])
        shell.see("Envelope 1 is set up").type("done").type("done").see("seats 1/8")
        assert shell.process.wait(TIMEOUT) == 0
    enrolment = Enrolment({pico.id: "seat-1"}, {"deadbeef": "envelope-1"})
    assert daemon.table.sensing.enrolment == enrolment
    status, output, _ = command("doctor", *bench.flags)
    assert (status, "ok      Seat 1 pad" in output) == (0, True), output
