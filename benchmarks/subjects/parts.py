"""What is added to the measured daemon, which runs over the stand-in chips of `tests/pi`.

The environment chooses the rest. With MOCK_PINS, gpiozero's mock pins take lgpio's place, as the
peer has a virtual platform. With STALL_SECONDS, the disk stalls for that long, rests as long, and
stalls again. With RC522_TAGS, SPI has a model of an RC522 for each tag, whose work is charged to
the daemon. DESERTED_SECONDS shortens the ten minutes after which the buzzer sleeps.
"""

import math
import os
import sqlite3
import sys
from functools import partial
from time import monotonic, sleep
from types import SimpleNamespace
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPWMPin

from benchmarks.subjects import wire
from tablekeeper.api.places import split
from tablekeeper.api.signals import Cue, Signal
from tablekeeper.api.view import View
from tablekeeper.app.daemon import Daemon
from tablekeeper.cli.commands import run
from tablekeeper.devices.readings import Reading, Tags
from tablekeeper.devices.wiring import DEFAULT_PINS
from tablekeeper.outputs import sound_and_lights


class Pin(MockPWMPin):
    sounded: float | None = None

    def _set_state(self, value: float) -> None:
        super()._set_state(value)
        self.sounded = monotonic() if value else None

    def _change_state(self, value: float) -> bool:
        self.states.clear()
        return super()._change_state(value)


class Witness:
    """Tells of faults, of tags, and of when each tick and siren was due."""

    def __init__(self, daemon: Daemon) -> None:
        self._runs_out = 0.0
        daemon.table.subscribe("benchmark", signal=self._hear, view=self._see, reading=self._read)

    def _see(self, view: View) -> None:
        if view.faults:
            wire.tell("fault")
        if view.glass and view.glass.running:
            self._runs_out = view.glass.at + view.glass.left

    def _hear(self, signal: Signal) -> None:
        if signal.cue in (Cue.TICK, Cue.TIME_UP):
            # Ticks fall on the whole seconds before the end.
            wire.tell(signal.cue.name, self._runs_out - math.ceil(self._runs_out - monotonic()))

    def _read(self, reading: Reading) -> None:
        if isinstance(reading, Tags) and reading.uids and reading.device.startswith("reader:"):
            wire.tell("tag", split(reading.device)[1])


def work_mock_pins(daemon: Daemon, pins: MockFactory) -> None:
    """Make the presses that are asked for, and tell when each click reached the buzzer's pin."""
    buzzer = pins.pin(DEFAULT_PINS["buzzer"])

    def hear(signal: Signal) -> None:
        sounded, buzzer.sounded = buzzer.sounded, None
        if signal.cue == Cue.CLICK and signal.seat is None:
            wire.answered(sounded or monotonic())  # at the start, the buzzer may still be waking

    def switch(seat: int, closed: bool) -> None:
        button = pins.pin(DEFAULT_PINS[f"big-{seat}"])
        (button.drive_low if closed else button.drive_high)()

    daemon.table.subscribe("mock pins", signal=hear)
    wire.listen(switch)


class ModelledSpi:
    """Stands in for spidev."""

    def __init__(self, tags: list[str]) -> None:
        self._tags = tags

    def open(self, bus: int, chip_select: int) -> None:
        from tests.firmware.models.mfrc522 import Mfrc522
        from tests.firmware.models.tag import Tag

        self._chip = Mfrc522(lambda: monotonic() * 1e6)
        self._chip.put(Tag(self._tags[chip_select]))

    def xfer2(self, sent: list[int]) -> list[int]:
        return list(self._chip.transfer(bytes(sent)))

    def close(self) -> None:
        """No file is open."""


def stall_the_disk(seconds: float) -> None:
    """SQLite calls back as it begins a statement, so the stall is inside the journal's commit."""
    connect, rested_at = sqlite3.connect, monotonic()

    def stall(statement: str) -> None:
        nonlocal rested_at
        if statement == "COMMIT" and monotonic() > rested_at:
            sleep(seconds)
            rested_at = monotonic() + seconds
            wire.tell("stall")

    def connect_slowly(*arguments: Any, **options: Any) -> sqlite3.Connection:
        db = connect(*arguments, **options)
        db.set_trace_callback(stall)
        return db

    sqlite3.connect = connect_slowly


def watched(real_table: Any, pins: MockFactory | None, *arguments: Any, **options: Any) -> Daemon:
    daemon = real_table(*arguments, **options)
    Witness(daemon)
    if pins:
        work_mock_pins(daemon, pins)
    return daemon


def fit() -> None:
    pins = None
    if "MOCK_PINS" in os.environ:
        pins = MockFactory(revision="c03111", pin_class=Pin)
        run.open_pins = lambda backend: pins
    run.real_table = partial(watched, run.real_table, pins)
    if stall_seconds := os.environ.get("STALL_SECONDS"):
        stall_the_disk(float(stall_seconds))
    if tags := os.environ.get("RC522_TAGS"):
        sys.modules["spidev"] = SimpleNamespace(SpiDev=partial(ModelledSpi, tags.split()))
    if seconds := os.environ.get("DESERTED_SECONDS"):
        sound_and_lights.DESERTED_SECONDS = float(seconds)
