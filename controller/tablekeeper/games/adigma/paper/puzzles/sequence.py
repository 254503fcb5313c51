"""What comes next? A dot travels round a tile, a hand turns, and perhaps a ring goes round too."""

from itertools import product
from random import Random

from tablekeeper.games.adigma.paper.puzzles.puzzle import LETTERS, Level, Puzzle, asked, label
from tablekeeper.printing.colours import BLUE, CREAM, INK, SLATE, WHITE
from tablekeeper.printing.geometry import Box, Point, polar
from tablekeeper.printing.pen import Paint, Pen, stroke

Tile = tuple[int, ...]
"""Where the hand, the dot and perhaps the ring are, in eighths of a turn from the top."""

_EIGHTHS = 8
_GIVEN = 5
_CHOICES = 6
_SIDE = 7.9
_ROUND_THE_EDGE = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))

#: By level and then points: for each moving thing, the steps that it may take, in turn.
_STEPS: dict[Level, tuple[tuple[str, ...], ...]] = {
    Level.EASY: (("2 4", "2"), ("2", "1"), ("1", "1 2")),
    Level.MEDIUM: (("1 2", "1 2"), ("1", "3"), ("1 2", "1", "2")),
    Level.HARD: (("3", "1 2", "1 2"), ("12", "3", "1 2"), ("3 12", "12345", "2 3")),
}


class Sequence(Puzzle, frozen=True):
    given: tuple[Tile, ...]
    choices: tuple[Tile, ...]

    def draw(self, pen: Pen) -> None:
        for index, tile in enumerate(self.given):
            x = 9 + 14.4 * index
            _tile(pen, (x, 12.9), tile)
            pen.line([(x + 6.4, 14), (x + 7.9, 12.9), (x + 6.4, 11.8)], stroke(SLATE, 0.45))
        asked(pen, Box.around((9 + 14.4 * _GIVEN, 12.9), (_SIDE, _SIDE)))
        for index, tile in enumerate(self.choices):
            label(pen, (3 + 14.4 * index, 4.1), LETTERS[index])
            _tile(pen, (9 + 14.4 * index, 4.1), tile, choice=True)


def _tile(pen: Pen, centre: Point, tile: Tile, choice: bool = False) -> None:
    hand, *travellers = tile
    with pen.at(centre):
        pen.box(
            Box.around((0, 0), (_SIDE, _SIDE)), Paint(WHITE if choice else CREAM, INK, 0.2), 0.8
        )
        arrow = ((1.95, 0), (1.65, 145), (0.6, 180), (1.65, 215))
        pen.polygon([polar(reach, 45 * hand + turn) for reach, turn in arrow], Paint(BLUE))
        for place, paint in zip(travellers, (Paint(INK), Paint(WHITE, INK, 0.3)), strict=False):
            x, y = _ROUND_THE_EDGE[place]
            pen.circle((2.85 * x, 2.85 * y), 0.7 if paint.line else 0.85, paint)


def make(chance: Random, level: Level, points: int) -> Sequence:
    while True:
        tracks = [_track(chance, steps) for steps in _STEPS[level][points - 1]]
        *given, right = zip(*tracks, strict=True)
        # Each wrong place is as common among the choices as the right one, or nearly. So the most
        # typical choice is no likelier to be right than any other.
        counts = (2, 3) if len(right) == 2 else (2, 2, 2)
        places = [_with_others(chance, *each) for each in zip(right, counts, strict=True)]
        wrong = [tile for tile in product(*places) if tile != right]
        choices = chance.sample([right, *chance.sample(wrong, _CHOICES - 1)], _CHOICES)
        if all(len(set(tile[1:])) == len(tile) - 1 for tile in (*given, *choices)):
            return Sequence(LETTERS[choices.index(right)], tuple(given), tuple(choices))


def _track(chance: Random, steps: str) -> list[int]:
    pattern, way = chance.choice(steps.split()), chance.choice((1, -1))
    track = [chance.randrange(0, _EIGHTHS, 1 if int(pattern) % 2 else 2)]
    for index in range(_GIVEN):
        track.append((track[-1] + way * int(pattern[index % len(pattern)])) % _EIGHTHS)
    return track


def _with_others(chance: Random, place: int, count: int) -> list[int]:
    others = chance.sample((-2, -1, 1, 2, 4), count - 1)
    return [(place + offset) % _EIGHTHS for offset in (0, *others)]
