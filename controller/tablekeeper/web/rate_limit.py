"""Rate limits: so many at once, and then one every so often."""

from collections.abc import Callable

_MOST_REMEMBERED = 1024


class RateLimit:
    """A separate one for each key, such as an address."""

    def __init__(self, now: Callable[[], float], burst: int, seconds_each: float) -> None:
        self._now = now
        self._seconds_each = seconds_each
        self._slack = (burst - 1) * seconds_each
        self._full_at: dict[str, float] = {}

    def wait(self, key: str = "") -> float:
        """The seconds until one more is allowed."""
        now = self._now()
        return max(0.0, self._full_at.get(key, -self._slack) - self._slack - now)

    def take(self, key: str = "") -> bool:
        if self.wait(key):
            return False
        now = self._now()
        self._full_at[key] = max(now, self._full_at.pop(key, now)) + self._seconds_each
        if len(self._full_at) > _MOST_REMEMBERED:
            del self._full_at[next(iter(self._full_at))]
        return True
