"""Sets up each subject. The nodes live in this process, so the daemon is not charged for them."""

import asyncio
import contextlib
import re
import shutil
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager
from functools import partial
from pathlib import Path

from benchmarks.process import ROOT, Process, running
from tablekeeper.api.places import SEATS
from tablekeeper.app.storage import open_journal
from tablekeeper.clock import LoopClock
from tablekeeper.virtual.node_pty import NodePty
from tablekeeper.virtual.nodes import VirtualNode
from tablekeeper.virtual.table import ROLES, uid
from tests.rig import Rig

PEER_PYTHON = ROOT / ".tools/peer/bin/python"
GLASS_SECONDS = 7

_PEER_CONFIG = """#config_version=6
playfields:
  playfield:
    tags: default
    default_source_device: None
switches:
""" + "".join(f"  s_{number}:\n    number: {number}\n" for number in range(1, 17))

_SETTINGS = """
web = {{ enabled = {web}, port = 0 }}
nodes.ports = ["{folder}/tty-*"]
adigma.hourglass_seconds = {glass}
"""


class FullTable:
    """A running daemon, and the six nodes at the far ends of its ptys."""

    def __init__(self, process: Process, nodes: dict[str, VirtualNode]) -> None:
        self.process = process
        self._nodes = nodes

    async def port(self) -> int:
        await self.process.until(lambda: "http://" in self.process.printed)
        return int(re.search(r"127\.0\.0\.1:(\d+)", self.process.printed)[1])

    async def seat_everybody(self) -> None:
        for seat in SEATS:
            await self.process.press(seat)
        seats = [self._nodes[f"seat-{seat}"] for seat in SEATS]
        await self.process.until(lambda: all(node.blink != (0, 0) for node in seats))

    async def start_adigma(self) -> None:
        """Five seats are solving, and the first has envelope 3."""
        await self.seat_everybody()
        await self.keys(1, "##")
        self._nodes["seat-1"].set_tags((uid("envelope-3"),))
        await asyncio.sleep(1)

    async def turn_the_glass(self) -> None:
        """Seat 2 withdraws any challenge, and makes a new one."""
        await self.keys(2, "03")

    async def keys(self, seat: int, keys: str) -> None:
        for key in keys:
            self._nodes[f"seat-{seat}"].press(key)
            await asyncio.sleep(0.05)


class Stage:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        (folder / "peer/config").mkdir(parents=True)
        (folder / "peer/config/config.yaml").write_text(_PEER_CONFIG)
        rig = Rig(journal=partial(open_journal, folder / "enrolled"))
        rig.table.enrol(rig.table.sensing.enrolment)
        rig.close()

    def peer(self) -> AbstractAsyncContextManager[Process]:
        machine = self.folder / "peer"
        return running(PEER_PYTHON, "benchmarks.subjects.peer", machine, folder=self.folder)

    def footprint(self) -> AbstractAsyncContextManager[Process]:
        return running(Path(sys.executable), "benchmarks.subjects.footprint", folder=self.folder)

    @contextlib.asynccontextmanager
    async def table(self, web: bool = True, **environment: str) -> AsyncIterator[FullTable]:
        """In the lobby, with its nodes and tags enrolled."""
        loop, folder = asyncio.get_running_loop(), Path(tempfile.mkdtemp(dir=self.folder))
        data, config = shutil.copytree(self.folder / "enrolled", folder / "data"), folder / "t.toml"
        config.write_text(
            _SETTINGS.format(web=str(web).lower(), folder=folder, glass=GLASS_SECONDS)
        )
        nodes = {role: VirtualNode(LoopClock(loop), f"virtual-{role}") for role in ROLES}
        command = ("benchmarks.subjects.daemon", "--config", config, "--data", data)
        with contextlib.ExitStack() as cables:
            for role, node in nodes.items():
                cables.callback(NodePty(loop, node, folder / f"tty-{role}").unplug)
            async with running(
                Path(sys.executable), *command, folder=self.folder, **environment
            ) as daemon:
                yield FullTable(daemon, nodes)
