"""The comparisons with the peer. It has a virtual platform, so the table has mock pins."""

import asyncio
import itertools
from statistics import median

from benchmarks import pages
from benchmarks.figures import Figure
from benchmarks.process import Process
from benchmarks.stage import BUTTONS, GLASS_SECONDS, FullTable, Stage

STARTS = 21
PRESSES = 300


async def fill_caches(stage: Stage) -> None:
    """The first run of each compiles byte-code, and the peer's stores its parsed settings."""
    async with stage.peer() as peer, stage.table(MOCK_PINS="1") as table:
        await _first_answer_ms(peer)
        await table.start_any_game()
        async with pages.opened(await table.port(), "judge"):
            await table.go_round()


async def start(stage: Stage) -> list[Figure]:
    ours, theirs = [], []
    for _ in range(STARTS):
        async with stage.peer() as peer:
            theirs.append(await _first_answer_ms(peer))
        async with stage.table(MOCK_PINS="1") as table:
            ours.append(await _first_answer_ms(table.process))
    return [Figure("Start, until a press is answered", median(ours), "ms", median(theirs), 1)]


async def _first_answer_ms(process: Process) -> float:
    await process.press(1)
    [(_, _, answered)] = await process.answers()
    return (answered - process.spawned) * 1000


async def memory(stage: Stage) -> list[Figure]:
    async with (
        stage.peer() as peer,
        stage.table(web=False, MOCK_PINS="1") as bare,
        stage.table(MOCK_PINS="1") as paged,
    ):
        await _first_answer_ms(peer)
        async with pages.opened(await paged.port(), "seat") as page:
            await asyncio.gather(_play_a_glass(bare), _play_a_glass(paged))
            assert page.views
            theirs = peer.mebibytes()
            return [
                Figure("Memory, web off", bare.process.mebibytes(), "MiB", theirs, 1.15),
                Figure("Memory, a page open", paged.process.mebibytes(), "MiB", theirs, 1.3),
            ]


async def _play_a_glass(table: FullTable) -> None:
    await table.start_any_game()
    table.process.told.pop("fault", None)
    await asyncio.sleep(GLASS_SECONDS + 0.5)
    assert table.process.told["TIME_UP"]
    assert not table.process.told["fault"], "the display and the nodes work"


async def press(stage: Stage) -> list[Figure]:
    async with stage.peer() as peer, stage.table(MOCK_PINS="1") as table:
        await table.seat_everybody()
        for seat in itertools.islice(itertools.cycle(BUTTONS), PRESSES):
            for process in (table.process, peer):
                await process.press(seat)
                await asyncio.sleep(0.02)
        ours, theirs = [
            median((answered - felt) * 1e6 for _, felt, answered in await process.answers())
            for process in (table.process, peer)
        ]
    return [Figure("Press to buzzer on mock pins, median", ours, "µs", theirs, 2)]
