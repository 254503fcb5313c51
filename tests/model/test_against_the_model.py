import random

import pytest

from tests.rig import Rig

from .evenings import Evening
from .house import House
from .room import BEAT, Room

pytestmark = pytest.mark.slow

NOTICED_SECONDS = 3


class Both:
    """The model and the table under the same house rules, with the same dice."""

    def __init__(self, seed, light):
        self.house = House(random.Random(seed), light)
        self.room = Room(self.house, random.Random(seed).randrange)
        self.rig = Rig(self.house.toml, seed)
        self.script = []

    def play(self, act):
        slow = act.split()[0] in ("plug", "unplug", "power-cut")
        self._let_the_last_sand_fall(within=NOTICED_SECONDS + 1 if slow else 2)
        if self._running and 1 < self._running.full - self._running.left < 2.5:
            self._do("wait 1.5")  # nor race with the moment from which the glass can be stopped
        self._do(act)
        if slow:
            self._do(f"wait {NOTICED_SECONDS}")
        self._step_clear_of_an_alarm()
        self._compare()

    def _do(self, act):
        self.script.append(act)
        self.room.play(act)
        self.rig.play(act)

    # An act may take effect anywhere in its half second, so none is let race with the alarm.
    def _let_the_last_sand_fall(self, within):
        while self._running and self._running.left < within:
            self._do(f"wait {self._running.left + BEAT:.2f}")

    def _step_clear_of_an_alarm(self):
        sands = [self.room.report["hourglass"], self.rig.report["hourglass"]]
        if not self.room.table.paused and any(s and s["seconds_left"] < BEAT for s in sands):
            self._do("wait 1")

    @property
    def _running(self):
        return not self.room.table.paused and self.room.table.glass

    def _compare(self):
        wanted, found = self.room.report, self.rig.report
        if wanted["hourglass"] and found["hourglass"]:
            left = found["hourglass"]["seconds_left"]
            if abs(left - self.room.table.glass.left) <= BEAT:
                wanted["hourglass"]["seconds_left"] = self.room.table.glass.left = left
        assert found == wanted, "\n".join((self.house.toml, *self.script))


def play_an_evening(seed, choice, acts, light):
    both, luck = Both(seed, light), random.Random(seed)
    evening = Evening(both.room, luck, choice)
    try:
        for _ in range(acts):
            for act in evening.next_act().split("; "):
                both.play(act)
    finally:
        both.rig.close()


@pytest.mark.parametrize(
    ("choice", "seed", "acts", "light"),
    [
        *((1, seed, 450, False) for seed in range(6)),
        *((1, seed, 300, True) for seed in range(2)),
        *((2, seed, 100, False) for seed in range(4)),
        *((3, seed, 600, False) for seed in range(2)),
        *((3, seed, 200, True) for seed in range(2)),
    ],
)
def test_the_table_reports_what_the_model_does(choice, seed, acts, light):
    play_an_evening(seed, choice, acts, light)
