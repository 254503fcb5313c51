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


class Message(Struct, frozen=True, tag=True):
    pass


class SetUp(Message, frozen=True):
    part: str = ""


class Typed(Message, frozen=True):
    text: str


class Examine(Message, frozen=True):
    pass


class Follow(Message, frozen=True):
    pass


class Borrow(Message, frozen=True):
    """The nodes' ports."""


class Shown(Message, frozen=True):
    poster: Poster
    wants_text: bool


class Said(Message, frozen=True):
    text: str


class Ended(Message, frozen=True):
    text: str


class Refused(Message, frozen=True):
    text: str


class Examined(Message, frozen=True):
    findings: list[Finding]
    enrolment: Enrolment
    config: str | None
    settings: str
    """As they apply in the daemon, in TOML."""


class Seen(Message, frozen=True):
    rows: list[tuple[str, str]]


class Lent(Message, frozen=True):
    pass


Request = SetUp | Typed | Examine | Follow | Borrow
Reply = Shown | Said | Ended | Refused | Examined | Seen | Lent

Heard = TypeVar("Heard")


class Garbled(Exception):
    """The line was too long, or was no message."""


def encoded(message: Message) -> bytes:
    return msgspec.json.encode(message) + b"\n"


class Line(Generic[Heard]):
    def __init__(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, hears: Any
    ) -> None:
        self._reader = reader
        self._writer = writer
        self._decoder: msgspec.json.Decoder[Heard] = msgspec.json.Decoder(hears)

    def say(self, message: Message) -> None:
        transport = self._writer.transport
        if transport.get_write_buffer_size() > MOST_UNREAD:
            transport.abort()
        if not transport.is_closing():
            transport.write(encoded(message))

    async def hear(self) -> Heard | None:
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
