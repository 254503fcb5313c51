"""Finds magnet sensors that change faster than any hand could move a thing."""

from collections import defaultdict, deque

CHANGES = 10
WITHIN_SECONDS = 3.0
STEADY_SECONDS = 2.0


class Flicker:
    def __init__(self) -> None:
        self.faulty: dict[str, float] = {}
        """Each flickering place, and when it will have been steady for long enough."""
        self._changes: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=CHANGES))

    def note_change(self, place: str, at: float) -> None:
        changes = self._changes[place]
        changes.append(at)
        if place in self.faulty or (len(changes) == CHANGES and at - changes[0] < WITHIN_SECONDS):
            self.faulty[place] = at + STEADY_SECONDS

    @property
    def deadline(self) -> float | None:
        return min(self.faulty.values(), default=None)

    def steadied(self, now: float) -> list[str]:
        places = [place for place, due in self.faulty.items() if due <= now]
        for place in places:
            del self.faulty[place]
        return places
