"""Whole games on one virtual table, with random faults, in virtual time.

It has a process of its own, so that no memory which another measure has freed hides a leak.
"""

import gc
import os
import random
import shutil
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.figures import Figure
from benchmarks.process import resident_mebibytes
from tablekeeper.api.places import SEATS, split
from tablekeeper.app.storage import open_journal
from tablekeeper.games import GAMES
from tablekeeper.journal import history
from tablekeeper.virtual.table import ROLES
from tests.acts import SHORT_GAMES, THINGS
from tests.bot import next_line
from tests.rig import Rig

DEVICES = (*ROLES, *(f"pad-{seat}" for seat in SEATS), "display")
FAULT_CHANCE = 0.03
SCREEN_CHANCE = 0.02
MOST_MOVES = 10_000
IN_MEMORY = "/dev/shm"


class Soak:
    def __init__(self, data: Path, seed: int) -> None:
        self.rig = Rig(SHORT_GAMES, seed, partial(open_journal, data))
        self.moves = self.faults = 0
        self.cutting = True
        self._chance = random.Random(seed)

    def play_game(self, number: int) -> None:
        """Until the rules end it: no fault ever ends a game from the menu."""
        self._begin(number % len(GAMES))
        for _ in range(MOST_MOVES):
            if self.rig.view.phase == "over":
                self.rig.play("keys 1 *")
                self.rig.signals.clear()
                return
            self._move()
        raise AssertionError(f"Game {number} does not end: {self.rig.view.headline}")

    def _begin(self, index: int) -> None:
        rig, chance = self.rig, self._chance
        seats = chance.sample(SEATS, chance.choice(GAMES[index].players))
        assert rig.view.phase == "lobby"
        rig.play("; ".join(f"keys {s.number} 0" for s in rig.view.seats if s.joined))
        rig.play(f"keys 1 {index + 1}; " + "; ".join(f"press {seat}" for seat in seats))
        rig.play(f"keys {seats[0]} #")
        assert rig.view.phase != "lobby"

    def _move(self) -> None:
        self.moves += 1
        self.rig.play(next_line(self.rig.view, self._chance))
        if self._chance.random() < SCREEN_CHANCE:
            self.rig.screen()
        if self.rig.view.phase != "over" and self._chance.random() < FAULT_CHANCE:
            faults = [self._cable, self._undo, self._junk_keys, self._stray_thing]
            fault = self._chance.choice([*faults, self._power_cut] if self.cutting else faults)
            self.faults += 1
            fault()

    def _cable(self) -> None:
        device = self._chance.choice(DEVICES)
        self.rig.play(f"unplug {device}; wait {self._chance.choice((0.1, 3, 31))}")
        self.rig.play(next_line(self.rig.view, self._chance))
        self.rig.play(f"plug {device}; wait 3")

    def _power_cut(self) -> None:
        before = self.rig.report
        self.rig.play("power-cut; wait 1")
        gc.collect()  # a real cut leaves nothing of the daemon in memory
        assert self.rig.report["paused"]
        assert all(self.rig.report[kept] == before[kept] for kept in ("game", "phase", "round"))
        self.rig.play("press menu")

    def _undo(self) -> None:
        keys = self._chance.choice(("2", "22", "23", "2223", "3"))
        self.rig.play(f"press menu; keys {self._seat()} *{keys}; press menu")

    def _junk_keys(self) -> None:
        for key in self._chance.choices("0123456789*#", k=6):
            if self.rig.view.phase != "over":  # where * would leave for the lobby
                self.rig.play(f"keys {self._seat()} {key}")

    def _stray_thing(self) -> None:
        thing, space = map(self._chance.choice, (THINGS, self.rig.config.registry.spaces))
        token = "token {} {}".format(*split(space))
        self.rig.play(f"put {thing} pad-{self._seat()}; {token} on; wait 1")
        self.rig.play(f"lift {thing}; {token} off; wait 1")

    def _seat(self) -> int:
        return self._chance.choice(SEATS)


def figures(games: int = 1000, seed: int = 1) -> list[Figure]:
    """The journal is in memory's file system if that has room, to spare the syncs."""
    roomy = os.access(IN_MEMORY, os.W_OK) and shutil.disk_usage(IN_MEMORY).free > 2e9
    with tempfile.TemporaryDirectory(dir=IN_MEMORY if roomy else None) as folder:
        table, sizes = Soak(Path(folder), seed), []
        for number in range(games):
            # A cut would wipe out a leak too, so one daemon lives through most of the games.
            table.cutting = not games / 20 <= number < games - games / 20
            table.play_game(number)
            sizes.append(resident_mebibytes(os.getpid()))
        table.rig.close()
        stored = history.games(Path(folder))
    assert [game.status for game in stored] == ["finished"] * games
    settled = games // 10
    growth = max(sizes[settled - 1 :]) - sizes[settled - 1]
    return [
        Figure(f"Growth in memory over games {settled + 1} to {games:,}", growth, "MiB", most=2),
        Figure("… with no crash, in moves", table.moves, ""),
        Figure("… and faults", table.faults, ""),
    ]
