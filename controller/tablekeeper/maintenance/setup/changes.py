"""Each change that set-up makes to an enrolment."""

from collections.abc import Collection, Iterable
from typing import TypeVar

from msgspec.structs import replace

from tablekeeper.api.places import BOARDS
from tablekeeper.devices.readings import KEYPAD, USB
from tablekeeper.maintenance.setup.parts import Item
from tablekeeper.sensing.enrolment import Enrolment

K = TypeVar("K")


def with_device(
    enrolment: Enrolment, device: str, item: Item, working: Collection[str]
) -> Enrolment:
    """It replaces a device of its own kind there, and any other that is not `working`."""
    dead = (each for each in enrolment.devices_of(item.thing, item.sort) if each not in working)
    gone = {device, *dead}
    nodes, keypads, pads = (
        {each: role for each, role in roles.items() if each not in gone}
        for roles in (enrolment.nodes, enrolment.keypads, enrolment.pads)
    )
    if not device.startswith(USB):
        nodes = _bound(nodes, device, item.thing)
    elif item.sort == KEYPAD:
        keypads = _bound(keypads, device, item.thing)
    else:
        pads = _bound(pads, device, item.thing)
    return replace(enrolment, nodes=nodes, keypads=keypads, pads=pads)


def with_tag(enrolment: Enrolment, uid: str, thing: str, adding: bool) -> Enrolment:
    """A new ID replaces the thing's others, unless it is being added to them."""
    if adding or enrolment.stickers.get(uid) == thing:
        return replace(enrolment, stickers={**enrolment.stickers, uid: thing})
    return replace(enrolment, stickers=_bound(enrolment.stickers, uid, thing))


def with_space(enrolment: Enrolment, device: str, index: int, space: str) -> Enrolment:
    """A new device takes over all the boards, since their wires have not moved."""
    nodes, spaces = _bound(enrolment.nodes, device, BOARDS), _bound(enrolment.spaces, index, space)
    return replace(enrolment, nodes=nodes, spaces=spaces)


def without(enrolment: Enrolment, items: Iterable[Item]) -> Enrolment:
    """A node goes with its keypad. A reader that the settings name stays."""
    gone: set[tuple[str, str]] = {(item.sort, item.thing) for item in items}

    def kept(pairs: dict[K, str], sort: str) -> dict[K, str]:
        return {key: thing for key, thing in pairs.items() if (sort, thing) not in gone}

    if not (spaces := kept(enrolment.spaces, "space")):
        gone.add(("keypad", BOARDS))
    return replace(
        enrolment,
        nodes=kept(enrolment.nodes, "keypad"),
        keypads=kept(enrolment.keypads, "keypad"),
        pads=kept(enrolment.pads, "pad"),
        stickers=kept(enrolment.stickers, "tag"),
        spaces=spaces,
    )


def _bound(pairs: dict[K, str], key: K, value: str) -> dict[K, str]:
    return {k: v for k, v in pairs.items() if v != value} | {key: value}
