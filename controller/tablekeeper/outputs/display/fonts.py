"""The display's fonts: measuring, wrapping and rendering a line."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial

from PIL import Image, ImageDraw

from tablekeeper.outputs.display import glyphs
from tablekeeper.outputs.display.glyphs import Glyph

_UNSEEN = ("Mn", "Me", "Cf", "Cc")
_LONGEST_RUN = 60  # of letters from a system font, which are drawn as one piece
_WORD = re.compile(r"[^ \n]+(?:(?<=[a-z]) \d\d?(?!\d)[^ \n]*)?")
_BREAKS_IN_A_WORD = (re.compile(r"(?=[:/])(?<![:/])|(?<=//)|(?<=-)"), re.compile(r"(?<=\.)"))


class Font:
    """A line is `pitch` high. Its capitals start `top` below it, and descenders hang over."""

    def __init__(
        self, find: Callable[[str], Glyph | None], pitch: int, scale: int, borrows: bool = True
    ) -> None:
        """One that `borrows` takes the letters that it lacks from a system font."""
        self.pitch = pitch
        self.gap = self._top = scale
        self._find = lru_cache(512)(find)
        self._borrow = lru_cache(64)(partial(glyphs.from_system_font, scale=scale))
        self._borrows = borrows
        self._space = Glyph(max(2, scale), frozenset())
        self.width = lru_cache(512)(self._measure)
        self.mask = lru_cache(96)(self._render)
        self.wrap = lru_cache(64)(self._wrap)
        self.balance = lru_cache(32)(self._balance)
        self.can_draw = lru_cache(128)(self._has_all)

    def cut(self, text: str, width: int) -> str:
        """The text, ending in an ellipsis if it is too wide."""
        if self.width(text) <= width:
            return text
        return self.head(text, width - self.width("…") - self.gap).rstrip(" -") + "…"

    def head(self, text: str, width: int) -> str:
        """As much of its start as fits."""
        ends = range(1, len(text) + 1)
        return next((text[: end - 1] for end in ends if self._measure(text[:end]) > width), text)

    def _has_all(self, text: str) -> bool:
        return all(self._look_up(text))

    def _look_up(self, text: str) -> Iterator[Glyph | None]:
        for piece in _pieces_of(text):
            if piece.isspace():
                yield self._space
            elif not _is_foreign(piece[0]):
                yield self._find(piece)
            else:
                yield self._borrow(piece) if self._borrows else None

    def _glyphs(self, text: str) -> list[Glyph]:
        found = (glyph or self._find(glyphs.UNKNOWN) for glyph in self._look_up(text))
        return [glyph for glyph in found if glyph]

    def _measure(self, text: str) -> int:
        return max(0, sum(glyph.width + self.gap for glyph in self._glyphs(text)) - self.gap)

    def _render(self, text: str) -> Image.Image:
        mask = Image.new("1", (self.width(text), self.pitch + self._top))
        pen, left = ImageDraw.Draw(mask), 0
        for glyph in self._glyphs(text):
            pen.point([(left + x, self._top + y) for x, y in glyph.pixels], 255)
            left += glyph.width + self.gap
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
                head = self.head(word, width) or word[0]
                word = word[len(head) :]
                yield head


def _pieces_of(text: str) -> Iterable[str]:
    """Each letter of our own by itself, and each run of another script in one piece."""
    if text.isascii():
        return text
    # Ligatures and the like become plain letters, but the ellipsis has a narrow glyph of its own.
    plain = "…".join(unicodedata.normalize("NFKC", part) for part in text.split("…"))
    pieces: list[str] = []
    for at, letter in enumerate(plain):
        in_run = pieces and _is_foreign(pieces[-1][0]) and len(pieces[-1]) < _LONGEST_RUN
        category = unicodedata.category(letter)
        # The words of a right-to-left name must stay in one run, to keep their order.
        follower = plain[at + 1 : at + 2] if letter == " " else letter
        if in_run and follower and (_is_foreign(follower) or category in ("Mn", "Mc")):
            pieces[-1] += letter
        elif category not in _UNSEEN:
            pieces.append(letter)
    return pieces


@lru_cache(1024)
def _is_foreign(letter: str) -> bool:
    return letter.isalnum() and glyphs.accented(letter) is None


def _styled(style: Callable[[Glyph], Glyph], letter: str) -> Glyph | None:
    glyph = glyphs.accented(letter)
    return glyph and style(glyph)


SMALL = Font(glyphs.small, pitch=7, scale=1, borrows=False)
"""Latin capitals for labels. Never for what must be read across the table."""
TEXT = Font(glyphs.accented, pitch=9, scale=1)
BOLD = Font(partial(_styled, glyphs.emboldened), pitch=9, scale=1)
LARGE = Font(partial(_styled, glyphs.doubled), pitch=18, scale=2)
HUGE = Font(partial(_styled, lambda glyph: glyphs.doubled(glyphs.doubled(glyph))), 36, scale=4)
