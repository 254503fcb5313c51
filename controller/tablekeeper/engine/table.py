"""The table as the rest of the daemon sees it: commands go in, and views and signals come out."""

from collections.abc import Callable, Mapping
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from tablekeeper.api.game import AnyGame, Event, Rules
from tablekeeper.api.gestures import Chance, Moved
from tablekeeper.api.names import tidy_name
from tablekeeper.api.places import Seat
from tablekeeper.api.signals import Cue, Signal
from tablekeeper.api.text import ENGLISH, Message, Text, Wording, verbatim
from tablekeeper.api.view import View
from tablekeeper.clock import Clock, Job
from tablekeeper.devices.readings import KeyPress, Reading, Switch
from tablekeeper.engine.menu import Page
from tablekeeper.engine.modes.mode import Mode
from tablekeeper.engine.pause_menu import MenuEntry
from tablekeeper.engine.report import report
from tablekeeper.engine.router import Refusal
from tablekeeper.engine.turns import Turns
from tablekeeper.game_registry import GameRegistry
from tablekeeper.journal.records import Journal
from tablekeeper.sensing.enrolment import Enrolment

P = ParamSpec("P")
T = TypeVar("T")
Body = Callable[Concatenate["Table", P], None]

_BY_A_SEAT = ("answer", "join", "start")
"""The moves whose first argument is the seat that makes them, where they click."""


def _command(body: Body[P]) -> Body[P]:
    """Makes a method one turn. If a subscriber calls it, it waits for the present turn to end."""

    @wraps(body)
    def run(table: "Table", /, *args: P.args, **options: P.kwargs) -> None:
        if table._turns.subscribers.calling:
            table._turns.waiting.append(partial(run, table, *args, **options))
        elif table._turns.running:
            body(table, *args, **options)
        else:
            with table._turns.turn():
                body(table, *args, **options)

    return run


def _move(body: Body[P]) -> Callable[Concatenate["Table", P], Refusal | None]:
    """A command that a person gives from a page. It clicks, and it may be refused."""

    @wraps(body)
    def run(table: "Table", /, *args: P.args, **options: P.kwargs) -> Refusal | None:
        if table._turns.subscribers.calling:
            table._turns.waiting.append(partial(run, table, *args, **options))
            return None
        if table._turns.running:
            body(table, *args, **options)
            return None
        seat = args[0] if body.__name__ in _BY_A_SEAT else None
        assert seat is None or isinstance(seat, int)
        with table._turns.turn():
            table._turns.subscribers.tell("command")
            table._session.hourglass.confirm()
            with table._turns.router.attempt(seat, click=seat):
                body(table, *args, **options)
            return table._turns.router.refusal

    return run


class Table:
    """The engine's one way in. It is synchronous, and every input is one turn.

    A turn applies the input, sounds it, stores it and shows it. Input that arrives meanwhile is
    queued, and then gets a turn of its own.
    """

    def __init__(
        self,
        registry: GameRegistry,
        journal: Journal,
        clock: Clock,
        chance: Chance,
        enrolment: Enrolment,
        language: str = ENGLISH,
    ) -> None:
        """`enrolment` and `language` supply whatever has not been chosen at the table."""
        self.clock = clock
        self.registry = registry
        self.chance = chance
        """The source of every roll and draw. Only a virtual table wraps it, for its scripts."""
        self._turns = turns = Turns(registry, journal, clock, self._draw, enrolment, language)
        self._session, self._notices = turns.session, turns.notices
        self._save_queue = turns.save_queue
        self.sensing = turns.sensing
        """What the devices last said, and how they are enrolled. Only the table changes it."""

    def close(self) -> None:
        self._turns.close()

    def _draw(self, outcomes: int) -> int:
        return self.chance(outcomes)

    # What the table shows.

    @property
    def view(self) -> View:
        """In the table's own language."""
        return self._turns.shown.view

    def subscribe(
        self,
        name: str,
        *,
        view: Callable[[View], object] | None = None,
        signal: Callable[[Signal], object] | None = None,
        event: Callable[[Event], object] | None = None,
        reading: Callable[[Reading], object] | None = None,
        command: Job | None = None,
    ) -> Job:
        """Follow the table, until the job that is returned is called.

        `event` gets what has happened once it is saved, and `command` is told of each input from
        a page. If a listener raises, the table plays on, and shows the fault `name`.
        """
        listeners = {"view": view, "signal": signal, "event": event, "reading": reading}
        return self._turns.subscribers.add(name, {**listeners, "command": command})  # type: ignore[dict-item]

    def wording(self, language: str | None = None, for_pages: bool = False) -> Wording:
        """With the names that the view has. By default it speaks the table's language."""
        return self._turns.shown.wording(language, for_pages)

    def view_for_pages(self, language: str | None = None) -> View:
        """`view`, for a reader who has no keypad."""
        return self._turns.shown.in_words(language, for_pages=True)

    def view_in(self, language: str) -> View:
        return self._turns.shown.in_words(language, for_pages=False)

    def report(self, secrets: bool = False) -> dict[str, Any]:
        """The public form of the table's state. With `secrets`, also what is not shown yet."""
        turns, match = self._turns, self._session.match
        if not secrets:
            return report(turns.shown.draft, turns.shown.names, self.clock.now())
        draft = turns.draft() if turns.save_queue.hiding else turns.shown.draft
        scores = match.standing.scores if match else None
        return report(draft, self._session.names, self.clock.now(), scores)

    @property
    def game(self) -> AnyGame:
        """The game that is being played or is chosen, with its house rules."""
        return self._session.game

    @property
    def games(self) -> Mapping[str, AnyGame]:
        """Each game as it would start now, with its house rules."""
        return self._session.preferences.games

    @property
    def house_rules(self) -> Mapping[str, Rules]:
        return self._session.preferences.choices.house_rules

    @property
    def saving(self) -> bool:
        """Whether anything has yet to reach the disk."""
        return self._save_queue.saving

    def menu_page(self) -> Page:
        """The menu's front page. Only a mode may run its options, while it takes an input."""
        return self._turns.menu.front_page()

    # Input from devices and phones.

    def read(self, reading: Reading) -> None:
        """Take what a driver reports."""
        if self._turns.running:
            self._turns.waiting.append(partial(self.read, reading))
            return
        with self._turns.turn(_moment_of(reading)):
            if isinstance(reading, KeyPress | Switch):
                self._session.hourglass.confirm()
            inputs, exclusive = self.sensing.read(reading), self._turns.modes.exclusive
            if exclusive and not isinstance(reading, Switch):
                self.sensing.occupancy.pass_over(each for each in inputs if isinstance(each, Moved))
            self._turns.subscribers.tell("reading", reading)
            with self._turns.router.guard(None):
                self._turns.modes.from_the_top[0].read(reading, inputs)
            if not exclusive:
                self._turns.router.route(inputs)

    @_move
    def answer(self, seat: Seat, question_id: str, answer: str | int, text: str = "") -> None:
        """A phone's move: the id of one of the seat's actions, or the number that is asked for."""
        self._turns.router.answer(seat, question_id, answer, text)

    # The lobby. During a game, these change who plays the next one.

    @_move
    def join(self, seat: Seat) -> None:
        self._session.join(seat)
        self._notices.sound(Cue.ACCEPTED, seat)

    @_move
    def leave(self, seat: Seat) -> None:
        self._session.leave(seat)

    @_move
    def move_seat(self, old: Seat, new: Seat) -> None:
        self._session.move_seat(old, new)

    def rename(self, seat: Seat, name: str) -> None:
        """Raises `BadInput` for a name that is too long. An empty one takes the name away."""
        self._rename(seat, tidy_name(name))

    @_command
    def _rename(self, seat: Seat, name: str) -> None:
        self._session.rename(seat, name)

    @_move
    def choose_game(self, key: str, preset: str | None = None) -> None:
        self._session.choose_game(key, preset)

    @_move
    def start(self, seat: Seat) -> None:
        self._session.start(seat)

    @_move
    def return_to_lobby(self) -> None:
        self._session.return_to_lobby()

    @_move
    def show_result(self) -> None:
        self._session.show_result()

    # What the menu can do.

    @_move
    def pause(self) -> None:
        self._session.pause()

    @_move
    def resume(self) -> None:
        self._session.resume()

    @_move
    def undo(self, steps: int = 1) -> None:
        """The game is then paused, so that people can put things back."""
        for _step in range(steps):
            self._session.undo()

    @_move
    def redo(self) -> None:
        self._session.redo()

    @_move
    def correct(self, seat: Seat, field: str, value: int) -> None:
        self._session.correct(seat, field, value)

    @_move
    def end(self) -> None:
        self._session.end()

    @_move
    def call_off(self) -> None:
        self._session.call_off()

    @_move
    def stop_glass(self) -> None:
        """Stop any sand that is running: a game's by pausing it."""
        session = self._session
        if session.hourglass.glass and not session.paused:
            (session.pause if session.match else session.turn_glass)()

    def set_house_rules(self, game: str, changes: Rules) -> Refusal | None:
        """For the next game. Raises `BadInput` for bad ones."""
        self.registry.amended(game, changes)
        return self._set_house_rules(game, changes)

    @_move
    def _set_house_rules(self, game: str, changes: Rules) -> None:
        self._session.preferences.set_house_rules(game, changes)

    @_move
    def set_language(self, language: str) -> None:
        self._session.preferences.set_language(language)

    # For the other parts of the daemon.

    @_command
    def say(self, text: Text) -> None:
        self._notices.say(_as_written(text))

    @_command
    def warn(self, text: Text) -> None:
        """It is shown again and again, until somebody is at the table to have seen it."""
        self._notices.warn_until_seen(_as_written(text))

    @_command
    def sound(self, cue: Cue, seat: Seat | None = None) -> None:
        self._notices.sound(cue, seat)

    @_command
    def set_fault(self, name: str, text: Text | None) -> None:
        self._turns.faults.reported.pop(name, None)
        if text:
            self._turns.faults.reported[name] = _as_written(text)

    @_command
    def set_phone_seats(self, seats: frozenset[Seat]) -> None:
        self._turns.phone_seats = seats

    @_command
    def set_demo(self, on: bool) -> None:
        """Games that start from now on are demos, which do not count in the standings."""
        self._session.demo = on

    @_command
    def enrol(self, enrolment: Enrolment) -> None:
        self.sensing.enrol(enrolment)
        self._save_queue.keep("enrolment", enrolment)

    @_command
    def keep(self, name: str, value: object) -> None:
        """Store a value of another part's."""
        self._save_queue.keep(name, value)

    def recall(self, name: str, kind: type[T]) -> T | None:
        """What `keep` stored. A value that cannot be read is dropped, and the display says so."""
        return self._save_queue.recall(name, kind)

    def add_menu_entry(self, entry: MenuEntry) -> None:
        self._turns.menu.entries.append(entry)

    @_command
    def open(self, mode: Mode) -> None:
        """Put a mode on top of the stack, or show that one that is there has changed."""
        self._turns.router.touched = self.clock.now()
        if mode.exclusive and not self._turns.modes.is_open(mode):
            self._notices.clear()
            self._session.pause()
        self._turns.modes.open(mode)

    @_command
    def close_mode(self, mode: Mode) -> None:
        """After an exclusive one, a game in progress stays paused, and anything else goes on."""
        session, was_open = self._session, self._turns.modes.is_open(mode)
        self._turns.modes.close(mode)
        if was_open and mode.exclusive and (session.match is None or session.match.over):
            session.resume()

    def is_open(self, mode: Mode) -> bool:
        return self._turns.modes.is_open(mode)


def _moment_of(reading: Reading) -> float | None:
    """A press counts from its own time stamp, and a thing's move from when it has settled."""
    match reading:
        case KeyPress(at=at) | Switch(pressed=True, at=at):
            return at
    return None


def _as_written(text: Text) -> Message:
    """A plain string from outside the engine may quote a path or a name, so it is no template."""
    return verbatim(text) if isinstance(text, str) else text
