"""What the Judge's page knows of the Wi-Fi, and its request to join a network."""

import re

import msgspec
from msgspec import Struct
from starlette.requests import Request

from tablekeeper.api.text import Text, _
from tablekeeper.network.radio import Security
from tablekeeper.network.wifi import Wifi
from tablekeeper.web.refusal import NotAllowed
from tablekeeper.web.transports import short_body
from tablekeeper.web.wifi_menu import connection_of, why_not_joined

_LONGEST_REQUEST = 2048
_LONGEST_NAME = 32
_RAW_KEY = re.compile(r"[0-9a-fA-F]{64}")


class NearbyNetwork(Struct, frozen=True):
    name: str
    signal: int
    security: Security
    joined: bool


class WifiState(Struct, frozen=True):
    connection: Text
    hotspot: bool
    may_search: bool
    busy: bool
    """It is between two networks."""
    scanning: bool
    problem: Text
    nearby: tuple[NearbyNetwork, ...]


class _Join(Struct, frozen=True):
    name: str
    password: str = ""


def state_of(wifi: Wifi) -> WifiState:
    trouble, link = wifi.trouble, wifi.link
    return WifiState(
        connection=connection_of(wifi),
        hotspot=link.hotspot,
        may_search=wifi.may_search,
        busy=wifi.changing,
        scanning=wifi.task == "scanning",
        problem=_("{fault}.", fault=trouble.text) if trouble else why_not_joined(wifi),
        nearby=tuple(
            NearbyNetwork(each.name, each.signal, each.security, each.name == link.network)
            for each in wifi.nearby
        ),
    )


async def network_to_join(wifi: Wifi, request: Request) -> tuple[str, str]:
    """Its name and password, exactly as typed."""
    try:
        wanted = msgspec.json.decode(await short_body(request, _LONGEST_REQUEST) or b"", type=_Join)
    except (msgspec.DecodeError, UnicodeError):
        raise NotAllowed(_("That name or password cannot be read. Type it again.")) from None
    _check(wifi, wanted)
    return wanted.name, wanted.password


def _check(wifi: Wifi, wanted: _Join) -> None:
    name, password = wanted.name, wanted.password
    security = next((each.security for each in wifi.nearby if each.name == name), None)
    if wifi.link.trouble:
        raise NotAllowed(_("{fault}.", fault=wifi.link.trouble.text))
    if "\0" in name + password:
        raise NotAllowed(_("That name or password cannot be read. Type it again."))
    if security is None and not 1 <= len(name.encode()) <= _LONGEST_NAME:
        raise NotAllowed(_("A network's name has 1 to 32 letters. Accented ones count twice."))
    if security == "unsupported":
        raise NotAllowed(_("The table cannot join a network that needs a user name, or uses WEP."))
    if security == "open" and password:
        raise NotAllowed(_("That network has no password. Leave it empty."))
    if not _can_be_right(password, security):
        raise NotAllowed(_("A Wi-Fi password has 8 to 63 letters. Look at it again."))


def _can_be_right(password: str, security: Security | None) -> bool:
    if not password:
        return security in (None, "open")
    fits_wpa2 = 8 <= len(password.encode()) <= 63 or bool(_RAW_KEY.fullmatch(password))
    return fits_wpa2 or security == "sae"
