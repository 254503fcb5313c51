"""Reading and changing the records in a data directory, whether or not a table is playing on it."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from tablekeeper.api.names import printable
from tablekeeper.errors import BadInput, TablekeeperError
from tablekeeper.journal import backups
from tablekeeper.journal.connections import writing
from tablekeeper.journal.copies import copy_of, current_journal, newest_good_copy, tried
from tablekeeper.journal.database import Damaged, Unavailable, classify_errors
from tablekeeper.journal.directory import Directory, InUse
from tablekeeper.journal.files import JournalFiles
from tablekeeper.journal.record_tables import RecordTables
from tablekeeper.journal.rows import KeptRow
from tablekeeper.journal.writer import reason_for

T = TypeVar("T")

_WAIT_SECONDS = 30.0
"""For the table, or another import, to finish its own write."""


class Private(BadInput):
    def __init__(self, data: Path) -> None:
        super().__init__(f"{data} is private to the table's user. Try again with sudo.")


def read(data: Path, query: Callable[[RecordTables], T]) -> T:
    """Ask one snapshot, and change no file. Past damage, the newest good copy is asked instead.

    So `query` may be called more than once, and must have read all that it needs when it returns.
    """
    directory = Directory(data)
    try:
        try:
            return tried(partial(_ask_the_journal, directory, query))
        except Damaged:
            copy = newest_good_copy(directory)
            with classify_errors(), closing(copy.db.connection):
                if not copy.found:
                    raise
                return query(RecordTables(copy.db, incomplete=not copy.complete))
    except PermissionError:
        raise Private(data) from None
    except OSError as error:
        raise BadInput(f"{directory.journal} cannot be read: {reason_for(error)}.") from None
    except Damaged as damage:
        advice = "No backup of it can be read. The table will set it aside, and start a new one."
        problem = f"{directory.journal} is damaged: {printable(str(damage))}."
        raise BadInput(f"{problem} {advice}") from None


def kept(data: Path, name: str) -> Any:
    """A value that the table keeps, as plain JSON, or None."""

    def value(tables: RecordTables) -> Any:
        values = {row.name: row.value for row in tables.db.every(KeptRow)}
        return msgspec.json.decode(values.get(name, "null"))

    return read(data, value)


@contextmanager
def changing(data: Path) -> Iterator[RecordTables]:
    """One transaction, which is stored whole or not at all. Have everything ready beforehand.

    A running table cannot save meanwhile. It sees the changes within seconds, and backs them up.
    """
    files = JournalFiles(Directory(data))
    try:
        try:
            files.directory.claim()
        except InUse:
            change = _beside_the_table(files.directory)
        else:
            change = _alone(files)
        with change as tables:
            yield tables
    except PermissionError:
        raise Private(data) from None
    except (OSError, Damaged) as error:
        raise TablekeeperError(f"Nothing was changed in {data}: {reason_for(error)}.") from None
    finally:
        files.release()


@contextmanager
def _beside_the_table(directory: Directory) -> Iterator[RecordTables]:
    with current_journal(directory) as db:
        if db.outdated or directory.is_new:
            raise Unavailable("the table is still starting. Try again in a moment")
    with classify_errors(), closing((db := writing(directory.journal, _WAIT_SECONDS)).connection):
        with db.transaction() as revision:
            yield RecordTables(db)
        directory.note_saved(revision)


@contextmanager
def _alone(files: JournalFiles) -> Iterator[RecordTables]:
    directory = files.directory
    directory.take_up_restored()
    files.load(lambda db: None)
    db = files.connect()
    with classify_errors(), db.transaction() as revision:
        yield RecordTables(db)
    directory.note_saved(revision)
    with suppress(OSError, Damaged):  # the change is stored, and the table will see to this
        backups.back_up(directory)
    files.close()


def _ask_the_journal(directory: Directory, query: Callable[[RecordTables], T]) -> T:
    with current_journal(directory) as db:
        if not db.outdated:
            return query(RecordTables(db))
        with closing((converted := copy_of(db)).connection):
            return query(RecordTables(converted))
