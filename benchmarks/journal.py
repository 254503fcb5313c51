"""Does the journal slow down or write more as it grows? `python -m benchmarks.journal [DIRECTORY]`.

It needs 500 MB of room in the directory, which should be on the disk that is to be measured.
Exits with 1 if a target is missed.
"""

import asyncio
import os
import random
import secrets
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from msgspec.structs import replace

from tablekeeper.api.game import OVER
from tablekeeper.app.config import configure
from tablekeeper.app.storage import open_journal
from tablekeeper.clock import Clock, LoopClock, ThreadWorker
from tablekeeper.engine import Answer, Table
from tablekeeper.engine.commands.lobby import ChooseGame, Join, Start
from tablekeeper.engine.commands.match import CallOffGame, EndGame, ReturnToLobby
from tablekeeper.journal import backup_plan, history, store
from tablekeeper.journal.contract import Batch, Entry, Journal
from tablekeeper.journal.rows import PackRow
from tablekeeper.records.model import new_id
from tablekeeper.sensing.enrolment import Enrolment
from tablekeeper.testing import random_move
from tablekeeper.virtual.clock import InlineWorker, VirtualClock
from tests.journal.make_fixture import make
from tests.journal.stored import JOURNAL, rig_on

FEW, GAMES, ROLLS = 10, 10_000, 5_000
STEPS_AN_HOUR, MOST_WRITTEN_MB, MOST_STORED_MB = 180, 15, 10
NAMES = ("Ann", "Ben", "Cy", "Di")
SETTINGS = "any.seconds = 600"
STARTS, SAMPLES = 21, 200
NOISE = 1.15
"""Two timings count as equal up to this ratio."""

REGISTRY = configure({}).registry


def table_on(journal: Journal, clock: Clock) -> Table:
    return Table(REGISTRY, journal, clock, secrets.randbelow, Enrolment())


def multiply_games(data: Path, total: int) -> None:
    """Copy the past games, with all their steps, until there are that many. Both backups follow."""
    with store.changing(data) as tables:
        db, plays = tables.db, list(tables.every_play())
        packs = {p.match: list(db.select(PackRow, "WHERE match = ?", p.match)) for p in plays}
        past = [play for play in plays if packs[play.match]]
        for number in range(len(plays), total):
            play, match = past[number % len(past)], secrets.token_hex(8)
            tables.put(replace(play, id=new_id(), match=match))
            for row in packs[play.match]:
                db.put(replace(row, match=match))
    with store.changing(data):
        pass


def io_counts() -> dict[str, int]:
    lines = Path("/proc/self/io").read_text().splitlines()
    return {name: int(count) for name, count in (line.split(": ") for line in lines)}


def written_since(before: dict[str, int]) -> int:
    """The backups included. It is in whole blocks, on any file system that counts them."""
    return max(io_counts()[name] - before[name] for name in ("write_bytes", "wchar"))


def an_hours_play_mb(data: Path, game: str, pace: int = STEPS_AN_HOUR) -> float:
    """A game of four, from switching the table on to switching it off, at `pace` steps.

    Steps are counted as `history` lists them, so moving an envelope is one.
    """
    before, rig, rng = io_counts(), rig_on(data, SETTINGS), random.Random(1)
    rig.play("; ".join(f"name {seat} {name}; press {seat}" for seat, name in enumerate(NAMES, 1)))
    rig.table.submit(ChooseGame(game))
    rig.table.submit(Start(1))
    began, steps = rig.clock.now(), list[Entry]()
    journal = rig.hands.daemon.journal
    write = journal.write
    journal.write = lambda batch, saved: steps.extend(batch.entries) or write(batch, saved)
    while len(steps) < pace:
        rig.play("keys 1 *#" if rig.view.phase == OVER else random_move(rig.view, rng))
        rig.clock.advance(max(0, began + len(steps) * 3600 / pace - rig.clock.now()))
    rig.table.submit(EndGame())
    rig.play("wait 5; keys 1 *#").table.submit(CallOffGame())  # the next start packs its steps
    rig.close()
    return written_since(before) / 1e6


def wear(folder: Path, game: str) -> bool:
    data = folder / game
    new = an_hours_play_mb(data, game)
    an_hour = len(history.games(data))
    multiply_games(data, 300 * an_hour)
    stored = (data / JOURNAL).stat().st_size / 1e6
    some = an_hours_play_mb(data, game)
    multiply_games(data, 3000 * an_hour)
    many = an_hours_play_mb(data, game)
    busy = an_hours_play_mb(data, game, 3 * STEPS_AN_HOUR)
    print(
        f"wear:  an hour of {game} writes {new:.1f} MB on a new table, {some:.1f} MB after 300"
        f" such hours, and {many:.1f} MB after 3,000 ({busy:.1f} MB at three times the pace);"
        f" 300 take {stored:.1f} MB"
    )
    return max(some, many) <= MOST_WRITTEN_MB and stored <= MOST_STORED_MB


def start_ms(data: Path) -> float:
    """From opening the journal, which is not in the kernel's cache, to the resumed game's view."""
    with (data / JOURNAL).open("rb") as file:
        os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
    began, clock = time.perf_counter(), VirtualClock()
    journal = open_journal(data, clock, InlineWorker())
    table = table_on(journal, clock)
    seconds = time.perf_counter() - began
    assert table.view.phase == "advance"
    journal.drop()
    return seconds * 1000


class DieGame:
    def __init__(self, data: Path) -> None:
        self.clock = VirtualClock()
        self.journal = open_journal(data, self.clock, InlineWorker())
        self.table = table_on(self.journal, self.clock)
        for command in (ChooseGame("die"), Join(1), Start(1)):
            assert self.table.submit(command) is None

    def roll_ms(self) -> float:
        """From the press, through the disk, to the view that shows the roll."""
        self._answer("3")
        round_, began = self.table.view.round, time.perf_counter()
        self._answer("big")
        assert self.table.view.round == round_ + 1
        return (time.perf_counter() - began) * 1000

    def _answer(self, answer: str) -> None:
        assert self.table.submit(Answer(1, self.table.view.seat(1).question_id, answer)) is None
        self.clock.advance(0)


def roll_ms(folder: Path) -> tuple[float, float]:
    """First rolls of new games, in turn with rolls from the 5,000th on, so that noise is shared."""
    long, short = DieGame(folder / "long"), DieGame(folder / "short")
    for _ in range(ROLLS - 1):
        long.roll_ms()
    first, late = [], []
    for _ in range(SAMPLES):
        first.append(short.roll_ms())
        late.append(long.roll_ms())
        short.table.submit(EndGame())
        short.table.submit(ReturnToLobby())
        short.table.submit(Start(1))
    long.journal.drop()
    short.journal.drop()
    return statistics.median(first), statistics.median(late)


async def saves_during_a_backup_ms(data: Path) -> list[float]:
    """With both backups gone, so that each is a whole copy: the slowest there is."""
    for backup in data.glob("*.bak"):
        backup.unlink()
    backup_plan.PROMPT_SECONDS = 0
    clock = LoopClock(asyncio.get_running_loop())
    journal, times = open_journal(data, clock, ThreadWorker(clock, "disk")), []
    while not (data / "backup-2.bak").exists():
        saved, began = asyncio.Event(), time.perf_counter()
        journal.write(Batch({"benchmark": b"%d" % len(times)}), saved.set)
        await saved.wait()
        times.append((time.perf_counter() - began) * 1000)
        await asyncio.sleep(0.02)
    journal.drop()
    return times


def measure(folder: Path) -> bool:
    few, many = folder / "few", folder / "many"
    make(few)
    shutil.copytree(few, many)
    multiply_games(few, FEW)
    multiply_games(many, GAMES)
    starts = [(start_ms(few), start_ms(many)) for _ in range(STARTS)]
    small, big = map(statistics.median, zip(*starts, strict=True))
    size = (many / JOURNAL).stat().st_size / 1e6
    print(f"start: {small:.1f} ms with {FEW} games, {big:.1f} ms with {GAMES:,} ({size:.0f} MB)")

    first, late = roll_ms(folder)
    print(f"roll:  {first:.2f} ms for the first, {late:.2f} ms from the {ROLLS:,}th on")

    saves = asyncio.run(saves_during_a_backup_ms(many))
    median, worst = statistics.median(saves), max(saves)
    print(f"save:  {median:.1f} ms, at worst {worst:.0f} ms, of {len(saves)} during a first backup")

    began = time.perf_counter()
    listed = len(history.games(many))
    print(f"list:  {time.perf_counter() - began:.2f} s for {listed:,} games")
    spared = [wear(folder, game) for game in ("adigma", "any")]
    return all(spared) and big <= small * NOISE and late <= first * NOISE and worst < 1000


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=sys.argv[1] if sys.argv[1:] else None) as scratch:
        met = measure(Path(scratch))
    print("All targets are met." if met else "A target is missed.")
    sys.exit(not met)
