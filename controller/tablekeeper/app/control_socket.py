"""The control socket, through which `setup`, `doctor` and `flash` reach a running table."""

import contextlib
import logging
import os
import socket
import tempfile
from collections.abc import Iterator
from pathlib import Path

from tablekeeper.app.storage import INSTALLED_DATA, default_data
from tablekeeper.errors import CheckFailed

NAME = "control"
SERVICE_SOCKET = Path("/run/tablekeeper") / NAME

_LONGEST_ADDRESS = 100  # the kernel allows 107 bytes on Linux, and 103 on macOS
_CONNECT_SECONDS = 5.0

log = logging.getLogger(__name__)


@contextlib.contextmanager
def listening(data: Path) -> Iterator[socket.socket | None]:
    """For the holder of the data's lock. A table plays on without the socket."""
    if os.name != "posix":
        yield None
        return
    runtime = os.environ.get("RUNTIME_DIRECTORY")
    path = (Path(runtime.split(":")[0]) if runtime else data).absolute() / NAME
    with socket.socket(socket.AF_UNIX) as listener:
        try:
            _bind(listener, path)
        except OSError as error:
            reason = error.strerror or error
            log.warning("%s cannot be made (%s), so setup and doctor cannot get in.", path, reason)
            bound = False
        else:
            bound = True
        try:
            yield listener if bound else None
        finally:
            with contextlib.suppress(OSError):
                if bound:
                    path.unlink()


def _bind(listener: socket.socket, path: Path) -> None:
    if path.is_socket():  # left by a table that was killed
        path.unlink()
    with _address(path) as address:
        listener.bind(address)
    path.chmod(0o660)  # nobody can connect before `listen`
    listener.listen()


def places(data: Path | None, virtual: bool | None) -> list[Path]:
    """Where a table may listen. With `virtual` None, either kind will do."""
    if data is not None:
        is_installed = os.path.realpath(data) == os.path.realpath(INSTALLED_DATA)
        return [SERVICE_SOCKET, data / NAME] if is_installed else [data / NAME]
    real = [] if virtual else [SERVICE_SOCKET, default_data(virtual=False) / NAME]
    return real if virtual is False else [*real, default_data(virtual=True) / NAME]


def connect(paths: list[Path]) -> socket.socket | None:
    """To the first table that is running, if there is one."""
    for path in paths if os.name == "posix" else ():
        link = socket.socket(socket.AF_UNIX)
        link.settimeout(_CONNECT_SECONDS)
        try:
            with _address(path.absolute()) as address:
                link.connect(address)
        except OSError as error:
            link.close()
            _explain(path, error)
        else:
            return link
    return None


def _explain(path: Path, error: OSError) -> None:
    """Raises, unless it only means that no table is there."""
    if isinstance(error, PermissionError) and path.parent != INSTALLED_DATA:
        fix = "Run this as the user that runs that table."
        if path == SERVICE_SOCKET:
            fix = "Run sudo usermod -aG tablekeeper $USER and log in again, or use sudo."
        raise CheckFailed(f"You may not reach the table at {path}. {fix}") from None
    if isinstance(error, TimeoutError | BlockingIOError):
        raise CheckFailed(f"The table at {path} does not answer. Restart it.") from None


@contextlib.contextmanager
def _address(path: Path) -> Iterator[str]:
    """A path that is too long for a socket is reached through a short link to its directory."""
    if len(os.fsencode(path)) <= _LONGEST_ADDRESS:
        yield str(path)
        return
    with tempfile.TemporaryDirectory() as folder:
        link = Path(folder, "d")
        link.symlink_to(path.parent)
        yield str(link / path.name)
