"""A command's channel to the table: the one that is running, or else one that it starts itself."""

import argparse
import asyncio
import contextlib
import os
import socket
from collections.abc import AsyncIterator, Callable, Iterator
from pathlib import Path

import msgspec

from tablekeeper.app import control_socket
from tablekeeper.app.config import add_config_flag
from tablekeeper.app.control_server import ControlServer
from tablekeeper.app.storage import INSTALLED_DATA, refuse_a_file
from tablekeeper.errors import BadInput, CheckFailed
from tablekeeper.maintenance.control.protocol import (
    MOST_UNREAD,
    Borrow,
    Channel,
    Garbled,
    Refused,
    Reply,
    encoded,
)

ANSWER_SECONDS = 30.0
START_SERVICE = "Run sudo systemctl start tablekeeper; journalctl -u tablekeeper shows its log."

_GONE = "The table stopped, or is too busy. Try again in a moment."
_SILENT = "The table does not answer. Restart it."
_OTHER_VERSION = "The running table is of another version. Restart it."

Answer = Callable[[asyncio.StreamReader, asyncio.StreamWriter], object]


def add_data_flag(parser: argparse.ArgumentParser) -> None:
    about = "the table's data directory (default: that of the table that is running)"
    parser.add_argument("--data", type=Path, metavar="DIR", help=about)


def add_table_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--virtual", action="store_true", help="use the virtual table")
    add_config_flag(parser)
    add_data_flag(parser)


def running_table(arguments: argparse.Namespace) -> socket.socket | None:
    if arguments.data:
        refuse_a_file(arguments.data)
    return control_socket.connect(control_socket.places(arguments.data, arguments.virtual or None))


def means_the_service(arguments: argparse.Namespace) -> bool:
    """Whether the table that is meant is an installed one, whose data is its own user's."""
    if arguments.virtual or not os.path.isdir(INSTALLED_DATA):  # noqa: PTH112 (never raises)
        return False
    return control_socket.SERVICE_SOCKET in control_socket.places(arguments.data, virtual=False)


@contextlib.asynccontextmanager
async def channel_over(link: socket.socket) -> AsyncIterator[Channel[Reply]]:
    reader, writer = await asyncio.open_connection(sock=link, limit=MOST_UNREAD)
    with contextlib.closing(Channel[Reply](reader, writer, Reply)) as channel:
        yield channel


@contextlib.asynccontextmanager
async def channel_to(answer: Answer) -> AsyncIterator[Channel[Reply]]:
    """To a table in this very process."""
    ours, theirs = socket.socketpair()
    answer(*await asyncio.open_connection(sock=theirs))
    async with channel_over(ours) as channel:
        yield channel


@contextlib.asynccontextmanager
async def own_table(
    table: contextlib.AbstractAsyncContextManager[ControlServer],
) -> AsyncIterator[Channel[Reply]]:
    """To a whole table that lives for as long as the channel."""
    async with table as control, channel_to(control.answer) as channel:
        yield channel


async def reply(channel: Channel[Reply], timeout: float | None = ANSWER_SECONDS) -> Reply:
    try:
        async with asyncio.timeout(timeout):
            heard = await channel.receive()
    except TimeoutError:
        raise CheckFailed(_SILENT) from None
    except Garbled:
        raise CheckFailed(_OTHER_VERSION) from None
    return _accepted(heard)


@contextlib.contextmanager
def borrowed_ports(data: Path | None) -> Iterator[None]:
    """A running table lets go of its nodes until this ends, or the process does."""
    link = control_socket.connect(control_socket.places(data, virtual=False))
    if link is None:
        yield
        return
    with link, link.makefile("rb") as replies:
        link.settimeout(ANSWER_SECONDS)
        try:
            link.sendall(encoded(Borrow()))
            text = replies.readline(MOST_UNREAD)
            _accepted(msgspec.json.decode(text, type=Reply) if text else None)
        except OSError:
            raise CheckFailed(_SILENT) from None
        except ValueError:
            raise CheckFailed(_OTHER_VERSION) from None
        print("The running table has let go of its nodes meanwhile.", flush=True)
        yield


def _accepted(heard: Reply | None) -> Reply:
    if heard is None:
        raise CheckFailed(_GONE)
    if isinstance(heard, Refused):
        raise BadInput(heard.text)
    return heard
