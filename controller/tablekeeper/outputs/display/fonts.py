"""The display's four fonts: measuring, wrapping and rendering a line."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from PIL import Image, ImageDraw

from tablekeeper.outputs.display import glyphs
from tablekeeper.outputs.display.glyphs import Glyph

_UNSEEN = ("Mn", "Me", "Cf", "Cc")
_WORD = re.compile(r"[^ \n]+(?:(?<=[a-z]) \d\d?(?!\d)[^ \n]*)?")
_BREAKS_IN_A_WORD = (re.compile(r"(?=[:/])(?<![:/])|(?<=//)|(?<=-)"), re.compile(r"(?<=\.)"))


class Font:
    """A line is `pitch` high. Its capitals start `top` below it, and descenders hang over."""

    def __init__(
        self, find: Callable[[str], Glyph | None], pitch: int, top: int, space: int
    ) -> None:
        self.pitch = pitch
        self._find = find
        self._top = top
        self._gap = top
        self._space = Glyph(space, frozenset())
        self._glyph = lru_cache(512)(self._look_up)
        self.width = lru_cache(512)(self._measure)
        self.mask = lru_cache(96)(self._render)
        self.wrap = lru_cache(64)(self._wrap)
        self.balance = lru_cache(32)(self._balance)

    def can_draw(self, text: str) -> bool:
        return all(self._glyph(letter) for letter in _letters(text))

    def cut(self, text: str, width: int) -> str:
        """The text, ending in an ellipsis if it is too wide."""
        if self.width(text) <= width:
            return text
        return self._head(text, width - self.width("…") - self._gap).rstrip(" -") + "…"

    def _look_up(self, letter: str) -> Glyph | None:
        return self._space if letter.isspace() else self._find(letter)

    def _glyphs(self, text: str) -> list[Glyph]:
        found = (self._glyph(letter) or self._glyph(glyphs.UNKNOWN) for letter in _letters(text))
        return [glyph for glyph in found if glyph]

    def _measure(self, text: str) -> int:
        return max(0, sum(glyph.width + self._gap for glyph in self._glyphs(text)) - self._gap)

    def _render(self, text: str) -> Image.Image:
        mask = Image.new("1", (self.width(text), self.pitch + self._top))
        pen, left = ImageDraw.Draw(mask), 0
        for glyph in self._glyphs(text):
            pen.point([(left + x, self._top + y) for x, y in glyph.pixels], 255)
            left += glyph.width + self._gap
        return mask

    def _wrap(self, text: str, width: int) -> tuple[str, ...]:
        lines: list[str] = []
        for paragraph in text.split("\n"):
            line = ""
            for word in self._words(paragraph, width):
                for joint, piece in enumerate(self._pieces(word, width)):
                    longer = line + piece if joint or not line else f"{line} {piece}"
                    if line and self.width(longer) > width:
                        lines.append(line)
                        longer = piece
                    line = longer
            lines += [line] if line else []
        return tuple(lines)

    def _balance(self, text: str, width: int) -> tuple[str, ...]:
        """As many lines as `wrap` gives, but of even length, with no word left on its own."""
        lines = self._wrap(text, width)
        widest_word = max(map(self.width, _WORD.findall(text)), default=0)
        while len(lines) > 1 and (width := max(map(self.width, lines)) - 1) >= widest_word:
            if len(narrower := self._wrap(text, width)) > len(lines):
                break
            lines = narrower
        return lines

    def _words(self, text: str, width: int) -> Iterator[str]:
        """A small number stays with the word before it, as in "Seat 2"."""
        for word in _WORD.findall(text):
            yield from [word] if self.width(word) <= width else word.split(" ")

    def _pieces(self, word: str, width: int, level: int = 0) -> Iterator[str]:
        """A word that is wider than a line breaks where an address would, or else anywhere."""
        if self.width(word) <= width:
            yield word
        elif level < len(_BREAKS_IN_A_WORD):
            for piece in _BREAKS_IN_A_WORD[level].split(word):
                yield from self._pieces(piece, width, level + 1)
        else:
            while word:
                head = self._head(word, width) or word[0]
                word = word[len(head) :]
                yield head

    def _head(self, text: str, width: int) -> str:
        used = -self._gap
        for end, letter in enumerate(text):
            used += sum(glyph.width + self._gap for glyph in self._glyphs(letter))
            if used > width:
                return text[:end]
        return text


def _letters(text: str) -> str:
    if text.isascii():
        return text
    # Ligatures and the like become plain letters, but the ellipsis has a narrow glyph of its own.
    plain = "…".join(unicodedata.normalize("NFKC", part) for part in text.split("…"))
    return "".join(letter for letter in plain if unicodedata.category(letter) not in _UNSEEN)


def _styled(style: Callable[[Glyph], Glyph], letter: str) -> Glyph | None:
    glyph = glyphs.accented(letter)
    return glyph and style(glyph)


SMALL = Font(partial(glyphs.plain, "small"), pitch=7, top=1, space=2)
"""Unaccented capitals for labels. Never for names, or for what must be read across the table."""
TEXT = Font(glyphs.accented, pitch=9, top=1, space=2)
BOLD = Font(partial(_styled, glyphs.emboldened), pitch=9, top=1, space=2)
LARGE = Font(partial(_styled, glyphs.doubled), pitch=18, top=2, space=2)
