"""A running table, and a terminal beside it."""

import argparse
import asyncio
import contextlib
import subprocess
import sys
import threading
import time

from tablekeeper.app import control_socket
from tablekeeper.app.config import find_config
from tablekeeper.cli.commands.run import running

TIMEOUT = 20


class Running:
    """`tablekeeper run` on a thread, so that a test can reach into it."""

    def __init__(self, data, virtual=True):
        self.data = data
        self._virtual = virtual
        self.errors = []
        ready = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._run(ready)))
        self._thread.start()
        assert ready.wait(TIMEOUT)

    async def _run(self, ready):
        self._loop, self._stopped = asyncio.get_running_loop(), asyncio.Event()
        self._loop.set_exception_handler(lambda loop, context: self.errors.append(context))
        flags = argparse.Namespace(virtual=self._virtual, data=self.data, port=0, lan=False)
        async with running(find_config(None), flags) as server:
            self.server, self.host = server, server._host
            ready.set()
            await self._stopped.wait()

    def do(self, job):
        async def on_the_loop():
            return job()

        return asyncio.run_coroutine_threadsafe(on_the_loop(), self._loop).result(TIMEOUT)

    def until(self, condition):
        deadline = time.monotonic() + TIMEOUT
        while not self.do(condition):
            assert time.monotonic() < deadline
            time.sleep(0.01)

    def connect(self):
        link = control_socket.connect(control_socket.places(self.data, None))
        link.settimeout(TIMEOUT)
        return link

    def stop(self):
        self._loop.call_soon_threadsafe(self._stopped.set)
        self._thread.join(TIMEOUT)
        assert self.errors == []

    @property
    def table(self):
        return self.host.table

    @property
    def nodes_up(self):
        return len(self.host.table.sensing.devices.working)


class Terminal:
    def __init__(self, *argv):
        command = [sys.executable, "-m", "tablekeeper", *map(str, argv)]
        pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
        self.process = subprocess.Popen(command, **pipes, stderr=subprocess.STDOUT, text=True)
        self._deadline = threading.Timer(TIMEOUT, self.process.kill)
        self._deadline.start()

    def see(self, words):
        assert any(words in line for line in self.process.stdout), f"no {words!r}"
        return self

    def type(self, line):
        print(line, file=self.process.stdin, flush=True)
        return self

    def close(self):
        self._deadline.cancel()
        self.process.kill()
        self.process.communicate()


def terminal(*argv):
    return contextlib.closing(Terminal(*argv))
