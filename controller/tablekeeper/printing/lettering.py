"""Type: the fonts, the letters that they have, and fitting a text into a space."""

import unicodedata
from collections.abc import Iterator
from functools import cache

import font_source_sans_pro
import font_source_serif_pro
from msgspec import Struct
from msgspec.structs import replace
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

from tablekeeper.errors import quoted
from tablekeeper.printing.colours import INK, Colour
from tablekeeper.printing.geometry import Size

PLAIN = font_source_sans_pro.font_files_ttf["SourceSansPro"]
BOLD = font_source_sans_pro.font_files_ttf["SourceSansProBold"]
DISPLAY = font_source_serif_pro.font_files_ttf["SourceSerifProBlack"]
"""For our own titles. Users' text is set in the other two, which have more letters."""

_LEADING = 1.2
_CAPITALS = 0.66
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f\ufeff"))


@cache
def loaded(font: str) -> TTFont:
    face = TTFont(font, font)
    registerFont(face)
    return face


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
        return loaded(self.font).stringWidth(text, self.points) / mm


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
    return lines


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
    while style.points >= smallest:
        whole = all(style.width(word) <= width for word in text.split())
        may_break = style.points - 0.5 < smallest
        if (whole or may_break) and len(wrapped(text, style, width)) * style.leading <= height:
            return style
        style = replace(style, points=style.points - 0.5)
    return None


def tidied(text: str) -> str:
    """A user's text with its accents composed, its spaces single and nothing invisible."""
    lines = unicodedata.normalize("NFC", text.translate(_INVISIBLE)).splitlines()
    return "\n".join(" ".join(line.split()) for line in lines if line.strip())


def unprintable(text: str) -> str:
    """The first letter of a user's text that the fonts lack, named for a message. Else empty."""
    for letter in text.replace("\n", "").replace("\u00a0", ""):
        known = all(ord(letter) in loaded(font).face.charToGlyph for font in (PLAIN, BOLD))
        if not (known and letter.isprintable()):
            return f"{quoted(letter)} (U+{ord(letter):04X})"
    return ""
