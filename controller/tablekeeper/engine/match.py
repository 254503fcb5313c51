"""One playing of a game: its state, its sand and its undo history."""

import os
from typing import Any

import msgspec
from msgspec import Raw

from tablekeeper.api.game import OVER, AnyGame, Change, Command, Rules, Standing
from tablekeeper.api.gestures import World
from tablekeeper.api.places import Seat
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.engine.hourglass import Hourglass
from tablekeeper.engine.save_queue import SaveQueue
from tablekeeper.engine.undo import UndoHistory
from tablekeeper.journal.records import Entry, EntryKind, MatchRecord, Snapshot, StoredMatch


class Match:
    def __init__(
        self, game: AnyGame, stored: StoredMatch, sand: Hourglass, save_queue: SaveQueue
    ) -> None:
        """Take up a stored match. A glass that was running starts again full."""
        self.game = game
        self.record = stored.record
        self.undo_history = UndoHistory(stored.entries, stored.rows)
        self._sand = sand
        self._save_queue = save_queue
        for entry in stored.entries:  # damage must show now, not when undo comes upon it
            self._become(msgspec.json.decode(entry.after.state, type=game.state_type))
        self._load(self.undo_history.now.state, sand=None)

    @staticmethod
    def begin(
        game: AnyGame, rules: Rules, names: dict[Seat, str], starter: Seat, world: World
    ) -> StoredMatch:
        record = MatchRecord(os.urandom(8).hex(), game.key, rules, names, starter)
        state = game.start(tuple(names), starter, world)
        start = Entry(record.id, "start", Snapshot(_json(state)), game.standing(state), final=True)
        return StoredMatch(record, [start], {})

    @property
    def over(self) -> bool:
        return self.standing.phase == OVER

    def play(self, command: Command, aside: bool = False) -> Change[Any]:
        """Apply a command and store what came of it. An `aside` leaves redo possible."""
        try:
            change = self.game.apply(self.state, command)
        except Refused as refusal:
            if refusal.noted is not None:
                self._adopt(Change(refusal.noted), command, "aside")
            raise
        self._adopt(change, command, "step" if change.step else "aside" if aside else "move")
        return change

    def undo(self) -> str:
        """Return to just before the last step, and name it."""
        if not self.undo_history.done:
            barrier = self.undo_history.barrier
            reason = f"Undo stops at {barrier}." if barrier else "There is nothing to undo."
            raise Refused(Code.CANNOT_UNDO, reason)
        step = self.undo_history.done[-1]
        return self._return_to(step.before, "undo", step.label)

    def redo(self) -> str:
        """Return to just before the last undo, and name the step."""
        if not self.undo_history.undone:
            raise Refused(Code.CANNOT_REDO, "There is nothing to redo.")
        undone = self.undo_history.undone[-1]
        return self._return_to(undone.before_undo, "redo", undone.step.label)

    def _adopt(self, change: Change[Any], command: Command, kind: EntryKind) -> None:
        if kind != "step" and change.state == self.state:
            return
        sand_before = self._sand.left
        self._become(change.state)
        self._sand.follow(self.game.glass(self.state))
        rows = self.undo_history.now.rows + (change.row is not None)
        entry = Entry(
            self.record.id,
            kind,
            Snapshot(_json(self.state), self._sand.left, rows),
            self.standing,
            sand_before,
            label=change.step,
            final=change.final,
            command=_json(command),
            events=change.events,
            row=change.row,
        )
        self._enter(entry)

    def _return_to(self, snapshot: Snapshot, kind: EntryKind, label: str) -> str:
        sand_before = self._sand.left
        self._load(snapshot.state, snapshot.sand)
        self._enter(Entry(self.record.id, kind, snapshot, self.standing, sand_before, label))
        return label

    def _load(self, state: Raw, sand: float | None) -> None:
        self._become(msgspec.json.decode(state, type=self.game.state_type))
        self._sand.set(self.game.glass(self.state), sand)

    def _become(self, state: Any) -> None:
        self.state = state
        self.standing: Standing = self.game.standing(state)

    def _enter(self, entry: Entry) -> None:
        self.undo_history.follow(entry)
        self._save_queue.enter(entry)


def _json(value: object) -> Raw:
    return Raw(msgspec.json.encode(value))
