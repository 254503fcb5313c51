"""Runs uvicorn on the daemon's own loop, once for each of the port's sockets."""

import asyncio
from contextlib import AbstractContextManager, nullcontext

import uvicorn
from starlette.types import ASGIApp

from tablekeeper.network.port import Listener, Port
from tablekeeper.web.transports import LARGEST_MESSAGE

_PING_SECONDS = 5.0
_PONG_SECONDS = 10.0
_GOODBYE_SECONDS = 0.05
_CLOSE_SECONDS = 0.25


class _EmbeddedServer(uvicorn.Server):
    """uvicorn as a part of the daemon: it leaves the signals alone, and sleeps until stopped."""

    def __init__(self, config: uvicorn.Config, listener: Listener) -> None:
        super().__init__(config)
        self._listener = listener
        self._stopping = asyncio.Event()
        self.task = asyncio.create_task(self.serve([listener]))

    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        return nullcontext()

    async def main_loop(self) -> None:
        await self._stopping.wait()
        await asyncio.sleep(_GOODBYE_SECONDS)  # the pages are being told why
        # uvicorn waits for every response to end, and a stream of events never does.
        asyncio.get_running_loop().call_later(_CLOSE_SECONDS, self._listener.hang_up)

    def stop(self) -> None:
        self._stopping.set()


class Server:
    """Serves an application on a port, and follows it as phones are turned on and off."""

    def __init__(self, app: ASGIApp, port: Port) -> None:
        self._port = port
        self._servers: dict[Listener, _EmbeddedServer] = {}
        self._config = uvicorn.Config(
            app,
            http="h11",
            ws="websockets-sansio",
            ws_max_size=LARGEST_MESSAGE,
            ws_per_message_deflate=False,
            ws_ping_interval=_PING_SECONDS,
            ws_ping_timeout=_PONG_SECONDS,
            lifespan="off",
            interface="asgi3",
            proxy_headers=False,
            server_header=False,
            access_log=False,
            log_config=None,
            log_level="error",
        )

    def load(self) -> None:
        """Import uvicorn's protocols. Any thread may do this, ahead of `start`."""
        self._config.load()

    def start(self) -> None:
        self._port.on_change = self._follow_port
        self._follow_port()

    async def close(self) -> None:
        self._port.on_change = None
        for server in self._servers.values():
            server.stop()
        await asyncio.gather(*(server.task for server in self._servers.values()))

    def _follow_port(self) -> None:
        wanted = self._port.listeners
        for listener, server in list(self._servers.items()):
            if server.task.done():
                del self._servers[listener]
            elif listener not in wanted:
                server.stop()
        for listener in wanted:
            if listener not in self._servers:
                self._servers[listener] = _EmbeddedServer(self._config, listener)
