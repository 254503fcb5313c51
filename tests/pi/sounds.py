"""What the changes of a buzzer's line sound like."""

from itertools import pairwise
from statistics import median
from typing import NamedTuple

#: Longer than a cycle of the lowest note, and shorter than the shortest rest.
_SILENCE = 0.02


class Sound(NamedTuple):
    """From one silence to the next."""

    pulses: list[tuple[float, float]]
    """When each began and ended."""

    @property
    def began(self):
        return self.pulses[0][0]

    @property
    def seconds(self):
        return self.pulses[-1][1] - self.began

    @property
    def hertz(self):
        return 1 / median(after[0] - before[0] for before, after in pairwise(self.pulses))

    def cycles_at(self, hertz):
        """Neighbouring notes of a tune are a semitone apart at least, which is 6%."""
        periods = (after[0] - before[0] for before, after in pairwise(self.pulses))
        return sum(abs(period * hertz - 1) < 0.03 for period in periods)


def sounds(changes, on=1):
    """`on` is the level that drives the buzzer."""
    heard = []
    for change, following in pairwise(changes):
        if change.level == on:
            if not heard or change.at - heard[-1].pulses[-1][1] > _SILENCE:
                heard.append(Sound([]))
            heard[-1].pulses.append((change.at, following.at))
    return heard
