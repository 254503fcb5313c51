"""Presses while a real Mosquitto, connected by TLS, is frozen."""

import asyncio
import itertools
import signal
from time import monotonic

from benchmarks.figures import Figure, p99
from benchmarks.stage import GLASS_SECONDS, Stage
from tablekeeper.api.places import SEATS

GLASSES = 7
"""Long enough for the table to give the connection up, and to try a new one."""


async def figures(stage: Stage) -> list[Figure]:
    with stage.broker() as broker:
        listener = broker.listen()
        async with stage.table(settings=broker.settings()) as table:
            daemon, seats = table.process, itertools.cycle(SEATS)
            await daemon.until(lambda: listener.latest("tablekeeper/status") == "online")
            await table.start_adigma()
            warming_up = len(await daemon.answers())
            broker.process.send_signal(signal.SIGSTOP)
            for _ in range(GLASSES):
                await table.turn_the_glass()
                run_out = monotonic() + GLASS_SECONDS + 0.1
                while monotonic() < run_out:
                    await daemon.press(next(seats))
                    await asyncio.sleep(0.02)
            answers = (await daemon.answers())[warming_up:]
        broker.process.send_signal(signal.SIGCONT)
    presses = [(answered - sent) * 1000 for sent, _, answered in answers]
    measure = f"Press to buzzer with the broker stalled, p99 of {len(presses):,}"
    return [Figure(measure, p99(presses), "ms", most=5)]
