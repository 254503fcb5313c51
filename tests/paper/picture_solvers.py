"""Solvers for the challenges with no words. Each measures the picture, and returns every answer."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, pairwise, product
from math import atan2, degrees, dist


def _letters(picture):
    return [text for text in picture.texts if text.text.isalpha()]


def _nearest(marks, point):
    return min(marks, key=lambda mark: dist(mark.centre, point))


def differences(picture):
    letters = _letters(picture)
    level = letters[0].centre[1]

    def house(letter, side, flip):
        x = letter.centre[0]
        parts = [s for s in picture.shapes if abs(s.centre[0] - x) < 3.5]
        parts = [s for s in parts if (s.centre[1] - level) * side > 0]
        assert len(parts) == 5
        ground = min(flip * y for part in parts for _, y in part.points)
        return [
            (
                s.fill,
                s.curved,
                {(round(px - x, 1), round(flip * y - ground, 1)) for px, y in s.points},
            )
            for s in parts
        ]

    ways = ([a.text for a in letters if house(a, 1, 1) != house(a, -1, flip)] for flip in (1, -1))
    return [" ".join(way) for way in ways if len(way) == picture.strings.count("?")]


def tiles(picture):
    return [shape for shape in picture.shapes if dist(shape.extent, (7.9, 7.9)) < 0.05]


def sequence(picture):
    def read(tile):
        """The bearing of each thing on it, in eighths, by its colour."""
        x, y = tile.centre
        things = [s for s in picture.shapes if s is not tile and dist(s.centre, tile.centre) < 4.2]
        tips = {
            s.fill: s.centre if s.curved else max(s.points, key=lambda p: dist(p, (x, y)))
            for s in things
        }
        assert len(tips) == len(things)
        return {
            ink: round(degrees(atan2(px - x, py - y)) / 45) % 8 for ink, (px, py) in tips.items()
        }

    *given, _ = map(read, tiles(picture)[:6])
    choices = {_nearest(_letters(picture), t.centre).text: read(t) for t in tiles(picture)[6:]}
    assert len(choices) == 6
    possible = {ink: _next_places([tile[ink] for tile in given]) for ink in given[0]}
    return [name for name, tile in choices.items() if all(tile[i] in possible[i] for i in possible)]


def _next_places(places):
    """By every rule that a person might see: steps that repeat, or that grow evenly."""
    steps = [(b - a) % 8 for a, b in pairwise(places)]
    following = {steps[-period] for period in (1, 2, 3) if steps[period:] == steps[:-period]}
    if len(growth := {(b - a) % 8 for a, b in pairwise(steps)}) == 1:
        following.add(steps[-1] + growth.pop())
    return {(places[-1] + step) % 8 for step in following}


def turning(picture):
    letters = _letters(picture)
    cells = [s for s in picture.shapes if len(s.points) >= 4 and s.fill and not s.curved]
    shapes = {}
    for cell in cells:
        letter = min(letters, key=lambda letter: abs(letter.centre[0] - cell.centre[0]))
        name = letter.text if cell.centre[0] > picture.find("?").centre[0] else None
        shapes.setdefault(name, []).append(complex(*cell.centre) / cells[0].extent[0])

    def outline(points):
        corner = complex(min(p.real for p in points), min(p.imag for p in points))
        return {(round((p - corner).real), round((p - corner).imag)) for p in points}

    first = shapes.pop(None)
    turns = [outline([point * 1j**quarters for point in first]) for quarters in range(4)]
    assert len(shapes) == 6
    return [name for name, points in shapes.items() if outline(points) in turns]


def sudoku(picture):
    frames = [s for s in picture.shapes if s.fill and s.extent[0] > 6]
    assert len(frames) == 16
    frames.sort(key=lambda frame: (-round(frame.centre[1]), frame.centre[0]))
    shown = [picture.inside(*frame.bounds).words for frame in frames]
    grids = [{}]
    for text, (row, column) in zip(shown, product(range(4), repeat=2), strict=True):
        groups = (("row", row), ("column", column), (row // 2, column // 2))
        grids = [
            grid | {(group, digit): True for group in groups} | {text: digit}
            for grid in grids
            for digit in (text if text.isdecimal() else "1234")
            if not any((group, digit) in grid for group in groups)
        ]
    return [", ".join(f"{letter} = {grid[letter]}" for letter in "ABC") for grid in grids]


def threads(picture):
    lines = [shape for shape in picture.shapes if shape.extent[0] > 60]
    heights = [[Fraction(round(y * 10)) for _, y in line.points] for line in lines]
    for before, after in pairwise(zip(*heights, strict=True)):
        assert len(set(after)) == len(lines), "two threads touch"
        crossings = Counter(
            (along := (a - b) / (a - b - a2 + b2), a + (a2 - a) * along)
            for (a, a2), (b, b2) in combinations(zip(before, after, strict=True), 2)
            if (a > b) != (a2 > b2)
        )
        assert set(crossings.values()) <= {1}, "three threads meet"

    def end(number):
        line = min(lines, key=lambda line: dist(line.points[0], picture.find(number).centre))
        return _nearest(_letters(picture), line.points[-1]).text

    return [", ".join(f"{number} = {end(number)}" for number in "123")]
