"""This machine's address on the home network, found without sending anything."""

from collections.abc import Iterable
from ipaddress import IPv4Address
from pathlib import Path

import ifaddr

_ROUTES = Path("/proc/net/route")
_PRIVATE_WORLDS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tail", "wg")


def lan_address() -> str | None:
    try:
        adapters = ifaddr.get_adapters()
    except OSError:  # a sandbox may hide the interfaces
        return None
    found = [
        (adapter.name, each.ip)
        for adapter in adapters
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    return likeliest(found, _routed())


def likeliest(addresses: Iterable[tuple[str, str]], routed: Iterable[str]) -> str | None:
    """Of (interface, address) pairs, the one that a phone in the same room would reach."""
    gateways = set(routed)

    def doubts(pair: tuple[str, str]) -> tuple[bool, ...]:
        name, address = pair[0], IPv4Address(pair[1])
        return (
            name.startswith(_PRIVATE_WORLDS),
            address.is_link_local,
            not address.is_private,
            name not in gateways,
        )

    usable = [pair for pair in addresses if not IPv4Address(pair[1]).is_loopback]
    return min(usable, key=doubts)[1] if usable else None


def _routed() -> list[str]:
    """The interfaces that have a default route. Only Linux tells."""
    try:
        rows = [line.split() for line in _ROUTES.read_text().splitlines()]
    except OSError:
        return []
    return [row[0] for row in rows if row[1:2] == ["00000000"]]
