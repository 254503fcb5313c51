"""Large digits of any height, drawn as pen strokes."""

import math
from functools import lru_cache

from PIL import Image, ImageDraw

Point = tuple[float, float]

_FINE = 6  # strokes are drawn this much larger, then reduced


def _arc(x: float, y: float, across: float, down: float, start: int, end: int) -> list[Point]:
    """Part of an ellipse. Degrees run clockwise from three o'clock."""
    angles = (math.radians(start + (end - start) * step / 24) for step in range(25))
    return [(x + across * math.cos(angle), y + down * math.sin(angle)) for angle in angles]


_SIX = [*_arc(0.72, 0.5, 0.72, 0.5, 278, 180), *_arc(0.5, 0.69, 0.5, 0.31, 180, 540)]

#: Each is one stroke in a square from (0, 0) to (1, 1).
_STROKES: dict[str, list[Point]] = {
    "0": [*_arc(0.5, 0.32, 0.5, 0.32, 180, 360), *_arc(0.5, 0.68, 0.5, 0.32, 0, 180), (0, 0.32)],
    "1": [(0.15, 0.2), (0.635, 0), (0.635, 1)],
    "2": [*_arc(0.5, 0.27, 0.48, 0.27, 195, 395), (0, 1), (1, 1)],
    "3": [*_arc(0.48, 0.235, 0.45, 0.235, 205, 455), *_arc(0.48, 0.735, 0.52, 0.265, 265, 515)],
    "4": [(0.82, 1), (0.82, 0), (0.7, 0), (0, 0.7), (0, 0.75), (1.04, 0.75)],
    "5": [(0.9, 0), (0.14, 0), (0.08, 0.46), *_arc(0.47, 0.69, 0.53, 0.31, 230, 510)],
    "6": _SIX,
    "7": [(0, 0), (1, 0), (1, 0.05), (0.33, 1)],
    "8": [*_arc(0.5, 0.23, 0.43, 0.23, 90, 450), *_arc(0.5, 0.73, 0.5, 0.27, 270, 630)],
    "9": [(1 - x, 1 - y) for x, y in _SIX],
    "-": [(0.1, 0.55), (0.9, 0.55)],
}
_SIGNS: dict[str, list[list[Point]]] = {
    ":": [[(0, 0.3)], [(0, 0.75)]],
    ".": [[(0, 1)]],
    "+": [_STROKES["-"], [(0.5, 0.35), (0.5, 0.75)]],
}
_NATURAL_WIDTH, _LEAST_WIDTH = 0.62, 0.4  # of a digit, against its height


def is_numeral(text: str) -> bool:
    return bool(text) and all(letter in _STROKES or letter in _SIGNS for letter in text)


@lru_cache(32)
def numeral(text: str, height: int, digit_width: int | None = None) -> Image.Image:
    """Digits and signs, as a mask. Every digit is as wide as the next, so none jumps about."""
    digit_width = digit_width or round(height * _NATURAL_WIDTH)
    parts = [_digit(letter, height, digit_width) for letter in text]
    gap = _pen_width(height, digit_width) - 1
    mask = Image.new("1", (_width(text, height, digit_width), height))
    left = 0
    for part in parts:
        mask.paste(part, (left, 0))
        left += part.width + gap
    return mask


def largest_numeral(text: str, width: int, height: int) -> Image.Image:
    """Its digits get narrower before they get lower."""
    digit_width = round(height * _NATURAL_WIDTH)
    while digit_width > 4 and _width(text, height, digit_width) > width:
        digit_width -= 1
        height = min(height, int(digit_width / _LEAST_WIDTH))
    return numeral(text, height, digit_width)


def _width(text: str, height: int, digit_width: int) -> int:
    thick = _pen_width(height, digit_width)
    return max(0, sum((thick if c in ":." else digit_width) + thick - 1 for c in text) - thick + 1)


def _pen_width(height: int, digit_width: int) -> int:
    return max(2, min(round(height / 7), round(digit_width / 4)))


@lru_cache(64)
def _digit(letter: str, height: int, digit_width: int) -> Image.Image:
    thick = _pen_width(height, digit_width)
    width = thick if letter in ":." else digit_width
    fine = Image.new("L", (width * _FINE, height * _FINE))
    pen, radius = ImageDraw.Draw(fine), thick * _FINE / 2
    across, down = (width - thick) * _FINE, (height - thick) * _FINE
    for stroke in _SIGNS.get(letter) or [_STROKES[letter]]:
        points = [(radius + x * across - 0.5, radius + y * down - 0.5) for x, y in stroke]
        pen.line(points, 255, thick * _FINE)
        for point in points:
            pen.circle(point, radius - 0.5, 255)
    return fine.reduce(_FINE).convert("1", dither=Image.Dither.NONE)
