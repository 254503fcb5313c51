"""One playing of a game: its state, its sand and its undo history."""

import os
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from tablekeeper.api import steps
from tablekeeper.api.game import (
    OVER,
    AnyGame,
    Change,
    Command,
    Correctable,
    End,
    Event,
    Fields,
    Row,
    SeatClock,
    Standing,
    TimeUp,
)
from tablekeeper.api.gestures import Gesture, World
from tablekeeper.api.places import Seat
from tablekeeper.api.questions import Action, Question
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.signals import Cue, Signal
from tablekeeper.api.text import Message, Text, _, message
from tablekeeper.engine import events
from tablekeeper.engine.die import Die
from tablekeeper.engine.game_errors import Blame, GameError
from tablekeeper.engine.hourglass import Hourglass
from tablekeeper.engine.notices import Notices
from tablekeeper.engine.save_queue import SaveQueue
from tablekeeper.engine.undo import UndoHistory
from tablekeeper.journal.contract import Entry, EntryKind, MatchRecord, Snapshot, StoredMatch
from tablekeeper.records.model import SheetRow


class Equipment(Struct, frozen=True):
    """The parts of the table that a match uses, and that outlast it."""

    world: World
    hourglass: Hourglass
    die: Die
    notices: Notices
    save_queue: SaveQueue


class GamePart(Struct, frozen=True):
    """The game's own part of the view."""

    scene: Any = None
    fields: Fields = Fields({}, {})
    clocks: Mapping[Seat, SeatClock] = {}
    sheet: tuple[Row, ...] = ()
    """Empty for a game that draws a `score_sheet` of its own."""


class Match:
    """Applies a game's rules, stores each change, and announces it. It alone calls the game."""

    def __init__(self, game: AnyGame, stored: StoredMatch, table: Equipment) -> None:
        """Take up a stored match. A glass that was running starts again."""
        self.game = game
        self.record = stored.record
        self.undo_history = UndoHistory(stored.entries, stored.rows)
        self.revision = _random_id()
        """Changes with each step, undo and redo. It is random, as a digest would betray secrets."""
        self.state: Any
        self.standing: Standing
        self._table = table
        self._blame = Blame(game.key)
        self._played, self._played_at = stored.entries[-1].played or 0.0, table.hourglass.unpaused
        for entry in stored.entries:  # a bad state must show now, not when undo comes upon it
            self._load(entry.after, sand=None)

    @classmethod
    def begin(cls, game: AnyGame, record: MatchRecord, table: Equipment) -> "Match":
        record = replace(
            record, id=_random_id(), state_version=game.state_version, title=game.title
        )
        with Blame(game.key):
            state = game.start(tuple(record.names), record.starter, table.world)
            standing = game.standing(state)
            start = Entry(record.id, "start", Snapshot(_json(state)), standing, final=True)
        match = cls(game, StoredMatch(record, [start], {}), table)
        table.save_queue.register(record)
        table.save_queue.enter(start)
        started = Event("game-started", _("{game} begins.", game=game.title), record.starter)
        first_turn = events.between(replace(standing, turn=None), standing)
        table.save_queue.once_saved([Signal(Cue.GO), started, *first_turn])
        return match

    @property
    def over(self) -> bool:
        return self.standing.phase == OVER

    @property
    def seats(self) -> tuple[Seat, ...]:
        """Undo can take a latecomer out again, which the record does not follow."""
        return tuple(
            sorted(self.standing.scores) if self.game.admits_latecomers else self.record.names
        )

    @property
    def has_room(self) -> bool:
        game = self.game
        return game.admits_latecomers and not self.over and len(self.seats) + 1 in game.players

    @property
    def undecided(self) -> bool:
        """It is over, and only people can say who won."""
        answered = self.standing.winners or self.standing.decided
        return self.over and self.game.asks_who_won and not answered

    @property
    def keeps_time(self) -> bool:
        """It is being played, and has a clock for each seat."""
        with self._blame:
            return not self.over and bool(self.game.clocks(self.state))

    @property
    def played(self) -> float:
        """Its seconds so far, pauses aside."""
        return self._played + self._quiet

    @property
    def played_at_last_entry(self) -> float:
        return self._played

    @property
    def _quiet(self) -> float:
        return self._table.hourglass.unpaused - self._played_at

    def run_on_to(self, played: float, sand: float | None) -> None:
        """After a restart: it had been played for this long, with this much sand left."""
        hourglass = self._table.hourglass
        hourglass.set(hourglass.glass, sand)
        self._played_at = hourglass.unpaused - (played - self._played)

    @property
    def can_call_off(self) -> bool:
        return not (self.over or self.undo_history.done or self.undo_history.barrier)

    def interpret(self, gesture: Gesture) -> Command | None:
        world = replace(self._table.world, elapsed=self._table.hourglass.elapsed, quiet=self._quiet)
        with self._blame:
            return self.game.interpret(self.state, gesture, world)

    def question(self, seat: Seat) -> Question:
        with self._blame:
            question = self.game.question(self.state, seat, self._table.world.senses)
            return question.with_messages()

    def headline(self) -> Text:
        with self._blame:
            headline = self.game.headline(self.state, self._table.world.senses)
            return message(headline)

    def asking(self) -> Seat | None:
        with self._blame:
            return None if self.over else self.game.asking(self.state)

    def correctables(self) -> tuple[Correctable, ...]:
        with self._blame:
            return self.game.correctables(self.state)

    def rulings(self) -> tuple[Action, ...]:
        with self._blame:
            offers = () if self.undo_history.now.ended else self.game.rulings(self.state)
            return Question("", offers).with_messages().actions

    def misplaced(self) -> Text:
        with self._blame:
            return "" if self.over else self.game.misplaced(self.state, self._table.world.senses)

    def look(self) -> GamePart:
        game, state = self.game, self.state
        with self._blame:
            scene = game.scene(state, self._table.world.senses)
            fields = game.fields(state, self.undo_history.sheet)
            _json(scene)  # so that one that is no plain data fails here, and not in every page
            sheet = () if game.keeps_a_sheet else self.undo_history.sheet
            fields = Fields(fields.game, dict(fields.seats))
            return GamePart(scene, fields, game.clocks(state), sheet)

    def play(self, command: Command, seat: Seat | None = None) -> Change[Any]:
        """Apply a command, and store and announce what came of it."""
        before = self.standing
        with self._blame:
            try:
                change = self.game.apply(self.state, command)
            except Refused as refusal:
                if refusal.noted is not None:
                    self._adopt(Change(refusal.noted), command, "aside")
                raise
            aside = isinstance(command, TimeUp)  # it is not play, so it leaves redo possible
            self._adopt(change, command, "step" if change.step else "aside" if aside else "move")
            self._announce(change, seat, before, [events.TIME_UP] if aside else [])
            return change

    def end(self) -> None:
        """A game that has no ending of its own, or fails in it, is stopped with no winner."""
        command, before = End(self._table.hourglass.elapsed), self.standing
        try:
            if self.game.ends_itself:
                self.play(command)
                return
        except GameError:
            pass
        change = steps.ended(self.state)
        with self._blame:
            self._adopt(change, command, "step", ended=True)
        self._announce(change, None, before, [])

    def undo(self) -> Message:
        """Return to just before the last step, and name it."""
        if not self.undo_history.done:
            barrier, reason = self.undo_history.barrier, _("There is nothing to undo.")
            if barrier:
                reason = _("Undo stops at {step}.", step=barrier)
            raise Refused(Code.CANNOT_UNDO, reason)
        step = self.undo_history.done[-1]
        return self._return_to(step.before, "undo", step.label)

    def redo(self) -> Message:
        """Return to just before the last undo, and name the step."""
        if not self.undo_history.undone:
            raise Refused(Code.CANNOT_REDO, _("There is nothing to redo."))
        undone = self.undo_history.undone[-1]
        return self._return_to(undone.before_undo, "redo", undone.step.label)

    def _adopt(
        self, change: Change[Any], command: Command, kind: EntryKind, ended: bool = False
    ) -> None:
        if kind != "step" and change.state == self.state:
            return
        hourglass, now = self._table.hourglass, self.undo_history.now
        # All that can fail comes first, so that a game's error changes nothing.
        ended, state, stored_command = ended or now.ended, _json(change.state), _json(command)
        standing = self._standing(change.state, ended)
        glass = None if ended else self.game.glass(change.state)
        _json((change.events, change.row, change.step, standing))
        sand_before, was_over = hourglass.left, self.over
        self.state, self.standing = change.state, standing
        hourglass.follow(glass)
        after = Snapshot(state, hourglass.left, now.rows + (change.row is not None), ended)
        entry = Entry(
            self.record.id,
            kind,
            after,
            standing,
            sand_before,
            label=change.step,
            final=change.final,
            command=stored_command,
            events=change.events,
            row=change.row,
        )
        self._enter(entry, was_over)

    def _announce(
        self, change: Change[Any], seat: Seat | None, before: Standing, added: list[Event]
    ) -> None:
        notices, save_queue = self._table.notices, self._table.save_queue
        signals = [Signal(event.cue, event.seat) for event in change.events if event.cue]
        if change.step:
            notices.clear()
            save_queue.once_saved(signals or [Signal(Cue.ACCEPTED, seat)], hide=change.final)
        else:
            notices.sound_all(signals)
        notices.announce(change.events)
        if change.rolled:
            added.append(events.roll(self._table.die.show(change.rolled)))
        added += events.between(before, self.standing)
        save_queue.once_saved(events.completed(change.events, added))

    def _return_to(self, snapshot: Snapshot, kind: EntryKind, label: Message) -> Message:
        sand_before, before = self._table.hourglass.left, self.standing
        self._load(snapshot, snapshot.sand)
        entry = Entry(self.record.id, kind, snapshot, self.standing, sand_before, label)
        self._enter(entry, before.phase == OVER)
        told: list[Signal | Event] = [Signal(Cue.ACCEPTED), *events.between(before, self.standing)]
        self._table.save_queue.once_saved(told)
        return label

    def _load(self, snapshot: Snapshot, sand: float | None) -> None:
        with self._blame:
            state = self._decode(snapshot)
            self.state, self.standing = state, self._standing(state, snapshot.ended)
            self._table.hourglass.set(None if snapshot.ended else self.game.glass(state), sand)

    def _decode(self, snapshot: Snapshot) -> Any:
        """A match that was begun under an older version holds states of both forms."""
        game, version, stored = self.game, self.record.state_version, snapshot.state
        try:
            return msgspec.json.decode(stored, type=game.state_type)
        except msgspec.ValidationError:
            if version >= game.state_version:
                raise
        sheet = self.undo_history.sheet_of(snapshot)
        upgraded = game.upgrade_with_sheet(msgspec.json.decode(stored), version, sheet)
        return msgspec.json.decode(_json(upgraded), type=game.state_type)

    def _standing(self, state: Any, ended: bool) -> Standing:
        standing = self.game.standing(state)
        return replace(standing, phase=OVER, winners=(), turn=None) if ended else standing

    def _enter(self, entry: Entry, was_over: bool) -> None:
        if entry.kind not in ("move", "aside"):
            self.revision = _random_id()
        now = self._table.hourglass.unpaused
        self._played += 0.0 if was_over else now - self._played_at
        self._played_at, entry = now, replace(entry, played=round(self._played, 3))
        if self.over and self.game.keeps_a_sheet:
            lines = self.game.score_sheet(self.state)
            rows = tuple(SheetRow(line.name, dict(line.cells), line.counts) for line in lines)
            entry = replace(entry, sheet=rows)
        self.undo_history.follow(entry)
        self._table.save_queue.enter(entry)


def _json(value: object) -> Raw:
    return Raw(msgspec.json.encode(value))


def _random_id() -> str:
    return os.urandom(8).hex()
