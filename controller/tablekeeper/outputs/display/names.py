"""Players' names, made to fit. No two seats ever come out the same."""

import re
import unicodedata
from functools import lru_cache

from tablekeeper.api.places import Seat
from tablekeeper.api.text import name_of
from tablekeeper.outputs.display.fonts import TEXT, Font

Names = tuple[str, ...]
"""Of every seat, in order."""


@lru_cache(64)
def fitted(names: Names, width: int, font: Font) -> Names:
    whole = [_drawable(name, seat) for seat, name in enumerate(names, start=1)]
    short = [_shortened(name, seat, width, font) for seat, name in enumerate(whole, start=1)]
    return tuple(
        name if short.count(name) == 1 else _numbered(whole[seat - 1], seat, width, font)
        for seat, name in enumerate(short, start=1)
    )


@lru_cache(64)
def refitted(sentence: str, names: Names, width: int, font: Font) -> str:
    """A sentence that holds whole names, with each at most `width` wide."""
    short = dict(zip(names, fitted(names, width, font), strict=True))
    # Which of two namesakes a sentence means is not known, so neither gets a seat's number.
    for twin in {name for name in names if names.count(name) > 1}:
        seat = names.index(twin) + 1
        drawable = _drawable(twin, seat)
        alike = "Someone" if drawable == name_of(seat, {}) != twin else drawable
        short[twin] = _shortened(alike, seat, width, font)
    any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{any_name})(?!\w)", lambda name: short[name[0]], sentence)


def _drawable(name: str, seat: Seat) -> str:
    """Pictures are left out of a name. One in a script that we cannot draw becomes its seat."""
    kept = "".join(c for c in name if TEXT.can_draw(c) or unicodedata.category(c)[0] in "LN")
    kept = " ".join(kept.split())
    return kept if TEXT.width(kept) and TEXT.can_draw(kept) else name_of(seat, {})


def _shortened(name: str, seat: Seat, width: int, font: Font) -> str:
    if font.width(name) <= width:
        return name
    if name == name_of(seat, {}):
        return f"S{seat}"
    for gap in reversed(list(re.finditer(r"[ -]", name))):
        words = name[: gap.start()]
        if font.width(words) <= width and _ends_well(words):
            return words
    return font.cut(name, width)


def _ends_well(words: str) -> bool:
    """Whole words read best, unless they stop at a "The", a "Dr" or a "van"."""
    last = re.split(r"[ -]", words)[-1]
    return len(last) > 3 or (len(last) == 3 and last.istitle() and last not in ("The", "Mrs"))


def _numbered(name: str, seat: Seat, width: int, font: Font) -> str:
    return f"{_shortened(name, seat, width - font.width(f' {seat}') - 2, font)} {seat}"
