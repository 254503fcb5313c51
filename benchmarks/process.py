"""A measured process, seen from outside. Memory and processor time come from Linux's /proc."""

import asyncio
import contextlib
import os
import re
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from time import monotonic

ROOT = Path(__file__).parent.parent
TIMEOUT = 30


class Process:
    def __init__(self, child: asyncio.subprocess.Process, spawned: float) -> None:
        self.spawned = spawned
        self.presses = 0
        self.told: defaultdict[str, list[list[float]]] = defaultdict(list)
        self.printed = ""
        self.pid = child.pid
        self._child = child

    async def listen(self) -> None:
        async for line in self._child.stdout:
            if line.startswith(b"= "):
                topic, *values = line[2:].decode().split()
                self.told[topic].append([float(value) for value in values])
            else:
                self.printed += line.decode()

    async def press(self, seat: int) -> None:
        self.presses += 1
        self._child.stdin.write(f"close {seat} {monotonic()}\n".encode())
        await asyncio.sleep(0.01)
        self._child.stdin.write(f"open {seat} 0\n".encode())

    async def answers(self) -> list[list[float]]:
        """For each press: when it was sent, felt and answered."""
        await self.until(lambda: len(self.told["press"]) == self.presses)
        return self.told["press"]

    async def until(self, condition: Callable[[], object]) -> None:
        async with asyncio.timeout(TIMEOUT):
            while not condition():
                if self._child.returncode is not None:
                    raise RuntimeError(f"A measured process has ended.\n{self.printed}")
                await asyncio.sleep(0.02)

    def mebibytes(self) -> float:
        return resident_mebibytes(self._child.pid)

    def cpu_seconds(self) -> float:
        """Of all its threads, from the scheduler: /proc's usual count has steps of 10 ms."""
        threads = Path(f"/proc/{self._child.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def resident_mebibytes(pid: int) -> float:
    return int(re.search(r"Rss:\s*(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text())[1]) / 1024


@contextlib.asynccontextmanager
async def running(
    python: Path, module: str, *arguments: object, folder: Path, **settings: str
) -> AsyncIterator[Process]:
    """Byte-code is cached in `folder`, whatever the user's own settings are."""
    environment = {k: v for k, v in os.environ.items() if not k.startswith("PYTHON")} | settings
    environment |= {"PYTHONPYCACHEPREFIX": str(folder / "byte-code"), "TMPDIR": str(folder)}
    command = (python, "-m", module, *map(str, arguments))
    pipe, spawned = asyncio.subprocess.PIPE, monotonic()
    child = await asyncio.create_subprocess_exec(
        *command, stdin=pipe, stdout=pipe, env=environment, cwd=ROOT
    )
    process = Process(child, spawned)
    listening = asyncio.create_task(process.listen())
    try:
        yield process
    finally:
        if child.returncode is None:
            child.terminate()
        await child.wait()
        await listening
