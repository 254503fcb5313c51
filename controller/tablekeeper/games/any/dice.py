"""Dice, and what the faces of a roll come to. `notation` reads them from text."""

import math
from collections.abc import Callable, Collection, Sequence

from msgspec import Struct

MOST_DICE = 100
MOST_EXPLOSIONS = 100

Face = int | str


def worth(face: Face) -> int:
    """What a face adds to the total. A word adds nothing."""
    return face if isinstance(face, int) else 0


class Group(Struct, frozen=True):
    """Dice of one kind, such as the `4d6kh3` of `4d6kh3+1`."""

    count: int
    faces: Sequence[Face]
    keep: int | None = None
    drop: int = 0
    """These two differ only once dice have exploded, when there are more than `count`."""
    keeps_lowest: bool = False
    times: int = 1
    """Below 0 for dice that are subtracted."""
    explodes_on: int | None = None
    successes: range | None = None
    """If the dice are counted and not added up: the faces that count."""

    @property
    def has_numbers(self) -> bool:
        return any(isinstance(face, int) for face in self.faces)

    def kept_of(self, rolled: int) -> int:
        return rolled - self.drop if self.keep is None else self.keep

    def value(self, face: Face) -> int:
        """What a die that is kept adds to the total."""
        if self.successes is None:
            return self.times * worth(face)
        return self.times * (isinstance(face, int) and face in self.successes)

    def ranked(self, faces: Sequence[Face]) -> list[int]:
        """The places of some faces, from the first to be kept to the first to be dropped."""
        places = range(len(faces))
        return sorted(places, key=lambda at: worth(faces[at]), reverse=not self.keeps_lowest)


class Die(Struct, frozen=True):
    """One die as it lies."""

    group: Group
    face: Face
    origin: int
    """Its own place, or that of the first die in the chain of explosions that added it."""


class Dice(Struct, frozen=True):
    """All that is thrown in one roll.

    A roll's faces are in the order of the notation. Those that explosions add come last.
    """

    notation: str
    """Tidied: in lower case and without spaces, except in faces of one's own."""
    groups: tuple[Group, ...]
    bonus: int

    @property
    def each(self) -> list[Sequence[Face]]:
        """The faces of each single die, before any has exploded."""
        return [group.faces for group in self.groups for _die in range(group.count)]

    @property
    def count(self) -> int:
        return sum(group.count for group in self.groups)

    @property
    def combinations(self) -> int:
        return math.prod(map(len, self.each))

    @property
    def has_total(self) -> bool:
        return any(group.has_numbers for group in self.groups)

    @property
    def explodes(self) -> bool:
        return any(group.explodes_on is not None for group in self.groups)

    def roll(
        self, chance: Callable[[int], int], lying: Sequence[Face] = (), held: Collection[int] = ()
    ) -> tuple[Face, ...]:
        """A die that is `held` stays as it was `lying`, with the dice that it added."""
        staying: dict[int, list[Face]] = {}
        for die in self.laid_out(lying) if held else ():
            if die.origin in held:
                staying.setdefault(die.origin, []).append(die.face)

        def fall(group: Group, origin: int) -> Face:
            if staying.get(origin):
                return staying[origin].pop(0)
            return group.faces[chance(len(group.faces))]

        return tuple(die.face for die in self._thrown(fall))

    def laid_out(self, faces: Sequence[Face]) -> list[Die]:
        fallen = iter(faces)
        return self._thrown(lambda group, origin: next(fallen))

    def _thrown(self, fall: Callable[[Group, int], Face]) -> list[Die]:
        groups = (group for group in self.groups for _die in range(group.count))
        dice = [Die(group, fall(group, at), at) for at, group in enumerate(groups)]
        most = len(dice) + MOST_EXPLOSIONS
        for die in dice:  # the list grows, so that an added die can explode in its turn
            if die.face == die.group.explodes_on and len(dice) < most:
                dice.append(Die(die.group, fall(die.group, die.origin), die.origin))
        return dice

    def total(self, faces: Sequence[Face]) -> int | None:
        if not self.has_total:
            return None
        return self.bonus + sum(die.group.value(die.face) for die in self.kept(faces))

    def kept(self, faces: Sequence[Face]) -> list[Die]:
        dropped = self.dropped(faces)
        return [die for at, die in enumerate(self.laid_out(faces)) if at not in dropped]

    def dropped(self, faces: Sequence[Face]) -> tuple[int, ...]:
        """The places, from 0, of the dice that do not count."""
        dice, dropped = self.laid_out(faces), []
        for group in self.groups:
            places = [at for at, die in enumerate(dice) if die.group is group]
            ranked = group.ranked([faces[at] for at in places])
            dropped += [places[at] for at in ranked[group.kept_of(len(places)) :]]
        return tuple(sorted(dropped))
