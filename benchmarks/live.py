"""The measures that are taken in real time, on running processes."""

import asyncio
import contextlib
import itertools
import random
from statistics import median
from time import monotonic

from benchmarks import pages
from benchmarks.figures import Figure, p99
from benchmarks.process import Process
from benchmarks.stage import GLASS_SECONDS, FullTable, Stage
from benchmarks.subjects.footprint import PARTS
from tablekeeper.api.places import SEATS

STARTS = 21
PRESSES = 300
READER_PRESSES = 1000
IDLE_SECONDS = 15
GLASSES = 9
STALL_SECONDS = 0.5
PAGES = [*(("seat", seat) for seat in SEATS), ("scoreboard",), ("scoreboard",), ("judge",)]


async def fill_caches(stage: Stage) -> None:
    """The first run of each compiles byte-code, and the peer's stores its parsed settings."""
    async with stage.peer() as peer, stage.table() as table:
        await _first_answer_ms(peer)
        await table.start_adigma()
        async with pages.opened(await table.port(), "judge"):
            await table.turn_the_glass()


async def start(stage: Stage) -> list[Figure]:
    ours, theirs = [], []
    for _ in range(STARTS):
        async with stage.peer() as peer:
            theirs.append(await _first_answer_ms(peer))
        async with stage.table() as table:
            ours.append(await _first_answer_ms(table.process))
    return [Figure("Start, until a press is answered", median(ours), "ms", median(theirs), 0.75)]


async def _first_answer_ms(process: Process) -> float:
    await process.press(1)
    [(_, _, answered)] = await process.answers()
    return (answered - process.spawned) * 1000


async def memory(stage: Stage) -> list[Figure]:
    async with stage.peer() as peer, stage.table(web=False) as bare, stage.table() as paged:
        await _first_answer_ms(peer)
        async with pages.opened(await paged.port(), "seat") as page:
            await asyncio.gather(_play_a_glass(bare), _play_a_glass(paged))
            assert page.views
            theirs = peer.mebibytes()
            return [
                Figure("Memory, web off", bare.process.mebibytes(), "MiB", theirs, 1.1),
                Figure("Memory, a page open", paged.process.mebibytes(), "MiB", theirs, 1.25),
            ]


async def footprint(stage: Stage) -> list[Figure]:
    figures, before = [], 0.0
    async with stage.footprint() as process:
        for part in PARTS:
            await process.until(lambda: len(process.told["loaded"]) > len(figures))
            figures.append(Figure(part, process.mebibytes() - before, "MiB"))
            before += figures[-1].value
            process.nudge()
    return figures


async def _play_a_glass(table: FullTable) -> None:
    await table.start_adigma()
    await table.turn_the_glass()
    await asyncio.sleep(GLASS_SECONDS + 0.5)
    assert table.process.told["alarm"]
    assert table.process.told["bus"]


async def press(stage: Stage) -> list[Figure]:
    async with stage.peer() as peer, stage.table() as table:
        await table.start_adigma()
        for seat in itertools.islice(itertools.cycle(SEATS), PRESSES):
            for process in (table.process, peer):
                await process.press(seat)
                await asyncio.sleep(0.02)
        ours, theirs = [
            median((answered - felt) * 1e6 for _, felt, answered in await process.answers())
            for process in (table.process, peer)
        ]
    return [Figure("Press to buzzer, median", ours, "µs", theirs, 2)]


async def readers_press(stage: Stage) -> list[Figure]:
    async with stage.table(readers=True) as table:
        daemon, chance = table.process, random.Random(1)
        await table.start_adigma()
        await daemon.answers()
        daemon.told["press"].clear()
        daemon.presses = 0
        for number in range(READER_PRESSES):
            await daemon.press(SEATS[number % len(SEATS)])
            await asyncio.sleep(chance.uniform(0.015, 0.04))
            if number % 10 == 0:
                table.move_a_tag()
        presses = [(answered - sent) * 1000 for sent, _, answered in await daemon.answers()]
    assert {seat for [seat] in daemon.told["tag"]} == set(SEATS), "every reader has read a tag"
    name = f"Press to buzzer with five readers, p99 of {len(presses):,}"
    return [Figure(name, p99(presses), "ms", most=5)]


async def load(stage: Stage) -> list[Figure]:
    async with contextlib.AsyncExitStack() as stack:
        broker = stack.enter_context(stage.broker())
        listener = broker.listen()
        table = await stack.enter_async_context(
            stage.table(readers=True, settings=broker.settings(), STALL_SECONDS=str(STALL_SECONDS))
        )
        port, daemon = await table.port(), table.process
        await table.seat_everybody()
        watchers = [await stack.enter_async_context(pages.opened(port, *page)) for page in PAGES]
        await table.start_adigma()
        seconds = await _press_while_sand_falls(table)
        answers = await daemon.answers()
    presses = [(answered - sent) * 1000 for sent, _, answered in answers]
    alarms = [(sounded - due) * 1000 for due, sounded in daemon.told["alarm"]]
    assert len(alarms) == GLASSES * 6, "each glass has five ticks and a siren"
    assert all(page.views > daemon.presses / 2 for page in watchers)
    assert len(listener.all("tablekeeper/event")) >= GLASSES
    stalled = len(daemon.told["stall"]) * STALL_SECONDS / seconds
    assert stalled > 0.25
    busy = sum(bus for [bus] in daemon.told["bus"]) / seconds
    return [
        Figure(f"Press to buzzer under load, p99 of {len(presses):,}", p99(presses), "ms", most=5),
        Figure("… the worst of them", max(presses), "ms"),
        Figure(f"Alarm lateness under load, p99 of {len(alarms)}", p99(alarms), "ms", most=10),
        Figure("… while the disk was stalled for", round(stalled * 100), "%"),
        Figure("… and the bus was busy for", round(busy * 100), "%"),
    ]


async def _press_while_sand_falls(table: FullTable) -> float:
    """Returns the seconds that it took. What was told before is forgotten."""
    daemon, chance, seats = table.process, random.Random(1), itertools.cycle(SEATS)
    await daemon.answers()
    daemon.told.clear()
    daemon.presses, began = 0, monotonic()
    for _ in range(GLASSES):
        await table.turn_the_glass()
        table.move_a_tag()
        run_out = monotonic() + GLASS_SECONDS + 0.1
        while monotonic() < run_out:
            await daemon.press(next(seats))
            await asyncio.sleep(chance.uniform(0.005, 0.05))
    return monotonic() - began


async def idle(stage: Stage) -> list[Figure]:
    async with stage.peer() as peer, stage.table() as table:
        await _first_answer_ms(peer)
        await table.seat_everybody()
        await asyncio.sleep(2)
        processes = table.process, peer
        before, began = [process.cpu_seconds() for process in processes], monotonic()
        await asyncio.sleep(IDLE_SECONDS)
        ours, theirs = [
            (process.cpu_seconds() - used) / (monotonic() - began) * 100
            for process, used in zip(processes, before, strict=True)
        ]
    return [
        Figure("Idle, with six nodes: share of a core", ours, "%", most=0.5),
        Figure("… and the peer's, which has no nodes", theirs, "%"),
    ]
