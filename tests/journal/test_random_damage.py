"""Seeded damage, and reads and writes that fail. `make power-cuts` runs this at length."""

import errno
import json
import os
import random
import shutil
from collections import Counter
from contextlib import suppress

import pytest

from tablekeeper.app.storage import open_journal
from tablekeeper.engine.commands.daemon import Keep
from tablekeeper.errors import BadInput
from tablekeeper.journal import history, store
from tablekeeper.journal.connections import PAGE_BYTES, reading
from tablekeeper.journal.contract import Batch
from tablekeeper.journal.sqlite import NotSaved, Unreadable
from tablekeeper.records.model import Person, ShelfGame
from tablekeeper.virtual.clock import InlineWorker, VirtualClock
from tests.journal.failing_disk import failing
from tests.journal.stored import BACKUP, DIE, END, JOURNAL, LOG, ROLL, contents, kill, rig_on

FAULTS = int(os.environ.get("FAULTS", "24"))
GAMES, GAMES_IN_THE_LOG = 10, 3
IN_PLAY = GAMES + 1
BACKUPS = ("backup-1.bak", "backup-2.bak")
SECTOR = 512
RUNS = (1, 1, 3, 20, 10**9)
"""How many calls fail, one after another."""

pytestmark = pytest.mark.slow


def flip_a_bit(data, rng):
    """Half of them hit a page's header or its first cell pointers, which chance seldom would."""
    at = rng.randrange(len(data))
    if rng.random() < 0.5:
        at = min(
            len(data) - 1, at - at % PAGE_BYTES + rng.randrange(128 if at < PAGE_BYTES else 16)
        )
    data[at] ^= 1 << rng.randrange(8)


def tear_a_write(data, rng):
    """Some sectors hold zeros, ones, noise or what belongs elsewhere. Or the file ends there."""
    start, other = (rng.randrange(0, len(data), SECTOR) for _ in range(2))
    size = SECTOR * rng.choice([1, 3, 8, 24])
    fillings = [bytes(size), b"\xff" * size, rng.randbytes(size), data[other : other + size], None]
    if (filling := rng.choice(fillings)) is None:
        del data[start:]
    else:
        data[start : start + len(filling)] = filling


def damage(file, rng):
    data = bytearray(file.read_bytes())
    rng.choice([flip_a_bit, tear_a_write])(data, rng)
    file.write_bytes(data)


def play_games(rig, count):
    for _ in range(count):
        rig.play(f"keys 1 #; {ROLL}; {ROLL}; {END}; keys 1 *")


def killed_table(data, last_backup):
    """Ten games, three of them in the log, and one in play, with or without a current backup."""
    rig = rig_on(data).play(f"{DIE}; {ROLL}; {END}; keys 1 *; name 1 {'Zoë' * 13}")
    rig.table.submit(Keep("long", "overflow " * 1500))
    play_games(rig, GAMES - GAMES_IN_THE_LOG - 1)
    rig.close()
    rig = rig_on(data)
    rig.table.records.put(ShelfGame("rummy", "Rummy", rules={"seconds": 90}))
    play_games(rig, GAMES_IN_THE_LOG)
    rig.play(f"keys 1 #; {ROLL}; wait 61; {ROLL}; {ROLL}")
    kill(rig.play(BACKUP) if last_backup else rig)
    return data, everything(data)


@pytest.fixture(scope="module")
def backed_up(tmp_path_factory):
    return killed_table(tmp_path_factory.mktemp("backed-up"), last_backup=True)


@pytest.fixture(scope="module")
def ahead_of_its_backup(tmp_path_factory):
    return killed_table(tmp_path_factory.mktemp("ahead"), last_backup=False)


def everything(data):
    """Each game's story by its number, the other records, and the kept values that matter."""
    stories = {game.number: history.story(data, game.number) for game in history.games(data)}
    records = store.read(data, lambda tables: {"people": tables.people(), "shelf": tables.shelf()})
    return {**stories, **records, **{name: store.kept(data, name) for name in ("evening", "long")}}


def lasting(found):
    """All but the game in play."""
    return {name: value for name, value in found.items() if name not in (IN_PLAY, "evening")}


def run_a_table(data, change=None):
    """Long enough to examine the files. Gives what it told the players, and what it confirmed."""
    clock, told, confirmed = VirtualClock(), [], []
    journal = open_journal(data, clock, InlineWorker())
    if match := json.loads(journal.kept("evening") or "{}").get("match"):
        journal.match(match)
    told.append(journal.warning)
    journal.on_warning.append(told.append)
    if change:
        journal.records.put(change)
    journal.write(Batch({"started": b"true"}), lambda: confirmed.append(change))
    clock.advance(61)
    journal.close()
    with suppress(NotSaved if change else ()):
        journal.check_saved()
    return " ".join(map(str, filter(None, told))), confirmed


def start_and_stop(data):
    """On a sound disk, which must be left with three good copies."""
    told, _confirmed = run_a_table(data)
    for file in (JOURNAL, *BACKUPS):
        with reading(data / file) as db:
            db.examine()
    return told


def no_loss_is_silent(now, truth, told):
    game = now[IN_PLAY].game if IN_PLAY in now else None
    marked = game is None or game.lost_play or now[IN_PLAY] == truth[IN_PLAY]
    return now == truth or ("may be lost" in told and marked)


def copies(source, tmp_path, seeds):
    for seed in seeds:
        folder = shutil.copytree(source, tmp_path / f"seed-{seed}")
        yield folder, random.Random(seed)
        shutil.rmtree(folder)


def test_nothing_is_lost_or_changed_while_one_good_copy_exists(backed_up, tmp_path):
    source, truth = backed_up
    assert len(truth) == IN_PLAY + 4
    outcomes = Counter()
    for data, rng in copies(source, tmp_path, range(FAULTS // 4)):
        journal_too = [[JOURNAL], [LOG], [JOURNAL, LOG]]
        names = rng.choice([*journal_too, *journal_too, [BACKUPS[0]], [JOURNAL, BACKUPS[1]]])
        for name in names:
            damage(data / name, rng)
        games = [truth[number].game for number in range(1, IN_PLAY + 1)]
        assert history.games(data) == games, data
        number = rng.randint(1, IN_PLAY)
        assert history.story(data, number) == truth[number], data
        outcomes["repaired" if start_and_stop(data) else "harmless"] += 1
        assert everything(data) == truth, data
    assert outcomes["repaired"]
    print(f"With a good copy: {dict(outcomes)}")


def test_only_the_game_in_play_can_lose_steps_and_that_is_told(ahead_of_its_backup, tmp_path):
    source, truth = ahead_of_its_backup
    outcomes = Counter()
    for data, rng in copies(source, tmp_path, range(FAULTS, FAULTS + FAULTS // 4)):
        for name in rng.choice([[LOG], [LOG], [JOURNAL], [JOURNAL, LOG], [JOURNAL, "last-saved"]]):
            damage(data / name, rng)
        told, now = start_and_stop(data), everything(data)
        assert lasting(now) == lasting(truth), data
        assert no_loss_is_silent(now, truth, told), data
        outcomes["lost steps" if now != truth else "repaired" if told else "harmless"] += 1
    assert outcomes["lost steps"]
    print(f"With a backup that is some steps behind: {dict(outcomes)}")


def test_with_no_good_copy_no_game_is_changed_and_no_loss_is_silent(ahead_of_its_backup, tmp_path):
    source, truth = ahead_of_its_backup
    outcomes = Counter()
    for data, rng in copies(source, tmp_path, range(2 * FAULTS, 2 * FAULTS + FAULTS // 4)):
        for name in (JOURNAL, LOG, *BACKUPS[: rng.randint(1, 2)]):
            damage(data / name, rng)
        try:
            before_repair = history.read(data)
        except BadInput:  # nothing at all could be read
            before_repair = history.History([], incomplete=True)
        if not before_repair.incomplete:
            assert before_repair.games == [truth[n].game for n in range(1, IN_PLAY + 1)], data
        told, now = start_and_stop(data), everything(data)
        assert no_loss_is_silent(now, truth, told), data
        for game in history.games(data):
            assert game.status != "finished" or game == truth[game.number].game, data
        lost = "lost games" if lasting(now) != lasting(truth) else "lost steps"
        outcomes[lost if now != truth else "repaired" if told else "harmless"] += 1
    assert outcomes["lost games"] + outcomes["lost steps"]
    print(f"With the backups damaged too: {dict(outcomes)}")


def test_reads_and_writes_that_fail_cost_no_record(ahead_of_its_backup, tmp_path):
    source, truth = ahead_of_its_backup
    newcomer, outcomes = Person("new", "Nell", piece="piece-1"), Counter()
    for data, rng in copies(source, tmp_path, range(3 * FAULTS, 3 * FAULTS + FAULTS // 4)):
        kind, place = rng.choice(["read", "read", "write"]), rng.choice(["", "", JOURNAL, "backup"])
        code = rng.choice([errno.EIO, errno.ENOSPC]) if kind == "write" else errno.EIO
        spared, count = int(2 ** rng.uniform(0, 10 if kind == "read" else 6)) - 1, rng.choice(RUNS)
        before, told, confirmed = contents(data), "", []
        try:
            with failing(kind, data / place, spared, count, code) as failures:
                told, confirmed = run_a_table(data, newcomer)
        except Unreadable:
            assert contents(data).keys() == before.keys(), data
            outcomes["would not start"] += 1
        else:
            outcomes[f"{kind}s failed" if failures.failed else "harmless"] += 1
        told, now = f"{told} {start_and_stop(data)}", everything(data)
        if not now["people"].pop(newcomer.id, None) and confirmed:
            assert "may be lost" in told, data
        assert lasting(now) == lasting(truth), data
        assert no_loss_is_silent(now, truth, told), data
    assert outcomes["reads failed"]
    print(f"With failed reads and writes: {dict(outcomes)}")
