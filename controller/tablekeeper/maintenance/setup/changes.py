"""Each change that set-up makes to an enrolment. A thing has one sticker, and a role one node."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from tablekeeper.api.places import BOARDS
from tablekeeper.maintenance.setup.parts import Item
from tablekeeper.sensing.enrolment import Enrolment

K = TypeVar("K")


def with_node(enrolment: Enrolment, node: str, role: str) -> Enrolment:
    return replace(enrolment, nodes=_bound(enrolment.nodes, node, role))


def with_sticker(enrolment: Enrolment, uid: str, thing: str) -> Enrolment:
    return replace(enrolment, stickers=_bound(enrolment.stickers, uid, thing))


def with_space(enrolment: Enrolment, node: str, index: int, space: str) -> Enrolment:
    """A new node takes over all the boards, since their wires have not moved."""
    spaces = _bound(enrolment.spaces, index, space)
    return replace(with_node(enrolment, node, BOARDS), spaces=spaces)


def with_name(enrolment: Enrolment, piece: str, name: str) -> Enrolment:
    return replace(enrolment, names={**enrolment.names, piece: name})


def without(enrolment: Enrolment, items: Iterable[Item]) -> Enrolment:
    gone = {(item.sort, item.thing) for item in items}
    spaces = {n: space for n, space in enrolment.spaces.items() if ("space", space) not in gone}
    if not spaces:
        gone.add(("seat", BOARDS))
    return Enrolment(
        {node: role for node, role in enrolment.nodes.items() if ("seat", role) not in gone},
        {uid: thing for uid, thing in enrolment.stickers.items() if ("sticker", thing) not in gone},
        {piece: name for piece, name in enrolment.names.items() if ("sticker", piece) not in gone},
        spaces,
    )


def _bound(pairs: dict[K, str], key: K, value: str) -> dict[K, str]:
    return {k: v for k, v in pairs.items() if v != value} | {key: value}
