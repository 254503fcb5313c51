"""Styles of type, and fitting a text into a space."""

import re
from collections.abc import Callable, Iterator

from msgspec import Struct
from msgspec.structs import replace
from reportlab.lib.units import mm

from tablekeeper.errors import listed, quoted
from tablekeeper.printing import fonts
from tablekeeper.printing.colours import INK, Colour
from tablekeeper.printing.geometry import Size

PLAIN, BOLD, DISPLAY = fonts.PLAIN, fonts.BOLD, fonts.DISPLAY

_LEADING = 1.2
_CAPITALS = 0.66
_WRITTEN_WITHOUT_SPACES = re.compile("[\u0e00-\u0eff\u2e80-\u9fff]")


class Style(Struct, frozen=True):
    points: float
    font: str = PLAIN
    colour: Colour = INK

    @property
    def leading(self) -> float:
        return self.points * _LEADING / mm

    @property
    def capitals(self) -> float:
        """The height of a capital letter."""
        return self.points * _CAPITALS / mm

    def width(self, text: str) -> float:
        return sum(span.ems for span in fonts.spans(text, self.font)) * self.points / mm


def wrapped(text: str, style: Style, width: float) -> list[str]:
    """The lines of `text`. A word is broken only if it is wider than a whole line."""
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split(" "):
            if line and style.width(f"{line} {word}") <= width:
                line += f" {word}"
                continue
            *full, last = _pieces(word, style, width)
            lines += [line, *full] if line else full
            line = last
        lines.append(line)
    return [line.rstrip(" ") for line in lines]


def _pieces(word: str, style: Style, width: float) -> Iterator[str]:
    start = 0
    if style.width(word) > width:
        for end in range(2, len(word) + 1):
            if style.width(word[start:end]) > width:
                yield word[start : end - 1]
                start = end - 1
    yield word[start:]


def fitted(text: str, style: Style, space: Size, smallest: float) -> Style | None:
    """The largest type, from `style` down to `smallest` points, in which `text` fits the space."""
    width, height = space
    words = [word for word in re.split("[ \n]", text) if not _WRITTEN_WITHOUT_SPACES.search(word)]
    while style.points >= smallest:
        whole = all(style.width(word) <= width for word in words)
        may_break = style.points - 0.5 < smallest
        if (whole or may_break) and len(wrapped(text, style, width)) * style.leading <= height:
            return style
        style = replace(style, points=style.points - 0.5)
    return None


def printable_part(text: str, what: str, tell: Callable[[str], None]) -> str:
    """A user's text without the signs that cannot be printed, of which it tells."""
    if not (lacking := _unprintable(text)):
        return text
    signs = listed(f"{quoted(sign)} (U+{ord(sign):04X})" for sign in lacking)
    tell(f"{what} is printed without {signs}, which no font here has.")
    lost = f"[{re.escape(''.join(lacking))}]"
    return re.sub(rf" ?{lost}+(?!\S)|{lost}", "", text).strip()  # no gap is left for a word of them


def _unprintable(text: str) -> list[str]:
    line = text.replace("\n", " ").replace("\u00a0", " ")
    shown = "".join(filter(str.isprintable, line))
    spans = (span for font in (PLAIN, BOLD) for span in fonts.spans(shown, font))
    lost = "".join(span.in_place_of for span in spans if isinstance(span, fonts.Embedded))
    return [
        sign for sign in dict.fromkeys(line) if sign != " " and (sign in lost or sign not in shown)
    ]
