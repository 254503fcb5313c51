"""Puts the parts together. A real table and a virtual one differ only in their `Hardware`."""

from collections.abc import Callable
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from tablekeeper.api.game import LOBBY
from tablekeeper.api.gestures import Chance
from tablekeeper.api.view import View
from tablekeeper.app import gc_tuning
from tablekeeper.app.config import Config
from tablekeeper.app.storage import start_table
from tablekeeper.clock import Clock, Worker
from tablekeeper.devices.component import Components
from tablekeeper.devices.hardware import Hardware
from tablekeeper.devices.nodes.link import Nodes
from tablekeeper.devices.oled import Oled
from tablekeeper.engine.table import Table
from tablekeeper.journal.records import Journal
from tablekeeper.outputs.display.renderer import Renderer
from tablekeeper.outputs.output import Output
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
    """One life of the table: its journal, its engine, and the devices and outputs around them."""

    def __init__(
        self,
        config: Config,
        resources: Resources,
        hardware: Hardware,
        clock: Clock,
        fitted: Enrolment,
    ) -> None:
        self._games = config.registry.games
        self._disk = resources.worker(clock, "disk")
        # First, since its lock is what keeps a second daemon off the pins and ports.
        self.journal = resources.open_journal(clock, self._disk)
        fitted = replace(fitted, wired_pads=config.wired_pads if hardware.loop else {})
        self.table = table = start_table(
            self.journal,
            clock,
            lambda journal: Table(config.registry, journal, clock, resources.chance, fitted),
        )
        self.sensing = sensing = table.input_mapper
        self.inputs = LatestReadings()
        table.on_reading.append(self.inputs.watch)
        self.components = components = Components(
            clock, hardware, table.read, lambda: sensing.needs, resources.worker
        )
        components.open(config.plans)
        sensing.on_needs.append(components.reconfigure)
        self.nodes = components.find(Nodes)
        for component in components:
            if isinstance(component, Output):
                component.follow(table, components)
        self.renderer = Renderer(
            components.find(Oled), clock, self._games, config.wiring.display, resources.animate
        )
        self._phase = table.view.phase
        for show in (self.renderer.show, self._follow_the_game):
            table.on_view.append(show)
            show(table.view)
        if self.journal.warning:
            table.warn(self.journal.warning)

    def refresh(self) -> None:
        self.renderer.refresh()

    def close(self) -> None:
        """Fall silent, blank the display, and finish saving."""
        self.table.close()
        self.renderer.close()
        self.components.close()
        self.journal.close()
        self._disk.close()

    def drop(self) -> None:
        """Only what the kernel does for a killed process."""
        self.table.close()
        self.renderer.drop()
        self.components.drop()
        self.journal.drop()
        self._disk.close()

    def _follow_the_game(self, view: View) -> None:
        self.sensing.use_boards(bool(self._games[view.game].spaces))
        if view.phase == LOBBY != self._phase:
            gc_tuning.give_back_memory()
        self._phase = view.phase
