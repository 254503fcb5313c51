"""All that can be set up, as a tree of parts with items at its ends. The games say what."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Literal

from msgspec import Struct

from tablekeeper.api.places import PIECE, SEATS, Kind, pad, seat_role, split, spoken
from tablekeeper.api.text import Message, Text, _, message, named, verbatim
from tablekeeper.devices.readings import KEYPAD, PAD
from tablekeeper.engine import Shelf, Table
from tablekeeper.errors import BadInput, quoted, suggestion
from tablekeeper.game_registry import GameRegistry
from tablekeeper.sensing.enrolment import TABLE_ROLE, Enrolment

EVERYTHING = "everything"
ADD = "add-"
"""Before a name, it asks to give things more IDs, and not new ones."""

Sort = Literal["keypad", "pad", "tag", "space"]


class Item(Struct, frozen=True):
    sort: Sort
    thing: str
    """As the enrolment names it: a role, a thing or a space."""
    label: Message
    name: str
    """For the command line."""

    def is_done(self, enrolment: Enrolment) -> bool:
        if self.sort in (KEYPAD, PAD):
            return bool(enrolment.devices_of(self.thing, self.sort))
        return (
            self.thing
            in (enrolment.spaces if self.sort == "space" else enrolment.stickers).values()
        )


class Part(Struct, frozen=True):
    label: Message
    children: tuple["Part | Item", ...]
    advice: Text = ""
    is_a_set: bool = True
    """Half of it is of little use. A table may have any number of seats or pieces, say."""

    @property
    def name(self) -> str:
        return _as_typed(self.label)

    @property
    def items(self) -> list[Item]:
        return [each for each in self.walk() if isinstance(each, Item)]

    def walk(self) -> Iterator["Part | Item"]:
        for child in self.children:
            yield child
            if isinstance(child, Part):
                yield from child.walk()

    def missing(self, enrolment: Enrolment) -> list[Item]:
        return [item for item in self.items if not item.is_done(enrolment)]

    def progress(self, enrolment: Enrolment) -> tuple[int, int]:
        return len(self.items) - len(self.missing(enrolment)), len(self.items)


SEAT_KEYPADS = Part(
    _("seats"),
    tuple(Item("keypad", seat_role(n), _("seat {number}", number=n), seat_role(n)) for n in SEATS),
    _("If each seat has a keypad, press a number on each, clockwise. Then: Done."),
    is_a_set=False,
)
SEAT_READERS = Part(
    _("readers"),
    tuple(Item("pad", seat_role(n), _("reader {number}", number=n), pad(n)) for n in SEATS),
    _("If each seat has a USB reader, tap a tag on each, clockwise. Then: Done."),
    is_a_set=False,
)
MIDDLE = Part(
    _("middle"),
    (
        Item("keypad", TABLE_ROLE, _("middle keypad"), TABLE_ROLE),
        Item("pad", TABLE_ROLE, _("middle reader"), "pad-table"),
    ),
    _("One keypad and one reader in the middle can serve every seat."),
    is_a_set=False,
)
BOXES = _("boxes")


def parts_of(registry: GameRegistry, table: Table | None = None) -> list[Part]:
    """In the order of set-up's list. A running table adds the boxes of its own games."""
    optional = (kind for kind in registry.kinds if not kind.docked)
    advice = _("Optional. If they have tags, tap each on any pad.")
    parts = (
        SEAT_KEYPADS,
        *(_tagged(kind, _("Tap each on any pad.")) for kind in registry.kinds if kind.docked),
        _boards(registry.spaces),
        *_packs(optional, advice),
        MIDDLE,
        SEAT_READERS,
        _boxes(table.shelf if table else Shelf.of(registry)),
    )
    return [part for part in parts if part.children]


def find(parts: Iterable[Part], name: str) -> Part | Item:
    """By its name on the command line, or a box by its thing."""
    nodes = list(Part(verbatim(""), tuple(parts)).walk())
    things = {each.thing: each for each in nodes if isinstance(each, Item) and each.sort == "tag"}
    everything = {each.name: each for each in nodes}
    wanted = _as_typed(verbatim(name))
    if found := things.get(name) or everything.get(wanted):
        return found
    names = ", ".join(part.name for part in parts)
    otherwise = f"Use {EVERYTHING}, {names}, or one thing, such as {next(iter(things))}."
    hint = suggestion(wanted, [EVERYTHING, *everything], otherwise)
    raise BadInput(f"This table has no {quoted(name)} to set up. {hint}")


def summary(parts: Iterable[Part], enrolment: Enrolment) -> str:
    """For terminals."""
    counts = ("{} {}/{}".format(named(p.label, {}), *p.progress(enrolment)) for p in parts)
    return f"{', '.join(counts).capitalize()}."


def label_of(parts: Iterable[Part], sort: Sort, thing: str) -> Message:
    """Also of a thing that was enrolled under other settings."""
    items = (item for part in parts for item in part.items)
    labels = (item.label for item in items if (item.sort, item.thing) == (sort, thing))
    return next(labels, verbatim(spoken(thing)))


def _as_typed(label: Text) -> str:
    """Terminals speak English."""
    return "-".join(named(label, {}).lower().split())


def _packs(kinds: Iterable[Kind], advice: Text) -> Iterator[Part]:
    for pack, its in groupby(kinds, lambda kind: kind.pack):
        parts = tuple(_tagged(kind, advice) for kind in its)
        yield from (Part(message(pack), parts, advice),) if pack else parts


def _tagged(kind: Kind, advice: Text) -> Part:
    items = (Item("tag", thing, kind.one(split(thing)[1]), thing) for thing in kind.things)
    return Part(message(kind.plural or kind.label), tuple(items), advice, is_a_set=kind != PIECE)


def _boards(spaces: Iterable[str]) -> Part:
    def item(space: str) -> Item:
        board, number = split(space)
        label = _("{board} {number}", board=Message(board), number=number)
        return Item("space", space, label, f"space-{space}")  # a card may have the space's name

    boards = tuple(
        Part(_("{board} board", board=Message(board)), tuple(map(item, its)))
        for board, its in groupby(spaces, lambda space: split(space)[0])
    )
    advice = _("Walk one token over the spaces. Others may stay where they lie.")
    return Part(_("boards"), boards, advice)


def _boxes(shelf: Shelf) -> Part:
    items = tuple(
        Item("tag", each.box, message(each.label), f"box-{_as_typed(verbatim(each.name))}")
        for each in sorted(shelf, key=lambda each: each.imported)
        if each.name and each != shelf.light_way(each.game)
    )
    return Part(BOXES, items, is_a_set=False)
