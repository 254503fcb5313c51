"""Players' names, made to fit. No two seats ever come out the same."""

import re
import unicodedata
from functools import lru_cache

from msgspec import Struct

from tablekeeper.api.text import TEAM_NAME
from tablekeeper.outputs.display.fonts import TEXT, Font


class Names(Struct, frozen=True):
    """Of every seat, in order."""

    whole: tuple[str, ...]
    unnamed: tuple[str, ...]
    """Such as "Seat 2", in the table's language."""


@lru_cache(64)
def fitted(names: Names, width: int, font: Font) -> tuple[str, ...]:
    whole = [_drawable(*pair) for pair in zip(names.whole, names.unnamed, strict=True)]
    short = []
    for seat, (name, unnamed) in enumerate(zip(whole, names.unnamed, strict=True), start=1):
        if name == unnamed and font.width(name) > width:
            short.append(f"{name[0]}{seat}")
        elif (team := TEAM_NAME.fullmatch(name)) and font.width(name) > width:
            # Cut to its first name, a team would pass for one person. So it becomes "Ann+2".
            more = team["more"] or f"+{name.count(', ') + 1}"
            short.append(font.head(team["first"], width - font.width(more) - font.gap) + more)
        else:
            short.append(_distinct(name, whole[: seat - 1] + whole[seat:], width, font))
    numbered = [_numbered(name, seat, width, font) for seat, name in enumerate(whole, start=1)]
    short = [name if short.count(name) == 1 else numbered[at] for at, name in enumerate(short)]
    return tuple(short if len(set(short)) == len(short) else numbered)


@lru_cache(64)
def refitted(sentence: str, names: Names, width: int, font: Font) -> str:
    """A sentence that holds whole names, with each at most `width` wide."""
    if not names.whole:
        return sentence
    short = dict(zip(names.whole, fitted(names, width, font), strict=True))
    any_name = "|".join(map(re.escape, sorted(names.whole, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{any_name})(?!\w)", lambda name: short[name[0]], sentence)


def _drawable(name: str, unnamed: str) -> str:
    """Pictures are left out of a name. One whose letters no font has becomes its seat."""
    kept = "".join(c for c in name if unicodedata.category(c)[0] in "LMN" or TEXT.can_draw(c))
    kept = " ".join(kept.split())
    return kept if TEXT.width(kept) and TEXT.can_draw(kept) else unnamed


def _distinct(name: str, others: list[str], width: int, font: Font) -> str:
    """If its start could be another's, it loses its middle: "Ale…ra" and "Ale…er"."""
    short = _shortened(name, width, font)
    shared = max((_shared_start(name, other) for other in others), default=0)
    if short == name or not len(short.rstrip("…")) <= shared < len(name):
        return short
    word = name.rfind(" ", 0, shared + 1) + 1
    tail = font.head(name[word:], width * 3 // 5)
    if word + len(tail) <= shared or not word:
        tail = font.head(name[shared:].split()[0], width * 2 // 5)
    head = font.head(name, width - font.width(f"…{tail}") - font.gap).rstrip(" -")
    return f"{head}…{tail.rstrip()}" if head and tail else short


def _shared_start(name: str, other: str) -> int:
    differing = (at for at, (a, b) in enumerate(zip(name, other, strict=False)) if a != b)
    return next(differing, min(len(name), len(other)))


def _shortened(name: str, width: int, font: Font) -> str:
    if font.width(name) <= width:
        return name
    for gap in reversed(list(re.finditer(r"[ -]", name))):
        words = name[: gap.start()]
        if font.width(words) <= width and _ends_well(words):
            return words
    return font.cut(name, width)


def _ends_well(words: str) -> bool:
    """Whole words read best, unless they stop at a "The", a "Dr" or a "van"."""
    last = re.split(r"[ -]", words)[-1]
    return len(last) > 3 or (len(last) == 3 and last.istitle() and last not in ("The", "Mrs"))


def _numbered(name: str, seat: int, width: int, font: Font) -> str:
    return f"{_shortened(name, width - font.width(f' {seat}') - 2, font)} {seat}"
