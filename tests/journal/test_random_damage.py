"""Seeded damage to the journal, its log and its backups. `make power-cuts` runs this at length."""

import os
import random
import shutil
from collections import Counter

import pytest

from tablekeeper.app.storage import open_journal
from tablekeeper.engine.commands.daemon import Keep
from tablekeeper.errors import BadInput
from tablekeeper.journal import history, store
from tablekeeper.journal.connections import reading
from tablekeeper.journal.records import Batch
from tablekeeper.virtual.clock import InlineWorker, VirtualClock
from tests.journal.stored import BACKUP, DIE, END, JOURNAL, LOG, ROLL, kill, rig_on

FAULTS = int(os.environ.get("FAULTS", "24"))
GAMES, GAMES_IN_THE_LOG = 10, 3
BACKUPS = ("backup-1.bak", "backup-2.bak")
SECTOR = 512
FORMAT_2_TO_3 = (63, 1)
"""The one flip that cannot be told from a newer version's data, which is refused untouched."""

pytestmark = pytest.mark.slow


def flip_a_bit(data, rng):
    """Half of them hit a page's header or its first cell pointers, which chance seldom would."""
    at = rng.randrange(len(data))
    if rng.random() < 0.5:
        at = min(len(data) - 1, at - at % 4096 + rng.randrange(128 if at < 4096 else 16))
    bit = 1 << rng.randrange(8)
    data[at] ^= 2 if (at, bit) == FORMAT_2_TO_3 else bit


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
    """Ten games. The last three are only in the log, and in the backup if `last_backup`."""
    rig = rig_on(data).play(f"{DIE}; {ROLL}; {END}; keys 1 *; name 1 {'Zoë' * 13}")
    rig.table.submit(Keep("long", "overflow " * 1500))
    play_games(rig, GAMES - GAMES_IN_THE_LOG - 1)
    rig.close()
    rig = rig_on(data)
    play_games(rig, GAMES_IN_THE_LOG)
    kill(rig.play(BACKUP) if last_backup else rig)
    return data, everything(data)


@pytest.fixture(scope="module")
def backed_up(tmp_path_factory):
    return killed_table(tmp_path_factory.mktemp("backed-up"), last_backup=True)


@pytest.fixture(scope="module")
def ahead_of_its_backup(tmp_path_factory):
    return killed_table(tmp_path_factory.mktemp("ahead"), last_backup=False)


def everything(data):
    """Each game's story by its number, and the kept values that the tests set."""
    stories = {game.number: history.story(data, game.number) for game in history.games(data)}
    return {**stories, **{name: store.kept(data, name) for name in ("evening", "long")}}


def start_and_stop(data):
    """What the players are told, by a table that saves something and takes a backup."""
    clock = VirtualClock()
    journal = open_journal(data, clock, InlineWorker())
    journal.write(Batch({"started": b"true"}), lambda: None)
    clock.advance(0)
    journal.close()
    journal.check_saved()
    clock.advance(0)
    for file in (data / JOURNAL, data / BACKUPS[0]):
        with reading(file) as db:
            db.examine()
    return str(journal.warning or "")


def copies(source, tmp_path, seeds):
    for seed in seeds:
        folder = shutil.copytree(source, tmp_path / f"seed-{seed}")
        yield folder, random.Random(seed)
        shutil.rmtree(folder)


def test_nothing_is_lost_or_changed_while_one_good_copy_exists(backed_up, tmp_path):
    source, truth = backed_up
    assert len(truth) == GAMES + 2
    outcomes = Counter()
    for data, rng in copies(source, tmp_path, range(FAULTS // 2)):
        journal_too = [[JOURNAL], [LOG], [JOURNAL, LOG]]
        names = rng.choice([*journal_too, *journal_too, [BACKUPS[0]], [JOURNAL, "last-saved"]])
        for name in names:
            damage(data / name, rng)
        games = [truth[number].game for number in range(1, GAMES + 1)]
        assert history.games(data) == games, data
        number = rng.randint(1, GAMES)
        assert history.story(data, number) == truth[number], data
        outcomes["repaired" if start_and_stop(data) else "harmless"] += 1
        assert everything(data) == truth, data
    assert outcomes["repaired"]
    print(f"With a good copy: {dict(outcomes)}")


def test_with_no_good_copy_no_game_is_changed_and_no_loss_is_silent(ahead_of_its_backup, tmp_path):
    source, truth = ahead_of_its_backup
    outcomes = Counter()
    for data, rng in copies(source, tmp_path, range(FAULTS, FAULTS + FAULTS // 2)):
        names = rng.choice([[LOG], [LOG], [JOURNAL, BACKUPS[0]], [JOURNAL, LOG, BACKUPS[0]]])
        for name in names:
            damage(data / name, rng)
        try:
            before_repair = history.read(data)
        except BadInput:  # nothing at all could be read
            before_repair = history.History([], incomplete=True)
        if not before_repair.incomplete:
            assert before_repair.games == [truth[n].game for n in range(1, GAMES + 1)], data
        warning, now = start_and_stop(data), everything(data)
        assert now == truth or "may be lost" in warning, data
        for game in history.games(data):
            assert game.status != "finished" or game == truth[game.number].game, data
        if BACKUPS[0] not in names:
            assert all(now[n] == truth[n] for n in range(1, GAMES - GAMES_IN_THE_LOG + 1)), data
        outcomes["lost some" if now != truth else "rescued" if warning else "harmless"] += 1
    assert outcomes["rescued"]
    print(f"With no good copy: {dict(outcomes)}")
