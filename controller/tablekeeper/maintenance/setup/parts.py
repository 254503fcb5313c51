"""All that can be set up, as a tree of parts with items at its ends. The shelf says what."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Literal

from msgspec import Struct

from tablekeeper.api.places import ENVELOPE, SEATS, Kind, seat_role, split, spoken
from tablekeeper.errors import BadInput, quoted, suggestion
from tablekeeper.game_registry import GameRegistry
from tablekeeper.sensing.enrolment import Enrolment

EVERYTHING = "everything"

Sort = Literal["seat", "sticker", "space"]


class Item(Struct, frozen=True):
    sort: Sort
    thing: str
    """As the enrolment names it: a role, a thing or a space."""
    label: str

    @property
    def name(self) -> str:
        """For the command line. A space may be called the same as a card."""
        return f"space-{self.thing}" if self.sort == "space" else self.thing

    def is_done(self, enrolment: Enrolment) -> bool:
        if self.sort == "space":
            return self.thing in enrolment.spaces.values()
        bound = enrolment.nodes if self.sort == "seat" else enrolment.stickers
        return self.thing in bound.values()


class Part(Struct, frozen=True):
    label: str
    children: tuple["Part | Item", ...]
    advice: str = ""

    @property
    def name(self) -> str:
        return self.label.replace(" ", "-")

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


def parts_of(registry: GameRegistry) -> tuple[Part, ...]:
    """In the order of a first set-up: what every Full table needs, and then the optional."""
    seats = tuple(Item("seat", seat_role(seat), f"seat {seat}") for seat in SEATS)
    optional = [kind for kind in registry.kinds if kind != ENVELOPE]
    nouns = dict.fromkeys(map(_noun, optional))
    parts = (
        Part("seats", seats, "Press a key at each seat in turn, clockwise."),
        _stickers([ENVELOPE], "Tap each envelope on any pad."),
        _boards(registry.spaces),
        *(
            _stickers(
                [kind for kind in optional if _noun(kind) == noun],
                f"Optional. If your {noun}s have stickers, tap each on any pad.",
            )
            for noun in nouns
        ),
    )
    return tuple(part for part in parts if part.children)


def find(parts: tuple[Part, ...], name: str) -> Part | Item:
    everything = {each.name: each for each in Part("", parts).walk()}
    wanted = "-".join(name.lower().split())
    if found := everything.get(wanted):
        return found
    names = ", ".join(part.name for part in parts)
    otherwise = f"Use {EVERYTHING}, {names}, or one thing, such as {ENVELOPE.things[2]}."
    hint = suggestion(wanted, [EVERYTHING, *everything], otherwise)
    raise BadInput(f"This table has no {quoted(name)} to set up. {hint}")


def summary(parts: Iterable[Part], enrolment: Enrolment) -> str:
    counts = ("{} {}/{}".format(part.label, *part.progress(enrolment)) for part in parts)
    return f"{', '.join(counts).capitalize()}."


def label_of(parts: Iterable[Part], sort: Sort, thing: str) -> str:
    """Also of a thing that was enrolled under other settings."""
    items = (item for part in parts for item in part.items)
    return next((i.label for i in items if (i.sort, i.thing) == (sort, thing)), spoken(thing))


def _noun(kind: Kind) -> str:
    return str(kind.label).split()[-1]


def _stickers(kinds: list[Kind], advice: str) -> Part:
    packs = tuple(Part(f"{kind.label}s", tuple(_things(kind)), advice) for kind in kinds)
    return packs[0] if len(packs) == 1 else Part(f"{_noun(kinds[0])}s", packs, advice)


def _things(kind: Kind) -> Iterator[Item]:
    return (Item("sticker", thing, f"{kind.label} {split(thing)[1]}") for thing in kind.things)


def _boards(spaces: Iterable[str]) -> Part:
    boards = tuple(
        Part(f"{board} board", tuple(Item("space", space, spoken(space)) for space in its))
        for board, its in groupby(spaces, lambda space: split(space)[0])
    )
    return Part("boards", boards, "Walk one token over the spaces. Others may stay where they lie.")
