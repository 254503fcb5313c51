"""The kit's own fonts, and system fonts for the letters that they lack."""

import re
import unicodedata
from functools import cache, lru_cache

import font_source_sans_pro
import font_source_serif_pro
from msgspec import Struct
from PIL import Image, ImageDraw, ImageFont, features
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from tablekeeper.system_fonts import SystemFont, fonts_with

PLAIN = font_source_sans_pro.font_files_ttf["SourceSansPro"]
BOLD = font_source_sans_pro.font_files_ttf["SourceSansProBold"]
DISPLAY = font_source_serif_pro.font_files_ttf["SourceSerifProBlack"]

_PIXELS_TO_THE_EM = 160  # 600 dots an inch, at 19 points
_INDIC_AND_SOUTH_EAST_ASIAN = re.compile("[\u0900-\u109f\u1780-\u18af]")

_letters_of: dict[SystemFont, set[str]] = {}
"""What fontconfig has said so far. Each question costs a process, and wrapping asks thousands."""


class Embedded(Struct, frozen=True):
    """Letters that the PDF holds as text."""

    text: str
    font: TTFont
    in_place_of: str = ""
    """Letters that no font has, for which question marks stand."""

    @property
    def ems(self) -> float:
        return self.font.stringWidth(self.text, 1)


class Pictured(Struct, frozen=True):
    """Letters that reportlab cannot set: they join up, run leftwards, or are in a CFF font."""

    text: str
    font: ImageFont.FreeTypeFont

    @property
    def ems(self) -> float:
        return self.font.getlength(self.text) / _PIXELS_TO_THE_EM

    def picture(self, ink: tuple[int, ...]) -> tuple[Image.Image, list[float]]:
        """The picture, and its left, bottom, width and height in ems from the baseline's start."""
        left, top, right, bottom = map(int, self.font.getbbox(self.text, anchor="ls"))
        image = Image.new("RGBA", (right - left + 1, bottom - top + 1), (*ink, 0))
        ImageDraw.Draw(image).text((-left, -top), self.text, ink, self.font, anchor="ls")
        return image, [pixels / _PIXELS_TO_THE_EM for pixels in (left, -bottom, *image.size)]


Span = Embedded | Pictured


@cache
def loaded(path: str, index: int = 0) -> TTFont:
    font = TTFont(f"{path}:{index}", path, subfontIndex=index)
    registerFont(font)
    return font


@lru_cache(4096)
def spans(text: str, font: str) -> list[Span]:
    """One line, from left to right, in `font` as far as that has the letters."""
    text = text.replace("\u00a0", " ")
    for own in (font, BOLD if font == DISPLAY else font):
        lacking = {letter for letter in text if ord(letter) not in loaded(own).face.charToGlyph}
        if not lacking:
            return [Embedded(text, loaded(own))]
    foreign = f"[{re.escape(''.join(lacking))}]+"
    found: list[Span] = []
    for index, part in enumerate(re.split(f"( ?)({foreign}(?: {foreign})*)( ?)", text)):
        if part:
            found += _from_the_system(part) if index % 4 == 2 else [Embedded(part, loaded(own))]
    return found[::-1] if _runs_leftwards(text) else found


def _from_the_system(text: str) -> list[Span]:
    letters = set(text)
    known = (font for font, has in _letters_of.items() if letters <= has)
    font = next(known, None) or min(fonts_with(text), key=lambda f: not f.truetype, default=None)
    if font and (span := _span(text, font)):
        _letters_of.setdefault(font, set()).update(letters)
        return [span]
    if font or len(text) == 1:
        return [Embedded("?" * len(text), loaded(PLAIN), in_place_of=text)]
    return _from_the_system(text[: len(text) // 2]) + _from_the_system(text[len(text) // 2 :])


def _span(text: str, font: SystemFont) -> Span | None:
    is_shaped = _runs_leftwards(text) or _INDIC_AND_SOUTH_EAST_ASIAN.search(text)
    if is_shaped and not features.check("raqm"):
        return None  # without it, Pillow would print the letters unjoined and backwards
    try:
        if font.truetype and not is_shaped:
            return Embedded(text, loaded(font.path, font.index))
    except TTFError:  # such as a licence that forbids embedding
        pass
    return Pictured(text, _for_pictures(font))


@cache
def _for_pictures(font: SystemFont) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font.path, _PIXELS_TO_THE_EM, font.index)


def _runs_leftwards(text: str) -> bool:
    directions = map(unicodedata.bidirectional, text)
    return next((way != "L" for way in directions if way in ("L", "R", "AL")), False)
