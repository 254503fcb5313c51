"""What the doctor examines, and the form of what it finds."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct, field

from tablekeeper.clock import Clock
from tablekeeper.devices.buzzer import Buzzer
from tablekeeper.devices.nodes.link import Nodes
from tablekeeper.devices.wiring import Wiring
from tablekeeper.engine.table import Table
from tablekeeper.game_registry import GameRegistry
from tablekeeper.sensing.enrolment import Enrolment
from tablekeeper.sensing.latest_readings import LatestReadings


class Bench(Struct, frozen=True, kw_only=True):
    """A running table's drivers, or as many of them as would open without one."""

    wiring: Wiring
    registry: GameRegistry
    data: Path
    virtual: bool
    clock: Clock
    opened_at: float
    inputs: LatestReadings
    nodes: Nodes
    enrolment: Callable[[], Enrolment]
    pins: Any = None
    buzzer: Buzzer | None = None
    table: Table | None = None
    unopened: dict[str, str] = field(default_factory=dict)
    """What went wrong in opening the `pins`, `buzzer`, `switches` or `data`, and then the fix."""


class Finding(Struct, frozen=True):
    verdict: Literal["ok", "note", "failed"]
    subject: str
    text: str
    fix: str = ""


def ok(subject: str, text: str, fix: str = "") -> Finding:
    return Finding("ok", subject, text, fix)


def note(subject: str, text: str, fix: str = "") -> Finding:
    return Finding("note", subject, text, fix)


def failed(subject: str, text: str, fix: str) -> Finding:
    return Finding("failed", subject, text, fix)


def refused(subject: str, error: str) -> Finding:
    """From one of our own errors, whose last sentence is the fix."""
    text, stop, fix = error.rpartition(". ")
    return failed(subject, text + stop.strip(), fix) if stop else failed(subject, error, error)
