"""The link on real pyserial, with nodes behind ptys."""

import asyncio
import os
import tty
from types import SimpleNamespace
from unittest.mock import ANY

import pytest
from serial.tools import list_ports

from tablekeeper.clock import LoopClock
from tablekeeper.devices import serial_port as ports
from tablekeeper.devices.nodes.link import Nodes
from tablekeeper.devices.readings import Attached, Health, KeyPress
from tablekeeper.virtual.node_pty import NodePty
from tablekeeper.virtual.nodes import VirtualNode


@pytest.fixture
def live(tmp_path, monkeypatch):
    monkeypatch.setattr(list_ports, "comports", list)
    monkeypatch.setattr(ports, "_RESCAN_SECONDS", 0.02)
    loop = asyncio.new_event_loop()
    clock, log, links = LoopClock(loop), [], []

    def start():
        serial = ports.SerialPorts(loop, (f"{tmp_path}/tty*",))
        links.append(Nodes(clock, serial, lambda _: Attached(keypad=True), log.append))
        return links[-1]

    async def poll(condition):
        while not condition():
            await asyncio.sleep(0.005)

    def until(condition):
        loop.run_until_complete(asyncio.wait_for(poll(condition), 20))

    pty = NodePty(loop, VirtualNode(clock, "seat"), tmp_path / "tty0")
    yield SimpleNamespace(loop=loop, log=log, pty=pty, start=start, until=until)
    for link in links:
        link.close()
    pty.unplug()
    loop.close()


def test_a_node_is_found_lost_and_found_under_another_name(live, tmp_path):
    live.start()
    live.until(lambda: live.log)
    live.pty.unplug()
    live.pty.path = tmp_path / "tty7"
    live.pty.plug()
    live.until(lambda: len(live.log) == 3)
    live.until(lambda: live.pty.node.press("#") or len(live.log) > 3)
    assert live.log[:4] == [
        Health("seat", None),
        Health("seat", "is unplugged"),
        Health("seat", None),
        KeyPress("seat", "#", ANY),
    ]


def test_ports_that_will_not_open_are_explained(live, tmp_path):
    (tmp_path / "tty-alias").symlink_to(live.pty.path)
    (tmp_path / "tty-file").touch()
    (tmp_path / "tty-gone").symlink_to(tmp_path / "nowhere")
    live.start()
    found = []
    live.start().details(found.extend)
    live.until(lambda: found)
    assert [d.problem for d in found] == ["is in use by another program", "is not a serial port"]
    assert live.log == [Health("seat", None)]


def test_writing_to_a_node_that_does_not_read_never_waits(live):
    ours, theirs = os.openpty()
    tty.setraw(theirs)
    port = ports.SerialPorts(live.loop).open(os.ttyname(theirs), print, print)
    for _ in range(1000):
        port.write(b"x" * 1000)
    port.close()
    ports.open_serial(os.ttyname(theirs)).close()
    os.close(ours)
    os.close(theirs)


def test_picos_are_told_by_usb_id_and_asked_for_only_when_devices_change(
    live, tmp_path, monkeypatch
):
    asked = []
    on_usb = [
        SimpleNamespace(device=str(live.pty.path), vid=0x2E8A, pid=0x0005),
        SimpleNamespace(device=os.devnull, vid=0x2341, pid=0x0043),
    ]
    monkeypatch.setattr(list_ports, "comports", lambda: asked.append(1) or on_usb)
    monkeypatch.setattr(ports, "_DEVICES", tmp_path)
    finder = ports.PortFinder(())
    assert finder.find() == []
    (tmp_path / "ttyACM0").touch()
    assert finder.find() == finder.find() == [str(live.pty.path)]
    assert len(asked) == 1


@pytest.mark.parametrize(("linked", "header"), [("ttyAMA10", "ttyAMA0"), ("ttyS0", "ttyS0")])
def test_serial0_is_the_header_on_a_pi_5_as_on_the_others(tmp_path, monkeypatch, linked, header):
    monkeypatch.setattr(list_ports, "comports", list)
    for name in ("ttyAMA10", "ttyAMA0", "ttyS0"):
        (tmp_path / name).touch()
    (tmp_path / "serial0").symlink_to(linked)
    serial0, opened = str(tmp_path / "serial0"), []
    monkeypatch.setattr(ports, "Serial", lambda name, *_, **__: opened.append(name))
    ports.open_serial(serial0)
    assert [os.path.realpath(name) for name in opened] == [str(tmp_path / header)]
    assert ports.PortFinder((serial0,)).find() == opened
