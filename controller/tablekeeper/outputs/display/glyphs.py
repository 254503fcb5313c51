"""Letters as sets of pixels: read from the files in `lettering/`, accented, and restyled."""

import unicodedata
from collections import Counter
from functools import cache
from importlib.resources import files

from msgspec import Struct
from PIL import Image, ImageDraw, ImageFont

from tablekeeper.system_fonts import fonts_with

Pixels = frozenset[tuple[int, int]]

UNKNOWN = "\ufffd"
_SMALL_LETTERS_TOP = 2
_BASELINE = 6
_SYSTEM_FONT_SIZE = 10

_ABOVE = {
    "\u0300": "#. .#",
    "\u0301": ".# #.",
    "\u0302": ".#. #.#",
    "\u0303": ".#.# #.#.",
    "\u0304": "###",
    "\u0306": "#..# .##.",
    "\u0307": "#",
    "\u0308": "#.#",
    "\u0309": "## .#",
    "\u030a": ".#. #.# .#.",
    "\u030b": ".#.# #.#.",
    "\u030c": "#.# .#.",
}
_ABOVE_SMALL = {"\u0300": "#..", "\u0301": "..#", "\u0302": ".#.", "\u0303": "####", "\u0308": ""}
"""One row each. The two dots of the last stand as far apart as the letter is wide."""
_BELOW = {"\u0323": "- #", "\u0326": ".# #.", "\u0327": ".# ##", "\u0328": "..#. ...#"}
_DOTLESS = {"i": "ı", "і": "ı", "j": "ȷ"}


class Glyph(Struct, frozen=True):
    """Row 0 is the top of a capital."""

    width: int
    pixels: Pixels


def parse(art: str) -> Glyph:
    """Rows of `#` and `.`, parted by spaces."""
    rows = art.split()
    lit = ((x, y) for y, row in enumerate(rows) for x, dot in enumerate(row) if dot == "#")
    return Glyph(max(map(len, rows)), frozenset(lit))


@cache
def _drawings(face: str) -> dict[str, str]:
    text = (files(__package__) / "lettering" / f"{face}.txt").read_text("utf-8")
    entries = (line.split(" ", 1) for line in text.splitlines() if not line.startswith("//"))
    return {letter: art for letters, art in entries for letter in letters}


def plain(face: str, letter: str) -> Glyph | None:
    art = _drawings(face).get(letter)
    return parse(art) if art else None


def accented(letter: str) -> Glyph | None:
    """A letter of the text face. Of several accents above it, there is room for the first."""
    if glyph := plain("text", letter):
        return glyph
    base, *marks = list(unicodedata.normalize("NFD", letter))
    above = next((_ABOVE[mark] for mark in marks if mark in _ABOVE), None)
    below = next((_BELOW[mark] for mark in marks if mark in _BELOW), None)
    glyph = plain("text", _DOTLESS.get(base, base) if above else base)
    if glyph and above:
        glyph = _crowned(glyph, "#..#" if above == "#.#" and glyph.width == 4 else above)
    if glyph and below:
        glyph = _joined(glyph, parse(below), _BASELINE + 1)
    return glyph


def small(letter: str) -> Glyph | None:
    """A capital of the small face. To make room for an accent, it loses a row."""
    base, *marks = list(unicodedata.normalize("NFD", letter))
    glyph = plain("small", letter) or plain("small", base)
    accent = next((_ABOVE_SMALL[mark] for mark in marks if mark in _ABOVE_SMALL), None)
    if glyph is None or accent is None:
        return glyph
    lost = 3 if base in "Aa" else 1
    lowered = frozenset((x, y + (y < lost)) for x, y in glyph.pixels if y != lost)
    if base in "Ee":
        lowered = parse("- ### ##. #.. ###").pixels
    dots = "#" + "." * (glyph.width - 2) + "#"
    return _joined(Glyph(glyph.width, lowered), parse(accent or dots), -1)


def from_system_font(text: str, scale: int) -> Glyph | None:
    """Letters that our faces lack. They come as one piece, since many scripts join them."""
    if not (found := fonts_with(text)):
        return None
    size = _SYSTEM_FONT_SIZE * scale
    font = ImageFont.truetype(found[0].path, size, found[0].index)
    image = Image.new("1", (size * (len(text) + 2), size))
    ImageDraw.Draw(image).text((size, (_BASELINE + 2) * scale), text, 1, font, anchor="ls")
    left, _, right, _ = image.getbbox() or (0, 0, 0, 0)
    points = ((x, y) for x in range(left, right) for y in range(size))
    lit = frozenset((x - left, y - scale) for x, y in points if image.getpixel((x, y)))
    return Glyph(right - left, lit) if lit else None


def _joined(letter: Glyph, mark: Glyph, top: int) -> Glyph:
    width = max(letter.width, mark.width)
    pixels = {(x + (width - letter.width) // 2, y) for x, y in letter.pixels}
    pixels |= {(x + (width - mark.width + 1) // 2, y + top) for x, y in mark.pixels}
    return Glyph(width, frozenset(pixels))


def _crowned(glyph: Glyph, accent: str) -> Glyph:
    """A tall letter loses a row to make room, or two for a ring."""
    height = len(accent.split())
    if all(y >= _SMALL_LETTERS_TOP for _, y in glyph.pixels):
        return _joined(glyph, parse(accent), 0 if height == 1 else -1)
    kept = (0, 2, 3, 5, 6) if height > 2 else (0, 1, 3, 4, 5, 6)
    rows = {old: new for new, old in enumerate(kept, start=_BASELINE + 1 - len(kept))}
    lowered = ((x, rows.get(y, y)) for x, y in glyph.pixels if y in rows or y > _BASELINE)
    return _joined(Glyph(glyph.width, frozenset(lowered)), parse(accent), -1)


def emboldened(glyph: Glyph) -> Glyph:
    """Every stroke is two pixels wide. Slits, as in an m, are widened first so they stay open."""
    lit = glyph.pixels
    gaps = Counter(x + 1 for x, y in lit if (x + 1, y) not in lit and (x + 2, y) in lit)
    slits = [x for x, rows in gaps.items() if rows > 1 and glyph.width > 4]
    pixels = {
        (x + sum(slit < x for slit in slits) + step, y)
        for x, y in lit
        for step in range(3 if x in slits else 2)
    }
    return Glyph(glyph.width + len(slits) + 1, frozenset(pixels))


def doubled(glyph: Glyph) -> Glyph:
    """Twice the size, with the steps of each diagonal filled in."""
    lit = glyph.pixels
    pixels = {(2 * x + dx, 2 * y + dy) for x, y in lit for dx in (0, 1) for dy in (0, 1)}
    for x, y in lit:
        for way in (-1, 1):
            if (x + way, y + 1) in lit and not {(x + way, y), (x, y + 1)} & lit:
                inner = 2 * x + (way > 0)
                pixels |= {(inner + way, 2 * y + 1), (inner, 2 * y + 2)}
    return Glyph(2 * glyph.width, frozenset(pixels))
