"""What lies on a pad, settled from answers that come and go."""

# A tag is gone after so long a silence, and so many misses with nothing garbled in between.
_GONE_MS = 200
_GONE_MISSES = 6
# Time without a poll is not absence, so one miss stands for no more silence than this.
_MOST_PER_MISS_MS = 50
_CROWDED_MS = 400
_CLEAR_POLLS = 6
MOST_TAGS = 6


class _Tag:
    """A tag on the pad, and how long it has been silent."""

    def __init__(self, uid: bytes) -> None:
        self.uid = uid
        self.answered()

    def answered(self) -> None:
        self.missed_since: int | None = None
        self.missed_at = self.misses = self.silent_ms = 0


class Presence:
    """The tags on one pad, and whose turn it is to be asked for."""

    def __init__(self) -> None:
        self._tags: list[_Tag] = []
        self._turn = 0
        self._troubled_since: int | None = None
        self._calm_polls = 0
        self._crowded = False
        self.changed_at = 0

    def reading(self) -> "tuple[list[str], bool]":
        return [tag.uid.hex() for tag in self._tags], self._crowded

    def found(self, uid: bytes, now: int) -> bool:
        """False if there is no room for it."""
        for tag in self._tags:
            if tag.uid == uid:
                tag.answered()
                return True
        if len(self._tags) == MOST_TAGS:
            return False
        self._tags.append(_Tag(uid))
        self.changed_at = now
        return True

    def next_to_call(self) -> "bytes | None":
        """Each in turn. One that missed gets a second try, lest it answer every other request."""
        if not self._tags:
            return None
        self._turn %= len(self._tags)
        if self._tags[self._turn].misses % 2 == 0:
            self._turn = (self._turn + 1) % len(self._tags)
        return self._tags[self._turn].uid

    def missed(self, now: int) -> bool:
        """The one called kept silent. True if it has now gone."""
        tag = self._tags[self._turn]
        tag.misses += 1
        if tag.missed_since is None:
            tag.missed_since = tag.missed_at = now
        tag.silent_ms += min(now - tag.missed_at, _MOST_PER_MISS_MS)
        tag.missed_at = now
        if tag.misses < _GONE_MISSES or tag.silent_ms < _GONE_MS:
            return False
        self._tags.remove(tag)
        self.changed_at = tag.missed_since
        return True

    def garbled(self) -> None:
        """The one called may have answered."""
        self._tags[self._turn].misses = 0

    def polled(self, troubled: bool, now: int) -> None:
        """A poll has ended. It was troubled if something on the pad could not be made out."""
        if troubled:
            self._calm_polls = 0
            if self._troubled_since is None:
                self._troubled_since = now
            if not self._crowded and now - self._troubled_since >= _CROWDED_MS:
                self._crowded, self.changed_at = True, now
        elif self._calm_polls < _CLEAR_POLLS:
            self._calm_polls += 1
        else:
            self._troubled_since = None
            if self._crowded:
                self._crowded, self.changed_at = False, now
