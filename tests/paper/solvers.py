"""Solvers that see only what a player sees through a window, and return every right answer.

None of them uses the kit's own code: each reads the printed instruction, and searches.
"""

import re
from fractions import Fraction
from itertools import pairwise, permutations, product
from math import comb, dist

from tests.paper import picture_solvers


def solve(picture):
    """The kind of challenge, and all of its answers."""
    (solver,) = (solver for cue, solver in _CUES.items() if re.search(cue, picture.words))
    if solver is picture_solvers.sequence and not picture_solvers.tiles(picture):
        solver = picture_solvers.turning
    return solver.__name__, solver(picture)


def cipher(picture):
    prompt, code = picture.strings[0], [text.text for text in picture.texts if text.size > 12]
    strip = [text for text in picture.texts[1:] if text.size < 12]
    letters = [text for text in strip if text.text.isalpha()]
    alphabet = "".join(letter.text for letter in letters)
    if code[0].isdecimal():
        key = {
            number.text: min(letters, key=lambda letter: dist(letter.centre, number.centre)).text
            for number in strip
            if number.text.isdecimal()
        }
        return ["".join(key[symbol] for symbol in code)]
    words = [
        "".join(alphabet[alphabet.index(c) - back] for c in code) for back in range(len(alphabet))
    ]
    if given := re.search(r"(\d+) places back", prompt):
        return [words[int(given[1])]]
    return [word for word in words if prompt.endswith(f"starts with {word[0]}.")]


def signs(picture):
    prompt, *numbers, equals, result = picture.strings
    assert equals == "="
    assert len(picture.shapes) == len(numbers) - 1
    answers = []
    for choice in product(set(re.findall("[+−×÷]", prompt)), repeat=len(numbers) - 1):
        written = " ".join(f"{s} {n}" for s, n in zip(("", *choice), numbers, strict=True)).strip()
        python = re.sub(r"\d+", r"F(\g<0>)", written.translate(str.maketrans("−×÷", "-*/")))
        if eval(python, {"F": Fraction}) == int(result):
            answers.append(f"{written} = {result}")
    return answers


_CLUES = {
    r"(\w+) beat (\w+)": lambda order, a, b: a in order[: order.index(b)],
    r"(\w+) lost to (\w+)": lambda order, a, b: b in order[: order.index(a)],
    r"(\w+) did not win": lambda order, a: a in order[1:],
    r"(\w+) was not last": lambda order, a: a in order[:-1],
    r"(\w+) came right after (\w+)": lambda order, a, b: (b, a) in pairwise(order),
    r"(\w+) was first or last": lambda order, a: a not in order[1:-1],
    r"(\w+) and (\w+) were 2 places apart": lambda order, a, b: any(
        {a, b} == set(pair) for pair in zip(order, order[2:], strict=False)
    ),
}


def race(picture):
    runners, _, *clues = picture.words.removesuffix(".").split(". ")
    orders = list(permutations(re.findall(r"[A-Z]\w+", runners)))
    for clue in clues:
        ((names, holds),) = (
            (match.groups(), holds)
            for wording, holds in _CLUES.items()
            if (match := re.fullmatch(wording, clue))
        )
        orders = [order for order in orders if holds(order, *names)]
    return [", ".join(order) for order in orders]


def maze(picture):
    lines = [shape for shape in picture.shapes if len(shape.points) == 2]
    side = dist(*lines[0].points)
    left, bottom = (min(line.bounds[axis] for line in lines) for axis in (0, 1))

    def half_cells(mark):
        return round(2 * (mark.centre[0] - left) / side), round(
            2 * (mark.centre[1] - bottom) / side
        )

    walls = set(map(half_cells, lines))
    letters = {half_cells(text): text.text for text in picture.texts if len(text.text) == 1}
    (_, way_in), (_, way_out) = sorted(half_cells(s) for s in picture.shapes if s.fill)
    goal = (max(x for x, _ in walls) + 1, way_out)
    assert (0, way_in) not in walls
    answers, ways = [], [[(-1, way_in), (1, way_in)]]
    while ways:
        way = ways.pop()
        x, y = way[-1]
        if way[-1] == goal:
            answers.append(" ".join(letters[cell] for cell in way if cell in letters))
            continue
        assert 0 < x < goal[0], "a gap in the outer wall"
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            if (x + dx, y + dy) not in walls and (x + 2 * dx, y + 2 * dy) not in way:
                ways.append([*way, (x + 2 * dx, y + 2 * dy)])
    return answers


def _name(shape):
    return "circle" if shape.curved else {3: "triangle", 4: "square", 10: "star"}[len(shape.points)]


def counting(picture):
    (rule,) = (shape.centre[0] for shape in picture.shapes if len(shape.points) == 2)
    wanted, seen = set(), []
    for shape in picture.shapes:
        if shape.fill and max(shape.fill) - min(shape.fill) < 0.3:  # black or white, and not gold
            look = min(shape.fill) == 1, _name(shape)
            (wanted.add if shape.centre[0] < rule else seen.append)(look)
    return [str(sum(look in wanted for look in seen))]


def shape_sums(picture):
    sums, shapes = [], []
    for before, mark in pairwise(picture.all):
        if not mark.text:
            shapes.append(_name(mark))
        elif before.text == "=":
            sums.append((shapes, mark.text))
            shapes = []
    names = sorted({name for shapes, _ in sums for name in shapes})
    return _linear([([shapes.count(name) for name in names], total) for shapes, total in sums])


def wall(picture):
    tops = sorted({round(brick.bounds[3], 1) for brick in picture.shapes})
    rows = [
        sorted((b for b in picture.shapes if round(b.bounds[3], 1) == top), key=lambda b: b.centre)
        for top in tops
    ]
    # Each brick is a sum of the bottom row, weighted as in Pascal's triangle.
    return _linear(
        [
            ([comb(height, at - index) if at >= index else 0 for at in range(len(rows))], text)
            for height, row in enumerate(rows)
            for index, brick in enumerate(row)
            if (text := picture.inside(*brick.bounds).words)
        ]
    )


def _linear(equations):
    """The value of the one sum whose total is "?", by elimination. None if that is left open."""
    (asked,) = ([*weights, 0] for weights, total in equations if total == "?")
    rows = [[*weights, int(total)] for weights, total in equations if total != "?"]
    while rows:
        row = rows.pop()
        pivot = next(at for at, weight in enumerate(row[:-1]) if weight)
        asked, *rows = (
            [a - b * Fraction(other[pivot], row[pivot]) for a, b in zip(other, row, strict=True)]
            for other in (asked, *rows)
        )
    return [] if any(asked[:-1]) else [str(-asked[-1])]


_CUES = {
    "A B C D E F G H I|A 1 B 2 C 3": cipher,
    "in each box": signs,
    "raced": race,
    "way through": maze,
    "Count": counting,
    "Each shape": shape_sums,
    "Each brick": wall,
    "≠": picture_solvers.differences,
    r"^\? A B C D E F$": picture_solvers.sequence,
    "A = [?] B = [?]": picture_solvers.sudoku,
    r"^A \? 1 B": picture_solvers.threads,
}
