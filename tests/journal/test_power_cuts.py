"""Every confirmed step survives. `make power-cuts` runs these at length."""

import json
import os
import random
import re
import signal
import subprocess
import sys
import time

import pytest

from tablekeeper.app.storage import open_journal
from tablekeeper.engine import Table
from tablekeeper.journal.connections import reading
from tablekeeper.sensing.enrolment import Enrolment
from tablekeeper.virtual.clock import InlineWorker, VirtualClock
from tests.acts import SHELF
from tests.journal.player import STEPS
from tests.journal.stored import DIE, END, GRADING, JOURNAL, ROLL, entries, essence, kill
from tests.programs import ROOT, need

pytestmark = pytest.mark.slow

KILLS = int(os.environ.get("KILLS", "3"))
CUTS = 20 * KILLS
PLAYER = [sys.executable, "-m", "tests.journal.player"]


def play_and_kill(data, rng, at_start_up=False):
    """What a daemon said before it was killed: the state it resumed, then each confirmed one."""
    command = [*PLAYER, data, str(rng.random())]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as daemon:
        try:
            lines, wanted = [], 0 if at_start_up else rng.randint(2, 12)
            while len(lines) < wanted:
                line = daemon.stdout.readline()
                assert line, "the daemon stopped by itself"
                lines += [line] if line.startswith((b"resumed", b"confirmed")) else []
            time.sleep(rng.uniform(0, 1 if at_start_up else rng.choice([0, 0.01, 0.1])))
        finally:
            daemon.kill()
        lines += daemon.stdout.readlines()
    assert daemon.returncode == -signal.SIGKILL
    said = (re.fullmatch(rb"(?:resumed|confirmed) (.*)\n", line) for line in lines)
    return [json.loads(each[1]) for each in said if each]


def test_a_killed_daemon_loses_no_confirmed_step_and_always_restarts(data):
    rng, stored, confirmed_in_all = random.Random(1), [], 0
    for number in range(1, KILLS + 1):
        steps_before = sum(entry["kind"] in STEPS for entry in stored)
        resumed, *confirmed = play_and_kill(data, rng)
        if stored and resumed is not None:
            assert resumed == stored[-1]["after"]["state"]
        elif stored:
            assert stored[-1]["standing"]["phase"] == "over", "a game in play was not resumed"
        earlier, stored = stored, entries(data)
        assert stored[: len(earlier)] == earlier
        steps = [entry["after"]["state"] for entry in stored if entry["kind"] in STEPS]
        assert steps[steps_before:][: len(confirmed)] == confirmed
        confirmed_in_all += len(confirmed)
        if number % 10 == 0:
            play_and_kill(data, rng, at_start_up=True)
            stored = entries(data)
    for file in (data / JOURNAL, *data.glob("*.bak")):
        with reading(file) as db:
            db.examine()
    assert not list(data.glob("damaged-*"))
    print(f"{KILLS} kills in play, {confirmed_in_all} confirmed steps, none lost")


def test_the_log_is_synced_between_a_step_and_its_sound(data, tmp_path):
    """A kill leaves the kernel's cache, so it cannot show that a power cut would be survived."""
    trace = tmp_path / "trace"
    watch = [need("strace"), "-f", "--seccomp-bpf", "-y", "-s", "5000", "-o", trace, "-e"]
    calls = "trace=write,pwrite64,fsync,fdatasync"
    command = [*watch, calls, *PLAYER, data, "1", "6"]
    subprocess.run(command, cwd=ROOT, stdout=subprocess.DEVNULL, check=True, timeout=120)
    written = synced = ""
    syncing, confirmed = set(), 0
    for line in trace.read_text().splitlines():
        thread = line.split()[0]
        if "pwrite64(" in line and "-wal>" in line:
            written += line
        elif "sync(" in line and "-wal>" in line:
            syncing.add(thread)
        elif state := re.search(r'"confirmed (.*)\\n"', line):
            assert state[1] in synced
            confirmed += 1
        if thread in syncing and line.endswith("= 0"):
            syncing.remove(thread)
            synced = written
    assert confirmed >= 6


@pytest.mark.parametrize("tail", ["lost", "garbled"])
def test_a_log_cut_anywhere_gives_the_last_whole_input(start, data, tmp_path, tail):
    log, rng = data / f"{JOURNAL}-wal", random.Random(tail)
    rig = start()
    moments = [(0, essence(rig.table))]
    rig.table.subscribe(
        "test", view=lambda view: moments.append((log.stat().st_size, essence(rig.table)))
    )
    rig.play(f"{GRADING}; keys 1 6#; press menu; keys 1 *223; press menu; {END}; keys 1 *")
    rig.play(f"{DIE}; {ROLL}; {ROLL}")
    kill(rig)
    database, whole_log = (data / JOURNAL).read_bytes(), log.read_bytes()

    ends = sorted({end for end, _ in moments} - {0})
    edges = [end - short for end in ends for short in (0, 1)]
    cuts = [0, 31, len(whole_log), *rng.sample(edges, min(len(edges), CUTS // 4))]
    for cut in cuts + rng.sample(range(len(whole_log)), CUTS // 4):
        folder = tmp_path / "cut"
        folder.mkdir(exist_ok=True)
        (folder / JOURNAL).write_bytes(database)
        garbage = bytes(byte ^ 0x55 for byte in whole_log[cut : cut + 5000])
        (folder / log.name).write_bytes(whole_log[:cut] + (garbage if tail == "garbled" else b""))
        clock = VirtualClock()
        journal = open_journal(folder, clock, InlineWorker())
        table = Table(SHELF, journal, clock, rng.randrange, Enrolment())
        journal.drop()
        assert journal.warning is None
        assert essence(table) == [state for end, state in moments if end <= cut][-1], cut
