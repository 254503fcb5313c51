"""uvicorn's protocols, on the daemon's own loop.

`uvicorn.Server` is left out: it would take over the signals, and wake ten times a second.
"""

import asyncio
import socket

from starlette.types import ASGIApp
from uvicorn.config import Config
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from uvicorn.server import ServerState

from tablekeeper.web.page_connection import LARGEST_MESSAGE
from tablekeeper.web.port import LOOPBACK, Caller

MOST_CONNECTIONS = 200
MOST_FROM_ONE_GUEST = 24

_SECONDS_BETWEEN_PINGS = 15.0
_SECONDS_TO_CLOSE = 0.5


class Server:
    def __init__(self, app: ASGIApp) -> None:
        self._state = ServerState()
        self._config = Config(
            app,
            http=H11Protocol,
            ws=WebSocketsSansIOProtocol,
            ws_max_size=LARGEST_MESSAGE,
            ws_per_message_deflate=False,
            ws_ping_interval=_SECONDS_BETWEEN_PINGS,
            ws_ping_timeout=_SECONDS_BETWEEN_PINGS,
            lifespan="off",
            interface="asgi3",
            proxy_headers=False,
            access_log=False,
            log_config=None,
            log_level="error",
        )
        self._config.load()

    def take(self, caller: Caller) -> None:
        if caller.transport.is_closing() or self._is_full(caller.address):
            caller.transport.abort()
            return
        # Without this, a phone that left mid-request would hold its place for ever.
        connection = caller.transport.get_extra_info("socket")
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        caller.put_through(H11Protocol(self._config, self._state, {}))

    async def close(self) -> None:
        for connection in list(self._state.connections):
            connection.shutdown()
        if self._state.tasks:
            await asyncio.wait(self._state.tasks, timeout=_SECONDS_TO_CLOSE)

    def _is_full(self, address: str) -> bool:
        """The machine itself has places of its own, so no crowd can shut it out."""
        clients = [getattr(each, "client", None) for each in self._state.connections]
        callers = [client[0] for client in clients if client]
        if address == LOOPBACK:
            return callers.count(LOOPBACK) >= MOST_CONNECTIONS
        guests = len(callers) - callers.count(LOOPBACK)
        return guests >= MOST_CONNECTIONS or callers.count(address) >= MOST_FROM_ONE_GUEST
