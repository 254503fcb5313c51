"""Which node sits where, and which sticker is on what."""

from msgspec import Struct, field

from tablekeeper.api.places import BOARDS
from tablekeeper.devices.readings import Attached


class Enrolment(Struct, frozen=True):
    nodes: dict[str, str] = field(default_factory=dict)
    """Each node's id, and its role: `seat-1` to `seat-5`, or `boards`."""
    stickers: dict[str, str] = field(default_factory=dict)
    """Each UID, and its thing."""
    names: dict[str, str] = field(default_factory=dict)
    """The player's name that a piece brings."""
    spaces: dict[int, str] = field(default_factory=dict)
    """Each input of the boards' chain, and its space."""

    def node_of(self, role: str) -> str | None:
        return next((node for node, its in self.nodes.items() if its == role), None)

    def filled_from(self, fitted: "Enrolment") -> "Enrolment":
        """With all that a virtual table is `fitted` with, which changes with its settings."""
        same_boards = set(self.spaces.values()) == set(fitted.spaces.values())
        spaces = self.spaces if same_boards or not fitted.spaces else fitted.spaces
        nodes, stickers = _filled(self.nodes, fitted.nodes), _filled(self.stickers, fitted.stickers)
        return Enrolment(nodes, stickers, self.names, spaces)

    def attached(self, node: str) -> Attached:
        """A node that is not enrolled runs everything, so that set-up can find out what it is."""
        role = self.nodes.get(node)
        is_seat = role != BOARDS
        return Attached(keypad=is_seat, pad=is_seat, chain=role in (BOARDS, None))


def _filled(stored: dict[str, str], fitted: dict[str, str]) -> dict[str, str]:
    taken = set(stored.values())
    return {key: value for key, value in fitted.items() if value not in taken} | stored
