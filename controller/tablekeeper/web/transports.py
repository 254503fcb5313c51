"""The two ways in which a page's messages travel: a WebSocket, or plain HTTP when that fails.

Over plain HTTP, a page reads one endless response of server-sent events, and posts each request.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Protocol

from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState

from tablekeeper.web.admitted_devices import Device
from tablekeeper.web.languages import load_language
from tablekeeper.web.middleware import device

LARGEST_MESSAGE = 128 * 1024
"""In bytes. The longest honest one is a path of 99 squares that each say something."""

_STALLED_SECONDS = 30.0


class Transport(Protocol):
    @property
    def request(self) -> HTTPConnection: ...

    async def receive(self) -> str | bytes | None:
        """The page's next message, or None once it has gone."""

    async def send(self, text: str) -> None:
        """Raises `TimeoutError` if the page has long stopped reading."""


class SocketTransport:
    def __init__(self, socket: WebSocket) -> None:
        self.request = socket

    async def receive(self) -> str | bytes | None:
        message = await self.request.receive()
        if message["type"] != "websocket.receive":
            return None
        return message.get("text") or message.get("bytes") or ""

    async def send(self, text: str) -> None:
        async with asyncio.timeout(_STALLED_SECONDS):
            await self.request.send_text(text)


class EventStream:
    """A response of server-sent events. It lasts until `write` returns or the reader goes."""

    def __init__(self, write: Callable[["EventStream"], Awaitable[None]]) -> None:
        self._write = write

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._send = send
        headers = [(b"content-type", b"text/event-stream; charset=utf-8")]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        with suppress(TimeoutError):
            await first_to_end(self._write(self), _disconnection(receive))
        await send({"type": "http.response.body"})

    async def send(self, data: str, event: str = "") -> None:
        """`data` is one line."""
        await self.send_lines(f"event: {event}\ndata: {data}" if event else f"data: {data}")

    async def send_lines(self, lines: str) -> None:
        body = f"{lines}\n\n".encode()
        async with asyncio.timeout(_STALLED_SECONDS):
            await self._send({"type": "http.response.body", "body": body, "more_body": True})


class HttpTransport:
    """A page's stream of events, and the requests that it has posted."""

    def __init__(self, request: Request, stream: EventStream) -> None:
        self.request = request
        self.posted: asyncio.Queue[bytes] = asyncio.Queue(maxsize=8)
        self._stream = stream

    async def receive(self) -> bytes:
        return await self.posted.get()

    async def send(self, text: str) -> None:
        await self._stream.send(text)


def page_routes(path: str, serve: Callable[[Transport], Awaitable[None]]) -> list[BaseRoute]:
    """The routes by which pages reach `serve`, which runs for as long as each is connected."""
    streams: dict[tuple[Device, str], HttpTransport] = {}

    def stream_of(request: Request) -> tuple[Device, str]:
        return device(request), request.query_params.get("stream", "")

    async def over_socket(socket: WebSocket) -> None:
        await load_language(socket)
        await socket.accept()
        with suppress(WebSocketDisconnect, TimeoutError):
            await serve(SocketTransport(socket))
            if socket.client_state == socket.application_state == WebSocketState.CONNECTED:
                await socket.close()

    async def over_http(request: Request) -> EventStream:
        async def write(stream: EventStream) -> None:
            streams[stream_of(request)] = transport = HttpTransport(request, stream)
            try:
                await serve(transport)
            finally:
                streams.pop(stream_of(request), None)

        await load_language(request)
        return EventStream(write)

    async def post(request: Request) -> Response:
        if (body := await short_body(request, LARGEST_MESSAGE)) is None:
            return PlainTextResponse("That message is too long.", 413, {"connection": "close"})
        transport = streams.get(stream_of(request))
        if transport is None or transport.posted.full():
            return PlainTextResponse("Connect again.", 410)
        transport.posted.put_nowait(body)
        return Response(None, 204)

    return [
        WebSocketRoute(path, over_socket),
        Route(path, over_http),
        Route(path, post, methods=["POST"]),
    ]


async def short_body(request: Request, limit: int) -> bytes | None:
    """None if it is longer than the limit, or never came whole."""
    body = b""
    try:
        async for chunk in request.stream():
            if len(body := body + chunk) > limit:
                return None
    except ClientDisconnect:
        return None
    return body


async def first_to_end(*jobs: Awaitable[None]) -> None:
    """Run them together until one returns or raises, and then cancel the rest."""
    tasks = [asyncio.ensure_future(job) for job in jobs]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        outcomes = await asyncio.gather(*tasks, return_exceptions=True)
    for outcome in outcomes:
        if isinstance(outcome, Exception):
            raise outcome


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
