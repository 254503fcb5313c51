"""The service menu and the control socket."""

import asyncio
import contextlib
import logging
import subprocess
import threading
from collections.abc import AsyncIterator, Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from tablekeeper.api.text import Text, _
from tablekeeper.app import control_socket
from tablekeeper.app.config import Config
from tablekeeper.app.daemon import Daemon
from tablekeeper.clock import Clock
from tablekeeper.engine.commands.daemon import Search
from tablekeeper.maintenance.control.handlers import ControlHandlers
from tablekeeper.maintenance.control.protocol import Channel, Request
from tablekeeper.maintenance.doctor.bench import Bench
from tablekeeper.maintenance.service_menu import ServiceMenu
from tablekeeper.maintenance.shutdown import stay_on
from tablekeeper.network.wifi import Wifi
from tablekeeper.settings.file import as_toml
from tablekeeper.web.phones import Phones

if TYPE_CHECKING:
    from tablekeeper.virtual.table import VirtualTable

MOST_CALLERS = 8
LONGEST_REQUEST = 16_384

log = logging.getLogger(__name__)


class ControlServer:
    """Lets `setup`, `doctor` and `flash` reach the running table, whichever life it is in."""

    def __init__(
        self,
        config: Config,
        host: "Daemon | VirtualTable",
        data: Path,
        phones: Phones | None,
    ) -> None:
        self._config = config
        self._host = host
        self._data = data
        self._phones = phones
        self._wifi = phones.wifi if phones else None
        self._handlers: ControlHandlers | None = None
        self._callers: set[asyncio.Task[None]] = set()
        self._attach()
        if not isinstance(host, Daemon):
            host.on_boot.append(lambda table: self._attach())

    @contextlib.asynccontextmanager
    async def serving(self) -> AsyncIterator["ControlServer"]:
        with control_socket.listening(self._data) as listener:
            server = listener and await asyncio.start_unix_server(
                self.answer, sock=listener, limit=LONGEST_REQUEST
            )
            try:
                yield self
            finally:
                if server:
                    server.close()
                self._hang_up()
                await asyncio.gather(*self._callers, return_exceptions=True)

    def answer(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if len(self._callers) >= MOST_CALLERS:
            writer.close()
            return
        caller = asyncio.create_task(self._serve(reader, writer))
        self._callers.add(caller)
        caller.add_done_callback(self._callers.discard)

    def _attach(self) -> None:
        """To a table that has just started."""
        self._hang_up()
        host, table = self._host, self._host.table
        self._opened_at = table.clock.now()
        power_off = partial(ask_systemd, table.clock) if isinstance(host, Daemon) else stay_on
        self.service_menu = ServiceMenu(table, self._phones, power_off)

    def _hang_up(self) -> None:
        if self._handlers:
            self._handlers.open, self._handlers = False, None
        for caller in self._callers:
            caller.cancel()

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with contextlib.closing(writer):
            try:
                self._handlers = self._handlers or self._make_handlers()
                await self._handlers.serve(Channel(reader, writer, Request))
            except Exception:  # a command's trouble is not worth a game
                log.exception("A command could not be served.")

    def _make_handlers(self) -> ControlHandlers:
        config = self._config
        bench = bench_of(config, self._host, self._data, self._opened_at, self._wifi)
        path = str(config.path.absolute()) if config.path else None
        return ControlHandlers(bench, self.service_menu, path, as_toml(config.applied))


def bench_of(
    config: Config, host: "Daemon | VirtualTable", data: Path, opened_at: float, wifi: Wifi | None
) -> Bench:
    """What the doctor examines of a running table."""
    daemon, table = host if isinstance(host, Daemon) else host.daemon, host.table
    assert isinstance(daemon, Daemon)
    return Bench(
        wiring=config.wiring,
        registry=config.registry,
        data=data.absolute(),
        virtual=daemon is not host,
        clock=table.clock,
        opened_at=opened_at,
        components=daemon.components,
        sensing=table.sensing,
        search=lambda searcher, on: table.submit(Search(searcher, on)),
        table=table,
        wifi=wifi,
    )


def ask_systemd(clock: Clock, refuse: Callable[[Text], None]) -> None:
    """A real table's `PowerOff`."""

    def ask() -> None:
        try:
            done = subprocess.run(
                ("systemctl", "poweroff"), stdin=subprocess.DEVNULL, capture_output=True
            )
        except OSError as error:
            said = str(error)
        else:
            if done.returncode <= 0:  # a signal may be the shutdown itself
                return
            said = done.stderr.decode(errors="replace").strip()
        log.warning("systemctl poweroff failed: %s", said)
        clock.post(partial(refuse, _("The Pi would not shut down. Run sudo poweroff on it.")))

    threading.Thread(target=ask, name="poweroff", daemon=True).start()
