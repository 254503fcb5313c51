"""The radio, through NetworkManager's D-Bus interface. No password goes on a command line."""

import logging
import os
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from tablekeeper.network import radio
from tablekeeper.network.address import addressed_interfaces
from tablekeeper.network.credentials import Credentials
from tablekeeper.network.profiles import (
    HOTSPOT,
    WIFI,
    Profile,
    hotspot_profile,
    joining_profile,
    profile_name,
    security_of,
)
from tablekeeper.network.radio import Link, Network, Trouble, WifiError
from tablekeeper.network.system_bus import BUS_ERRORS, Service, plain, system_service

SCAN_SECONDS = 12.0
CONNECT_SECONDS = 33.0
"""With a scan before it and the hotspot's start after it, a failure takes under a minute."""

_SERVICE = "org.freedesktop.NetworkManager"
_RIGHTS = ("network-control", "settings.modify.system", "wifi.scan", "wifi.share.protected")
_ETHERNET, _RADIO = 1, 2
# A device's states, and the reasons for a change between them.
_UNMANAGED, _DISCONNECTED = 10, 30
_NEEDS_PASSWORD, _GETTING_ADDRESS, _ACTIVATED, _FAILED = 60, 70, 100, 120
_NO_SECRETS, _SUPPLICANT_DISCONNECTED = 7, 8
_REFUSED = ((_NEEDS_PASSWORD, _SUPPLICANT_DISCONNECTED), (_FAILED, _NO_SECRETS))
_TO_DISK = 0x1
# A volatile profile is only in memory, and goes when it ends. So a power cut leaves none behind.
_VOLATILE = {"persist": ("s", "volatile")}

log = logging.getLogger(__name__)


class NetworkManager:
    """A `Radio`."""

    def look(self) -> Link:
        for _ in range(2):  # a connection may end between two questions about it
            with suppress(*BUS_ERRORS), system_service(_SERVICE) as service:
                return _look(service)
        return Link(wired=bool(addressed_interfaces()), trouble=radio.NO_NETWORK_MANAGER)

    def check_rights(self) -> None:
        with _adapter(radio.NOT_ALLOWED) as adapter:
            rights = adapter.service.call(adapter.service.root, ".GetPermissions")
        if any(rights.get(f"{_SERVICE}.{right}") != "yes" for right in _RIGHTS):
            raise WifiError(radio.NOT_ALLOWED)

    def scan(self) -> list[Network]:
        with _adapter(radio.NO_NETWORK_MANAGER) as adapter:
            deadline = time.monotonic() + SCAN_SECONDS
            for _ in range(2):  # one pass can miss a router, and the findings add up
                adapter.scan_once(deadline)
            found = sorted(adapter.in_range(), key=lambda network: network.signal)
        return [*{network.name: network for network in found}.values()][::-1]

    def knows_networks(self) -> bool:
        with _adapter(radio.NO_NETWORK_MANAGER) as adapter:
            return any(map(_is_joined_unasked, adapter.stored().values()))

    def join_known(self) -> None:
        with _adapter(radio.NO_NETWORK_MANAGER) as adapter:
            stored, service = adapter.stored(), adapter.service
            in_range = {*adapter.get(".AvailableConnections")} & {*stored}
            for path in sorted(in_range, key=lambda path: -stored[path].get("timestamp", 0)):
                if adapter.get(".State") != _ACTIVATED and _is_joined_unasked(stored[path]):
                    with suppress(WifiError), adapter.connecting():
                        service.call(
                            service.root, ".ActivateConnection", "ooo", path, adapter.path, "/"
                        )

    def join(self, name: str, password: str, seen: Network | None) -> None:
        with _adapter(radio.NOT_FOUND) as adapter:
            service, stored = adapter.service, adapter.stored()
            made = adapter.activate(joining_profile(name, password, seen))
            service.call(made, ".Settings.Connection.Update2", "a{sa{sv}}ua{sv}", {}, _TO_DISK, {})
            os.sync()  # people switch a table off at the wall
            for path, profile in stored.items():
                if profile["id"] == profile_name(name):
                    service.call(path, ".Settings.Connection.Delete")

    def start_hotspot(self, credentials: Credentials) -> None:
        with _adapter(radio.NO_HOTSPOT) as adapter:
            try:
                adapter.activate(hotspot_profile(credentials, adapter.get(".Interface")))
            except WifiError:
                raise WifiError(radio.NO_HOTSPOT) from None

    def stop_hotspot(self) -> None:
        with _adapter(radio.NO_HOTSPOT) as adapter:
            if adapter.profile_in_use() == HOTSPOT:
                adapter.deactivate()


class _Adapter:
    """The Wi-Fi device."""

    def __init__(self, service: Service, path: str) -> None:
        self.service = service
        self.path = path

    def get(self, name: str) -> Any:
        return self.service.get(self.path, f".Device{name}")

    def profile_in_use(self) -> str | None:
        active = self.get(".ActiveConnection")
        return None if active == "/" else str(self.service.get(active, ".Connection.Active.Id"))

    def network_in_use(self) -> str:
        point = self.get(".Wireless.ActiveAccessPoint")
        return "" if point == "/" else _name(self.service.get(point, ".AccessPoint.Ssid"))

    def scan_once(self, deadline: float) -> None:
        before = self.get(".Wireless.LastScan")
        with suppress(*BUS_ERRORS):  # it refuses while it is connecting
            self.service.call(self.path, ".Device.Wireless.RequestScan", "a{sv}", {})
        _wait(lambda: self.get(".Wireless.LastScan") != before, deadline)

    def in_range(self) -> Iterator[Network]:
        for path in self.get(".Wireless.AccessPoints"):
            with suppress(*BUS_ERRORS):  # it has just gone
                point = self.service.get_all(path, ".AccessPoint")
                security = security_of(point["Flags"], point["WpaFlags"] | point["RsnFlags"])
                if name := _name(point["Ssid"]):
                    yield Network(name, point["Strength"], security, point["Ssid"])

    def stored(self) -> dict[str, dict[str, Any]]:
        """The settings of each Wi-Fi profile, by its path. They come without passwords."""
        service, profiles = self.service, {}
        for path in service.call(f"{service.root}/Settings", ".Settings.ListConnections"):
            with suppress(*BUS_ERRORS):  # it has just gone, or is another user's
                groups = service.call(path, ".Settings.Connection.GetSettings")
                if WIFI in groups:
                    profiles[path] = plain(groups["connection"] | groups[WIFI])
        return profiles

    def activate(self, profile: Profile) -> str:
        """Gives the new profile's path."""
        service, arguments = self.service, (profile, self.path, "/", _VOLATILE)
        with self.connecting():
            method = ".AddAndActivateConnection2"
            return str(service.call(service.root, method, "a{sa{sv}}ooa{sv}", *arguments))

    def deactivate(self) -> None:
        """Unlike `Disconnect`, this leaves NetworkManager free to join known networks."""
        if (active := self.get(".ActiveConnection")) != "/":
            self.service.call(self.service.root, ".DeactivateConnection", "o", active)
            _wait(lambda: self.get(".ActiveConnection") != active, time.monotonic() + SCAN_SECONDS)

    @contextmanager
    def connecting(self) -> Iterator[None]:
        """Waits for what is begun inside it. A failure's reason is only ever in a signal."""
        with self.service.signals(self.path, ".Device.StateChanged", CONNECT_SECONDS) as changes:
            yield
            trouble = radio.NOT_FOUND
            for state, _before, reason in changes:
                if state == _ACTIVATED:
                    return
                if state == _GETTING_ADDRESS:
                    trouble = radio.NO_ADDRESS
                if (state, reason) in _REFUSED:
                    trouble = radio.WRONG_PASSWORD
                if state == _FAILED:
                    raise WifiError(trouble)
                if trouble == radio.WRONG_PASSWORD:
                    break
        with suppress(*BUS_ERRORS):  # it has ended by itself
            self.deactivate()
        raise WifiError(trouble)


@contextmanager
def _adapter(otherwise: Trouble) -> Iterator[_Adapter]:
    try:
        with system_service(_SERVICE) as service:
            if (path := _first_radio(_devices(service))) is None:
                raise WifiError(radio.NO_RADIO)
            yield _Adapter(service, path)
    except BUS_ERRORS as error:
        log.warning("NetworkManager: %s", error)
        denied = getattr(error, "name", "").endswith(".PermissionDenied")
        raise WifiError(radio.NOT_ALLOWED if denied else otherwise) from None


def _devices(service: Service) -> dict[str, dict[str, Any]]:
    devices = {}
    for path in service.call(service.root, ".GetDevices"):
        with suppress(*BUS_ERRORS):  # it has just been unplugged
            if service.get(path, ".Device.DeviceType") in (_ETHERNET, _RADIO):
                devices[path] = service.get_all(path, ".Device")
    return devices


def _first_radio(devices: dict[str, dict[str, Any]]) -> str | None:
    """Of several, the first that can be used."""
    radios = [path for path, device in devices.items() if device["DeviceType"] == _RADIO]
    return min(radios, key=lambda path: devices[path]["State"] < _DISCONNECTED, default=None)


def _look(service: Service) -> Link:
    devices, addressed = _devices(service), addressed_interfaces()
    path = _first_radio(devices)
    wired = any(
        device["Interface"] in addressed
        and _has_link(device["Interface"])
        and (device["State"] == _UNMANAGED or (device["State"] == _ACTIVATED and other != path))
        for other, device in devices.items()
    )
    if path is None:
        return Link(wired=wired, trouble=radio.NO_RADIO)
    adapter, state = _Adapter(service, path), devices[path]["State"]
    if state < _DISCONNECTED:
        return Link(wired=wired, trouble=_why_unavailable(service))
    if state != _ACTIVATED:
        return Link(wired=wired)
    if adapter.profile_in_use() != HOTSPOT:
        joined = _has_link(devices[path]["Interface"])
        return Link(wired=wired, network=adapter.network_in_use() if joined else None)
    stations = _iw("dev", devices[path]["Interface"], "station", "dump")
    return Link(wired=wired, hotspot=True, phones=None if stations is None else _count(stations))


def _has_link(interface: str) -> bool:
    """A busy NetworkManager can miss the loss of a router, and say "connected" for ever after."""
    return Path("/sys/class/net", interface, "operstate").read_text().strip() in ("up", "unknown")


def _count(stations: str) -> int:
    return sum(line.startswith("Station ") for line in stations.splitlines())


def _why_unavailable(service: Service) -> Trouble:
    if all(service.get(service.root, f".Wireless{each}Enabled") for each in ("", "Hardware")):
        return radio.UNMANAGED
    # Raspberry Pi OS blocks the radio until it has a country.
    no_country = "global\ncountry 00" in (_iw("reg", "get") or "")
    return radio.NO_COUNTRY if no_country else radio.BLOCKED


def _is_joined_unasked(profile: dict[str, Any]) -> bool:
    return profile.get("mode") in (None, "infrastructure") and profile.get("autoconnect", True)


def _iw(*arguments: str) -> str | None:
    """NetworkManager tells neither the country nor who is attached."""
    try:
        return subprocess.check_output(("/sbin/iw", *arguments), text=True, timeout=SCAN_SECONDS)
    except (OSError, subprocess.SubprocessError):
        return None


def _name(ssid: bytes) -> str:
    """A hidden network may send zeros in place of its name."""
    return ssid.replace(b"\0", b"").decode(errors="replace")


def _wait(condition: Callable[[], bool], deadline: float) -> None:
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.2)
