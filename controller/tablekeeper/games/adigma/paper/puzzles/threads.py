"""Tangled threads. Each of three numbers is to be followed to its letter."""

from itertools import pairwise
from random import Random

from tablekeeper.games.adigma.paper.puzzles.puzzle import LETTERS, Level, Puzzle, asked, label
from tablekeeper.printing.colours import INK, TEAL, WHITE
from tablekeeper.printing.geometry import Box
from tablekeeper.printing.ornaments import badge
from tablekeeper.printing.pen import Paint, Pen, stroke

_TANGLE = Box(11.5, 1.7, 70, 13.6)
_THREADS = 5
_FOLLOWED = (0, 2, 4)
#: Where each lane leads in one stage. Children get only the first six, which are the gentlest.
_MOVES = (
    *("10324", "10243", "02143", "12043", "10342", "20143"),
    *("10423", "12304", "02341", "30124", "04123", "20413", "13042"),
)


class Threads(Puzzle, frozen=True):
    tracks: tuple[tuple[int, ...], ...]
    """For each thread, its lane at each stage, from the top."""

    def draw(self, pen: Pen) -> None:
        pitch = _TANGLE.width / (len(self.tracks[0]) - 1)
        for track in self.tracks:
            outline = f"M {_TANGLE.left} {_height(track[0])}"
            for stage, (start, end) in enumerate(pairwise(map(_height, track))):
                x = _TANGLE.left + stage * pitch
                outline += f" C {x + pitch * 0.4} {start} {x + pitch * 0.6} {end} {x + pitch} {end}"
            pen.path(outline, stroke(INK, 0.35))
        for lane in range(_THREADS):
            label(pen, (_TANGLE.right + 2.4, _height(lane)), LETTERS[lane])
            if lane in _FOLLOWED:
                y = min(max(_height(lane), 2.3), 14.7)
                asked(pen, Box.around((2.4, y), (4.2, 4.2)))
                badge(pen, (9.4, y), 2.25, _FOLLOWED.index(lane) + 1, TEAL)
            else:
                pen.circle((_TANGLE.left, _height(lane)), 0.6, Paint(WHITE, INK, 0.3))


def _height(lane: int) -> float:
    return _TANGLE.top - lane * _TANGLE.height / (_THREADS - 1)


def make(chance: Random, level: Level, points: int) -> Threads:
    """Threads swap lanes, or pass a third on the way, but no three ever meet in a point."""
    lanes = list(range(_THREADS))
    stages = [lanes]
    for _ in range(6 + 4 * level + points):
        move = chance.choice(_MOVES[: 6 if level is Level.EASY else None])
        stages.append([int(move[lane]) for lane in stages[-1]])
    ends = (f"{n} = {LETTERS[stages[-1][lane]]}" for n, lane in enumerate(_FOLLOWED, start=1))
    return Threads(", ".join(ends), tuple(zip(*stages, strict=True)))
