"""NetworkManager's profiles for the hotspot and for a network to join, in D-Bus's types."""

import socket
from typing import Any

from tablekeeper.network.credentials import Credentials
from tablekeeper.network.radio import HOTSPOT_ADDRESS, Network, Security

HOTSPOT = "tablekeeper-hotspot"
WIFI = "802-11-wireless"

_SECURITY = "802-11-wireless-security"
_CHANNEL = 6  # allowed in every country
_PMF_OFF = 1
_PROHIBIT = 8  # the kernel's FR_ACT_PROHIBIT
# An access point's flags.
_PRIVACY, _PSK, _SAE = 0x1, 0x100, 0x400

Profile = dict[str, dict[str, tuple[str, Any]]]


def hotspot_profile(credentials: Credentials, interface: str) -> Profile:
    # Sharing turns the kernel's forwarding on. This rule refuses all that is not for the table.
    no_forwarding = {
        "family": ("i", int(socket.AF_INET)),
        "priority": ("u", 1),
        "iifname": ("s", interface),
        "action": ("y", _PROHIBIT),
    }
    return {
        "connection": {"id": ("s", HOTSPOT), "type": ("s", WIFI), "autoconnect": ("b", False)},
        WIFI: {
            "ssid": ("ay", credentials.name.encode()),
            "mode": ("s", "ap"),
            "band": ("s", "bg"),
            "channel": ("u", _CHANNEL),
        },
        _SECURITY: {
            "key-mgmt": ("s", "wpa-psk"),
            "psk": ("s", credentials.password),
            "proto": ("as", ["rsn"]),
            "pairwise": ("as", ["ccmp"]),
            "group": ("as", ["ccmp"]),
            "pmf": ("i", _PMF_OFF),  # protected frames break a hotspot on the Pi's own radio
        },
        "ipv4": {
            "method": ("s", "shared"),
            "address-data": ("aa{sv}", [{"address": ("s", HOTSPOT_ADDRESS), "prefix": ("u", 24)}]),
            "routing-rules": ("aa{sv}", [no_forwarding]),
        },
        "ipv6": {"method": ("s", "disabled")},
    }


def joining_profile(name: str, password: str, seen: Network | None) -> Profile:
    profile: Profile = {
        "connection": {"id": ("s", profile_name(name)), "type": ("s", WIFI)},
        WIFI: {"ssid": ("ay", seen.ssid if seen else name.encode()), "hidden": ("b", not seen)},
    }
    if password:
        kind = "sae" if seen and seen.security == "sae" else "wpa-psk"
        profile[_SECURITY] = {"key-mgmt": ("s", kind), "psk": ("s", password)}
    return profile


def profile_name(network: str) -> str:
    """Marks it as joined at the table, so that no profile of the owner's is ever replaced."""
    return f"{network} (table)"


def security_of(flags: int, wpa_flags: int) -> Security:
    """Where a network offers both, WPA2 is taken: some Pis lose a network with WPA3."""
    if wpa_flags & _PSK:
        return "wpa-psk"
    if wpa_flags & _SAE:
        return "sae"
    return "unsupported" if flags & _PRIVACY else "open"
