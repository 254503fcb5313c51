"""The listening sockets: one for the machine itself, and one for the phones while they are on."""

import errno
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from tablekeeper.errors import BadInput

LOOPBACK = "127.0.0.1"
# IPv4 only: a home router keeps it private, while an IPv6 address may be open to the world.
_EVERYWHERE = "0.0.0.0"

MOST_CONNECTIONS = 200
MOST_FROM_ONE_GUEST = 24

# A phone whose battery dies closes nothing. With these, the kernel gives up on it in 15 s.
_KEEPALIVE = {"TCP_KEEPIDLE": 5, "TCP_KEEPINTVL": 5, "TCP_KEEPCNT": 2, "TCP_USER_TIMEOUT": 15_000}


class Listener(socket.socket):
    """A listening socket that limits its connections, in all and from each other device."""

    def __init__(self, plain: socket.socket) -> None:
        # Naming TCP is what makes asyncio turn off Nagle's delay on each connection.
        super().__init__(plain.family, plain.type, socket.IPPROTO_TCP, plain.detach())
        self._callers: dict[socket.socket, str] = {}

    def accept(self) -> tuple[socket.socket, Any]:
        connection, address = super().accept()
        if self._is_full(address[0]):
            connection.close()
            raise ConnectionAbortedError
        self._callers[connection] = address[0]
        with suppress(OSError):  # the caller may have gone already
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
            for name, value in _KEEPALIVE.items():
                if hasattr(socket, name):
                    connection.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
        return connection, address

    def hang_up(self) -> None:
        """End every connection, whatever it is waiting for."""
        for connection in self._callers:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def _is_full(self, address: str) -> bool:
        self._callers = {each: at for each, at in self._callers.items() if each.fileno() != -1}
        limit = MOST_CONNECTIONS if address == LOOPBACK else MOST_FROM_ONE_GUEST
        from_there = list(self._callers.values()).count(address)
        return len(self._callers) >= MOST_CONNECTIONS or from_there >= limit


class Port:
    """The table's port. The machine has a socket of its own, so no crowd can shut it out."""

    def __init__(self, number: int) -> None:
        """Listen on loopback. Callers wait in the kernel's queue until a server accepts them."""
        self._own = _listen(LOOPBACK, number or _free_everywhere())
        self._network: Listener | None = None
        self.number: int = self._own.getsockname()[1]
        self.on_change: Callable[[], object] | None = None
        """Whoever sets this uses the sockets, and closes those that leave `listeners`."""
        # Only now that it is bound, so that a second daemon still finds the port in use.
        if hasattr(socket, "SO_REUSEPORT"):
            self._own.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.number}/"

    @property
    def lan(self) -> bool:
        return self._network is not None

    @property
    def listeners(self) -> list[Listener]:
        return [self._own, self._network] if self._network else [self._own]

    def set_lan(self, lan: bool) -> None:
        """Raises `BadInput`, and stays on loopback, if the network's side cannot be had."""
        if lan == self.lan:
            return
        dropped = self._network
        self._network = _listen(_EVERYWHERE, self.number, shared=True) if lan else None
        if self.on_change:
            self.on_change()
        elif dropped:
            dropped.close()

    def close(self) -> None:
        for listener in self.listeners:
            listener.close()


def _free_everywhere() -> int:
    """A number that is free on loopback alone could not be opened to the network later."""
    with socket.socket() as probe:  # it never listens
        probe.bind((_EVERYWHERE, 0))
        number: int = probe.getsockname()[1]
        return number


def _listen(host: str, number: int, shared: bool = False) -> Listener:
    try:
        reuse_port = shared and hasattr(socket, "SO_REUSEPORT")
        return Listener(socket.create_server((host, number), reuse_port=reuse_port))
    except OSError as error:
        why = {
            errno.EADDRINUSE: "is in use, perhaps by another tablekeeper: stop that, or",
            errno.EACCES: "is kept for the system:",
        }.get(error.errno or 0, f"cannot be opened ({error.strerror}):")
        raise BadInput(f"Port {number} {why} choose another with --port or [web] port.") from None
