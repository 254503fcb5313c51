"""One file that moves a table to a new card: a zip of its journal, its settings and a list.

These functions wait for the disk, and work whether or not a table is playing on the directory.
"""

import shutil
import tempfile
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tablekeeper import __version__
from tablekeeper.api.names import printable
from tablekeeper.errors import BadInput, TablekeeperError
from tablekeeper.journal import backups, store
from tablekeeper.journal.connections import APPLICATION_ID, reading
from tablekeeper.journal.copies import copy_of
from tablekeeper.journal.database import Damaged, Database, NewerFormat, classify_errors
from tablekeeper.journal.directory import Directory, InUse, sync
from tablekeeper.journal.record_tables import RecordTables
from tablekeeper.journal.rows import FORMAT, KeptRow
from tablekeeper.journal.writer import reason_for

_ZIP_START, _SQLITE_START = b"PK\x03\x04", b"SQLite format 3\0"
_LIST, _JOURNAL, _SETTINGS = "tablekeeper.json", "journal.sqlite3", "table.toml"
_LARGEST = {_LIST: 1_000_000, _SETTINGS: 10_000_000, _JOURNAL: 2_000_000_000}
_ZIP_DAMAGE = (
    *(Damaged, zipfile.BadZipFile, zlib.error, msgspec.DecodeError),
    *(EOFError, RuntimeError, ValueError),  # zipfile's answers to a wrong length, flag or name
)

PORTABLE = ("evening", "clock", "enrolment", "sensed")
"""The kept values that go into a backup. The rest, such as phones' keys, belong to one machine."""


class Backup(Struct, frozen=True):
    """What a backup holds. This form is stored as its list, with empty text for any settings."""

    format: int
    version: str = ""
    made: int | None = None
    """None, like the settings, in a bare copy of a journal."""
    plays: int = 0
    people: int = 0
    incomplete: bool = False
    """It was made from damaged files, and may lack the latest changes."""
    plugins: tuple[str, ...] = ()
    passwords: tuple[str, ...] = ()
    """The names of the settings that were left out."""
    settings: str | None = None


class _Format(Struct):
    """All that is certain to be understood of a newer version's list."""

    format: int


def write_backup(
    data: Path,
    target: Path,
    settings: str | None = None,
    passwords: Sequence[str] = (),
    plugins: Sequence[str] = (),
) -> Backup:
    """`settings` must hold no password. `target` appears whole or not at all."""
    db, incomplete = store.read(data, lambda tables: (copy_of(tables.db), tables.incomplete))
    about = Backup(
        FORMAT, __version__, int(time.time()), 0, 0, incomplete, (*plugins,), (*passwords,)
    )
    try:
        with closing(db.connection), tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            journal, zipped = Path(scratch, _JOURNAL), Path(scratch, "backup")
            _swap_local_values(db, [])
            journal.touch()
            backups.fill(journal, db)  # a fresh file, with no trace of a deleted row
            about = _counted(about, db)
            with zipfile.ZipFile(
                zipped, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False
            ) as file:
                listed = replace(about, settings=None if settings is None else "")
                file.writestr(_LIST, msgspec.json.encode(listed))
                file.write(journal, _JOURNAL)
                if settings is not None:
                    file.writestr(_SETTINGS, settings)
            sync(zipped)
            zipped.replace(target)
            sync(target.absolute().parent)
    except OSError as error:
        raise BadInput(f"{target} cannot be written: {reason_for(error)}.") from None
    return replace(about, settings=settings)


def is_backup(file: Path) -> bool:
    """By its look alone."""
    if file.is_file():
        with suppress(OSError, *_ZIP_DAMAGE), zipfile.ZipFile(file) as zipped:
            return _LIST in zipped.namelist()
    return False


def restore(file: Path, data: Path, meanwhile: Callable[[Backup], None] = lambda _: None) -> Backup:
    """Put a backup's journal in place of the present one, which moves to a `replaced-N` folder.

    A running table does that itself, by starting again within seconds. `meanwhile` is called once
    all is checked and ready, so that settings which it writes are in force at that start.
    """
    directory = Directory(data)
    with _opened(file) as (about, db):
        local: list[KeptRow] = []
        with suppress(BadInput):  # what cannot be read is still kept, in that folder
            local = store.read(data, lambda tables: list(tables.db.every(KeptRow)))
        _swap_local_values(db, local)
        try:
            _put_in_place(directory, db, partial(meanwhile, about))
        except PermissionError:
            raise store.Private(data) from None
        except OSError as error:
            raise TablekeeperError(
                f"Nothing was restored in {data}: {reason_for(error)}."
            ) from None
        finally:
            directory.release()
    return about


def _put_in_place(directory: Directory, db: Database, meanwhile: Callable[[], None]) -> None:
    running = False
    try:
        directory.claim()
    except InUse:
        running = True
    with backups.draft(directory, "restored") as draft:
        backups.fill(draft, db)
        meanwhile()
        directory.put(draft, directory.restored)
    if not running:
        directory.take_up_restored()


def _swap_local_values(db: Database, kept: list[KeptRow]) -> None:
    with classify_errors(), db.transaction():
        db.delete(KeptRow, f"WHERE name NOT IN ({', '.join('?' * len(PORTABLE))})", *PORTABLE)
        for row in kept:
            if row.name not in PORTABLE:
                db.put(row)


def _counted(about: Backup, db: Database) -> Backup:
    """This decodes every record, so one that makes no sense shows now."""
    tables = RecordTables(db)
    tables.shelf()
    people = sum(not (each.removed or each.merged_into) for each in tables.people().values())
    return replace(about, plays=sum(1 for _ in tables.every_play()), people=people)


@contextmanager
def _opened(file: Path) -> Iterator[tuple[Backup, Database]]:
    """A bare journal will do too, such as `backup-1.bak` or one in a `replaced-N` folder."""
    unchanged = "Nothing was changed."
    with ExitStack() as stack:
        try:
            about, journal = _unpacked(
                file, Path(stack.enter_context(tempfile.TemporaryDirectory()))
            )
            with reading(journal) as source:
                db = copy_of(source)
                stack.callback(db.connection.close)
                about = _counted(about, db)
        except NewerFormat:
            raise BadInput(
                f"{file} is from a newer Tablekeeper. Upgrade first. {unchanged}"
            ) from None
        except _ZIP_DAMAGE as error:
            problem = f"{file} is damaged ({printable(str(error))[:100]})."
            raise BadInput(f"{problem} Copy it again, or use another backup. {unchanged}") from None
        except OSError as error:
            raise BadInput(f"{file} cannot be read: {reason_for(error)}. {unchanged}") from None
        yield about, db


def _unpacked(file: Path, scratch: Path) -> tuple[Backup, Path]:
    foreign = BadInput(f"{file} is not a Tablekeeper backup. Give one that `backup` wrote.")
    with file.open("rb") as stream:
        start = stream.read(72)
    if start.startswith(_SQLITE_START) and start.endswith(APPLICATION_ID.to_bytes(4)):
        return Backup(FORMAT), file
    if not start.startswith(_ZIP_START):
        raise foreign
    with zipfile.ZipFile(file) as zipped:
        sizes = {member.filename: member.file_size for member in zipped.infolist()}
        if _LIST not in sizes:
            raise foreign
        if any(sizes.get(name, 0) > most for name, most in _LARGEST.items()):
            raise BadInput(
                f"{file} unpacks to more than a table can have written, and is not used."
            )
        listed = zipped.read(_LIST)
        if (found := msgspec.json.decode(listed, type=_Format).format) > FORMAT:
            raise NewerFormat(file, found)
        about = msgspec.json.decode(listed, type=Backup)
        if _JOURNAL not in sizes or (about.settings is not None and _SETTINGS not in sizes):
            raise Damaged("a file is missing from it")
        with zipped.open(_JOURNAL) as packed, (scratch / _JOURNAL).open("wb") as unpacked:
            shutil.copyfileobj(packed, unpacked)
        settings = zipped.read(_SETTINGS).decode() if _SETTINGS in sizes else None
    return replace(about, settings=settings), scratch / _JOURNAL
