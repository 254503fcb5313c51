"""Puts the web server together. Importing this loads Starlette and uvicorn."""

import asyncio
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from starlette.routing import BaseRoute

from tablekeeper.app.chores import TableChores
from tablekeeper.app.config import Config
from tablekeeper.app.control_server import bench_of
from tablekeeper.app.daemon import Daemon
from tablekeeper.network.date import TableDate
from tablekeeper.web.broadcast import Broadcast
from tablekeeper.web.phones import Phones
from tablekeeper.web.routes import application
from tablekeeper.web.server import Server

if TYPE_CHECKING:
    from tablekeeper.virtual.table import VirtualTable


def build(
    config: Config,
    phones: Phones,
    host: "Daemon | VirtualTable",
    data: Path,
    date: TableDate | None,
) -> Server:
    broadcast = Broadcast(
        lambda: host.table, phones.admission, asyncio.get_running_loop().call_soon
    )
    own = () if isinstance(host, Daemon) else _virtual_routes(host, broadcast, phones)
    bench = partial(bench_of, config, host, data, host.table.clock.now(), phones.wifi)
    chores = TableChores(config, data, bench, date)
    return Server(application(broadcast, phones, chores, data, own), phones.port)


def _virtual_routes(
    hands: "VirtualTable", broadcast: Broadcast, phones: Phones
) -> Sequence[BaseRoute]:
    """The only routes that work sensors. A real table never loads them."""
    from tablekeeper.web.virtual.routes import routes

    return routes(hands, broadcast, phones)
