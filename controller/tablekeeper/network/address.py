"""This machine's address on the home network, found without sending anything."""

from collections.abc import Iterable
from ipaddress import IPv4Address
from pathlib import Path

import ifaddr

_ROUTES = Path("/proc/net/route")
_PRIVATE_WORLDS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tail", "wg")


def lan_address() -> str | None:
    return likeliest(_addresses(), _routed())


def addressed_interfaces() -> set[str]:
    """Those through which a phone could reach this machine."""
    return {
        name
        for name, address in _addresses()
        if not (name.startswith(_PRIVATE_WORLDS) or address.startswith(("127.", "169.254.")))
    }


def _addresses() -> list[tuple[str, str]]:
    try:
        adapters = ifaddr.get_adapters()
    except OSError:  # a sandbox may hide the interfaces
        return []
    return [(each.name, ip.ip) for each in adapters for ip in each.ips if isinstance(ip.ip, str)]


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
