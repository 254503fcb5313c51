"""The file for a bug report. It is made of named pieces alone, and the log is scrubbed."""

import contextlib
import json
import logging
import platform
import re
import subprocess
from collections import deque
from importlib import metadata
from pathlib import Path

import msgspec

from tablekeeper import __version__
from tablekeeper.sensing.enrolment import Enrolment

LOG_LINES = 300

_PACKAGES = (
    *("gpiozero", "lgpio", "rpi-lgpio", "RPi.GPIO", "spidev", "evdev"),
    *("luma.core", "pillow", "pyserial", "paho-mqtt"),
)
_BOARD = Path("/proc/device-tree/model")
_LOG = ("journalctl", "--unit=tablekeeper", "--no-pager", "--quiet", "--output=short-monotonic")
# The table logs none of these, but a library's traceback may quote a request.
_SECRETS = re.compile(
    r"""
    (?i:cookie|authorization) ["']? \s* [:=,] .*
    | (?i:token|secret|code) ["']? \s* [:=] \s* \S+ (?:\ \d{3}\b)?
    | (?<![\w.]) \d{3} \ ? \d{3} (?![\w]|\.\d)
    | [\w-]{22,}
    """,
    re.VERBOSE,
)


def bundle(checks: str, settings: str, enrolment: Enrolment, log: str) -> str:
    sections = {
        "Versions": "\n".join(f"{name} {version}" for name, version in _versions().items()),
        "Checks": checks,
        "Settings": settings,
        "Enrolment": json.dumps(msgspec.to_builtins(enrolment), indent=1),
        "Log": _SECRETS.sub("[left out]", log),
    }
    return "\n".join(f"==== {title} ====\n{text.rstrip()}\n" for title, text in sections.items())


class OwnLog(logging.Handler):
    """This run's latest warnings, since the service may not read the system's log."""

    def __init__(self) -> None:
        super().__init__()
        self._entries: deque[str] = deque(maxlen=LOG_LINES)

    def emit(self, record: logging.LogRecord) -> None:
        self._entries.append(self.format(record))

    def text(self) -> str:
        heading = "Since the table last started. For more, run sudo tablekeeper doctor --bundle."
        return "\n".join([heading, *list(self._entries)])


OWN_LOG = OwnLog()


def recent_log() -> str:
    try:
        done = subprocess.run(
            (*_LOG, f"--lines={LOG_LINES}"),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=20,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired):
        return "This machine keeps no service log."
    return done.stdout.strip() or "The log is empty, or this user may not read it: try with sudo."


def _versions() -> dict[str, str]:
    versions = {"tablekeeper": __version__, "Python": platform.python_version()}
    versions["System"] = platform.platform()
    with contextlib.suppress(OSError, KeyError):
        versions["OS"] = platform.freedesktop_os_release()["PRETTY_NAME"]
    with contextlib.suppress(OSError):
        versions["Board"] = _BOARD.read_text(errors="replace").rstrip("\0")
    for package in _PACKAGES:
        with contextlib.suppress(metadata.PackageNotFoundError):
            versions[package] = metadata.version(package)
    return versions
