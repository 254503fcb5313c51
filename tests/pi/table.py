"""The unchanged `tablekeeper run`, on the Pi's own libraries, with one keypad."""

import asyncio
import contextlib
import json
import os
import re
import sys
from functools import partial
from importlib.util import find_spec
from time import monotonic
from urllib.request import ProxyHandler, build_opener

import pytest
from msgspec.structs import replace

from tablekeeper.app.storage import open_journal
from tablekeeper.clock import LoopClock
from tablekeeper.devices.wiring import DEFAULT_PINS
from tablekeeper.engine.commands.daemon import Enrol
from tablekeeper.virtual.node_pty import NodePty
from tablekeeper.virtual.nodes import VirtualNode
from tests.pi.header import BOUNCES, Header
from tests.pi.sounds import sounds
from tests.rig import Rig

TIMEOUT = 30
_HELD_US = 40_000
_QUIET_SECONDS = 0.22
"""Longer than any rest within a tune."""


def need_lgpio():
    if not (find_spec("lgpio") and find_spec("RPi")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("lgpio is not installed")


class PiTable:
    def __init__(self, header, keypad, process, url):
        self.header, self.keypad, self.process = header, keypad, process
        self.sounds_at = 1
        self._url = url
        self._heard_until = 0.0

    async def press(self, button):
        """On a contact that bounces as it closes, and again as it opens."""
        pin, began = DEFAULT_PINS[button], monotonic()
        self.header.switch(pin, True, BOUNCES)
        self.header.switch(pin, False, BOUNCES, after_us=_HELD_US)
        await until(lambda: len(self.header.changes(pin, began)) == 2 * (len(BOUNCES) + 1))

    def keys(self, keys):
        for key in keys:
            self.keypad.press(key)

    async def do(self, act):
        """Press a button or some keys, and return what is heard."""
        self._heard_until = monotonic()
        if act in DEFAULT_PINS:
            await self.press(act)
        else:
            self.keys(act)
        return await self.listen()

    async def listen(self):
        """What the buzzer plays next, up to a long silence."""

        def changes():
            return self.header.changes(DEFAULT_PINS["buzzer"], self._heard_until)

        await until(lambda: changes() and monotonic() > changes()[-1].at + _QUIET_SECONDS)
        heard, self._heard_until = sounds(changes(), self.sounds_at), monotonic()
        return heard

    async def report(self):
        def fetch():
            with build_opener(ProxyHandler({})).open(f"{self._url}/api/report") as reply:
                return json.load(reply)

        return await asyncio.to_thread(fetch)

    async def reaches(self, condition):
        """Waits until `condition(report)` holds."""
        async with asyncio.timeout(TIMEOUT):
            while not condition(report := await self.report()):
                await asyncio.sleep(0.01)
        return report


async def until(condition):
    async with asyncio.timeout(TIMEOUT):
        while not condition():
            await asyncio.sleep(0.01)


def _put_first():
    """A Pi runs no browsers, so those of the other tests must not hold up lgpio's thread."""
    with contextlib.suppress(PermissionError):
        os.sched_setscheduler(0, os.SCHED_RR, os.sched_param(1))


def _enrol(data, nodes):
    rig = Rig(journal=partial(open_journal, data))
    rig.table.submit(Enrol(replace(rig.table.sensing.enrolment, nodes=nodes)))
    rig.close()


@contextlib.asynccontextmanager
async def pi_table(folder, backend, settings="", nodes=None):
    """`nodes` gives the keypad and the chain their roles.

    Anything that the daemon writes to stderr fails the test.
    """
    need_lgpio()
    loop, header = asyncio.get_running_loop(), Header(folder / "pi")
    _enrol(folder / "data", nodes or {"keypad": "table"})
    keypad = VirtualNode(LoopClock(loop), "keypad")
    cable = NodePty(loop, keypad, folder / "tty")
    (folder / "table.toml").write_text(
        f'gpio.backend = "{backend}"\nnodes.ports = ["{folder}/tty"]\n{settings}'
    )
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "tablekeeper", "run"),
        *("--config", "table.toml", "--data", "data", "--port", "0"),
        cwd=folder,
        env=os.environ | header.environment,
        preexec_fn=_put_first,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        url = re.search(r"http://127\.0\.0\.1:\d+", (await process.stdout.readline()).decode())
        assert url, await process.stderr.read()
        table = PiTable(header, keypad, process, url[0])
        await table.report()
        await until(lambda: keypad.reader_details()[0])  # it has been told to run its parts
        yield table
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.terminate()
        _, errors = await process.communicate()
        cable.unplug()
        header.close()
    assert errors.decode() == ""
