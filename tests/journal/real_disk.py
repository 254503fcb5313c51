"""A disk that is really full, or really read-only. Run in a mount namespace of its own."""

import contextlib
import subprocess
import sys
from pathlib import Path

import pytest

from tablekeeper.journal import history
from tablekeeper.journal.sqlite import NotSaved
from tests.journal.stored import DIE, END, JOURNAL, ROLL, essence, kill, rig_on, tamper

UNSAVED = 'wait 2; expect faults ["disk"]'


def mount(disk, options):
    subprocess.run(["mount", "-t", "tmpfs", "-o", options, "tmpfs", disk], check=True)


def fill(disk):
    with contextlib.suppress(OSError), (disk / "films").open("wb", buffering=0) as file:
        while True:
            file.write(bytes(4096))


def catches_up(rig):
    before = essence(rig.table)
    rig.play("wait 2; expect faults []; power-cut")
    assert essence(rig.table) == before
    rig.close()


def fills_up_in_play(disk):
    rig = rig_on(disk / "data").play(f"{DIE}; {ROLL}")
    fill(disk)
    rig.play(f"{ROLL}; {ROLL}; {UNSAVED}; expect round 4")
    (disk / "films").unlink()
    catches_up(rig)


def is_still_full_at_shutdown(disk):
    rig = rig_on(disk / "data").play(DIE)
    fill(disk)
    with pytest.raises(NotSaved, match="disk is full"):
        rig.play(f"{ROLL}; {END}").close()


def is_full_after_a_power_cut(disk):
    """The files open as usual, and nothing has changed that would need saving."""
    kill(rig_on(disk / "data").play(DIE))
    fill(disk)
    rig = rig_on(disk / "data").play('expect faults ["disk"]')
    (disk / "films").unlink()
    catches_up(rig)


def is_full_before_the_first_start(disk):
    fill(disk)
    rig = rig_on(disk / "data").play(f"{DIE}; {ROLL}; {UNSAVED}")
    (disk / "films").unlink()
    catches_up(rig)


def is_full_at_the_next_start(disk):
    rig_on(disk / "data").play(f"{DIE}; {ROLL}").close()
    fill(disk)
    rig = rig_on(disk / "data").play(f"expect round 2; press menu; {ROLL}; {UNSAVED}")
    (disk / "films").unlink()
    catches_up(rig)


def has_no_room_for_a_backup(disk):
    """The log is as long as it need be, so the game is saved all the while."""
    rig = rig_on(disk / "data").play(f"{DIE}; {ROLL}; {ROLL}; {ROLL}; wait 301")
    tamper(disk / "data" / JOURNAL, "PRAGMA wal_checkpoint")
    (disk / "data" / "backup-2.bak").unlink()
    good = (disk / "data" / "backup-1.bak").read_bytes()
    fill(disk)
    rig.play(f'{END}; wait 3; expect faults ["backup"]')
    assert [fault.text for fault in rig.view.faults] == ["No backup can be made"]
    assert (disk / "data" / "backup-1.bak").read_bytes() == good
    assert not list((disk / "data").glob("*.part"))
    (disk / "films").unlink()
    rig.play("wait 31; expect faults []").close()
    assert (disk / "data" / "backup-2.bak").read_bytes() == good


def _read_only_after_a_power_cut(disk, mishap, wait=0.1):
    rig = rig_on(disk / "data").play(f"{DIE}; {ROLL}")
    rig.close()
    kill(rig_on(disk / "data").play(f"press menu; {ROLL}; wait {wait}"))
    mishap(disk / "data")
    mount(disk, "remount,ro")
    return rig_on(disk / "data")


def _plays_on_until_writable(rig, disk, round_):
    rig.play(f"expect round {round_}; expect paused true; press menu; {ROLL}; {UNSAVED}")
    mount(disk, "remount,rw")
    catches_up(rig)


def is_read_only(disk):
    rig = _read_only_after_a_power_cut(disk, lambda data: None)
    assert history.games(disk / "data")[0].round == 3
    _plays_on_until_writable(rig, disk, 3)


def is_read_only_and_lost_the_logs_index(disk):
    rig = _read_only_after_a_power_cut(disk, lambda data: (data / f"{JOURNAL}-shm").unlink())
    _plays_on_until_writable(rig, disk, 3)


def is_read_only_and_damaged(disk):
    rig = _read_only_after_a_power_cut(
        disk, lambda data: (data / JOURNAL).write_bytes(b""), wait=301
    )
    assert "Nothing was lost" in str(rig.hands.daemon.journal.warning)
    _plays_on_until_writable(rig, disk, 3)
    assert (disk / "data" / "damaged-1" / f"{JOURNAL}-wal").stat().st_size


MISHAPS = (
    fills_up_in_play,
    is_still_full_at_shutdown,
    is_full_after_a_power_cut,
    is_full_before_the_first_start,
    is_full_at_the_next_start,
    has_no_room_for_a_backup,
    is_read_only,
    is_read_only_and_lost_the_logs_index,
    is_read_only_and_damaged,
)

if __name__ == "__main__":
    for mishap in MISHAPS:
        folder = Path(sys.argv[1], mishap.__name__)
        folder.mkdir()
        mount(folder, "size=2m")
        mishap(folder)
        print(mishap.__name__)
