"""The Wi-Fi at the table: its menu, its faults, and a new code when the address changes."""

from functools import partial

from msgspec import Struct

from tablekeeper.api.text import Text, _, verbatim
from tablekeeper.engine import Dialog, ListDialog, Option, Table, confirmation
from tablekeeper.engine.commands.daemon import Keep, Say, SetFault, Warn
from tablekeeper.engine.commands.match import PausePlay
from tablekeeper.network.radio import Trouble
from tablekeeper.network.settings import MODES, HotspotMode
from tablekeeper.network.wifi import Wifi
from tablekeeper.web.phones import Phones

_KEPT_AS = "wifi"
_LABELS: dict[HotspotMode, Text] = {"auto": _("If needed"), "on": _("Always"), "off": _("Never")}


class StoredWifi(Struct, frozen=True):
    hotspot: HotspotMode | None = None
    """What was chosen at the table, if it differs from the setting."""


class WifiMenu:
    def __init__(self, table: Table, phones: Phones, wifi: Wifi, setting: HotspotMode) -> None:
        self._table = table
        self._phones = phones
        self._wifi = wifi
        self._setting = setting
        self._mode = (table.recall(_KEPT_AS, StoredWifi) or StoredWifi()).hotspot or setting
        self._phones_on = phones.on
        self._place: tuple[str, str | None] | None = None
        """The last address that it had, and the Wi-Fi that this was on."""
        self._fault: Trouble | None = None
        self._told_of: Trouble | None = None
        phones.menu_entries.append(self._entry)
        phones.admission.on_change.append(self._follow_the_phones)
        # In a turn of its own, since the menu changes the Wi-Fi in the middle of one.
        wifi.on_change.append(partial(table.clock.post, self._follow_the_wifi))
        wifi.configure(self._mode, phones.on)

    def _follow_the_phones(self) -> None:
        if self._phones.on != self._phones_on:
            self._phones_on = self._phones.on
            self._wifi.configure(self._wifi.mode, self._phones_on)
            self._table.clock.post(self._follow_the_wifi)

    def _follow_the_wifi(self) -> None:
        table, wifi = self._table, self._wifi
        if wifi.mode != self._mode:
            self._mode = mode = wifi.mode
            table.submit(Keep(_KEPT_AS, StoredWifi(None if mode == self._setting else mode)))
        if (fault := wifi.fault) != self._fault:
            self._fault = fault
            table.submit(SetFault("wifi", fault.text if fault else None))
        if wifi.task is None:
            self._follow_the_address()
        if wifi.not_joined != self._told_of:
            self._told_of = wifi.not_joined
            if wifi.not_joined:
                table.submit(Warn(why_not_joined(wifi)))
        self._phones.join_poster.count_phones(wifi.link.phones)

    def _follow_the_address(self) -> None:
        """A browser's cookie belongs to one address, so at another every phone is a stranger."""
        phones, view, link = self._phones, self._table.view, self._wifi.link
        address = phones.address if link.online or link.hotspot else None
        if address is None:
            return
        place = address, link.network
        moved = place != self._place and (self._place is not None or link.hotspot)
        self._place = place
        if moved:
            phones.admission.strand()
            if view.in_play and any(seat.phoned for seat in view.joined):
                self._table.submit(PausePlay())
            elif view.in_play and not phones.code_is_awaited:
                self._table.submit(Say(_("The table has a new address for phones.")))
                return
        if moved or phones.code_is_awaited:
            phones.show_code()

    def _entry(self) -> Option:
        return Option("4", _("Wi-Fi"), self._menu, "wifi", who="table")

    def _menu(self) -> Dialog:
        wifi = self._wifi
        search = confirmation(
            _("Try known networks?"), _("Phones lose this Wi-Fi."), _("Try them"), wifi.search
        )
        options = (
            Option("1", _("Own Wi-Fi: {when}", when=_LABELS[wifi.mode]), self._modes, who="table"),
            Option(
                "2", _("Try known networks"), lambda: search, "redo", wifi.may_search, who="table"
            ),
        )
        return ListDialog(connection_of(wifi), options)

    def _modes(self) -> Dialog:
        options = [
            Option(str(key), _LABELS[mode], partial(self._choose, mode), who="table")
            for key, mode in enumerate(MODES, start=1)
        ]
        return ListDialog(_("Own Wi-Fi"), options, cursor=MODES.index(self._wifi.mode))

    def _choose(self, mode: HotspotMode) -> Dialog | None:
        link, choose = self._wifi.link, partial(self._wifi.configure, mode, self._phones.on)
        if mode == "on" and link.network is not None:
            leaves = _("It leaves {network}.", network=verbatim(link.network))
            return confirmation(_("Use its own Wi-Fi?"), leaves, _("Yes"), choose)
        if mode == "off" and link.hotspot:
            return confirmation(
                _("Stop its own Wi-Fi?"), _("Phones lose this Wi-Fi."), _("Yes"), choose
            )
        choose()
        return None


def connection_of(wifi: Wifi) -> Text:
    """A few words on how the table is connected."""
    if wifi.link.hotspot:
        return _("On its own Wi-Fi")
    if wifi.link.network is not None:
        return _("On {network}", network=verbatim(wifi.link.network))
    return _("On a cable") if wifi.link.wired else _("On no network")


def why_not_joined(wifi: Wifi) -> Text:
    if wifi.not_joined is None:
        return ""
    name, reason = verbatim(wifi.joining), wifi.not_joined.text
    return _("{network} was not joined. {reason}.", network=name, reason=reason)
