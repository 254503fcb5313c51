"""Which of a file's people and games the table knows already.

Lasting ids come first, and then names. Two ids of one file never become one record, and a name that
two records share matches neither: the Judge can merge two people, but cannot part one.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Generic, TypeVar

from tablekeeper.api.names import name_key
from tablekeeper.records.model import Person, ShelfGame

R = TypeVar("R", Person, ShelfGame)


class Matches(Generic[R]):
    def __init__(self, theirs: Sequence[R], ours: Iterable[R]) -> None:
        self.found: dict[str, R] = {}
        """The table's record, by the file's id."""
        self._theirs: Sequence[R] = theirs
        self._free: dict[str, R] = {record.id: record for record in ours}
        known_as = {alias: each.id for each in self._free.values() for alias in each.aliases}
        for record in theirs:
            self._pair(record, self._free.get(record.id))
        for record in self._unmatched():
            self._pair(record, self._free.get(known_as.get(record.id, "")))
        self.by_id = set(self.found)

    def match_first(self, key: Callable[[R], Hashable | None]) -> None:
        """By something that leaves no doubt. A record whose key is None takes no part."""
        candidates = self._candidates(key)
        for record in self._unmatched():
            if key(record) is not None and (alike := candidates[key(record)]):
                self._pair(record, alike.pop(0))

    def match_by_name(self, may_be: Callable[[R, R], bool] = lambda theirs, ours: True) -> None:
        candidates, unmatched = self._candidates(_name), self._unmatched()
        namesakes = Counter(map(_name, unmatched))
        for record in unmatched:
            alike = [each for each in candidates[_name(record)] if may_be(record, each)]
            if len(alike) == 1 == namesakes[_name(record)]:
                self._pair(record, alike[0])

    def _candidates(self, key: Callable[[R], Hashable | None]) -> dict[Hashable, list[R]]:
        taken = {getattr(record, "merged_into", None) for record in self.found.values()}
        candidates = defaultdict(list)
        for record in self._free.values():
            if not (record.removed or getattr(record, "merged_into", None) or record.id in taken):
                candidates[key(record)].append(record)
        return candidates

    def _unmatched(self) -> list[R]:
        return [record for record in self._theirs if record.id not in self.found]

    def _pair(self, theirs: R, ours: R | None) -> None:
        if ours:
            self.found[theirs.id] = self._free.pop(ours.id)


def _name(record: Person | ShelfGame) -> str:
    return name_key(record.name)


def match_people(theirs: Sequence[Person], ours: Iterable[Person]) -> Matches[Person]:
    matches = Matches(theirs, ours)
    matches.match_by_name()
    return matches


def match_games(theirs: Sequence[ShelfGame], ours: Iterable[ShelfGame]) -> Matches[ShelfGame]:
    matches = Matches(theirs, ours)
    matches.match_first(lambda game: (game.bgg, _name(game)) if game.bgg else None)
    matches.match_first(lambda game: game.bgg)
    matches.match_by_name(lambda one, other: not (one.bgg and other.bgg))
    return matches
