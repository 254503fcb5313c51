"""Whether other devices may come in, chosen at the table and remembered, and who has come."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from tablekeeper.api.game import OVER
from tablekeeper.api.places import Seat
from tablekeeper.api.text import _
from tablekeeper.clock import Job
from tablekeeper.engine import Option, Page, Table, confirmation
from tablekeeper.errors import BadInput
from tablekeeper.web.address import lan_address
from tablekeeper.web.admitted_devices import AdmittedDevices, Device
from tablekeeper.web.join_code import Invitation, JoinCode, JoinPoster
from tablekeeper.web.port import Port
from tablekeeper.web.refusal import NotAllowed

_KEPT_AS = "phones"
_MENU_KEY = "8"


class StoredPhones(Struct, frozen=True):
    guests: AdmittedDevices = AdmittedDevices()
    lan: bool | None = None
    """What was chosen at the table, if it differs from the setting."""


class Phones:
    """Opens the port to the network, shows the code, and stores who is in and where they sit."""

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
        self._stored = table.recall(_KEPT_AS, StoredPhones) or StoredPhones()
        table.add_menu_entry(self._menu_entry)
        chosen = self._setting if self._stored.lan is None else self._stored.lan
        self._listen(self._flag or chosen)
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
            self._choose(True)
        self.show_code()

    def turn_off(self) -> None:
        """Back to loopback. The players' phones and the referee stay known, for next time."""
        self._flag = False
        if self.table.view.match and self.table.view.phase != OVER:
            self.table.pause()
        self._withdraw_code(self._stored.guests.without_watchers())
        self._choose(False)

    def invitation(self) -> Invitation:
        if not self.on:
            raise NotAllowed(_("Phones are off. Turn them on in the table's menu."))
        if (address := self._address()) is None:
            raise NotAllowed(
                _("The table is on no network. Connect it to the Wi-Fi that the phones use.")
            )
        return Invitation(f"{address}:{self.port.number}", self.code.issue())

    def show_code(self) -> None:
        table = self.table
        if not self.on:
            return
        try:
            invitation = self.invitation()
        except NotAllowed as refusal:
            table.warn(refusal.text)
            return
        # A poster that has paused play is waiting for an answer, and the code waits below it.
        if table.view.menu and not (table.view.match or table.view.poster):
            table.resume()  # so that those who come in can join
        table.stop_glass()
        self.join_poster.show(invitation)

    def new_code(self) -> None:
        """The old code stops working, and devices with no seat need the new one."""
        self._withdraw_code(self._stored.guests.without_watchers())
        self.show_code()

    def forget_all(self) -> None:
        self._withdraw_code(self._stored.guests.only_here())
        self.show_code()

    @property
    def guests(self) -> AdmittedDevices:
        """Those that can reach the table now."""
        return self._stored.guests if self.on else self._stored.guests.only_here()

    def knows(self, device: Device) -> bool:
        return device.here or device.id in self.guests.admitted

    def admit(self, device: Device, code: str, address: str) -> None:
        """Raises `NotAllowed` for a wrong code."""
        self.code.check(code, address)
        self._store(self._stored.guests.admit(device))

    def seat(self, device: Device, seat: Seat) -> None:
        self._store(self._stored.guests.seat(device, seat))

    def free(self, seat: Seat) -> None:
        self._store(self._stored.guests.free(seat))

    def appoint(self, referee: Device | None) -> None:
        self._store(replace(self._stored.guests, referee=referee))

    def _withdraw_code(self, remaining: AdmittedDevices) -> None:
        self.code.withdraw()
        self.join_poster.hide()
        self._store(remaining)

    def _choose(self, lan: bool) -> None:
        self._listen(lan)
        self._stored = replace(self._stored, lan=None if self.on == self._setting else self.on)
        self._store(self._stored.guests)

    def _listen(self, lan: bool) -> None:
        try:
            self.port.set_lan(lan)
        except BadInput as error:
            self.table.warn(str(error))

    def _store(self, guests: AdmittedDevices) -> None:
        self._stored = replace(self._stored, guests=guests)
        self.table.keep(_KEPT_AS, self._stored)
        self._changed()

    def _changed(self) -> None:
        self.table.set_phone_seats(frozenset(self.guests.seats))
        for listener in self.on_change:
            listener()

    def _menu_entry(self) -> Option:
        if not self.on:
            return Option(_MENU_KEY, _("Phones on"), self.turn_on, "phone")
        turn_off = confirmation(
            _("Turn phones off?"),
            _("Nobody can play by phone."),
            _("Turn phones off"),
            self.turn_off,
        )
        forget = confirmation(
            _("Forget all phones?"),
            _("Each loses its seat."),
            _("Forget all phones"),
            self.forget_all,
        )
        options = (
            Option("1", _("Show the code"), self.show_code, "code"),
            Option("2", _("Turn phones off"), lambda: turn_off, "end"),
            Option("3", _("Forget all phones"), lambda: forget, "erase"),
        )
        return Option(_MENU_KEY, _("Phones"), lambda: Page(_("Phones"), options), "phone")
