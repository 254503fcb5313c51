"""From the edge on a button's line to the first edge on the buzzer's, on the real lgpio."""

import asyncio
import contextlib
import itertools
import random
import signal
from bisect import bisect_left
from statistics import median
from time import monotonic

from benchmarks import pages
from benchmarks.figures import Figure, p99
from benchmarks.stage import BUTTONS, GLASS_SECONDS, FullTable, Stage
from tablekeeper.api.places import SEATS
from tablekeeper.api.signals import Cue
from tablekeeper.devices.wiring import DEFAULT_PINS
from tablekeeper.outputs.tunes import TUNES

PRESSES = 1000
GLASSES = 11
STALL_SECONDS = 0.5
IDLE_SECONDS = 15
WAKINGS = 40
PAGES = [*(("seat", seat) for seat in SEATS), ("scoreboard",), ("scoreboard",), ("judge",)]

_LONGEST_WAIT = 0.04
"""A click that has not begun by then counts as missing. Presses are further apart."""


class Presses:
    """Presses the big buttons in turn, and then works out what was heard of each press."""

    def __init__(self, table: FullTable) -> None:
        self._table = table
        self._began = monotonic()
        self._seats = itertools.cycle(BUTTONS)
        self._chance = random.Random(1)

    async def press(self) -> None:
        self._table.press(next(self._seats))
        await asyncio.sleep(self._chance.uniform(0.045, 0.06))

    def figures(self, how: str, most_ms: float = 5) -> list[Figure]:
        """A press is left out if a tick or the siren had the buzzer, since it gets no click."""
        [(hertz, ms)] = TUNES[Cue.CLICK].notes
        cycles = self._cycles()
        delays, missing = [], 0
        for pressed in self._presses_with_the_buzzer_free():
            click = cycles[
                bisect_left(cycles, pressed) : bisect_left(cycles, pressed + _LONGEST_WAIT)
            ]
            missing += len(click) < 0.9 * hertz * ms / 1000
            delays.append((click[0] - pressed if click else _LONGEST_WAIT) * 1000)
        return [
            Figure(
                f"Press to sound {how}, p99 of {len(delays):,}", p99(delays), "ms", most=most_ms
            ),
            Figure("… the median", median(delays), "ms"),
            Figure("… clicks that were silent or cut short", missing, "", most=0),
        ]

    def lateness_ms(self) -> list[float]:
        """Of each tick and siren, which are told from a click by their higher pitch."""
        cycles = self._cycles()
        high = [at for at, following in itertools.pairwise(cycles) if following - at < 1 / 3000]
        return [(high[bisect_left(high, due)] - due) * 1000 for due, _ in self._alarms()]

    def _cycles(self) -> list[float]:
        changes = self._table.header.changes(DEFAULT_PINS["buzzer"], self._began)
        return [change.at for change in changes if change.level == 1]

    def _alarms(self) -> list[tuple[float, float]]:
        """When each was due, and when it should end."""
        return [
            (due, due + sum(ms for _, ms in TUNES[cue].notes) / 1000)
            for cue in (Cue.TICK, Cue.TIME_UP)
            for [due] in self._table.process.told[cue.name]
            if due > self._began
        ]

    def _presses_with_the_buzzer_free(self) -> list[float]:
        alarms, header = self._alarms(), self._table.header
        return [
            change.at
            for seat in BUTTONS
            for change in header.changes(DEFAULT_PINS[f"big-{seat}"], self._began)
            if change.level == 0
            and not any(due - _LONGEST_WAIT < change.at < end + 0.02 for due, end in alarms)
        ]


async def figures(stage: Stage) -> list[Figure]:
    return [*await _alone(stage), *await _under_load(stage), *await _idle(stage)]


async def _alone(stage: Stage) -> list[Figure]:
    async with stage.table() as table:
        await table.seat_everybody()
        presses = Presses(table)
        for _ in range(PRESSES):
            await presses.press()
        return presses.figures("on lgpio")


async def _under_load(stage: Stage) -> list[Figure]:
    async with contextlib.AsyncExitStack() as stack:
        broker = stack.enter_context(stage.broker())
        listener = broker.listen()
        table = await stack.enter_async_context(
            stage.table(readers=True, settings=broker.settings(), STALL_SECONDS=str(STALL_SECONDS))
        )
        port, daemon = await table.port(), table.process
        await table.seat_everybody()
        watchers = [await stack.enter_async_context(pages.opened(port, *page)) for page in PAGES]
        await table.start_any_game()
        presses = Presses(table)
        for glass in range(GLASSES):
            if glass == 4:  # the rest is long enough to give the connection up, and try a new one
                broker.process.send_signal(signal.SIGSTOP)
                stack.callback(broker.process.send_signal, signal.SIGCONT)
            await table.go_round()
            table.move_a_tag()
            run_out = monotonic() + GLASS_SECONDS + 0.1
            while monotonic() < run_out:
                await presses.press()
        await asyncio.sleep(2)
        late = presses.lateness_ms()
        assert len(late) == GLASSES * 6, "each glass has five ticks and a siren"
        assert all(page.views > GLASSES * 50 for page in watchers)
        assert len(listener.all("tablekeeper/event")) >= 4
        assert len(daemon.told["stall"]) >= GLASSES
        assert len({seat for [seat] in daemon.told["tag"]}) == 5, "every reader has read a tag"
        return [
            *presses.figures("under load"),
            Figure(f"A tick's lateness under load, worst of {len(late)}", max(late), "ms", most=5),
        ]


async def _idle(stage: Stage) -> list[Figure]:
    async with stage.table() as table:
        await table.seat_everybody()
        attended = await _share_of_a_core(table)
    async with stage.table(DESERTED_SECONDS="0.1") as table:
        await table.seat_everybody()
        deserted = await _share_of_a_core(table)
        presses = Presses(table)
        for _ in range(WAKINGS):
            await presses.press()
            await asyncio.sleep(0.2)
        return [
            *presses.figures("at a deserted table", most_ms=25)[::2],
            Figure("Idle, with people at the table: share of a core", attended, "%"),
            Figure("… and deserted", deserted, "%"),
        ]


async def _share_of_a_core(table: FullTable) -> float:
    await asyncio.sleep(2)
    used, began = table.process.cpu_seconds(), monotonic()
    await asyncio.sleep(IDLE_SECONDS)
    return (table.process.cpu_seconds() - used) / (monotonic() - began) * 100
