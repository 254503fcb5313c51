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
from tablekeeper.devices.wiring import DEFAULT_PINS
from tablekeeper.engine.commands.daemon import Enrol
from tablekeeper.records.model import ShelfGame, new_id
from tablekeeper.sensing.input_mapper import BIG_KEY
from tablekeeper.virtual.node_pty import NodePty
from tablekeeper.virtual.nodes import VirtualNode
from tablekeeper.virtual.table import ROLES, uid
from tests.mqtt.broker import Broker, make_credentials
from tests.pi.header import Header
from tests.readers.models.pn532 import Pn532
from tests.readers.models.rdm6300 import Rdm6300
from tests.readers.pty_reader import on_a_pty
from tests.rig import Rig

PEER_PYTHON = ROOT / ".tools/peer/bin/python"
GLASS_SECONDS = 7
NODES = [role for role in ROLES if role != "table"]
CARD = "0012345678"
BUTTONS = (1, 2, 3, 4, 5)
"""The seats whose big buttons are on the header."""
SHELF = 2000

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
any.seconds = {glass}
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
    """A running daemon, its header, and the nine nodes at the far ends of its ptys."""

    def __init__(
        self,
        process: Process,
        header: Header,
        nodes: dict[str, VirtualNode],
        readers: list[SerialReader],
    ) -> None:
        self.process = process
        self.header = header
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

    def press(self, seat: int) -> None:
        """A big button on the header, for 10 ms."""
        self.header.switch(DEFAULT_PINS[f"big-{seat}"], True)
        self.header.switch(DEFAULT_PINS[f"big-{seat}"], False, after_us=10_000)

    async def seat_everybody(self) -> None:
        for seat in SEATS:
            node = self._nodes[f"seat-{seat}"]
            await self.process.until(lambda node=node: node.reader_details()[0])
            node.press(BIG_KEY)
            await self.process.until(lambda node=node: node.blink != (0, 0))
        await asyncio.sleep(0.5)

    async def start_any_game(self) -> None:
        """All eight seats play, and the last has the turn."""
        await self.seat_everybody()
        await self.keys(SEATS[-1], "4#")
        await asyncio.sleep(1)

    async def go_round(self) -> None:
        """Everybody ends a turn, so the last seat has a full glass."""
        for seat in (SEATS[-1], *SEATS[:-1]):
            await self.keys(seat, BIG_KEY)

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
        for number in range(SHELF):
            game = ShelfGame(
                new_id(), f"An imported game, number {number}", rules={}, imported=True
            )
            rig.table.records.put(game)
        rig.play("press roll; wait 1").close()

    def peer(self) -> AbstractAsyncContextManager[Process]:
        machine = self.folder / "peer"
        return running(PEER_PYTHON, "benchmarks.subjects.peer", machine, folder=self.folder)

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
            header = cables.enter_context(contextlib.closing(Header(folder / "pi")))
            environment |= header.environment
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
                yield FullTable(daemon, header, nodes, models)
