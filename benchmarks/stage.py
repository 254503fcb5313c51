"""Sets up each subject. The nodes live in this process, so the daemon is not charged for them."""

import asyncio
import contextlib
import itertools
import re
import shutil
import sys
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractAsyncContextManager
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from benchmarks.process import ROOT, Process, running
from tablekeeper.api.places import SEATS
from tablekeeper.app.storage import open_journal
from tablekeeper.clock import LoopClock
from tablekeeper.engine.commands.daemon import Enrol
from tablekeeper.virtual.node_pty import NodePty
from tablekeeper.virtual.nodes import VirtualNode
from tablekeeper.virtual.table import ROLES, uid
from tests.mqtt.broker import Broker, make_credentials
from tests.readers.models.pn532 import Pn532
from tests.readers.models.rdm6300 import Rdm6300
from tests.readers.pty_reader import on_a_pty
from tests.rig import Rig

PEER_PYTHON = ROOT / ".tools/peer/bin/python"
GLASS_SECONDS = 7
NODES = [role for role in ROLES if role != "table"]
CARD = "0012345678"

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
_READERS = """
readers.seat-1.kind = "rc522"
readers.seat-2.kind = "rc522"
readers.seat-3 = {{ kind = "pn532", port = "{}" }}
readers.seat-4 = {{ kind = "pn532", port = "{}" }}
readers.seat-5 = {{ kind = "rdm6300", port = "{}" }}
"""

SerialReader = Pn532 | Rdm6300


class FullTable:
    """A running daemon, and the six nodes at the far ends of its ptys."""

    def __init__(
        self, process: Process, nodes: dict[str, VirtualNode], readers: list[SerialReader]
    ) -> None:
        self.process = process
        self._nodes = nodes
        tags = list(zip(readers, (uid("piece-3"), uid("piece-4"), CARD), strict=False))
        puts = [partial(reader.put, tag) for reader, tag in tags]
        self._moves = itertools.cycle(puts + [partial(reader.lift, tag) for reader, tag in tags])

    def move_a_tag(self) -> None:
        """On or off one of the serial readers. The RC522s' tags rest there."""
        next(self._moves)()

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
    """Starts the daemon and its peer, with their files in one folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        (folder / "peer/config").mkdir(parents=True)
        (folder / "peer/config/config.yaml").write_text(_PEER_CONFIG)
        rig = Rig(journal=partial(open_journal, folder / "enrolled"))
        fitted = rig.table.sensing.enrolment
        nodes = {node: role for node, role in fitted.nodes.items() if role in NODES}
        rig.table.submit(
            Enrol(replace(fitted, nodes=nodes, stickers=fitted.stickers | {CARD: "piece-5"}))
        )
        rig.close()

    def peer(self) -> AbstractAsyncContextManager[Process]:
        machine = self.folder / "peer"
        return running(PEER_PYTHON, "benchmarks.subjects.peer", machine, folder=self.folder)

    def footprint(self) -> AbstractAsyncContextManager[Process]:
        return running(Path(sys.executable), "benchmarks.subjects.footprint", folder=self.folder)

    @contextlib.contextmanager
    def broker(self) -> Iterator[Broker]:
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        broker = Broker(folder, make_credentials(folder))
        try:
            yield broker.start()
        finally:
            broker.stop()

    @contextlib.asynccontextmanager
    async def table(
        self, web: bool = True, readers: bool = False, settings: str = "", **environment: str
    ) -> AsyncIterator[FullTable]:
        """In the lobby, with its nodes and tags enrolled."""
        loop, folder = asyncio.get_running_loop(), Path(tempfile.mkdtemp(dir=self.folder))
        data, config = shutil.copytree(self.folder / "enrolled", folder / "data"), folder / "t.toml"
        text = _SETTINGS.format(web=str(web).lower(), folder=folder, glass=GLASS_SECONDS)
        nodes = {role: VirtualNode(LoopClock(loop), f"virtual-{role}") for role in NODES}
        models = [kind(loop.call_later) for kind in (Pn532, Pn532, Rdm6300) if readers]
        command = ("benchmarks.subjects.daemon", "--config", config, "--data", data)
        with contextlib.ExitStack() as cables:
            for role, node in nodes.items():
                cables.callback(NodePty(loop, node, folder / f"tty-{role}").unplug)
            if readers:
                ptys = (cables.enter_context(on_a_pty(lambda _, m=m: m)) for m in models)
                text += _READERS.format(*(port for port, _ in ptys))
                environment["RC522_TAGS"] = f"{uid('piece-1')} {uid('piece-2')}"
            config.write_text(text + settings)
            async with running(
                Path(sys.executable), *command, folder=self.folder, **environment
            ) as daemon:
                yield FullTable(daemon, nodes, models)
