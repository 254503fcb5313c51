"""Turns the engine's batches into their stored form, on the loop: it numbers and dates them."""

from tablekeeper.api.game import OVER
from tablekeeper.api.text import Wording
from tablekeeper.journal.contract import Batch, Entry, MatchRecord
from tablekeeper.journal.write_batch import WriteBatch
from tablekeeper.journal.write_queue import MOST_UNSAVED
from tablekeeper.records.live import Records
from tablekeeper.records.model import ShelfGame


class Clerk:
    """Follows the match in play, and notes who has played and what."""

    def __init__(self, records: Records) -> None:
        self._records = records
        self._match: MatchRecord | None = None
        self._started = self._next = 0
        self._stepped = self._over = False
        self._begun: dict[str, int] = {}
        """When each of this run's matches started."""

    def resume(self, read: WriteBatch, entries: list[Entry]) -> None:
        """Take up the match that was read at start-up."""
        ((self._match, self._started),) = read.matches.values()
        self._next = read.entries[-1].number + 1
        self._stepped = any(entry.kind == "step" for entry in entries)
        self._over = entries[-1].standing.phase == OVER

    def stamp(self, batch: Batch) -> WriteBatch:
        changes, now = WriteBatch(MOST_UNSAVED), self._records.now()
        changes.kept, changes.called_off = batch.kept, set(batch.called_off)
        for record in batch.matches:
            self._register(record, now)
            changes.register(record, self._started)
            changes.lasting |= self._over
        for entry in batch.entries:
            changes.enter(entry, self._next, now - self._started)
            over = entry.standing.phase == OVER
            changes.lasting |= over or self._over
            self._next, self._over = self._next + 1, over
            if entry.kind == "step" and not self._stepped:
                self._stepped = changes.lasting = True
                self._note_play()
        changes.records = batch.records | self._records.take_changes()
        changes.lasting |= bool(changes.records or changes.called_off)
        return changes

    def shift_dates(self, shift: int) -> WriteBatch:
        self._records.shift_dates(shift)
        self._begun = {match: started + shift for match, started in self._begun.items()}
        if self._match:
            self._started = self._begun.get(self._match.id, self._started)
        changes = WriteBatch(MOST_UNSAVED)
        changes.redated, changes.lasting = dict(self._begun), True
        changes.records = self._records.take_changes()
        return changes

    def _register(self, record: MatchRecord, now: int) -> None:
        before, self._match = self._match, record
        if before is None or before.id != record.id:
            self._started = self._begun[record.id] = now
            self._next, self._stepped, self._over = 0, False, False
        elif self._stepped and before.people != record.people:
            self._note_play()

    def _note_play(self) -> None:
        if (record := self._match) and not record.demo:
            people = (person for team in record.people.values() for person in team)
            self._records.note_play(people, shelf_game_of(record))


def shelf_game_of(record: MatchRecord) -> ShelfGame:
    """What stands on the shelf for a game that takes its rules from elsewhere."""
    name = record.preset or Wording()(record.title) or record.game
    return ShelfGame(record.on_the_shelf, name, record.game)
