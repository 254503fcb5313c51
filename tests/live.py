"""The live daemon: real time and threads, SQLite, and nodes behind real pyserial on ptys."""

import asyncio
import contextlib
import tomllib

from tablekeeper.api.places import SEATS, pad
from tablekeeper.app.config import configure
from tablekeeper.cli.commands.run import virtual_table
from tablekeeper.clock import LoopClock
from tablekeeper.devices.serial_port import SerialPorts
from tablekeeper.errors import CheckFailed
from tablekeeper.virtual.node_pty import NodePty
from tablekeeper.virtual.player import check, perform
from tablekeeper.virtual.script import Grammar

TIMEOUT = 20


class PtyHub(SerialPorts):
    """Each virtual node behind a real terminal."""

    def __init__(self, loop, folder):
        super().__init__(loop, (str(folder / "tty-*"),))
        self.loop, self.folder, self.ptys = loop, folder, {}

    def plug(self, node):
        if node.id in self.ptys:
            self.ptys[node.id].plug()
        else:
            self.ptys[node.id] = NodePty(self.loop, node, self.folder / f"tty-{node.id}")

    def unplug(self, node):
        self.ptys[node.id].unplug()


class Live:
    def __init__(self, hands):
        self.hands = hands

    async def play(self, script):
        """Acts follow each other at once, and each `expect` waits until it holds."""
        for act in Grammar(self.hands.registry).read(script, "script"):
            if act.verb == "expect":
                await self._expect(act)
            else:
                perform(act, self.hands)
                await asyncio.sleep(act.seconds if act.verb == "wait" else 0)

    async def until(self, condition):
        async with asyncio.timeout(TIMEOUT):
            while not condition():
                await asyncio.sleep(0.005)

    async def seats_ready(self):
        """A node is up a moment before it has been told to run its keypad and its pad."""
        senses = self.hands.table.sensing.occupancy
        await self.until(lambda: all(senses.on(pad(seat)) is not None for seat in SEATS))

    async def _expect(self, act):
        def verify():
            check(self.hands.table.report(secrets=True), act, f"line {act.line}")

        def holds():
            with contextlib.suppress(CheckFailed):
                return verify() is None

        try:
            await self.until(holds)
        except TimeoutError:
            verify()


@contextlib.asynccontextmanager
async def live_table(folder, settings=""):
    loop = asyncio.get_running_loop()
    errors = []
    loop.set_exception_handler(lambda loop, context: errors.append(context))
    hub = PtyHub(loop, folder)
    hands = virtual_table(configure(tomllib.loads(settings)), folder / "data", LoopClock(loop), hub)
    live = Live(hands)
    try:
        await live.seats_ready()
        yield live
    finally:
        hands.close()
        for pty in hub.ptys.values():
            pty.unplug()
    assert errors == []
