"""Tells systemd how the daemon is doing. Without systemd, it says nothing."""

import contextlib
import os
import socket
from functools import partial

from tablekeeper.clock import Clock


def notify(state: str) -> None:
    if not (address := os.environ.get("NOTIFY_SOCKET")):
        return
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as link, contextlib.suppress(OSError):
        link.setblocking(False)
        link.sendto(state.encode(), f"\0{address[1:]}" if address[0] == "@" else address)


def feed_watchdog(clock: Clock) -> None:
    """From the main loop, so that systemd restarts a daemon whose loop has hung."""
    microseconds = os.environ.get("WATCHDOG_USEC", "")
    if microseconds.isdecimal() and int(microseconds):
        notify("WATCHDOG=1")
        clock.call_at(clock.now() + int(microseconds) / 3e6, partial(feed_watchdog, clock))
