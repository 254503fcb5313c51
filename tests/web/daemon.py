"""The real `tablekeeper run`, in a process of its own."""

import json
import re
import subprocess
import sys
import time
from contextlib import nullcontext
from urllib.request import ProxyHandler, build_opener

TIMEOUT = 30

#: In the loopback range, but not the machine's own name, so whoever uses it is a guest.
LAN_ADDRESS = "127.0.0.2"

# The command itself, on a "network" that never leaves this machine.
_TABLEKEEPER = f"""
import tablekeeper.network.address as address
address.lan_address = lambda: "{LAN_ADDRESS}"
from tablekeeper.cli.main import main
raise SystemExit(main())
"""


def until(condition, seconds=TIMEOUT):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return found


class Daemon:
    """A virtual table on a free port. It keeps that port and its data when it starts again."""

    def __init__(self, folder, settings="", flags=(), network=None):
        self._network = network
        folder.mkdir(exist_ok=True)
        self.folder = folder
        self.flags = list(flags)
        self.port = 0
        (folder / "table.toml").write_text(settings)
        self.start()

    def start(self):
        command = [sys.executable, "-c", _TABLEKEEPER]
        if self._network:
            command = [*self._network.table.prefix, sys.executable, "-m", "tablekeeper"]
        command += ["run", "--virtual", *self.flags]
        command += ["--config", "table.toml", "--data", "data", "--port", str(self.port)]
        with (self.folder / "stderr").open("a") as stderr:
            self.process = subprocess.Popen(
                command, cwd=self.folder, stdout=subprocess.PIPE, stderr=stderr, text=True
            )
        found = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert found, self.stderr
        self.url, self.port = found[0], int(found[1])

    def stop(self, kill=False):
        (self.process.kill if kill else self.process.terminate)()
        self.process.communicate(timeout=TIMEOUT)

    def restart(self, kill=True):
        self.stop(kill)
        self.start()

    @property
    def stderr(self):
        return (self.folder / "stderr").read_text()

    @property
    def report(self):
        direct = build_opener(ProxyHandler({}))
        with self._here(), direct.open(f"{self.url}/api/report", timeout=TIMEOUT) as reply:
            return json.load(reply)

    def _here(self):
        return self._network.table.entered() if self._network else nullcontext()
