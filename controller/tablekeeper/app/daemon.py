"""Puts the parts together. A real table and a virtual one differ only in their `Hardware`."""

from collections.abc import Callable
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from tablekeeper.api.gestures import Chance
from tablekeeper.app.config import Config
from tablekeeper.app.storage import show_disk_trouble
from tablekeeper.clock import Clock, Worker
from tablekeeper.devices.component import Components
from tablekeeper.devices.hardware import Hardware
from tablekeeper.engine import Table
from tablekeeper.journal.contract import Journal
from tablekeeper.outputs.display.renderer import Screens
from tablekeeper.outputs.honours import mention_honours
from tablekeeper.outputs.output import Output
from tablekeeper.sensing.enrolment import Enrolment


class OpenedJournal(Journal, Protocol):
    def check_saved(self) -> None:
        """After `close`, raises if any play could not be saved."""

    def close(self) -> None: ...

    def drop(self) -> None: ...


OpenJournal = Callable[[Clock, Worker], OpenedJournal]


class Resources(Struct, frozen=True):
    """What differs between real time and virtual time."""

    worker: Callable[[Clock, str], Worker]
    open_journal: OpenJournal
    chance: Chance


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
        self._disk = resources.worker(clock, "disk")
        # First, since its lock is what keeps a second daemon off the pins and ports.
        self.journal = resources.open_journal(clock, self._disk)
        fitted = replace(fitted, wired_pads=config.wired_pads if hardware.loop else {})
        self.table = table = Table(
            config.registry, self.journal, clock, resources.chance, fitted, config.language
        )
        sensing = table.sensing
        self.components = components = Components(
            clock, hardware, table.read, lambda: sensing.needs, resources.worker
        )
        components.open(config.plans)
        sensing.on_needs.append(components.reconfigure)
        for component in components:
            if isinstance(component, Output):
                component.follow(table, components)
        show_disk_trouble(self.journal, table)
        mention_honours(table)

    def refresh(self) -> None:
        self.components.find(Screens).refresh()

    def close(self) -> None:
        """Fall silent, blank the display, and finish saving."""
        self.table.stop_clocks()
        self.table.close()
        self.components.close()
        self.journal.close()
        self._disk.close()
        self.journal.check_saved()

    def drop(self) -> None:
        """Only what the kernel does for a killed process."""
        self.table.close()
        self.components.drop()
        self.journal.drop()
        self._disk.close()
