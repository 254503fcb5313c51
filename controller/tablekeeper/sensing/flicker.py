"""Finds sensors and buttons that change faster than any hand could work them."""

from collections import defaultdict, deque

STEADY_SECONDS = 2.0


class Flicker:
    """An input with so many `changes` `within` so many seconds is faulty until it is steady."""

    def __init__(self, changes: int, within: float) -> None:
        self.faulty: dict[str, float] = {}
        """Each flickering input, and when it will have been steady for long enough."""
        self._within = within
        self._changes: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=changes))

    def note_change(self, name: str, at: float) -> None:
        changes = self._changes[name]
        changes.append(at)
        too_fast = len(changes) == changes.maxlen and at - changes[0] < self._within
        if too_fast or name in self.faulty:
            self.faulty[name] = at + STEADY_SECONDS

    @property
    def deadline(self) -> float | None:
        return min(self.faulty.values(), default=None)

    def steadied(self, now: float) -> list[str]:
        names = [name for name, due in self.faulty.items() if due <= now]
        for name in names:
            del self.faulty[name]
        return names
