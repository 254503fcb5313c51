"""A long history: importing it, reading its pages and exporting it, while somebody presses."""

import asyncio
import json
import re
import sys
import tempfile
from collections.abc import Awaitable
from pathlib import Path
from statistics import median
from time import monotonic
from typing import Any, TypeVar
from urllib.request import ProxyHandler, Request, build_opener

from websockets.asyncio.client import connect

from benchmarks.figures import Figure
from benchmarks.sound import Presses
from benchmarks.stage import FullTable, Stage
from tablekeeper.sensing.input_mapper import BIG_KEY
from tablekeeper.web.middleware import COOKIE
from tests.history.logs import years_of_plays

T = TypeVar("T")

FEW, MANY = 2000, 20_000
READINGS = 15
CHILD_MEBIBYTES = 280
"""What a Zero 2 W can spare, and the limit that the table gives an import."""

_MEASURED_COMMAND = """
import sys
from tablekeeper.cli.main import main
status = main(sys.argv[1:])
print(open("/proc/self/status").read(), file=sys.stderr)
sys.exit(status)
"""


async def figures(stage: Stage) -> list[Figure]:
    folder = Path(tempfile.mkdtemp(dir=stage.folder))
    files = {count: folder / f"{count}.json" for count in (FEW, MANY)}
    for count, file in files.items():
        file.write_text(years_of_plays(count).text())
    found = await _commands(files, folder)
    for count, file in files.items():
        async with stage.table() as table:
            found += await _at_the_table(table, file, count)
    return found


async def _commands(files: dict[int, Path], folder: Path) -> list[Figure]:
    few = median([(await _run("import", files[FEW], f"--data={folder}/{n}"))[0] for n in range(3)])
    many, importing = await _run("import", files[MANY], f"--data={folder}/many")
    forms = ("--json", "--csv", "--bgstats")
    exporting = max([(await _run("history", form, f"--data={folder}/many"))[1] for form in forms])
    return [
        Figure(f"`tablekeeper import` of {FEW:,} plays", few, "s", most=2),
        Figure(f"… and of {MANY:,}", many, "s", most=round(few * MANY / FEW, 1)),
        Figure("… the most memory of that process", importing, "MiB", most=CHILD_MEBIBYTES),
        Figure("… and of one that exports them", exporting, "MiB", most=CHILD_MEBIBYTES),
    ]


async def _run(*arguments: object) -> tuple[float, float]:
    """The seconds that a command takes from its start, and its most memory."""
    began = monotonic()
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", _MEASURED_COMMAND, *map(str, arguments)),
        stdout=asyncio.subprocess.DEVNULL,
        stderr=asyncio.subprocess.PIPE,
    )
    said = (await child.communicate())[1].decode()
    assert child.returncode == 0, said
    return monotonic() - began, _peak_mebibytes(said)


def _peak_mebibytes(status: str) -> float:
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


class _Judge:
    """The Judge's page, on the table's own machine."""

    def __init__(self, port: int) -> None:
        self._url = f"http://127.0.0.1:{port}"

    async def fetch(self, path: str, method: str = "GET", body: bytes | None = None) -> bytes:
        def fetch() -> bytes:
            request = Request(
                self._url + path, body, {"Cookie": f"{COOKIE}={32 * '0'}"}, method=method
            )
            with build_opener(ProxyHandler({})).open(request) as reply:
                return reply.read()

        return await asyncio.to_thread(fetch)

    async def read(self, path: str) -> Any:
        return json.loads(await self.fetch(f"/history/{path}"))

    async def imports(self, file: Path, count: int) -> None:
        await self.fetch("/history/import?name=log", "PUT", file.read_bytes())
        await self._until_stage("preview")
        await self.fetch("/history/import/confirm", "POST")
        state = await self._until_stage("done")
        assert state["report"]["plays"]["added"] == count
        await asyncio.sleep(5)  # the table takes the records in, and backs them up

    async def _until_stage(self, stage: str) -> Any:
        while (state := await self.read("import"))["stage"] != stage:
            assert not state["error"], state["error"]
            await asyncio.sleep(0.3)
        return state

    async def page_times(self, count: int) -> dict[str, float]:
        """Each page's median, for the person and the game with the most plays."""
        person, game = [(await self.read(kind))["items"][0] for kind in ("people", "games")]
        assert person["plays"] == count
        play = (await self.read(f"plays?game={game['id']}"))["plays"][0]["number"]
        pages = {
            "the latest plays": "plays",
            "a person's first plays": f"plays?person={person['id']}&page={count}",
            "plays by every filter": f"plays?person={person['id']}&game={game['id']}&from=0",
            "a play": f"plays/{play}",
            "all people": "people",
            "a person": f"people/{person['id']}",
            "all games": "games",
            "a game": f"games/{game['id']}",
            "a search of the shelf": "shelf?find=number&order=latest",
            "tonight": "tonight",
        }
        return {
            name: median([await self._milliseconds(path) for _ in range(READINGS)])
            for name, path in pages.items()
        }

    async def _milliseconds(self, path: str) -> float:
        await asyncio.sleep(0.03)
        began = monotonic()
        await self.fetch(f"/history/{path}")
        return (monotonic() - began) * 1000

    async def exports(self, count: int) -> None:
        for form, mark in (("json", b'"number"'), ("csv", b",Host,"), ("bgsplay", b'"playDate"')):
            assert (await self.fetch(f"/api/history.{form}")).count(mark) == count


async def _at_the_table(table: FullTable, file: Path, count: int) -> list[Figure]:
    judge = _Judge(await table.port())
    await table.seat_everybody()
    presses = Presses(table)

    async def while_pressing(work: Awaitable[T]) -> T:
        task = asyncio.ensure_future(work)
        while not task.done():
            await presses.press()
        return task.result()

    await while_pressing(judge.imports(file, count))
    times = await while_pressing(judge.page_times(count))
    await while_pressing(judge.exports(count))
    slowest = max(times, key=times.__getitem__)
    heard = presses.figures("meanwhile")
    memory = _peak_mebibytes(Path(f"/proc/{table.process.pid}/status").read_text())
    return [
        Figure(
            f"With {count:,} plays, the slowest page: {slowest}", times[slowest], "ms", most=100
        ),
        *(heard[0], heard[2]),
        Figure("… the daemon's most memory", memory, "MiB", most=120),
        Figure(
            "… the most that a press sends a page", await _bytes_a_press(table) / 1000, "kB", most=8
        ),
    ]


async def _bytes_a_press(table: FullTable) -> int:
    """Unpacked, to a German page: in the lobby, and then in Any game for eight."""
    url, sizes = f"ws://127.0.0.1:{await table.port()}/live?language=de", []
    async with connect(url, proxy=None) as socket:

        async def sent() -> int:
            size = 0
            try:
                while True:
                    size += len(await asyncio.wait_for(socket.recv(decode=False), 0.3))
            except TimeoutError:
                return size

        await sent()
        for seat, key in (
            (1, BIG_KEY),
            (8, "4"),
            (8, "#"),
            (8, BIG_KEY),
            (1, BIG_KEY),
            (1, "7"),
            (1, "#"),
        ):
            await table.keys(seat, key)
            sizes.append(await sent())
    assert all(sizes), "every press is heard of"
    return max(sizes)
