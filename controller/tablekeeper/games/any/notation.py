"""Reads dice as people write them.

>>> dice = parse("4d6kh3 + 1")
>>> dice.total((6, 1, 4, 4)), dice.dropped((6, 1, 4, 4))
(15, (1,))
"""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from tablekeeper.api.names import printable
from tablekeeper.api.refusals import TranslatableError
from tablekeeper.api.text import _
from tablekeeper.errors import quoted
from tablekeeper.games.any.dice import MOST_DICE, Dice, Face, Group, worth

MOST_SIDES = 1000
LARGEST_NUMBER = 99_999
LARGEST_FACTOR = 10_000
LONGEST_FACE = 40
LONGEST_NOTATION = 10_000

_FLAGS = re.VERBOSE | re.IGNORECASE | re.ASCII
_SIGN = re.compile(r"\ ? ([-+])? \ ?", _FLAGS)
_TIMES_BEFORE = re.compile(r"([0-9]+) \ ? [*x×] \ ?", _FLAGS)
_TIMES_AFTER = re.compile(r"\ ? [*x×] \ ? ([0-9]+)", _FLAGS)
_OPENING, _CLOSING = re.compile(r"\("), re.compile(r" ?\)")
_DIGITS = re.compile(r"[0-9]+")
_GROUP = re.compile(
    r"""
    (?P<count>[0-9]+)? \ ? [dw] \ ? (?P<sides>[0-9]+ | % | f | \[[^\[\]]*\])
    (?P<explodes>\ ? !)?
    (?: \ ? (?P<picks>[kd]) (?: \ ? (?P<end>[hl]))? (?: \ ? (?P<picked>[0-9]+))? )?
    (?: \ ? (?P<compares>[<>] \ ? =? | [≤≥]) \ ? (?P<mark>[0-9]+) )?
    """,
    _FLAGS,
)
_NUMBER = re.compile(r"[-+]?[0-9]+")
_OWN_FACES = re.compile(r"\[(.*?)\]")
_NAMED_DICE: dict[str, Sequence[Face]] = {"%": range(1, 101), "f": (-1, 0, 1)}
DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−﹣－", "-"))


class BadDice(TranslatableError):
    """Notation that cannot be rolled."""


def parse(text: str) -> Dice:
    """Read dice notation, or raise `BadDice`."""
    if len(text) > LONGEST_NOTATION:
        raise BadDice(_("Write the dice in at most {most} characters.", most=LONGEST_NOTATION))
    text = " ".join(printable(text).translate(DASHES).split())
    groups, bonus = _Reader(text).whole() if text else ([], 0)
    dice = Dice(_tidied(text), tuple(groups), bonus)
    if not groups:
        raise BadDice(_("There is no die to roll: write something like d20 or 2d6+1."))
    if bonus and not dice.has_total:
        raise BadDice(_("Dice with only words have no total to add to: remove the number."))
    return dice


class _Reader:
    """Reads a sum of dice and numbers. Each may be multiplied, and so may a sum in brackets."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._at = 0
        self._dice = 0

    def whole(self) -> tuple[list[Group], int]:
        read = self._sum(inner=False)
        if self._at < len(self._text):
            raise self._unreadable(self._at)
        return read

    def _sum(self, inner: bool) -> tuple[list[Group], int]:
        groups, bonus, first = [], 0, self._at
        while (sign := _SIGN.match(self._text, start := self._at)) and (sign[1] or start == first):
            self._at = sign.end()
            times = (-1 if sign[1] == "-" else 1) * self._factor(_TIMES_BEFORE)
            added, number = self._term(start, inner)
            times *= self._factor(_TIMES_AFTER)
            part = quoted(self._text[sign.end() : self._at], 30)
            groups += [_multiplied(group, times, part) for group in added]
            bonus += times * number
        return groups, bonus

    def _term(self, start: int, inner: bool) -> tuple[list[Group], int]:
        if written := self._take(_GROUP):
            group = _group(written)
            self._dice += group.count
            if self._dice > MOST_DICE:
                raise BadDice(_("That is too many dice: roll {most} at most.", most=MOST_DICE))
            return [group], 0
        if digits := self._take(_DIGITS):
            return [], _number(digits[0])
        if not inner and self._take(_OPENING):
            read = self._sum(inner=True)
            if self._take(_CLOSING):
                return read
        raise self._unreadable(start)

    def _factor(self, pattern: re.Pattern[str]) -> int:
        written = self._take(pattern)
        return _number(written[1]) if written else 1

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._text, self._at):
            self._at = found.end()
        return found

    def _unreadable(self, at: int) -> BadDice:
        advice = _(
            "The dice cannot be read from {rest}: write them like 2d6+1, 4d6kh3 or "
            "3d[sword,shield].",
            rest=quoted(self._text[at:].strip(), 20),
        )
        return BadDice(advice)


def _group(written: re.Match[str]) -> Group:
    part = quoted(written[0].strip(), 30)
    group = Group(_number(written["count"] or "1"), _faces(written["sides"], part))
    if group.count == 0:
        raise BadDice(_("{part} rolls no dice: roll at least one.", part=part))
    if not group.has_numbers and written.end("sides") < written.end():
        raise _only_words(part)
    if written["explodes"]:
        numbers = (face for face in group.faces if isinstance(face, int))
        group = replace(group, explodes_on=max(numbers))
    if written["compares"]:
        group = replace(group, successes=_successes(written["compares"], written["mark"], group))
    if written["picks"]:
        how = (written["picks"] + (written["end"] or "")).lower()
        group = _picked(group, how, _number(written["picked"] or "1"), part)
    return group


def _picked(group: Group, how: str, picked: int, part: str) -> Group:
    """A bare `k` keeps the highest dice, and a bare `d` drops the lowest."""
    group = replace(group, keeps_lowest=how in ("kl", "dh"))
    if how.startswith("k") and 1 <= picked <= group.count:
        return replace(group, keep=picked)
    if how.startswith("k"):
        advice = _(
            "{part} cannot keep that many: keep from 1 to {count}.", part=part, count=group.count
        )
        raise BadDice(advice)
    if picked >= group.count:
        raise BadDice(_("{part} drops all of its dice: leave at least one.", part=part))
    return replace(group, drop=picked)


def _successes(compares: str, digits: str, group: Group) -> range:
    mark, strictly = _number(digits), compares.strip() in "<>"
    if compares[0] in ">≥":
        return range(mark + strictly, max(map(worth, group.faces)) + 1)
    return range(min(map(worth, group.faces)), mark + 1 - strictly)


def _multiplied(group: Group, times: int, part: str) -> Group:
    if times != 1 and not group.has_numbers:
        raise _only_words(part)
    if not 1 <= abs(group.times * times) <= LARGEST_FACTOR:
        advice = _(
            "{part} cannot be multiplied so: use 1 to {most}.", part=part, most=LARGEST_FACTOR
        )
        raise BadDice(advice)
    return replace(group, times=group.times * times)


def _only_words(part: str) -> BadDice:
    return BadDice(_("{part} has no numbers to work with: just add these dice.", part=part))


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


def _tidied(text: str) -> str:
    """The German W stays a capital, as Germans write it."""
    pieces = _OWN_FACES.split(text.removeprefix("+"))
    pieces[::2] = [each.lower().replace(" ", "").replace("w", "W") for each in pieces[::2]]
    pieces[1::2] = [f"[{','.join(map(str.strip, each.split(',')))}]" for each in pieces[1::2]]
    return "".join(pieces)
