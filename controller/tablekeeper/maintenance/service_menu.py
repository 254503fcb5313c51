"""The ways in to set-up, the phones and shutting down, from the table itself."""

from functools import partial
from typing import TYPE_CHECKING, Protocol

from tablekeeper.clock import Alarm, Job
from tablekeeper.devices.readings import Reading, Switch
from tablekeeper.engine.menu import Option
from tablekeeper.engine.table import Table
from tablekeeper.maintenance.list_page import ListPage, Row
from tablekeeper.maintenance.shutdown import QUESTION, PowerOff, confirmation, shut_down
from tablekeeper.maintenance.welcome import Welcome
from tablekeeper.maintenance.wizard import Way, Wizard
from tablekeeper.sensing.latest_readings import LatestReadings

if TYPE_CHECKING:
    from tablekeeper.maintenance.setup.flow import Setup

HOLD_SECONDS = 1.5


class Phones(Protocol):
    @property
    def on(self) -> bool: ...

    def turn_on(self) -> None:
        """And show the code."""

    def turn_off(self) -> None: ...


class ServiceMenu:
    def __init__(
        self,
        table: Table,
        inputs: LatestReadings,
        reconfigure: Job,
        phones: Phones | None,
        power_off: PowerOff,
    ) -> None:
        """`reconfigure` tells the nodes of a new enrolment."""
        self.table = table
        self.wizard = Wizard(table)
        self._inputs = inputs
        self._reconfigure = reconfigure
        self._phones = phones
        self._power_off = power_off
        self._hold = Alarm(table.clock, self._open_list)
        self._welcome: Welcome | None = None
        table.on_reading.append(self._read)
        table.router.menu.extras += [self._shut_down_option, self._set_up_option]
        if not (
            table.input_mapper.enrolment.nodes or table.session.match or (phones and phones.on)
        ):
            self._welcome = Welcome(table, phones.turn_on if phones else None, self.set_up)

    def set_up(self, part: str = "") -> "Setup":
        """Raises `BadInput` for a part that this table does not have."""
        from tablekeeper.maintenance.setup.flow import Setup

        setup = Setup(self.wizard, self._inputs, self._reconfigure)
        setup.begin(part)
        return setup

    def stand_aside(self) -> None:
        """The buttons are about to be tested, and a test should choose nothing."""
        if self._welcome:
            self._welcome.hide()

    def _read(self, reading: Reading) -> bool:
        if isinstance(reading, Switch) and reading.name == "menu":
            held = reading.pressed and self.wizard.page is None
            self._hold.set(reading.at + HOLD_SECONDS if held else None)
        return self.wizard.read(reading) or bool(self._welcome and self._welcome.read(reading))

    def _open_list(self) -> None:
        """A Small build has no keypad to take the menu with."""
        wizard, phones = self.wizard, self._phones
        ask = confirmation(wizard, self._power_off, Way("No", self._open_list))
        jobs: list[tuple[str, Job]] = [("Shut down", partial(wizard.turn_to, ask))]
        if phones:
            label = "Show the phones' code" if phones.on else "Turn phones on"
            jobs.insert(0, (label, partial(self._leave_for, phones.turn_on)))
        jobs.append(("Set-up", self.set_up))
        if phones and phones.on:
            jobs.append(("Turn phones off", partial(self._leave_for, phones.turn_off)))
        rows = [Row(str(number), *job) for number, job in enumerate(jobs, start=1)]
        wizard.turn_to(ListPage("The table", rows, Way("Back", wizard.close)))

    def _leave_for(self, job: Job) -> None:
        self.wizard.close()
        self.table.clock.post(job)  # after this press, which would take the code down again

    def _shut_down_option(self) -> Option:
        go = partial(self.table.clock.post, partial(shut_down, self.wizard, self._power_off))
        ask = partial(self.table.router.menu.confirm, QUESTION, "Shut down", go)
        return Option("9", "Shut down", ask, "power")

    def _set_up_option(self) -> Option:
        return Option("0", "Set-up", partial(self.table.clock.post, self.set_up), "set-up")
