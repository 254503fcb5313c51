"""A round of Adigma in real time: the firmware on MicroPython, ptys, pyserial and the daemon."""

import asyncio
import contextlib
import hashlib

import pytest
from serial.tools import list_ports

from tablekeeper.app.config import configure
from tablekeeper.cli.commands.run import virtual_table
from tablekeeper.clock import LoopClock
from tablekeeper.devices.nodes.link import Nodes
from tablekeeper.devices.serial_port import SerialPorts
from tablekeeper.virtual import table as virtual_module
from tests.firmware.live_pico import LivePico

pytestmark = pytest.mark.slow

SETTINGS = {"adigma": {"squares": ["nothing", "gain 3", "nothing", "double", "nothing", "halve"]}}


class Hub(SerialPorts):
    plug = staticmethod(LivePico.plug)
    unplug = staticmethod(LivePico.unplug)


class LiveGame:
    def __init__(self, virtual):
        self.virtual = virtual

    def look(self, path):
        value = self.virtual.table.report(secrets=True)
        for step in path.split("."):
            value = value.get(step) if isinstance(value, dict) else None
        return value

    async def until(self, condition, what):
        try:
            async with asyncio.timeout(20):
                while not condition():
                    await asyncio.sleep(0.01)
        except TimeoutError:
            pytest.fail(f"Never saw {what}: {self.virtual.table.report(secrets=True)}")

    async def expect(self, path, value):
        await self.until(lambda: self.look(path) == value, f"{path} = {value}")

    async def enter(self, seat, keys):
        """Type a number, and wait until the table has heard it."""
        entered = []

        def clicks():
            return sum((signal.cue, signal.seat) == ("click", seat) for signal in entered)

        unsubscribe = self.virtual.table.subscribe("test", signal=entered.append)
        self.virtual.key(seat, keys)
        await self.until(lambda: clicks() == len(keys), f"seat {seat}'s {keys}")
        unsubscribe()

    async def press(self, button):
        self.virtual.press(button)
        switches = self.virtual.table.sensing.devices.switches
        pressed_after = self.virtual.clock.now()
        await self.until(
            lambda: switches[button].at > pressed_after and not switches[button].closed,
            f"{button} come up",
        )

    async def all_sensing(self):
        """Wait until all five pads are being polled."""
        found = []
        while sum(details.polls_per_second > 0 for details in found) < 5:
            found.clear()
            self.virtual.daemon.components.find(Nodes).details(found.extend)
            await self.until(lambda: found, "the nodes' details")
        await self.expect("faults", [])


async def solve(game):
    virtual = game.virtual
    virtual.put("envelope-3", "pad-2")
    await game.expect("seats.2.holding", 3)
    virtual.key(1, "3")
    await game.expect("hourglass.challenger", 1)
    holder = virtual.nodes["seat-2"]
    await game.until(lambda: ("led", 1) in holder.outputs, "the holder's LED")
    await game.until(lambda: any(k == "hertz" and v for k, v in holder.outputs), "a beep")

    for envelope in (3, 1, 2, 4, 5):
        virtual.put(f"envelope-{envelope}", "pad-1")
        await game.expect("seats.1.holding", envelope)
        virtual.put(f"envelope-{envelope}", None)
    await game.expect("hourglass", None)
    await game.press("big-1")


async def play_a_round(game):
    virtual = game.virtual
    async with asyncio.timeout(30):
        await game.all_sensing()
    for seat in (1, 2):
        virtual.put(f"piece-{seat}", f"pad-{seat}")
        await game.expect(f"seats.{seat}.score", 0)
        virtual.put(f"piece-{seat}", None)
    virtual.key(1, "##")
    await game.expect("phase", "solve")
    await solve(game)

    await game.expect("phase", "grade")
    await game.enter(2, "12#")
    await game.enter(1, "7#")
    await game.press("big-1")
    await game.expect("phase", "advance")
    await game.enter(1, "4#")
    await game.enter(2, "2#")
    await game.press("big-1")

    await game.expect("uncovering", 2)
    virtual.put("square-2", "pad-2")
    await game.expect("uncovering", 4)
    virtual.put("square-4", "pad-1")
    await game.expect("round", 2)


def test_the_unchanged_firmware_plays_a_round(live_pico, tmp_path, monkeypatch):
    def pico(_clock, name):
        return live_pico(hashlib.blake2s(name.encode(), digest_size=8).hexdigest())

    monkeypatch.setattr(virtual_module, "VirtualNode", pico)
    monkeypatch.setattr(list_ports, "comports", list)

    async def play():
        clock = LoopClock(asyncio.get_running_loop())
        hub = Hub(clock.loop, (f"{tmp_path}/tty-*",))
        virtual = virtual_table(configure(SETTINGS), tmp_path / "data", clock, hub)
        with contextlib.closing(virtual):
            await play_a_round(LiveGame(virtual))
            return virtual.table.report(secrets=True), [
                pico.boots for pico in virtual.nodes.values()
            ]

    report, boots = asyncio.run(play())
    # Seat 1: 12 points and the shouter's coin, less 4, doubled. Seat 2: 7, less 2, and 3 gained.
    assert [(seat["score"], seat["square"]) for seat in report["seats"].values()] == [
        (18, 4),
        (8, 2),
    ]
    assert (report["faults"], report["refused"], boots) == ([], None, [1] * 10)
