"""The records as the running table has them. Only the loop may use this."""

import time
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from msgspec.structs import replace

from tablekeeper.records.model import Person, Play, Record, ShelfGame, check
from tablekeeper.records.store import Store

T = TypeVar("T")

Changes = dict[tuple[type[Record], str], Record | None]
"""By kind and id. None deletes the record."""

LookUp = Callable[[Callable[[Store], Any], Callable[[Any], object]], None]


class Records:
    """All people and the whole shelf, by id. Plays are too many: use `look_up`.

    A change shows here at once, and is saved with all else that the present input changed.
    """

    def __init__(self, look_up: LookUp, stored: Iterable[Record] = ()) -> None:
        self.people: dict[str, Person] = {}
        """The merged and the removed ones too."""
        self.shelf: dict[str, ShelfGame] = {}
        self.version = 0
        """Rises whenever `people` or `shelf` changes, for those who keep something made of them."""
        self.on_outside_change: list[Callable[[], object]] = []
        """Called for a change that no input made: an import, an edit, or a look-up's answer."""
        self.date: Callable[[], float] = time.time
        """Replace this where the machine's own date is known to be wrong."""
        self.credited: set[str] = set()
        """The people in the plays that were put here, which the table's own matches are not."""
        self._noted: dict[str, int] = {}
        self._look_up = look_up
        self._changes: Changes = {}
        self.adopt(stored)

    def now(self) -> int:
        """The date to put in a record."""
        return int(self.date())

    def person(self, person_id: str | None) -> Person | None:
        """Who an id stands for today. None for somebody who has been removed."""
        return resolved(self.people, person_id)

    def look_up(self, query: Callable[[Store], T], answer: Callable[[T], object]) -> None:
        """Run a query away from the loop, once all earlier inputs are saved.

        `answer` is called on the loop, and may change records. A disk that fails gives no answer.
        """

        def answered(found: T) -> None:
            answer(found)
            self.announce_change()

        self._look_up(query, answered)

    def announce_change(self) -> None:
        for listener in self.on_outside_change:
            listener()

    def put(self, record: Record) -> None:
        """Add a record, or replace the one with its id."""
        check(record)
        self.adopt([record])
        self._changes[type(record), record.id] = record
        if isinstance(record, Play):
            self.credited.update(player.person for player in record.players if player.person)

    def delete(self, record: Record) -> None:
        """Leave no trace of it. A person or a game that has plays is marked `removed` instead."""
        self.people.pop(record.id, None)
        self.shelf.pop(record.id, None)
        self.version += 1
        self._changes[type(record), record.id] = None

    def note_play(self, people: Iterable[str], game: ShelfGame) -> None:
        """Make these the latest to have played. The game is put on the shelf if it is not there."""
        known: list[Person | ShelfGame] = [*self.people.values(), *self.shelf.values()]
        date = max([self.now(), *(each.last_played + 1 for each in known if each.last_played)])
        played: list[Person | ShelfGame] = [*filter(None, map(self.person, people))]
        played.append(self.shelf.get(game.id, game))
        for record in played:
            self.put(replace(record, last_played=date))
            self._noted[record.id] = self.now()

    def shift_dates(self, seconds: int) -> None:
        """Of those who have played in this run."""
        self._noted = {each: date + seconds for each, date in self._noted.items()}
        for each, date in self._noted.items():
            record = self.people.get(each) or self.shelf.get(each)
            if record and record.last_played:
                self.put(replace(record, last_played=date))

    def adopt(self, stored: Iterable[Record]) -> None:
        """Take in records that are saved already."""
        for record in stored:
            match record:
                case Person():
                    self.people[record.id] = record
                case ShelfGame():
                    self.shelf[record.id] = record
                case Play():
                    continue
            self.version += 1

    def take_changes(self) -> Changes:
        changes, self._changes = self._changes, {}
        return changes


def resolved(people: dict[str, Person], person_id: str | None) -> Person | None:
    """Follow a merge. None for nobody in particular, and for somebody who has been removed."""
    person = people.get(person_id or "")
    if person and person.merged_into:
        person = people.get(person.merged_into)
    return None if person is None or person.removed else person
