"""The table's die. Its face is fixed before it tumbles, and the tumble only hides it a while."""

import math
import random

from PIL import Image, ImageDraw

from tablekeeper.api.view import DieView
from tablekeeper.outputs.display.canvas import DARK, LIT, Canvas

TUMBLE_SECONDS = 0.8
"""As long as the buzzer's rattle."""

_CORNERS = ((-1, -1), (1, 1), (1, -1), (-1, 1))
_CENTRE = ((0, 0),)
_PIPS = {
    1: _CENTRE,
    2: _CORNERS[2:],
    3: _CORNERS[2:] + _CENTRE,
    4: _CORNERS,
    5: _CORNERS + _CENTRE,
    6: (*_CORNERS, (-1, 0), (1, 0)),
}
_FACES_PASSED = 7
_FINE = 4  # a tilted die is drawn this much larger, then reduced


def tumbling(canvas: Canvas, die: DieView | None) -> bool:
    """While this is true, a screen should show nothing that gives the result away."""
    return die is not None and die.at is not None and canvas.now < die.at + TUMBLE_SECONDS


def draw_die(canvas: Canvas, die: DieView, x: int, y: int, size: int) -> None:
    """The die in a square of that size, which it never leaves."""
    if die.at is None or not tumbling(canvas, die):
        draw_face(canvas, die.face, x, y, size)
        return
    canvas.again_at(canvas.now)
    to_go = min(1.0, 1 - (canvas.now - die.at) / TUMBLE_SECONDS)
    faces = _faces_passed(die.at)
    face = faces[min(_FACES_PASSED - 1, int(to_go**1.5 * _FACES_PASSED))]
    angle = 450 * to_go**2
    tilt = math.radians(angle % 90)
    side = size / (math.sin(tilt) + math.cos(tilt)) * (1 - 0.3 * to_go)
    hop = round(size * 0.14 * to_go * math.cos(to_go * 5 * math.pi))
    canvas.stamp(_tilted(face, size, side, angle), x, y + hop)


def draw_face(canvas: Canvas, face: int, x: int, y: int, size: int) -> None:
    """A die at rest. Odd sizes, from 7 up, have their pips dead centre."""
    canvas.stamp(_upright(face, size), x, y)


def _faces_passed(rolled_at: float) -> list[int]:
    """These do not depend on the result, and no face comes twice running."""
    chance, faces = random.Random(rolled_at), [0]
    for _ in range(_FACES_PASSED):
        faces.append(chance.choice([face for face in _PIPS if face != faces[-1]]))
    return faces[1:]


def _upright(face: int, size: int) -> Image.Image:
    mask = Image.new("1", (size, size))
    pen, middle = ImageDraw.Draw(mask), (size - 1) // 2
    pen.rounded_rectangle((0, 0, size - 1, size - 1), max(1, size // 6), LIT)
    reach = round(size * 0.26)
    radius = min(int(size / 11 + 0.1), (reach - 2) // 2)  # a six's pips must not touch
    for across, down in _PIPS[face]:
        x, y = middle + across * reach, middle + down * reach
        shape = pen.ellipse if radius > 1 else pen.rectangle
        shape((x - radius, y - radius, x + radius, y + radius), DARK)
    return mask


def _tilted(face: int, size: int, side: float, angle: float) -> Image.Image:
    fine = Image.new("L", (size * _FINE, size * _FINE))
    die = _upright(face, round(side * _FINE))
    margin = (fine.width - die.width) // 2
    fine.paste(LIT, (margin, margin), die)
    return fine.rotate(angle).reduce(_FINE).convert("1", dither=Image.Dither.NONE)
