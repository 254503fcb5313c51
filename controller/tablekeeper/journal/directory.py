"""The data directory: its files, its lock, and the place for what is damaged."""

import itertools
import os
import sys
import zlib
from contextlib import suppress
from functools import partial
from pathlib import Path

from tablekeeper.errors import TablekeeperError
from tablekeeper.journal.connections import companions


class InUse(TablekeeperError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"Another Tablekeeper is already running on {path}."
            " Stop it first, or give another directory with --data."
        )


class Directory:
    """The files of one table's data, and the lock that keeps a second table off them."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.journal = self.path / "journal.sqlite3"
        self.backups = (self.path / "backup-1.bak", self.path / "backup-2.bak")
        """The newer one first."""
        self.restored = self.path / "restored.sqlite3"
        """A checked journal, which takes the place of the present one as soon as it can."""
        self._last_saved = self.path / "last-saved"
        self._lock: int | None = None
        self._locked: os.stat_result | None = None

    @property
    def is_new(self) -> bool:
        """There is no journal, and no sign that there ever was one."""
        files = (self.journal, companions(self.journal)[0], *self.backups, self._last_saved)
        return not any(map(_exists, files))

    @property
    def has_restored(self) -> bool:
        return os.path.lexists(self.restored)

    def before_upgrade(self, version: int) -> Path:
        return self.path / f"format-{version}.bak"

    def last_saved(self) -> int | None:
        """A revision that the journal once had. If it has a lower one now, it has lost changes."""
        with suppress(OSError, ValueError):
            note = self._last_saved.read_bytes()
            if note == _revision_note(revision := int(note[:19])):
                return revision
        return None

    def note_saved(self, revision: int) -> None:
        """The note is not synced: it may lag behind the journal, but it never runs ahead."""
        with suppress(OSError):
            handle = os.open(self._last_saved, os.O_WRONLY | os.O_CREAT, 0o600)
            with os.fdopen(handle, "wb") as file:
                file.write(_revision_note(revision))
            self.own(self._last_saved)

    def claim(self) -> None:
        """Make the directory and lock it, again if it has been replaced."""
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        found = self.path.stat()
        if self._lock is not None and self._locked and os.path.samestat(self._locked, found):
            return
        self.release()
        self._lock, self._locked = _lock(self.path), found

    def release(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def put(self, file: Path, place: Path) -> None:
        """Rename a file, so that a power cut leaves the old one or the whole new one."""
        self.own(file)
        sync(file)
        file.replace(place)
        sync(self.path)
        sync(self.path.parent)  # the directory itself may be new

    def own(self, file: Path) -> None:
        """What a command makes under sudo must belong to the table's user."""
        if sys.platform != "win32" and os.geteuid() == 0:
            owner = self.path.stat()
            if owner.st_uid != file.lstat().st_uid:
                os.lchown(file, owner.st_uid, owner.st_gid)

    def set_aside(self, database: Path) -> Path | None:
        """Move a damaged database and its log into a new folder, and say which."""
        return self._move_away([database, *companions(database)], self._free_folder("damaged"))

    def take_up_restored(self) -> None:
        """The restored file moves last, so that the next start finishes this after a kill."""
        if self.has_restored:
            old = [self.journal, *companions(self.journal), *self.backups, self._last_saved]
            self._move_away(old, self._free_folder("replaced"))
            self.put(self.restored, self.journal)

    def _free_folder(self, name: str) -> Path:
        folders = (self.path / f"{name}-{number}" for number in itertools.count(1))
        return next(f for f in folders if not f.exists() or not any(f.iterdir()))

    def _move_away(self, files: list[Path], folder: Path) -> Path | None:
        if not (files := list(filter(_exists, files))):
            return None
        folder.mkdir(mode=0o700, exist_ok=True)
        self.own(folder)
        for file in files:
            file.rename(folder / file.name)
        sync(folder)
        sync(self.path)
        return folder


def _exists(file: Path) -> bool:
    """A file that cannot be looked at raises, and is never taken for one that is not there."""
    try:
        file.lstat()
    except (FileNotFoundError, NotADirectoryError):
        return False
    return True


def _revision_note(revision: int) -> bytes:
    """Of one length, so that it is overwritten in place, even on a full disk."""
    digits = b"%019d" % revision
    return b"%s %08x\n" % (digits, zlib.crc32(digits))


def _lock(path: Path) -> int:
    if sys.platform == "win32":
        import msvcrt

        handle = os.open(path / "lock", os.O_RDWR | os.O_CREAT)
        take = partial(msvcrt.locking, handle, msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        handle = os.open(path, os.O_RDONLY)  # unlike a lock file, this works on a read-only disk
        take = partial(fcntl.flock, handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    try:
        take()
    except (BlockingIOError, PermissionError):
        os.close(handle)
        raise InUse(path) from None
    except OSError:  # a network disk that has no locks
        pass
    return handle


def sync(path: Path) -> None:
    try:
        handle = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    except PermissionError:  # a directory on Windows, or a parent that may not be listed
        return
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
