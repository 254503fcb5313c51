"""The web server's part of `tablekeeper run`."""

import argparse
import asyncio
import contextlib
import sys
from collections.abc import AsyncIterator, Iterator
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from tablekeeper.app.config import Config
from tablekeeper.app.daemon import Daemon
from tablekeeper.clock import ThreadWorker
from tablekeeper.engine import Table
from tablekeeper.engine.commands.daemon import Warn
from tablekeeper.errors import BadInput, quoted
from tablekeeper.network.credentials import own_credentials
from tablekeeper.network.date import TableDate
from tablekeeper.network.network_manager import NetworkManager
from tablekeeper.network.port import Port
from tablekeeper.network.wifi import Wifi
from tablekeeper.web.phones import Phones
from tablekeeper.web.settings import DEFAULT_PORT, HIGHEST_PORT
from tablekeeper.web.wifi_menu import WifiMenu

if TYPE_CHECKING:
    from tablekeeper.virtual.table import VirtualTable
    from tablekeeper.web.server import Server


def add_web_flags(parser: argparse.ArgumentParser) -> None:
    about = f"where the pages are served; 0 is any free port (default: {DEFAULT_PORT})"
    parser.add_argument("--port", type=_port_number, metavar="N", help=about)
    parser.add_argument("--lan", action="store_true", help="let phones in, with the table's code")


def _port_number(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10 and int(text) <= HIGHEST_PORT):
        raise argparse.ArgumentTypeError(f"use 0 to {HIGHEST_PORT}, not {quoted(text)}")
    return int(text)


class Web:
    """Holds the port from the start. The server follows, once the table answers presses."""

    def __init__(self, config: Config, arguments: argparse.Namespace) -> None:
        self.phones: Phones | None = None
        """None while the web is off."""
        self._config = config
        self._settings = config.web
        self._arguments = arguments
        self._port: Port | None = None
        self._problem = ""
        self._server: Server | None = None

    @contextlib.contextmanager
    def listening(self) -> Iterator[None]:
        """Comes before the table starts, so that a port in use leaves its data alone."""
        asked = self._arguments.port is not None or self._arguments.lan
        if asked or self._settings.enabled:
            number = self._settings.port if self._arguments.port is None else self._arguments.port
            try:
                self._port = Port(number)
            except BadInput as error:
                if asked or self._arguments.virtual:
                    raise
                self._problem = f"No web pages. {error}"  # a real table can play without them
        try:
            yield
        finally:
            if self._port:
                self._port.close()

    @contextlib.asynccontextmanager
    async def serving(self, host: "Daemon | VirtualTable", data: Path) -> AsyncIterator[None]:
        if self._problem:
            print(self._problem, file=sys.stderr, flush=True)
            host.table.submit(Warn(self._problem))
        if self._port is None:
            yield
            return
        self.phones = phones = self._open_to_phones(host, self._port, data)
        date = _keep_the_date(host) if isinstance(host, Daemon) else None
        _announce(phones, host.table, virtual=self._arguments.virtual)
        answering = asyncio.create_task(self._answer(phones, host, data, date))
        answering.add_done_callback(lambda task: task.cancelled() or task.result())
        try:
            yield
        finally:
            if phones.wifi:
                phones.wifi.close()
            if date:
                date.close()
            answering.cancel()
            await asyncio.wait([answering])
            if self._server:
                await self._server.close()

    def _open_to_phones(self, host: "Daemon | VirtualTable", port: Port, data: Path) -> Phones:
        table, chosen = host.table, (self._settings.lan, self._arguments.lan)
        if not isinstance(host, Daemon):  # a virtual table leaves its computer's network alone
            phones = Phones(table, port, *chosen)
            host.on_boot.append(phones.attach)
            return phones
        worker = ThreadWorker(table.clock, "wifi")
        wifi = Wifi(NetworkManager(), partial(own_credentials, data), table.clock, worker)
        phones = Phones(table, port, *chosen, wifi=wifi)
        WifiMenu(table, phones, wifi, self._config.hotspot)
        return phones

    async def _answer(
        self, phones: Phones, host: "Daemon | VirtualTable", data: Path, date: TableDate | None
    ) -> None:
        # In a thread, since the imports take a small Pi longer than a press may wait.
        web_app = await asyncio.to_thread(import_module, f"{__package__}.web_app")
        self._server = server = web_app.build(self._config, phones, host, data, date)
        await asyncio.to_thread(server.load)
        server.start()


def _keep_the_date(daemon: Daemon) -> TableDate:
    clock = daemon.table.clock
    date = TableDate(clock, ThreadWorker(clock, "date"), daemon.journal.shift_dates)
    daemon.table.records.date = date.now
    return date


def _announce(phones: Phones, table: Table, virtual: bool) -> None:
    print(f"The {'virtual ' if virtual else ''}table is at {phones.port.url}", flush=True)
    if url := phones.url:
        print(f"Phones open {url} and type the code on the table's display.", flush=True)
        if not table.view.match and not phones.admission.guests.admitted:
            phones.show_code()
