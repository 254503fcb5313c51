"""What a command and the daemon say to each other: a line of JSON at a time. It is private.

A connection serves one request, for as long as it stays open.
"""

import asyncio
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct

from tablekeeper.api.view import Poster
from tablekeeper.devices.findings import Finding
from tablekeeper.sensing.enrolment import Enrolment

MOST_UNREAD = 1 << 20
"""A reader that falls this many bytes behind is cut off."""


class ControlMessage(Struct, frozen=True, tag=True):
    pass


class SetUp(ControlMessage, frozen=True):
    part: str = ""


class Typed(ControlMessage, frozen=True):
    text: str


class Examine(ControlMessage, frozen=True):
    pass


class Follow(ControlMessage, frozen=True):
    pass


class Borrow(ControlMessage, frozen=True):
    """The nodes' ports."""


class Shown(ControlMessage, frozen=True):
    poster: Poster
    wants_text: bool


class Said(ControlMessage, frozen=True):
    text: str


class Ended(ControlMessage, frozen=True):
    text: str


class Refused(ControlMessage, frozen=True):
    text: str


class Examined(ControlMessage, frozen=True):
    findings: list[Finding]
    enrolment: Enrolment
    config: str | None
    settings: str
    """As they apply in the daemon, in TOML."""


class Seen(ControlMessage, frozen=True):
    rows: list[tuple[str, str]]


class Lent(ControlMessage, frozen=True):
    pass


Request = SetUp | Typed | Examine | Follow | Borrow
Reply = Shown | Said | Ended | Refused | Examined | Seen | Lent

Received = TypeVar("Received")


class Garbled(Exception):
    """The line was too long, or was no message."""


def encoded(message: ControlMessage) -> bytes:
    return msgspec.json.encode(message) + b"\n"


class Channel(Generic[Received]):
    """One end of a connection. It receives messages of one type, and never waits to send."""

    def __init__(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, receives: Any
    ) -> None:
        self._reader = reader
        self._writer = writer
        self._decoder: msgspec.json.Decoder[Received] = msgspec.json.Decoder(receives)

    def send(self, message: ControlMessage) -> None:
        transport = self._writer.transport
        if transport.get_write_buffer_size() > MOST_UNREAD:
            transport.abort()
        if not transport.is_closing():
            transport.write(encoded(message))

    async def receive(self) -> Received | None:
        """None once the other end has gone."""
        try:
            text = await self._reader.readline()
            return self._decoder.decode(text) if text else None
        except OSError:
            return None
        except (ValueError, RecursionError) as error:
            raise Garbled from error

    def close(self) -> None:
        self._writer.close()
