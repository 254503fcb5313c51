"""Where the loop leaves changes for the disk's thread."""

import threading
from collections.abc import Callable

from tablekeeper.journal.write_batch import WriteBatch

MOST_UNSAVED = 10_000
"""Entries that wait for a failing disk: several evenings' play."""

MOST_RECENT = 2_000
"""Entries remembered after they are saved, in case the file turns out to be damaged."""

Saved = Callable[[], None]


class Receipts:
    """The calls that are owed for batches. A run of equal ones takes no more room than one."""

    def __init__(self) -> None:
        self._runs: list[tuple[Saved, int]] = []

    def __bool__(self) -> bool:
        return bool(self._runs)

    def add(self, saved: Saved, count: int = 1) -> None:
        if self._runs and self._runs[-1][0] == saved:
            count += self._runs.pop()[1]
        self._runs.append((saved, count))

    def extend(self, later: "Receipts") -> None:
        for saved, count in later._runs:
            self.add(saved, count)

    def give(self) -> None:
        for saved, count in self._runs:
            for _ in range(count):
                saved()


class WriteQueue:
    """Holds changes until they are saved, and the latest for a while longer. It is thread-safe."""

    def __init__(self, start: WriteBatch) -> None:
        """`start` is what the table read at start-up."""
        self._lock = threading.Lock()
        self._new, self._new_receipts = WriteBatch(MOST_UNSAVED), Receipts()
        self._taken, self._receipts = WriteBatch(MOST_UNSAVED), Receipts()
        self._recent = WriteBatch(MOST_RECENT)
        self._recent.extend(start)

    @property
    def forgotten(self) -> int:
        """How often it has let go of old changes that were saved."""
        return self._recent.forgotten

    @property
    def waiting(self) -> bool:
        return bool(self._new_receipts or self._receipts)

    def remember(self, read: WriteBatch) -> None:
        with self._lock:
            self._recent.extend(read)

    @property
    def holds_changes(self) -> bool:
        with self._lock:
            return bool(self._new or self._taken)

    def put(self, changes: WriteBatch, saved: Saved) -> None:
        with self._lock:
            self._new.extend(changes)
            self._new_receipts.add(saved)

    def take(self, with_recent: bool) -> WriteBatch:
        """All that is unsaved. It is given again and again, until `done` is called."""
        with self._lock:
            self._taken.extend(self._new)
            self._receipts.extend(self._new_receipts)
            self._new, self._new_receipts = WriteBatch(MOST_UNSAVED), Receipts()
            if not with_recent:
                return self._taken
            everything = WriteBatch(MOST_RECENT + MOST_UNSAVED)
            everything.extend(self._recent)
            everything.extend(self._taken)
            return everything

    def done(self) -> Receipts:
        with self._lock:
            self._recent.extend(self._taken)
            receipts = self._receipts
            self._taken, self._receipts = WriteBatch(MOST_UNSAVED), Receipts()
            return receipts
