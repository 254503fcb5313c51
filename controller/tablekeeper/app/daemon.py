"""Puts the parts together. A real table and a virtual one differ only in their `Hardware`."""

from collections.abc import Callable
from typing import Protocol

from msgspec import Struct

from tablekeeper.api.game import LOBBY
from tablekeeper.api.gestures import Chance
from tablekeeper.api.view import View
from tablekeeper.app import gc_tuning
from tablekeeper.app.config import Config
from tablekeeper.app.storage import start_table
from tablekeeper.clock import Clock, Worker
from tablekeeper.devices.buzzer import Buzzer
from tablekeeper.devices.hardware import Hardware
from tablekeeper.devices.nodes.link import Nodes
from tablekeeper.devices.oled import Oled
from tablekeeper.devices.readings import Attached
from tablekeeper.devices.switches import Switches
from tablekeeper.engine.table import Table
from tablekeeper.journal.records import Journal
from tablekeeper.outputs.display.renderer import Renderer
from tablekeeper.outputs.sound_and_lights import SoundAndLights
from tablekeeper.sensing.enrolment import Enrolment
from tablekeeper.sensing.latest_readings import LatestReadings


class OpenedJournal(Journal, Protocol):
    @property
    def warning(self) -> str | None:
        """Something that the players should be told about their stored data."""

    def close(self) -> None: ...

    def drop(self) -> None: ...


OpenJournal = Callable[[Clock, Worker], OpenedJournal]


class Resources(Struct, frozen=True):
    """What differs between real time and virtual time."""

    worker: Callable[[Clock, str], Worker]
    open_journal: OpenJournal
    chance: Chance
    animate: bool


class Daemon:
    def __init__(
        self,
        config: Config,
        resources: Resources,
        hardware: Hardware,
        clock: Clock,
        enrolment: Enrolment,
    ) -> None:
        wiring = config.wiring
        self._workers = disk, display = [resources.worker(clock, name) for name in ("disk", "oled")]
        # First, since its lock is what keeps a second daemon off the pins and ports.
        self.journal = resources.open_journal(clock, disk)
        self.table = table = start_table(
            self.journal,
            clock,
            lambda journal: Table(config.registry, journal, clock, resources.chance, enrolment),
        )
        self.hardware, self.inputs = hardware, LatestReadings()
        table.on_reading.append(self.inputs.note)
        self.buzzer = Buzzer(wiring.buzzer, wiring.pins.get("buzzer"), hardware.pins, clock)
        self.switches = Switches(wiring.pins, hardware.pins, clock, table.read)
        self.nodes = Nodes(clock, hardware.ports, self._attached, table.read)
        self.sound_and_lights = SoundAndLights(table, self.buzzer, self.nodes, clock)
        self.oled = Oled(wiring.display, hardware.open_bus, clock, display, table.read)
        self.renderer = Renderer(
            self.oled, clock, config.registry.games, wiring.display, resources.animate
        )
        table.on_signal.append(self.sound_and_lights.sound)
        for show in (self.sound_and_lights.light, self.renderer.show):
            table.on_view.append(show)
            show(table.view)
        self._phase = table.view.phase
        table.on_view.append(self._tidy_after_a_game)
        if self.journal.warning:
            table.warn(self.journal.warning)

    def refresh(self) -> None:
        self.renderer.refresh()

    def close(self) -> None:
        """Fall silent, blank the display, and finish saving."""
        self._let_go_of_pins()
        self.nodes.close()
        self.renderer.close()
        self.journal.close()
        self._stop_workers()

    def drop(self) -> None:
        """Only what the kernel does for a killed process."""
        self._let_go_of_pins()
        self.nodes.drop()
        self.renderer.drop()
        self.journal.drop()
        self._stop_workers()

    def _tidy_after_a_game(self, view: View) -> None:
        if view.phase == LOBBY != self._phase:
            gc_tuning.give_back_memory()
        self._phase = view.phase

    def _attached(self, node: str) -> Attached:
        return self.table.input_mapper.enrolment.attached(node)

    def _let_go_of_pins(self) -> None:
        for part in (self.table, self.sound_and_lights, self.switches, self.buzzer):
            part.close()

    def _stop_workers(self) -> None:
        for worker in self._workers:
            worker.close()
