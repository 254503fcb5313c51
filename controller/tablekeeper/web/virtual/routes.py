"""The virtual table's page, its connection, and the script of what was done on it."""

import asyncio
from functools import partial

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Route

from tablekeeper.virtual.session import VirtualSession
from tablekeeper.virtual.table import VirtualTable
from tablekeeper.web.broadcast import Broadcast
from tablekeeper.web.phones import Phones
from tablekeeper.web.responses import saved_as
from tablekeeper.web.routes import STATIC, page
from tablekeeper.web.transports import Transport, page_routes
from tablekeeper.web.virtual import messages
from tablekeeper.web.virtual.broadcast import VirtualBroadcast


def routes(virtual: VirtualTable, broadcast: Broadcast, phones: Phones) -> list[BaseRoute]:
    """Until the server starts, no hand has moved, so the record can begin here."""
    session = VirtualSession(virtual)
    tabs = VirtualBroadcast(session, phones)
    carry_out = partial(messages.carry_out, session, phones)

    async def live(transport: Transport) -> None:
        with broadcast.connect(transport, keypads=True) as connection, tabs.watching(connection):
            await connection.serve(messages.Request, carry_out)

    async def script(_: Request) -> Response:
        await asyncio.sleep(session.recorder.unsettled_for)
        return PlainTextResponse(
            session.recorder.script(), headers=saved_as("tablekeeper-script.txt")
        )

    return [
        page("/", STATIC / "table/index.html"),
        *page_routes("/table/live", live),
        Route("/table/script", script),
    ]
