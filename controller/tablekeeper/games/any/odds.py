"""The exact odds of some dice, and the chart that compares them with what was rolled."""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby

from tablekeeper.games.any.dice import Dice, Face, Group

MOST_BARS = 40

# Past these, working out the odds would hold up the table. There is then no chart.
MOST_TOTALS = 1000
MOST_DICE_TO_KEEP_FROM = 12


def totals(dice: Dice) -> range:
    """From the lowest total to the highest, for dice that do not explode."""
    low = high = dice.bonus
    for group in dice.groups:
        values, kept = _values(group), group.kept_of(group.count)
        low, high = low + kept * min(values), high + kept * max(values)
    return range(low, high + 1, math.gcd(*(group.times for group in dice.groups)))


def ways(dice: Dice) -> dict[int, int]:
    """For each total that can come up, how many of the dice's combinations give it.

    The counts of a group's totals are the digits of one long number, in a base so large that no
    digit ever carries. Multiplying two such numbers then gives the counts for both groups together.
    """
    bits, possible = dice.combinations.bit_length(), totals(dice)
    digits = math.prod(_group_ways(group, bits, possible.step) for group in dice.groups)
    counts = {total: digits >> at * bits & (1 << bits) - 1 for at, total in enumerate(possible)}
    return {total: count for total, count in counts.items() if count}


def _values(group: Group) -> list[int]:
    return [group.value(face) for face in group.faces]


def _group_ways(group: Group, bits: int, step: int) -> int:
    values, keep = _values(group), group.kept_of(group.count)
    lowest = min(values)
    ranked = ((values[at] - lowest) // step * bits for at in group.ranked(group.faces))
    shifts = [(shift, len(list(faces))) for shift, faces in groupby(ranked)]
    if keep == group.count:
        one_die: int = sum(faces << shift for shift, faces in shifts)
        return int(one_die**group.count)
    # Go from the best value to the worst, and choose how many dice show each one.
    finished, worse = 0, len(values)
    by_dice_placed = [1] + [0] * (keep - 1)
    for shift, faces in shifts:
        worse -= faces
        before, by_dice_placed = by_dice_placed, [0] * keep
        for placed, so_far in enumerate(before):
            free, wanted = group.count - placed, keep - placed
            for showing in range(free + 1):
                chosen = so_far * math.comb(free, showing) * faces**showing
                if showing < wanted:
                    by_dice_placed[placed + showing] += chosen << shift * showing
                else:
                    finished += chosen * worse ** (free - showing) << shift * wanted
    return finished


class Chart:
    """The bars that rolls are counted in: totals, runs of totals, or the faces of word dice."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._totals = totals(dice)
        self._step = math.ceil(len(self._totals) / MOST_BARS)
        words = () if dice.has_total else (face for group in dice.groups for face in group.faces)
        self._words = list(dict.fromkeys(words))[:MOST_BARS]

    @cached_property
    def labels(self) -> tuple[str, ...]:
        if self._words:
            return tuple(map(str, self._words))
        runs = (
            self._totals[at : at + self._step] for at in range(len(self._totals))[:: self._step]
        )
        return tuple(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)

    @cached_property
    def expected(self) -> tuple[float, ...] | None:
        """What one roll adds to each bar on average, unless that takes too long to work out."""
        dice = self._dice
        if self._words:
            return tuple(
                sum(
                    group.count * group.faces.count(word) / len(group.faces)
                    for group in dice.groups
                )
                for word in self._words
            )
        pools = [group.count for group in dice.groups if group.keep or group.drop]
        if len(self._totals) > MOST_TOTALS or max(pools, default=0) > MOST_DICE_TO_KEEP_FROM:
            return None
        bars = [0] * len(self.labels)
        for total, count in ways(dice).items():
            bars[self._bar(total)] += count
        combinations = dice.combinations
        return tuple(count / combinations for count in bars)

    def counted(self, counts: Sequence[int], faces: Sequence[Face]) -> tuple[int, ...]:
        """The bars' heights after one more roll. Before the first, `counts` is empty."""
        total = self._dice.total(faces)
        if total is None:
            added = [faces.count(word) for word in self._words]
        else:
            added = [int(bar == self._bar(total)) for bar in range(len(self.labels))]
        return tuple(map(sum, zip(added, counts, strict=True))) if counts else tuple(added)

    def _bar(self, total: int) -> int:
        return self._totals.index(total) // self._step
