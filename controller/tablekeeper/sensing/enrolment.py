"""Which device serves which place, and which tag is on what."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct, field

from tablekeeper.api.places import BOARDS, SEATS, TABLE, Seat, seat_role
from tablekeeper.devices.readings import CHAIN, KEYPAD, PAD

TABLE_ROLE = "table"
"""The role of the pad and the keypad in the middle."""

SEAT_OF: dict[str, Seat] = {seat_role(seat): seat for seat in SEATS} | {TABLE_ROLE: TABLE}
"""Each role that can have a pad and a keypad."""


class Binding(NamedTuple):
    """One part of a device, and the role that it has: a seat's, the table's or the boards'."""

    device: str
    part: str
    role: str


class Enrolment(Struct, frozen=True):
    """This form is stored. A place may have several devices, and a thing several tags."""

    nodes: dict[str, str] = field(default_factory=dict)
    """Devices that serve a role with all their parts: `seat-1` to `seat-8`, `table` or `boards`."""
    stickers: dict[str, str] = field(default_factory=dict)
    """Each tag's ID, and its thing."""
    spaces: dict[int, str] = field(default_factory=dict)
    """Each input of the boards' chain, and its space."""
    keypads: dict[str, str] = field(default_factory=dict)
    """USB keypads, and their roles."""
    pads: dict[str, str] = field(default_factory=dict)
    """USB readers, which report only taps, and their roles."""
    wired_pads: dict[str, str] = field(default_factory=dict)
    """Readers that the settings give a role. These are replaced at every start."""

    def bindings(self) -> Iterator[Binding]:
        own_pads = self.pads | self.wired_pads
        for device, role in self.nodes.items():
            for part in (CHAIN,) if role == BOARDS else (KEYPAD, PAD):
                yield Binding(device, part, role)
        yield from (Binding(device, KEYPAD, role) for device, role in self.keypads.items())
        yield from (Binding(device, PAD, role) for device, role in own_pads.items())

    def role_of(self, device: str, part: str) -> str | None:
        return next((b.role for b in self.bindings() if (b.device, b.part) == (device, part)), None)

    def devices_of(self, role: str, part: str) -> list[str]:
        return [b.device for b in self.bindings() if (b.role, b.part) == (role, part)]

    def seat_of(self, device: str) -> Seat | None:
        """Where a device is, whichever part it has. `TABLE` is the middle."""
        return next((SEAT_OF.get(b.role) for b in self.bindings() if b.device == device), None)

    def node_of(self, role: str) -> str | None:
        return next((node for node, its in self.nodes.items() if its == role), None)

    def filled_from(self, fitted: "Enrolment") -> "Enrolment":
        """With the settings' readers, and with all that a virtual table is `fitted` with."""
        same_boards = set(self.spaces.values()) == set(fitted.spaces.values())
        return Enrolment(
            nodes=_filled(self.nodes, fitted.nodes),
            stickers=_filled(self.stickers, fitted.stickers),
            spaces=self.spaces if same_boards or not fitted.spaces else fitted.spaces,
            keypads=self.keypads,
            pads=self.pads,
            wired_pads=fitted.wired_pads,
        )


def _filled(stored: dict[str, str], fitted: dict[str, str]) -> dict[str, str]:
    taken = set(stored.values())
    return {key: value for key, value in fitted.items() if value not in taken} | stored
