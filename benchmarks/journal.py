"""Does the journal slow down as it grows? `python -m benchmarks.journal [DIRECTORY]`.

It needs 3 GB of room in the directory, which should be on the disk that is to be measured.
Exits with 1 if a target is missed.
"""

import asyncio
import os
import secrets
import shutil
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from tablekeeper.app.config import configure
from tablekeeper.app.storage import open_journal
from tablekeeper.clock import Clock, LoopClock, ThreadWorker
from tablekeeper.engine import Answer, Table
from tablekeeper.engine.commands.lobby import Start
from tablekeeper.engine.commands.match import EndGame, ReturnToLobby
from tablekeeper.journal import history, sqlite
from tablekeeper.journal.connections import writing
from tablekeeper.journal.records import Batch, Journal
from tablekeeper.journal.rows import EntryRow, MatchRow, ScoreRow
from tablekeeper.sensing.enrolment import Enrolment
from tablekeeper.virtual.clock import InlineWorker, VirtualClock
from tests.journal.make_fixture import make
from tests.journal.stored import JOURNAL

FEW, GAMES, ROLLS = 10, 10_000, 5_000
STARTS, SAMPLES = 21, 200
NOISE = 1.15
"""Two timings count as equal up to this ratio."""

REGISTRY = configure({}).registry


def table_on(journal: Journal, clock: Clock) -> Table:
    return Table(REGISTRY, journal, clock, secrets.randbelow, Enrolment())


def multiply_games(data: Path, total: int) -> None:
    """Copy the finished games, with all their entries, until there are that many."""
    db = writing(data / JOURNAL)
    with closing(db.connection), db.transaction():
        *finished, in_play = db.select(MatchRow, "ORDER BY number")
        rows = {
            match.id: [
                *db.select(EntryRow, "WHERE match = ?", match.id),
                *db.select(ScoreRow, "WHERE match = ?", match.id),
            ]
            for match in finished
        }
        for number in range(in_play.number + 1, total + 1):
            match, new_id = finished[number % len(finished)], secrets.token_hex(8)
            db.put(replace(match, id=new_id, number=number))
            for row in rows[match.id]:
                db.put(replace(row, match=new_id))
    (data / "backup-2.bak").unlink(missing_ok=True)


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
        for answer in ("2", "big", "#"):
            self._answer(answer)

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
    sqlite.BACKUP_SECONDS = sqlite.BACKUP_SECONDS_A_BYTE = 0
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
    print(f"save:  {median:.1f} ms, at worst {worst:.0f} ms, of {len(saves)} during a backup")

    began = time.perf_counter()
    listed = len(history.games(many))
    print(f"list:  {time.perf_counter() - began:.2f} s for {listed:,} games")
    return big <= small * NOISE and late <= first * NOISE and worst < 1000


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=sys.argv[1] if sys.argv[1:] else None) as scratch:
        met = measure(Path(scratch))
    print("All targets are met." if met else "A target is missed.")
    sys.exit(not met)
