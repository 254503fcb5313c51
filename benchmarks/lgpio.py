"""What lgpio adds on a Pi, which the mock pins of the other measures leave out."""

import asyncio
import subprocess
import sys
from pathlib import Path
from statistics import median
from time import monotonic

from benchmarks.figures import Figure
from benchmarks.live import IDLE_SECONDS
from benchmarks.process import ROOT, running
from benchmarks.stage import Stage
from benchmarks.subjects.lgpio_pins import EDGES

LIBRARY = ROOT / ".tools/peer/lgpio"


async def figures(stage: Stage) -> list[Figure]:
    if not LIBRARY.exists():
        print("lgpio has no wheel for this Python, so it is not measured.", file=sys.stderr)
        return []
    chip = stage.folder / "gpiochip.so"
    source = ROOT / "benchmarks/subjects/gpiochip.c"
    await asyncio.to_thread(subprocess.check_call, ["cc", "-shared", "-fPIC", "-o", chip, source])
    command = (Path(sys.executable), "benchmarks.subjects.lgpio_pins", LIBRARY)
    async with running(*command, folder=stage.folder, LD_PRELOAD=str(chip)) as pins:
        await pins.until(lambda: pins.told["waiting"])
        size = pins.mebibytes()
        pins.nudge()
        await pins.until(lambda: pins.told["watching"])
        used, began = pins.cpu_seconds(), monotonic()
        await asyncio.sleep(IDLE_SECONDS)
        share = (pins.cpu_seconds() - used) / (monotonic() - began) * 100
        added = pins.mebibytes() - size
        pins.nudge()
        await pins.until(lambda: len(pins.told["edge"]) == EDGES)
    delay = median(seconds for [seconds] in pins.told["edge"]) * 1e6
    return [
        Figure("What lgpio adds on a Pi: share of a core, always", share, "%"),
        Figure("… to each press, median", delay, "µs"),
        Figure("… and to the memory", added, "MiB"),
    ]
