"""Dice, and the usual notation for them.

>>> dice = parse("4d6kh3 + 1")
>>> dice.total((6, 1, 4, 4)), dice.dropped((6, 1, 4, 4))
(15, (1,))
"""

import math
import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from tablekeeper.api.names import printable
from tablekeeper.api.text import Message, _, named
from tablekeeper.errors import BadInput, quoted

MOST_DICE = 100
MOST_SIDES = 1000
LARGEST_NUMBER = 99_999
LONGEST_FACE = 40
LONGEST_NOTATION = 10_000

Face = int | str


class BadDice(BadInput):
    """Notation that cannot be rolled. Players read `advice` in their own language."""

    def __init__(self, advice: Message) -> None:
        super().__init__(named(advice, {}))
        self.advice = advice


def worth(face: Face) -> int:
    """What a face adds to the total. A word adds nothing."""
    return face if isinstance(face, int) else 0


class Group(Struct, frozen=True):
    """Dice of one kind, such as the `4d6kh3` of `4d6kh3+1`."""

    count: int
    faces: Sequence[Face]
    keep: int
    """How many of them count towards the total."""
    keeps_lowest: bool = False
    sign: int = 1

    @property
    def has_numbers(self) -> bool:
        return any(isinstance(face, int) for face in self.faces)

    def ranked(self, faces: Sequence[Face]) -> list[int]:
        """The places of some faces, from the first to be kept to the first to be dropped."""
        places = range(len(faces))
        return sorted(places, key=lambda at: worth(faces[at]), reverse=not self.keeps_lowest)


class Dice(Struct, frozen=True):
    """All that is thrown in one roll. A roll's faces are in the order of the notation."""

    notation: str
    """Tidied: in lower case and without spaces, except in faces of one's own."""
    groups: tuple[Group, ...]
    bonus: int

    @property
    def each(self) -> list[Sequence[Face]]:
        """The faces of each single die."""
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

    def total(self, faces: Sequence[Face]) -> int | None:
        if not self.has_total:
            return None
        dropped = self.dropped(faces)
        signs = (group.sign for group in self.groups for _die in range(group.count))
        counted = (sign * worth(faces[at]) for at, sign in enumerate(signs) if at not in dropped)
        return self.bonus + sum(counted)

    def dropped(self, faces: Sequence[Face]) -> tuple[int, ...]:
        """The places, from 0, of the dice that do not count."""
        dropped, first = [], 0
        for group in self.groups:
            ranked = group.ranked(faces[first : first + group.count])
            dropped += [first + at for at in ranked[group.keep :]]
            first += group.count
        return tuple(sorted(dropped))


_TERM = re.compile(
    r"""
    (?P<sign>[-+])? \ ? (?P<count>[0-9]+)? \ ?
    (?: d \ ? (?P<sides>[0-9]+ | % | f | \[[^\[\]]*\]) \ ?
        (?: (?P<keeps>k \ ? [hl]?) \ ? (?P<keep>[0-9]+)? \ ? )?
    )?
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_NUMBER = re.compile(r"[-+]?[0-9]+")
_NAMED_DICE: dict[str, Sequence[Face]] = {"%": range(1, 101), "f": (-1, 0, 1)}


def parse(text: str) -> Dice:
    """Read dice notation, or raise `BadDice`."""
    if len(text) > LONGEST_NOTATION:
        raise BadDice(_("Write the dice in at most {most} characters.", most=LONGEST_NOTATION))
    groups, bonus, written = [], 0, []
    for term in _terms(" ".join(printable(text).replace("−", "-").split())):
        sign = -1 if term["sign"] == "-" else 1
        if term["sides"]:
            groups.append(_group(term, sign))
        else:
            bonus += sign * _number(term["count"])
        if sum(group.count for group in groups) > MOST_DICE:
            raise BadDice(_("That is too many dice: roll {most} at most.", most=MOST_DICE))
        written.append(_tidied(term))
    dice = Dice("".join(written).removeprefix("+"), tuple(groups), bonus)
    if not groups:
        raise BadDice(_("There is no die to roll: write something like d20 or 2d6+1."))
    if bonus and not dice.has_total:
        raise BadDice(_("Dice with only words have no total to add to: remove the number."))
    return dice


def _terms(text: str) -> Iterator[re.Match[str]]:
    at = 0
    while at < len(text):
        term = _TERM.match(text, at)
        if not term or not (term["count"] or term["sides"]) or (at and not term["sign"]):
            advice = _(
                "The dice cannot be read from {rest}: write them like 2d6+1, 4d6kh3 or "
                "3d[sword,shield].",
                rest=quoted(text[at:], 20),
            )
            raise BadDice(advice)
        yield term
        at = term.end()


def _group(term: re.Match[str], sign: int) -> Group:
    part = quoted(term[0].strip("+- "), 30)
    count = _number(term["count"] or "1")
    faces = _faces(term["sides"], part)
    keep = _number(term["keep"] or "1") if term["keeps"] else count
    group = Group(count, faces, keep, (term["keeps"] or "").lower().endswith("l"), sign)
    if count == 0:
        raise BadDice(_("{part} rolls no dice: roll at least one.", part=part))
    if not 1 <= keep <= count:
        raise BadDice(
            _("{part} cannot keep that many: keep from 1 to {count}.", part=part, count=count)
        )
    if not group.has_numbers and (term["keeps"] or sign < 0):
        raise BadDice(
            _("{part} has no numbers to keep or subtract: just add these dice.", part=part)
        )
    return group


def _faces(sides: str, part: str) -> Sequence[Face]:
    if sides.startswith("["):
        faces: Sequence[Face] = tuple(_face(face.strip(), part) for face in sides[1:-1].split(","))
    else:
        faces = _NAMED_DICE.get(sides.lower()) or range(1, _number(sides) + 1)
    if not 2 <= len(faces) <= MOST_SIDES:
        raise BadDice(
            _("{part} is no die: give it from 2 to {most} sides.", part=part, most=MOST_SIDES)
        )
    return faces


def _face(text: str, part: str) -> Face:
    if not text:
        raise BadDice(_("{part} has an empty face: give it a word, such as blank.", part=part))
    if len(text) > LONGEST_FACE:
        advice = _(
            "{part} has a long face: use {most} letters at most.", part=part, most=LONGEST_FACE
        )
        raise BadDice(advice)
    return _number(text) if _NUMBER.fullmatch(text) else text


def _number(digits: str) -> int:
    if len(digits) > LONGEST_FACE or abs(int(digits)) > LARGEST_NUMBER:
        number = quoted(digits, 20)
        raise BadDice(
            _("{number} is too large: stay within {most}.", number=number, most=LARGEST_NUMBER)
        )
    return int(digits)


def _tidied(term: re.Match[str]) -> str:
    before, bracket, rest = term[0].partition("[")
    faces, closing, after = rest.partition("]")
    own = ",".join(face.strip() for face in faces.split(","))
    return (
        before.lower().replace(" ", "") + bracket + own + closing + after.lower().replace(" ", "")
    )
