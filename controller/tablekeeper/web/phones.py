"""Turning phones on and off, and inviting them."""

from collections.abc import Callable

from tablekeeper.api.text import Text, _
from tablekeeper.engine import ListDialog, Option, Table, confirmation
from tablekeeper.engine.commands.daemon import Say, Warn
from tablekeeper.engine.commands.match import PausePlay, ResumePlay, StopGlass
from tablekeeper.errors import BadInput
from tablekeeper.network.address import lan_address
from tablekeeper.network.port import Port
from tablekeeper.network.radio import HOTSPOT_ADDRESS
from tablekeeper.network.wifi import Wifi
from tablekeeper.web.admission import Admission
from tablekeeper.web.join_code import Invitation, JoinPoster
from tablekeeper.web.refusal import NotAllowed

_MENU_KEY = "8"


class Phones:
    """Opens the port to the network, and shows the code."""

    def __init__(
        self,
        table: Table,
        port: Port,
        setting: bool,
        flag: bool = False,
        address: Callable[[], str | None] = lan_address,
        wifi: Wifi | None = None,
    ) -> None:
        """`flag` is `--lan`, which outranks the table's choice, as that does the `setting`."""
        self.admission = Admission(lambda: port.lan)
        self.port = port
        self.menu_entries: list[Callable[[], Option]] = []
        self.code_is_awaited = False
        """It was asked for while the table had no address."""
        self.wifi = wifi
        self._setting = setting
        self._flag = flag
        self._address = address
        self.attach(table)

    def attach(self, table: Table) -> None:
        """Take up a table that has just started."""
        self._table = table
        self.join_poster = JoinPoster(table)
        self.admission.attach(table)
        table.menu.entries.append(self._menu_entry)
        chosen = self.admission.stored.lan
        self._listen(self._flag or (self._setting if chosen is None else chosen))

    @property
    def on(self) -> bool:
        return self.port.lan

    @property
    def address(self) -> str | None:
        if not self.on:
            return None
        return HOTSPOT_ADDRESS if self.wifi and self.wifi.link.hotspot else self._address()

    @property
    def url(self) -> str | None:
        """Where other devices find the table."""
        address = self.address
        return address and f"http://{address}:{self.port.number}/"

    def turn_on(self) -> None:
        """Let devices on the network in, from now on, and show them the code."""
        if not self.on:
            self._choose(True)
        self.show_code()

    def turn_off(self) -> None:
        """Back to loopback. The players' phones and the referee stay known, for next time."""
        self._flag = self.code_is_awaited = False
        if self._table.view.in_play:
            self._table.submit(PausePlay())
        self.admission.withdraw_code()
        self.join_poster.hide()
        self._choose(False)

    def invitation(self) -> Invitation:
        if not self.on:
            raise NotAllowed(_("Phones are off. Turn them on in the table's menu."))
        if (address := self.address) is None:
            raise NotAllowed(self._why_no_address())
        own = self.wifi.credentials() if self.wifi and self.wifi.link.hotspot else None
        return Invitation(f"{address}:{self.port.number}", self.admission.code.issue(), own)

    def show_code(self) -> None:
        table, wifi = self._table, self.wifi
        if not self.on:
            return
        self.code_is_awaited = self.address is None
        if self.code_is_awaited:
            coming = wifi and wifi.wants_hotspot and not wifi.trouble
            table.submit((Say if coming else Warn)(self._why_no_address()))
            return
        if wifi:
            wifi.expect_phones()
        # A poster that has paused play is waiting for an answer, and the code waits below it.
        if table.view.menu and not (table.view.match or table.view.poster):
            table.submit(ResumePlay())  # so that those who come in can join
        table.submit(StopGlass())
        self.join_poster.show(self.invitation())

    def new_code(self, forget_all: bool = False) -> None:
        """The old code stops working, and devices with no seat need the new one."""
        self.admission.withdraw_code(forget_all)
        self.join_poster.hide()
        self.show_code()

    def _why_no_address(self) -> Text:
        if self.wifi and self.wifi.trouble:
            return _("The table is on no network. {fault}.", fault=self.wifi.trouble.text)
        if self.wifi and self.wifi.wants_hotspot:
            return _("No network yet. The table starts its own Wi-Fi within a minute.")
        return _("The table is on no network. Connect it to the Wi-Fi that the phones use.")

    def _choose(self, lan: bool) -> None:
        self._listen(lan)
        self.admission.remember_choice(None if self.on == self._setting else self.on)

    def _listen(self, lan: bool) -> None:
        try:
            self.port.set_lan(lan)
        except BadInput as error:
            self._table.submit(Warn(str(error)))
        self.admission.announce()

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
            lambda: self.new_code(forget_all=True),
        )
        options = (
            Option("1", _("Show the code"), self.show_code, "code", who="anybody"),
            Option("2", _("Turn phones off"), lambda: turn_off, "end"),
            Option("3", _("Forget all phones"), lambda: forget, "erase"),
            *(entry() for entry in self.menu_entries),
        )
        phones = ListDialog(_("Phones"), options)
        return Option(_MENU_KEY, _("Phones"), lambda: phones, "phone", who="anybody")
