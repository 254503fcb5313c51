"""How fair the clocks and the buzzers are in real time: `python -m tests.any.trial [COUNT]`.

A thread works mock pins and notes when it did, while the daemon saves to SQLite, draws its display
and has its loop blocked again and again.
"""

import asyncio
import random
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from tablekeeper.engine.commands.lobby import ChooseGame, Join, Start
from tests.live import TIMEOUT, live_table

SEATS = (1, 2, 3, 4, 5)
"""Those whose big buttons have a pin by default."""
LONGEST_STALL = 0.08
SAME_BUTTON_SECONDS = 0.13  # any faster, and the table would take it for a loose wire
MOST_AHEAD = 20
ALLOWED_ERROR = 0.010


def close(pin):
    """Returns the moment that the pin stamped on its edge."""
    pin.ground(True)
    return pin._moved_at


def paced(count, done):
    """Count, but never get far ahead of a daemon that a busy machine is starving."""
    for number in range(count):
        give_up = time.monotonic() + TIMEOUT
        while number > len(done) + MOST_AHEAD:
            assert time.monotonic() < give_up, "A press was lost."
            time.sleep(0.01)
        yield number


def pass_turns(hands, turns):
    stamps = []
    for turn in turns:
        pin = hands.pin(f"big-{SEATS[turn % len(SEATS)]}")
        stamps.append(close(pin))
        time.sleep(random.uniform(0.005, 0.015))
        pin.ground(False)
        time.sleep(SAME_BUTTON_SECONDS / len(SEATS))
    return stamps


def buzz(hands, races):
    firsts, glass = [], hands.pin("glass")
    for _race in races:
        first, second = random.sample(SEATS, 2)
        pins = [hands.pin(f"big-{first}"), hands.pin(f"big-{second}"), glass]
        due = close(pins[0]) + 0.001
        while time.monotonic() < due:
            pass
        pins[1].ground(True, ago=time.monotonic() - due)  # exactly 1 ms, even if we were held up
        close(glass)
        time.sleep(0.003)
        for pin in pins:
            pin.ground(False)
        time.sleep(SAME_BUTTON_SECONDS)
        firsts.append(first)
    return firsts


async def under_load(folder, settings, work, count, kind):
    """Start a game, and let `work` press buttons. Returns its result, and the events of a kind."""
    async with live_table(folder, f"[any]\n{settings}") as live:
        table, events = live.hands.table, []
        table.submit(ChooseGame("any"))
        for seat in SEATS:
            table.submit(Join(seat))
        table.submit(Start(1))
        table.subscribe("trial", event=lambda event: event.kind == kind and events.append(event))
        working = asyncio.create_task(asyncio.to_thread(work, live.hands, paced(count, events)))
        while not working.done():
            time.sleep(random.uniform(0, LONGEST_STALL))
            await asyncio.sleep(0.1)
        await live.until(lambda: len(events) >= count)
        return working.result(), events


async def clock_errors(folder, turns):
    """In seconds: of the sum of all times against the elapsed time, and of the worst seat."""
    stamps, ended = await under_load(folder, "clock = 'up'", pass_turns, turns + 1, "turn-ended")
    errors = dict.fromkeys(SEATS, 0.0)
    for event, (began, stopped) in zip(ended[1:], pairwise(stamps), strict=True):
        errors[event.seat] += event.detail["seconds"] - (stopped - began)
    return abs(sum(errors.values())), max(map(abs, errors.values()))


async def first_buzzes_that_won(folder, races):
    firsts, events = await under_load(folder, "order = 'buzzer'", buzz, races, "buzz")
    return sum(first == event.seat for first, event in zip(firsts, events, strict=True))


def main(count):
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
        in_all, worst = asyncio.run(clock_errors(Path(one), count))
        print(f"{count} turns: off by {in_all * 1000:.3f} ms, one seat by {worst * 1000:.3f} ms.")
        won = asyncio.run(first_buzzes_that_won(Path(other), count))
        print(f"Of two buzzes 1 ms apart, the first won {won} times in {count}.")
    return max(in_all, worst) > ALLOWED_ERROR or won < count


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 1000))
