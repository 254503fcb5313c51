"""Loads the firmware onto a Pico with mpremote. It waits, so it has no place in the daemon."""

import contextlib
import errno
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import tablekeeper_node
from tablekeeper.devices.nodes.messages import NodeLine, parse
from tablekeeper.devices.readings import Problem
from tablekeeper.devices.serial_port import open_problem, open_serial
from tablekeeper.errors import CheckFailed, quoted
from tablekeeper_node import protocol

INSTALL_MICROPYTHON = (
    "Hold the Pico's BOOTSEL button while plugging it in, copy the UF2 file for its model from"
    " micropython.org/download onto the drive that appears, and run tablekeeper flash again."
)

_PACKAGE = Path(tablekeeper_node.__file__).parent
_USB_DEVICES = Path("/sys/bus/usb/devices")
_BOOT_ROMS = {("2e8a", "0003"), ("2e8a", "000f")}  # the Pico's, and the Pico 2's
_OLDEST_MICROPYTHON = (1, 21)
_ANSWER_SECONDS = 0.5
_BOOT_SECONDS = 20
_COPY_SECONDS = 60
_TOO_OLD = "MicroPython is too old"
_OPEN_FIXES = {
    Problem.IN_USE: "Stop that program, or the table, and try again.",
    Problem.NO_PERMISSION: "Add this user to the dialout group, and log in again.",
    Problem.NOT_SERIAL: "Leave it out to load every Pico.",
}

# Run on the Pico. main.py goes first and comes back last, so half a copy never runs.
_CLEAR = f"""
import machine, os, sys
assert sys.implementation.version[:2] >= {_OLDEST_MICROPYTHON}, "{_TOO_OLD}"
print("id", machine.unique_id().hex())
files = os.listdir()
if "main.py" in files:
    with open("main.py", "rb") as main:
        text = main.read(1024)
    if not text or b"{_PACKAGE.name}" in text:
        os.remove("main.py")
    else:
        kept = "main.py.old"
        while kept in files:
            kept += ".old"
        os.rename("main.py", kept)
        print("kept", kept)
if "{_PACKAGE.name}" in files:
    for name in os.listdir("{_PACKAGE.name}"):
        os.remove("{_PACKAGE.name}/" + name)
"""

FindPorts = Callable[[], list[str]]


def blank_picos() -> int:
    """How many Picos wait in their boot ROM, where they show as a drive and have no port."""
    count = 0
    for device in _USB_DEVICES.glob("*"):
        with contextlib.suppress(OSError):
            ids = tuple((device / name).read_text().strip() for name in ("idVendor", "idProduct"))
            count += ids in _BOOT_ROMS
    return count


def load(port: str, find: FindPorts) -> tuple[str, str | None]:
    """The node's id, and the new name of any other program's main.py that was there."""
    others = set(find()) - {port}

    def candidates() -> list[str]:
        """A Pico that reboots may come back under another name."""
        return [name for name in find() if name not in others]

    try:
        running = _ask(port)
        if running is not None:
            # Its watchdog may be armed, and only a reboot stops that.
            with open_serial(port) as device:
                device.write(protocol.frame(protocol.FROM_PI, (protocol.RESTART,)))
    except OSError as error:
        problem = open_problem(error)
        fix = _OPEN_FIXES.get(problem, "Plug it in again, and try again.")
        raise CheckFailed(f"{port} {problem}. {fix}") from error
    if running is not None:
        port = _await_node(port, running.node, candidates)
    said = _copy(port)
    _await_node(port, said["id"], candidates, protocol.VERSION)
    return said["id"], said.get("kept")


def _ask(port: str) -> NodeLine | None:
    """Who is there, asked in a way that arms no watchdog."""
    lines = protocol.Lines()
    with open_serial(port) as device:
        device.write(protocol.frame(protocol.FROM_PI, (protocol.DETAILS,)))
        deadline = time.monotonic() + _ANSWER_SECONDS
        while time.monotonic() < deadline:
            time.sleep(0.02)
            for line in lines.feed(device.read(4096)):
                if message := parse(line):
                    return message
    return None


def _await_node(port: str, node_id: str, candidates: FindPorts, version: int | None = None) -> str:
    deadline = time.monotonic() + _BOOT_SECONDS
    while time.monotonic() < deadline:
        time.sleep(0.2)
        for name in candidates():
            try:
                message = _ask(name)
            except OSError:
                continue
            if message and message.node == node_id and version in (None, message.version):
                return name
    raise CheckFailed(f"{port} did not come back after a reboot. Plug it in again, and try again.")


def _copy(port: str) -> dict[str, str]:
    with tempfile.TemporaryDirectory() as folder:
        unwanted = shutil.ignore_patterns("__pycache__", "main.py", "py.typed")
        shutil.copytree(_PACKAGE, Path(folder, _PACKAGE.name), ignore=unwanted)
        shutil.copy(_PACKAGE / "main.py", folder)
        output = _mpremote(
            port,
            folder,
            *("exec", _CLEAR, "+"),
            *("cp", "-r", _PACKAGE.name, ":.", "+"),
            *("cp", "main.py", ":main.py", "+"),
            *("exec", "print('copied all')", "+"),
            "reset",
        )
    words = (line.split() for line in output.splitlines())
    return {pair[0]: pair[1] for pair in words if len(pair) == 2}


def _mpremote(port: str, folder: str, *steps: str) -> str:
    device = str(Path(port).resolve())
    command = [sys.executable, "-m", "mpremote", "connect", f"port:{device}", "resume", *steps]
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=_COPY_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise CheckFailed(f"{port} stopped answering. Plug it in again, and try again.") from None
    # The reboot at the end takes the port away, which mpremote may take for a failure.
    if "copied all" not in done.stdout.splitlines():
        raise CheckFailed(_explain(port, done.stdout))
    return done.stdout


def _explain(port: str, output: str) -> str:
    if _TOO_OLD in output or "could not enter raw repl" in output:
        oldest = ".".join(map(str, _OLDEST_MICROPYTHON))
        return f"{port} does not answer as MicroPython {oldest} or later. {INSTALL_MICROPYTHON}"
    if f"OSError: {errno.ENOSPC}" in output or "ENOSPC" in output or "No space" in output:
        return f"{port} has no room for the firmware. Delete some of its files with mpremote."
    last = output.strip().splitlines()[-1:] or [""]
    return f"{port} could not be loaded: {quoted(last[0], 120)}. Plug it in again, and try again."
