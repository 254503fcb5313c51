"""A home network of the test's own: the table and each other device in a network namespace.

    def test_something(network, start_site, pages):
        site = start_site(network=network)
        ann = pages.guest(site, network.devices[0])  # has scanned the code, and is at /seat
        with network.devices[0].unplugged():
            ...

Nothing here touches the machine's own network, and nothing can leave the namespaces.
"""

import ctypes
import os
import shlex
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.programs import need
from tests.web.daemon import until

TABLE_ADDRESS = "192.168.77.1"

_CLONE_NEWNET = 0x40000000


class Namespace:
    """It lasts as long as a process that waits on a pipe, so a killed test leaves none behind."""

    def __init__(self):
        self._holder = subprocess.Popen(
            [need("unshare"), "--net", "sh", "-c", "echo ready; exec cat"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        if not self._holder.stdout.readline():
            self.close()
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up("making a network namespace needs root")
        self.pid = self._holder.pid
        self.prefix = [need("nsenter"), f"--net=/proc/{self.pid}/ns/net"]
        """Put this before a command to run it here."""
        self.ip("link set lo up")

    def ip(self, *commands):
        batch = "\n".join(commands)
        subprocess.run(
            [*self.prefix, need("ip"), "-batch", "-"], input=batch, text=True, check=True
        )

    @contextmanager
    def entered(self):
        """The sockets and processes that this thread makes meanwhile belong to the namespace."""
        with Path("/proc/thread-self/ns/net").open() as before:
            with Path(f"/proc/{self.pid}/ns/net").open() as inside:
                _set_namespace(inside)
            try:
                yield
            finally:
                _set_namespace(before)

    def wrapper(self, program, folder):
        """A script that runs a program here, for a tool that takes only a program's path."""
        script = folder / f"in-{self.pid}"
        script.write_text(f'#!/bin/sh\nexec {shlex.join([*self.prefix, program])} "$@"\n')
        script.chmod(0o755)
        return script

    def close(self):
        self._holder.communicate()


class OtherDevice(Namespace):
    """A phone or a TV, with an address of its own."""

    def __init__(self, table, number):
        super().__init__()
        self.address = f"192.168.77.{number}"
        self._table, self._link = table, f"device{number}"
        table.ip(
            f"link add {self._link} type veth peer name wlan0 netns {self.pid}",
            f"link set {self._link} master home up",
        )
        # Chromium drops its requests if a link changes, as one does when its IPv6 address comes.
        self.ip(
            "link set wlan0 addrgenmode none",
            f"address add {self.address}/24 dev wlan0",
            "link set wlan0 up",
        )
        show = [*self.prefix, need("ip"), "link", "show", "wlan0"]
        until(lambda: b"state UP" in subprocess.check_output(show))

    @contextmanager
    def unplugged(self):
        """Every packet is lost and nobody is told, as when a battery dies or the Wi-Fi fades."""
        self._table.ip(f"link set {self._link} nomaster")
        try:
            yield
        finally:
            self._table.ip(f"link set {self._link} master home", "neighbour flush all")
            self.ip("neighbour flush all")


class Network:
    def __init__(self, devices=2):
        self.table = Namespace()
        self.table.ip(
            "link add home address 02:00:00:00:77:01 type bridge",
            f"address add {TABLE_ADDRESS}/24 dev home",
            "link set home up",
        )
        self.devices = [OtherDevice(self.table, 2 + index) for index in range(devices)]

    def close(self):
        for namespace in (*self.devices, self.table):
            namespace.close()


def _set_namespace(file):
    if ctypes.CDLL(None, use_errno=True).setns(file.fileno(), _CLONE_NEWNET):
        raise OSError(ctypes.get_errno(), "setns")
