"""Importing a file into a data directory, whether or not a table is playing on it."""

import math
import re
import time
from collections import deque
from collections.abc import Callable, Mapping
from pathlib import Path

from tablekeeper.errors import BadInput, TablekeeperError
from tablekeeper.journal import store
from tablekeeper.journal.backup_file import write_backup
from tablekeeper.journal.directory import Directory, InUse
from tablekeeper.journal.writer import reason_for
from tablekeeper.records.exchange.files import read_log
from tablekeeper.records.exchange.merging import Merging
from tablekeeper.records.exchange.playlog import PlayLog
from tablekeeper.records.exchange.report import Report
from tablekeeper.records.model import Play, Record
from tablekeeper.records.offers import Offer
from tablekeeper.records.store import Store

Progress = Callable[[float], None]
"""Told how much of the work is done, from 0 to 1."""

_READING = 0.25
"""About how much of an import's time it takes to read the file."""
_TURN_SECONDS = 0.1
_TABLES_TURN_SECONDS = 0.05
"""In its first quarter of a second, a table that waits for the journal looks this often."""
_COPY = re.compile(r"before-import-([0-9]{1,9})\.zip")
_COPIES_KEPT = 3
_LARGE_CACHE = "PRAGMA cache_size = -16000"
"""In KiB. Each play goes to a different place in several indexes."""


def import_file(
    path: Path,
    name: str,
    data: Path,
    offers: Mapping[str, Offer],
    progress: Progress,
    preview: bool = False,
) -> Report:
    """The whole file is read before anything changes. With `preview`, nothing does."""
    share = 1 if preview else _READING
    log = read_log(path, name, lambda done: progress(done * share))

    def rehearse(records: Store) -> Report:
        merging = Merging(log, offers, int(time.time()))
        merging.people_and_games(records, lambda record: None)
        for play in log.plays:
            merging.play(play, records, lambda record: None)
        return merging.report

    report = store.read(data, rehearse)
    if preview or not report.changes:
        return report
    copy = _keep_a_copy(Directory(data))
    report = _write(log, data, offers, lambda done: progress(share + done * (1 - share)))
    report.copy = copy
    return report


def _write(log: PlayLog, data: Path, offers: Mapping[str, Offer], progress: Progress) -> Report:
    """A running table cannot save during a transaction, so beside one there are many short ones."""

    def prepare(records: Store) -> tuple[Merging, deque[Record]]:
        merging, left = Merging(log, offers, int(time.time())), deque[Record]()
        merging.people_and_games(records, left.append)
        return merging, left

    merging, left = store.read(data, prepare)
    left.extend(log.plays)
    total, seconds = len(left), _TURN_SECONDS if _has_a_table(Directory(data)) else math.inf

    def take_a_turn() -> None:
        with store.changing(data) as records:
            records.sql(_LARGE_CACHE)
            until = time.monotonic() + seconds
            while left and time.monotonic() < until:
                if isinstance(record := left.popleft(), Play):
                    merging.play(record, records, records.put)
                else:
                    records.put(record)
                progress(1 - len(left) / total)

    take_a_turn()
    while left:
        time.sleep(_TABLES_TURN_SECONDS)
        try:
            take_a_turn()
        except TablekeeperError as error:
            reason = str(error).rpartition(": ")[2].rstrip(".")
            advice = f"The import was cut short ({reason}). Run it again, to bring in the rest."
            raise TablekeeperError(advice) from None
    return merging.report


def _has_a_table(directory: Directory) -> bool:
    try:
        directory.claim()
    except InUse:
        return True
    directory.release()
    return False


def _keep_a_copy(directory: Directory) -> str:
    """Returns the name of a file that `restore` takes."""
    try:
        directory.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        names = (_COPY.fullmatch(file.name) for file in directory.path.iterdir())
        earlier = sorted((int(name[1]), name[0]) for name in names if name)
        copy = directory.path / f"before-import-{earlier[-1][0] + 1 if earlier else 1}.zip"
        write_backup(directory.path, copy)
        copy.chmod(0o600)
        directory.own(copy)
        for _number, name in earlier[: 1 - _COPIES_KEPT]:
            (directory.path / name).unlink()
    except PermissionError:
        raise store.Private(directory.path) from None
    except OSError as error:
        raise BadInput(f"Nothing was changed in {directory.path}: {reason_for(error)}.") from None
    return copy.name
