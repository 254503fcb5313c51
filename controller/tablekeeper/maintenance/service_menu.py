"""The menu under a held `menu` button, and its entries for set-up and for shutting down."""

from functools import partial

from tablekeeper.api.text import _
from tablekeeper.clock import Alarm
from tablekeeper.devices.readings import Reading, Switch
from tablekeeper.engine import Option, Table, confirmation
from tablekeeper.engine.commands.daemon import Close, Open
from tablekeeper.maintenance.setup.flow import Setup
from tablekeeper.maintenance.shutdown import PowerOff, shut_down
from tablekeeper.maintenance.welcome import Phones, Welcome
from tablekeeper.maintenance.wizard import Wizard

HOLD_SECONDS = 1.5


class ServiceMenu:
    """Lets the table's three buttons work the menu, since some tables have no keypad."""

    def __init__(self, table: Table, phones: Phones | None, power_off: PowerOff) -> None:
        self.wizard = Wizard(table)
        self._table = table
        self._power_off = power_off
        self._hold = Alarm(table.clock, self._open)
        self._welcome = Welcome(table, phones, self.set_up)
        table.subscribe("menu", reading=self._time_the_hold)
        table.menu.entries.append(self._shut_down_entry)
        table.menu.entries.append(lambda: Option("", _("Set-up"), self.set_up, "set-up"))
        enrolment = table.sensing.enrolment
        can_play = enrolment.nodes or enrolment.keypads or (phones and phones.on)
        if not (can_play or table.view.match):
            table.submit(Open(self._welcome))

    def set_up(self, part: str = "") -> None:
        """Raises `BadInput` for a part that this table does not have."""
        Setup(self.wizard).begin(part)

    def close_welcome(self) -> None:
        """The buttons are about to be tested, and a test should choose nothing."""
        self._table.submit(Close(self._welcome))

    def _time_the_hold(self, reading: Reading) -> None:
        if isinstance(reading, Switch) and reading.name == "menu":
            held = reading.pressed and self.wizard.dialog is None
            self._hold.set(reading.at + HOLD_SECONDS if held else None)

    def _open(self) -> None:
        self.wizard.show(self._table.menu.front_page(), is_the_menu=True)

    def _shut_down_entry(self) -> Option:
        question, kept = _("Shut the table down?"), _("The game is kept for next time.")
        page = confirmation(
            question, kept, _("Shut down"), partial(shut_down, self.wizard, self._power_off)
        )
        return Option("9", _("Shut down"), lambda: page, "power")
