"""Blocking calls to one of the system's services, over D-Bus."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any

from jeepney import DBusAddress, DBusErrorResponse, MatchRule, message_bus, new_method_call
from jeepney.auth import AuthenticationError
from jeepney.io.blocking import DBusConnection, open_dbus_connection
from jeepney.wrappers import unwrap_msg

BUS_ERRORS = (OSError, AuthenticationError, DBusErrorResponse)
"""There is no bus or no such service, it does not answer, or it refuses."""

_ANSWER_SECONDS = 15.0
_PROPERTIES = "org.freedesktop.DBus.Properties"


class Service:
    """Interfaces are named by what follows the service's own name, such as ".Device"."""

    def __init__(self, connection: DBusConnection, name: str) -> None:
        self.root = "/" + name.replace(".", "/")
        self._connection = connection
        self._name = name

    def call(self, path: str, method: str, signature: str = "", *arguments: object) -> Any:
        """`method` is like ".Device.Disconnect". Gives its first result, if it has one."""
        interface, _, member = method.rpartition(".")
        return self._call(path, self._name + interface, member, signature, *arguments)

    def get(self, path: str, name: str) -> Any:
        """`name` is like ".Device.State"."""
        interface, _, member = name.rpartition(".")
        return self._call(path, _PROPERTIES, "Get", "ss", self._name + interface, member)[1]

    def get_all(self, path: str, interface: str) -> dict[str, Any]:
        return plain(self._call(path, _PROPERTIES, "GetAll", "s", self._name + interface))

    @contextmanager
    def signals(self, path: str, name: str, seconds: float) -> Iterator[Iterator[Any]]:
        """The arguments of each such signal from now on, until the time is up."""
        interface, _, member = name.rpartition(".")
        rule = MatchRule(type="signal", path=path, interface=self._name + interface, member=member)
        self._connection.send_and_get_reply(message_bus.AddMatch(rule), timeout=_ANSWER_SECONDS)
        heard: deque[Any] = deque()
        deadline = monotonic() + seconds

        def each() -> Iterator[Any]:
            while True:
                try:
                    left = deadline - monotonic()
                    yield self._connection.recv_until_filtered(heard, timeout=left).body
                except TimeoutError:
                    return

        with self._connection.filter(rule, queue=heard):
            yield each()

    def _call(self, path: str, interface: str, member: str, signature: str, *body: object) -> Any:
        address = DBusAddress(path, self._name, interface)
        message = new_method_call(address, member, signature or None, body)
        results = unwrap_msg(self._connection.send_and_get_reply(message, timeout=_ANSWER_SECONDS))
        return results[0] if results else None


@contextmanager
def system_service(name: str) -> Iterator[Service]:
    """A connection of its own for each use, so that a restart of the bus needs no care."""
    with open_dbus_connection("SYSTEM", auth_timeout=_ANSWER_SECONDS) as connection:
        yield Service(connection, name)


def plain(variants: dict[str, tuple[str, Any]]) -> dict[str, Any]:
    return {name: value for name, (_signature, value) in variants.items()}
