"""One page's WebSocket. Sending never waits: a page that lags just misses the states between."""

import asyncio
import contextlib
from collections import deque
from collections.abc import Callable
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct
from starlette.websockets import WebSocket, WebSocketDisconnect

from tablekeeper.errors import TablekeeperError
from tablekeeper.web.middleware import device
from tablekeeper.web.rate_limit import RateLimit

LARGEST_MESSAGE = 128 * 1024
"""In bytes. The longest honest one is a path of 99 squares that each say something."""
BURST, A_SECOND = 150, 30

_MOST_NEWS = 2 * BURST
_SECONDS_STALLED = 30.0
_BROKE_THE_RULES = 1008


class Message(Struct, frozen=True, kw_only=True, tag_field="do", tag=str.lower):
    """What a page sends, named by `do`. Its reply carries the same `id`."""

    id: int = 0


class Ping(Message, frozen=True):
    """Asks for the table's clock."""


def encoded(kind: str, **fields: object) -> str:
    return msgspec.json.encode({"type": kind, **fields}).decode()


class Line:
    def __init__(self, socket: WebSocket, now: Callable[[], float]) -> None:
        self.device = device(socket)
        self._socket = socket
        self._now = now
        self._states: dict[str, str] = {}
        self._shown: dict[str, str] = {}
        self._news: deque[str] = deque(maxlen=_MOST_NEWS)
        self._waiting = asyncio.Event()
        self._allowance = RateLimit(now, BURST, 1 / A_SECOND)
        self._farewell: str | None = None

    def show(self, topic: str, text: str) -> None:
        """Send a state, in place of any on the same topic that has not gone yet."""
        if self._shown.get(topic) != text:
            self._shown[topic] = self._states[topic] = text
            self._waiting.set()

    def tell(self, text: str) -> None:
        """Send something that happened, after the states. A stalled page loses the oldest."""
        self._news.append(text)
        self._waiting.set()

    def hang_up(self, reason: str) -> None:
        self._farewell = reason
        self._waiting.set()

    async def serve(self, messages: Any, handle: Callable[[Any], object]) -> None:
        """Until the page goes. `messages` is a union of kinds of `Message`.

        What `handle` returns is the reply's `result`. A `TablekeeperError` becomes its `error`.
        """
        await self._socket.accept()
        tasks = [
            asyncio.create_task(self._listen(_decoder(messages), handle)),
            asyncio.create_task(self._speak()),
        ]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
        for task in done:
            with contextlib.suppress(WebSocketDisconnect, TimeoutError):
                task.result()

    async def _listen(
        self, decoder: msgspec.json.Decoder[Any], handle: Callable[[Any], object]
    ) -> None:
        while (received := await self._socket.receive())["type"] == "websocket.receive":
            if not self._allowance.take():
                self.hang_up("Too many messages. Slow down.")
            if self._farewell is None:
                text = received.get("text") or received.get("bytes") or ""
                self.tell(self._reply(text, decoder, handle))
            await asyncio.sleep(0)  # queued messages arrive without a pause for the table

    def _reply(
        self, text: str | bytes, decoder: msgspec.json.Decoder[Any], handle: Callable[[Any], object]
    ) -> str:
        try:
            message = decoder.decode(text)
        except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
            problem = f"The table cannot read that message: {str(error)[:200]}."
            return encoded("reply", id=_id_in(text), error=problem)
        try:
            result = self._now() if isinstance(message, Ping) else handle(message)
        except TablekeeperError as error:
            return encoded("reply", id=message.id, error=str(error))
        return encoded("reply", id=message.id, result=result)

    async def _speak(self) -> None:
        while True:
            await self._waiting.wait()
            self._waiting.clear()
            async with asyncio.timeout(_SECONDS_STALLED):
                if self._farewell is not None:
                    await self._socket.close(_BROKE_THE_RULES, self._farewell)
                    return
                while self._farewell is None and (self._states or self._news):
                    await self._socket.send_text(self._next())

    def _next(self) -> str:
        return self._states.pop(next(iter(self._states))) if self._states else self._news.popleft()


@cache
def _decoder(messages: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(messages | Ping)


class _Numbered(Struct):
    id: int = 0


def _id_in(text: str | bytes) -> int:
    try:
        return msgspec.json.decode(text, type=_Numbered).id
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        return 0
