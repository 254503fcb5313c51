"""What the measured daemon has in place of a Pi. All of it lies below the drivers.

The pins are gpiozero's mock ones, and the I2C device takes as long as a wire at 100 kHz. With
STALL_SECONDS in the environment, the disk stalls for that long, rests as long, and stalls again.
With RC522_TAGS, SPI has a model of an RC522 for each tag, whose work is charged to the daemon.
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
from tablekeeper.devices import hardware
from tablekeeper.devices.hardware import open_display_bus
from tablekeeper.devices.readings import Reading, Tags
from tablekeeper.devices.wiring import DEFAULT_PINS, DisplayWiring

SECONDS_A_BYTE = 9 / 100_000  # eight bits and the acknowledgement


class Pin(MockPWMPin):
    sounded: float | None = None

    def _set_state(self, value: float) -> None:
        super()._set_state(value)
        self.sounded = monotonic() if value else None

    def _change_state(self, value: float) -> bool:
        self.states.clear()
        return super()._change_state(value)


class Ear:
    """Tells when a signal reached the buzzer's pin. It hears each signal after the buzzer has."""

    def __init__(self, daemon: Daemon, buzzer: Pin) -> None:
        self._buzzer = buzzer
        self._runs_out: float | None = None
        daemon.table.subscribe("benchmark", signal=self._hear, view=self._note_the_glass)

    def _note_the_glass(self, view: View) -> None:
        if view.glass and view.glass.running:
            self._runs_out = view.glass.at + view.glass.left_at(view.glass.at)

    def _hear(self, signal: Signal) -> None:
        sounded, self._buzzer.sounded = self._buzzer.sounded, None
        if signal.cue == Cue.CLICK and signal.seat is None:
            wire.answered(sounded)
        elif signal.cue in (Cue.TICK, Cue.TIME_UP) and self._runs_out and sounded:
            # Ticks fall on the whole seconds before the end.
            wire.tell("alarm", self._runs_out - math.ceil(self._runs_out - sounded), sounded)


class SlowI2c:
    """Stands in for the kernel's device, under luma."""

    def __init__(self, port: int) -> None:
        self._bytes, self._told = 0, monotonic()

    def write_i2c_block_data(self, address: int, control: int, values: list[int]) -> None:
        self._carry(2 + len(values))

    def i2c_rdwr(self, message: Any) -> None:
        self._carry(1 + len(message))

    def close(self) -> None:
        """No file is open."""

    def _carry(self, count: int) -> None:
        sleep(count * SECONDS_A_BYTE)
        self._bytes += count
        if monotonic() > self._told + 1:
            wire.tell("bus", self._bytes * SECONDS_A_BYTE)
            self._bytes, self._told = 0, monotonic()


def open_slow_bus(wiring: DisplayWiring) -> Any:
    import smbus2

    smbus2.SMBus = SlowI2c
    return open_display_bus(wiring)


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


def tell_of_tags(reading: Reading) -> None:
    if isinstance(reading, Tags) and reading.uids and reading.device.startswith("reader:"):
        wire.tell("tag", split(reading.device)[1])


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


def watched(real_table: Any, pins: MockFactory, *arguments: Any, **options: Any) -> Daemon:
    daemon = real_table(*arguments, **options)
    buttons = {seat: pins.pin(DEFAULT_PINS[f"big-{seat}"]) for seat in range(1, 6)}
    Ear(daemon, pins.pin(DEFAULT_PINS["buzzer"]))
    if "RC522_TAGS" in os.environ:
        daemon.table.subscribe("tags", reading=tell_of_tags)
    wire.listen(
        lambda seat, closed: buttons[seat].drive_low() if closed else buttons[seat].drive_high()
    )
    return daemon


def fit() -> None:
    mock_pins = MockFactory(revision="c03111", pin_class=Pin)
    run.open_pins = lambda backend: mock_pins
    hardware.open_display_bus = open_slow_bus
    run.real_table = partial(watched, run.real_table, mock_pins)
    if stall_seconds := os.environ.get("STALL_SECONDS"):
        stall_the_disk(float(stall_seconds))
    if tags := os.environ.get("RC522_TAGS"):
        sys.modules["spidev"] = SimpleNamespace(SpiDev=partial(ModelledSpi, tags.split()))
