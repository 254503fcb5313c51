"""Whether other devices may come in, chosen at the table and remembered, and who has come."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from tablekeeper.api.places import Seat
from tablekeeper.api.text import _
from tablekeeper.clock import Job
from tablekeeper.engine import Option, Page
from tablekeeper.engine.table import Table
from tablekeeper.errors import BadInput
from tablekeeper.web.address import lan_address
from tablekeeper.web.admitted_devices import AdmittedDevices, Device
from tablekeeper.web.join_code import JoinCode
from tablekeeper.web.join_poster import JoinPoster
from tablekeeper.web.port import Port

_KEPT_AS = "phones"
_MENU_KEY = "8"


class Kept(Struct, frozen=True):
    guests: AdmittedDevices = AdmittedDevices()
    lan: bool | None = None
    """What was chosen at the table, if it differs from the setting."""


class Phones:
    def __init__(
        self,
        table: Table,
        port: Port,
        setting: bool,
        flag: bool = False,
        address: Callable[[], str | None] = lan_address,
    ) -> None:
        """`flag` is `--lan`, which outranks the table's choice, as that does the `setting`."""
        self.on_change: list[Job] = []
        self.port = port
        self._setting = setting
        self._flag = flag
        self._address = address
        self.attach(table)

    def attach(self, table: Table) -> None:
        """Take up a table that has just started."""
        self.table = table
        self.code = JoinCode(table.clock.now)
        self.join_poster = JoinPoster(table)
        self._kept = table.recall(_KEPT_AS, Kept) or Kept()
        table.add_menu_entry(self._menu_entry)
        self._listen(self._flag or (self._setting if self._kept.lan is None else self._kept.lan))
        self._changed()

    @property
    def on(self) -> bool:
        return self.port.lan

    @property
    def url(self) -> str | None:
        """Where other devices find the table."""
        address = self._address() if self.on else None
        return address and f"http://{address}:{self.port.number}/"

    def turn_on(self) -> None:
        """Let devices on the network in, from now on, and show them the code."""
        if not self.on:
            self._choose(True, self._kept.guests)
        self.show_code()

    def turn_off(self) -> None:
        """Back to loopback. Every device that was let in is forgotten."""
        self._flag = False
        self.code.withdraw()
        self.join_poster.hide()
        self._choose(False, self._kept.guests.only_here())

    def show_code(self) -> None:
        table = self.table
        if not self.on:
            return
        if (address := self._address()) is None:
            table.warn(
                _("The table is on no network. Connect it to the Wi-Fi that the phones use.")
            )
            return
        # A poster that has paused play is waiting for an answer, and the code waits below it.
        if table.view.menu and not (table.view.match or table.view.poster):
            table.resume()  # so that those who come in can join
        table.stop_glass()
        self.join_poster.show(address, self.port.number, self.code.issue())

    @property
    def guests(self) -> AdmittedDevices:
        """Those that can reach the table now."""
        return self._kept.guests if self.on else self._kept.guests.only_here()

    def knows(self, device: Device) -> bool:
        return device.here or device.id in self.guests.admitted

    def admit(self, device: Device, code: str, address: str) -> None:
        """Raises `BadInput` for a wrong code."""
        self.code.check(code, address)
        self._store(self._kept.guests.admit(device))

    def seat(self, device: Device, seat: Seat) -> None:
        self._store(self._kept.guests.seat(device, seat))

    def free(self, seat: Seat) -> None:
        self._store(self._kept.guests.free(seat))

    def _choose(self, lan: bool, guests: AdmittedDevices) -> None:
        self._listen(lan)
        self._kept = replace(self._kept, lan=None if self.on == self._setting else self.on)
        self._store(guests)

    def _listen(self, lan: bool) -> None:
        try:
            self.port.set_lan(lan)
        except BadInput as error:
            self.table.warn(str(error))

    def _store(self, guests: AdmittedDevices) -> None:
        self._kept = replace(self._kept, guests=guests)
        self.table.keep(_KEPT_AS, self._kept)
        self._changed()

    def _changed(self) -> None:
        self.table.set_phone_seats(frozenset(self.guests.seats))
        for listener in self.on_change:
            listener()

    def _menu_entry(self) -> Option:
        if not self.on:
            return Option(_MENU_KEY, _("Phones on"), self.turn_on, "phone")
        options = (
            Option("1", _("Show the code"), self.show_code, "code"),
            Option("2", _("Turn phones off"), self.turn_off, "end"),
        )
        return Option(_MENU_KEY, _("Phones"), lambda: Page(_("Phones"), options), "phone")
