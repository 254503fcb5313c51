"""`GET /api/events`: what happens at the table, as server-sent events for other programs."""

import asyncio
from collections import deque

import msgspec
from starlette.requests import Request

from tablekeeper.api.game import Event
from tablekeeper.outputs.public_event import PublicEvent, public_event
from tablekeeper.web.admission import Admission
from tablekeeper.web.admitted_devices import Device
from tablekeeper.web.broadcast import Broadcast
from tablekeeper.web.middleware import device
from tablekeeper.web.transports import EventStream

MOST_UNREAD = 200
IDLE_SECONDS = 15.0
"""Proxies and clients give up on a stream that stays silent for much longer."""


class _Listener:
    """What one program has yet to read. If it lags, it loses the oldest."""

    def __init__(self, device: Device) -> None:
        self.device = device
        self.unread: deque[PublicEvent] = deque(maxlen=MOST_UNREAD)
        self.waiting = asyncio.Event()


class EventFeed:
    """Hands each event to every listener, without ever waiting for one."""

    def __init__(self, broadcast: Broadcast, admission: Admission) -> None:
        self._table = broadcast.table
        self._admission = admission
        self._listeners: set[_Listener] = set()
        broadcast.on_event.append(self._note)
        admission.on_change.append(self._wake)

    async def serve(self, request: Request) -> EventStream:
        listener = _Listener(device(request))

        async def write(stream: EventStream) -> None:
            self._listeners.add(listener)
            try:
                await stream.send_lines(": Listening to the table.")
                await self._feed(listener, stream)
            finally:
                self._listeners.discard(listener)

        return EventStream(write)

    async def _feed(self, listener: _Listener, stream: EventStream) -> None:
        while self._admission.knows(listener.device):
            if listener.unread:
                event = listener.unread.popleft()
                await stream.send(msgspec.json.encode(event).decode(), event.event)
            else:
                listener.waiting.clear()
                try:
                    await asyncio.wait_for(listener.waiting.wait(), IDLE_SECONDS)
                except TimeoutError:
                    await stream.send_lines(": Still listening.")

    def _note(self, event: Event) -> None:
        if self._listeners:
            told = public_event(self._table(), event)
            for listener in self._listeners:
                listener.unread.append(told)
            self._wake()

    def _wake(self) -> None:
        for listener in self._listeners:
            listener.waiting.set()
