"""`tablekeeper run --virtual`, with a player at the table who says what has been confirmed.

    python -m tests.journal.player DATA SEED [STEPS]

It prints `resumed STATE` once, and then `confirmed STATE` at each step's confirming sound.
"""

import asyncio
import os
import random
import sys

from tablekeeper.api.signals import Cue
from tablekeeper.cli.commands import run
from tablekeeper.cli.main import main
from tablekeeper.devices.readings import Health
from tablekeeper.engine import save_queue
from tablekeeper.journal import backup_plan
from tablekeeper.testing import random_move

STEPS = ("start", "step", "undo", "redo")
NOT_CONFIRMING = (Cue.CLICK, Cue.CHIRP, Cue.TICK, Cue.REFUSED)


class Player:
    def __init__(self, virtual, rng):
        self.virtual, self.table, self.rng = virtual, virtual.table, rng
        self.unconfirmed, self.confirmed, self.clicks = [], 0, 0
        queue = self.table._session.save_queue
        self._enter, queue.enter = queue.enter, self._note
        self._heard_from = set()
        self.table.subscribe("player", signal=self._hear, reading=self._read)
        match = self.table._session.match
        say(b"resumed", bytes(match.undo_history.now.state) if match else b"null")

    def _note(self, entry):
        if entry.kind in STEPS:
            self.unconfirmed.append(bytes(entry.after.state))
        self._enter(entry)

    def _hear(self, signal):
        self.clicks += signal.cue == Cue.CLICK
        if signal.cue not in NOT_CONFIRMING and self.unconfirmed:
            say(b"confirmed", self.unconfirmed.pop())
            self.confirmed += 1

    async def play(self, steps):
        await until(lambda: self._heard_from >= {node.id for node in self.virtual.nodes.values()})
        while self.confirmed < steps:
            for line in self._lines():
                verb, *rest = line.split()
                for key in rest[1] if verb == "keys" else [None]:
                    await self._act(rest[0], key)
        os._exit(0)

    def _read(self, reading):
        if isinstance(reading, Health):
            self._heard_from.add(reading.device)

    def _lines(self):
        view, luck = self.table.view, self.rng.random()
        if view.menu:
            return ["press menu"]
        if view.phase == "lobby":
            return ["press 1", "press 2", f"keys 1 {self.rng.randint(1, 3)}#"]
        if luck < 0.1:
            return ["press menu", "keys 1 *" + self.rng.choice(["2", "2", "223", "5#"])]
        return [random_move(view, self.rng)]

    async def _act(self, where, key):
        """One key or button. The next comes once any step has been confirmed."""
        clicks, button = self.clicks, f"big-{where}" if where.isdecimal() else where
        if key:
            self.virtual.key(int(where), key)
        else:
            self.virtual.hold(button, True)
        await until(lambda: self.clicks > clicks and not self.unconfirmed)
        if not key:
            self.virtual.hold(button, False)
            await asyncio.sleep(0.07)  # for the button's debouncing


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.0005)


def say(*words):
    os.write(sys.stdout.fileno(), b" ".join(words) + b"\n")


def play(data, seed, steps="inf"):
    backup_plan.BACKUP_SECONDS = backup_plan.PROMPT_SECONDS = 0.05  # so that kills meet backups
    save_queue.SAVE_TIMEOUT = 60  # or a busy machine would confirm a step that is not saved
    tasks = []

    def lay_table(*arguments, **options):
        virtual = lay_plain_table(*arguments, **options)
        tasks.append(asyncio.create_task(Player(virtual, random.Random(seed)).play(float(steps))))
        tasks[0].add_done_callback(lambda task: task.result())
        return virtual

    lay_plain_table, run.virtual_table = run.virtual_table, lay_table
    return main(["run", "--virtual", "--data", data, "--port", "0"])


if __name__ == "__main__":
    sys.exit(play(*sys.argv[1:]))
