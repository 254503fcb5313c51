"""The table as the rest of the daemon sees it: commands go in, and views and signals come out."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from tablekeeper import translations
from tablekeeper.api.game import AnyGame, Event, Rules
from tablekeeper.api.gestures import Chance, Moved, World
from tablekeeper.api.names import tidy_name
from tablekeeper.api.places import TABLE, Seat, split
from tablekeeper.api.signals import Cue, Signal
from tablekeeper.api.text import ENGLISH, Message, Text, Wording, _, verbatim
from tablekeeper.api.view import Fault, View
from tablekeeper.clock import Alarm, Clock, Job
from tablekeeper.devices.readings import KeyPress, Reading, Switch
from tablekeeper.engine.die import Die
from tablekeeper.engine.hourglass import Hourglass
from tablekeeper.engine.keypads import Keypads
from tablekeeper.engine.main_menu import MainMenu, MenuEntry
from tablekeeper.engine.match import Equipment, GameError
from tablekeeper.engine.menu import Page
from tablekeeper.engine.modes.lobby import LobbyMode
from tablekeeper.engine.modes.mode import Mode
from tablekeeper.engine.modes.stack import ModeStack
from tablekeeper.engine.notices import Notices
from tablekeeper.engine.report import report
from tablekeeper.engine.router import Refusal, Router
from tablekeeper.engine.save_queue import SaveQueue
from tablekeeper.engine.session import KEPT_AS, Session, StoredSession
from tablekeeper.engine.subscribers import Subscribers
from tablekeeper.engine.view_builder import Surroundings, build_view
from tablekeeper.engine.worded_view import WordedView
from tablekeeper.game_registry import GameRegistry
from tablekeeper.journal.records import Journal
from tablekeeper.sensing.enrolment import Enrolment
from tablekeeper.sensing.input_mapper import InputMapper
from tablekeeper.sensing.occupancy import Known

P = ParamSpec("P")
T = TypeVar("T")
Body = Callable[Concatenate["Table", P], None]

_NOT_SAVING = _("The game is not being saved")


def _command(body: Body[P]) -> Body[P]:
    """Makes a method one turn. If a subscriber calls it, it waits for the present turn to end."""

    @wraps(body)
    def run(table: "Table", /, *args: P.args, **options: P.kwargs) -> None:
        if table._must_wait:
            table._waiting.append(partial(run, table, *args, **options))
        elif table._in_turn:
            body(table, *args, **options)
        else:
            with table._turn():
                body(table, *args, **options)

    return run


def _move(body: Body[P]) -> Callable[Concatenate["Table", P], Refusal | None]:
    """A command that a person gives from a page. It clicks, and it may be refused."""

    @wraps(body)
    def run(table: "Table", /, *args: P.args, **options: P.kwargs) -> Refusal | None:
        if table._must_wait:
            table._waiting.append(partial(run, table, *args, **options))
            return None
        if table._in_turn:
            body(table, *args, **options)
            return None
        seat = args[0] if body.__name__ in _BY_A_SEAT else None
        assert seat is None or isinstance(seat, int)
        with table._turn():
            table._subscribers.tell("command")
            table._session.hourglass.confirm()
            with table._router.attempt(seat, click=seat):
                body(table, *args, **options)
            return table._router.refusal

    return run


_BY_A_SEAT = ("answer", "join", "start")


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
        self._language = language
        self._worded: dict[tuple[str | None, bool], WordedView] = defaultdict(WordedView)
        self._in_turn = False
        self._waiting: deque[Job] = deque()
        self._phone_seats: frozenset[Seat] = frozenset()
        self._reported_faults: dict[str, Text] = {}
        self._faults: tuple[Fault, ...] = ()
        self._alarm = Alarm(clock, self._wake)
        self._subscribers = Subscribers()
        self._notices = notices = Notices(clock)
        self._save_queue = SaveQueue(journal, clock, self._wake)
        enrolment = (self.recall("enrolment", Enrolment) or Enrolment()).filled_from(enrolment)
        self.sensing = InputMapper(enrolment, self.recall("sensed", Known) or Known(), clock.now())
        """What the devices last said, and how they are enrolled. Only the table changes it."""
        stored, world = (
            self.recall(KEPT_AS, StoredSession),
            World(self.sensing.occupancy, self._draw),
        )
        die = Die(stored.die if stored else None)
        equipment = Equipment(world, Hourglass(clock.now()), die, notices, self._save_queue)
        self._session = session = Session(
            registry, equipment, stored, lambda: self.sensing.has_seat_pads
        )
        self._keypads = Keypads()
        self._menu = MainMenu(session, self._keypads)
        lobby = LobbyMode(session, notices, self.sensing)
        self._modes = ModeStack(session, lobby, self._menu.front_page)
        self._router = Router(session, self._modes, self._keypads, notices, self._subscribers)
        for problem in registry.problems:
            notices.warn_until_seen(problem)
        self._show(self._draft_view())
        self._set_alarm()

    def close(self) -> None:
        self._alarm.set(None)
        self._save_queue.close()

    # What the table shows.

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
        return self._subscribers.add(name, {**listeners, "command": command})  # type: ignore[dict-item]

    def wording(self, language: str | None = None, for_pages: bool = False) -> Wording:
        """With the names that the view has. By default it speaks the table's language."""
        draft = self._draft
        return translations.wording(
            language or draft.language, self._names, draft.enter_key, for_pages
        )

    def view_for_pages(self, language: str | None = None) -> View:
        """`view`, for a reader who has no keypad."""
        return self._in_words(self.wording(language, for_pages=True), language)

    def view_in(self, language: str) -> View:
        return self._in_words(self.wording(language), language)

    def report(self, secrets: bool = False) -> dict[str, Any]:
        """The public form of the table's state. With `secrets`, also what is not shown yet."""
        if not secrets:
            return report(self._draft, self._names, self.clock.now())
        session = self._session
        draft = self._build_view() if self._save_queue.hiding else self._draft
        scores = session.match.standing.scores if session.match else None
        return report(draft, session.names, self.clock.now(), scores)

    @property
    def game(self) -> AnyGame:
        """The game that is being played or is chosen, with its house rules."""
        return self._session.game

    @property
    def games(self) -> Mapping[str, AnyGame]:
        """Each game as it would start now, with its house rules."""
        return self._session.games

    @property
    def house_rules(self) -> Mapping[str, Rules]:
        return self._session.choices.house_rules

    @property
    def saving(self) -> bool:
        """Whether anything has yet to reach the disk."""
        return self._save_queue.saving

    def menu_page(self) -> Page:
        """The menu's front page. Only a mode may run its options, while it takes an input."""
        return self._menu.front_page()

    # Input from devices and phones.

    def read(self, reading: Reading) -> None:
        """Take what a driver reports."""
        if self._in_turn:
            self._waiting.append(partial(self.read, reading))
            return
        with self._turn(_moment_of(reading)):
            if isinstance(reading, KeyPress | Switch):
                self._session.hourglass.confirm()
            inputs, exclusive = self.sensing.read(reading), self._modes.exclusive
            if exclusive and not isinstance(reading, Switch):
                self.sensing.occupancy.pass_over(each for each in inputs if isinstance(each, Moved))
            self._subscribers.tell("reading", reading)
            with self._router.guard(None):
                self._modes.from_the_top[0].read(reading, inputs)
            if not exclusive:
                self._router.route(inputs)

    @_move
    def answer(self, seat: Seat, question_id: str, answer: str | int, text: str = "") -> None:
        """A phone's move: the id of one of the seat's actions, or the number that is asked for."""
        self._router.answer(seat, question_id, answer, text)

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
        self._session.set_house_rules(game, changes)

    @_move
    def set_language(self, language: str) -> None:
        self._session.set_language(language)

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
        self._reported_faults.pop(name, None)
        if text:
            self._reported_faults[name] = _as_written(text)

    @_command
    def set_phone_seats(self, seats: frozenset[Seat]) -> None:
        self._phone_seats = seats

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
        try:
            return self._save_queue.recall(name, kind)
        except ValueError:
            lost = _('The stored value "{name}" was damaged, and is reset.', name=name)
            self._notices.warn_until_seen(lost)
            return None

    def add_menu_entry(self, entry: MenuEntry) -> None:
        self._menu.entries.append(entry)

    @_command
    def open(self, mode: Mode) -> None:
        """Put a mode on top of the stack, or show that one that is there has changed."""
        self._router.touched = self.clock.now()
        if mode.exclusive and not self._modes.is_open(mode):
            self._notices.clear()
            self._session.pause()
        self._modes.open(mode)

    @_command
    def close_mode(self, mode: Mode) -> None:
        """After an exclusive one, a game in progress stays paused, and anything else goes on."""
        session, was_open = self._session, self._modes.is_open(mode)
        self._modes.close(mode)
        if was_open and mode.exclusive and (session.match is None or session.match.over):
            session.resume()

    def is_open(self, mode: Mode) -> bool:
        return self._modes.is_open(mode)

    # The turn.

    @property
    def _must_wait(self) -> bool:
        return self._subscribers.calling

    def _draw(self, outcomes: int) -> int:
        return self.chance(outcomes)

    @_command
    def _wake(self) -> None:
        """A turn with no input, for a timer or for news from the disk."""

    @contextmanager
    def _turn(self, moment: float | None = None) -> Iterator[None]:
        now = self.clock.now()
        self._in_turn = True
        try:
            self._session.hourglass.move_to(now if moment is None else min(moment, now))
            with self._router.guard(None):
                self._session.let_sand_fall()
            yield
            self._finish_turn()
        finally:
            self._in_turn = False
        while self._waiting:
            self._waiting.popleft()()

    def _finish_turn(self) -> None:
        session, save_queue, occupancy = self._session, self._save_queue, self.sensing.occupancy
        self.sensing.settle(self.clock.now())
        self._follow_faults()
        self._notices.repeat()
        for moved in () if session.paused else occupancy.tell():
            self._router.play_move(moved)
        self._tell(self._notices.signals())
        draft = self._draft_view()
        session.keep()
        save_queue.keep("sensed", occupancy.known)
        save_queue.flush()
        self._tell(self._notices.signals())
        self._set_alarm()
        if not save_queue.hiding:
            self._publish(draft)
        self._tell(save_queue.released())

    def _follow_faults(self) -> None:
        named = {
            name: _("The output {name} has a fault", name=name) for name in self._subscribers.failed
        }
        reported = {**named, **self._reported_faults}
        if self._save_queue.behind:
            reported.setdefault("disk", _NOT_SAVING)
        known = {fault.name for fault in self._faults}
        self._faults = (*self.sensing.faults(), *(Fault(*each) for each in reported.items()))
        for fault in (fault for fault in self._faults if fault.name not in known):
            text = _("{fault}.", fault=fault.text)
            self._notices.warn(text)
            self._session.tell(Event("fault", text, detail={"fault": fault.name}))
            kind, seat = split(fault.name)
            if kind == "seat" and not self._session.match and seat not in self._phone_seats:
                self._session.leave(seat)

    def _set_alarm(self) -> None:
        deadlines = (
            self._session.hourglass.deadline,
            self._notices.deadline,
            *self.sensing.deadlines,
        )
        self._alarm.set(min((due for due in deadlines if due is not None), default=None))

    def _tell(self, news: "list[Signal] | list[Signal | Event]") -> None:
        for each in news:
            self._subscribers.tell("signal" if isinstance(each, Signal) else "event", each)

    def _draft_view(self) -> View:
        """A game that cannot even say what to show is left for the lobby."""
        try:
            self._router.follow()
            return self._build_view()
        except GameError:
            self._session.abandon(self._session.game.title)
            return self._draft_view()

    def _build_view(self) -> View:
        around = Surroundings(
            self._phone_seats,
            self._faults,
            self._notices.notice,
            self.sensing.occupancy.news(),
            self._session.choices.language or self._language,
            self.sensing.enter_key,
            self._router.last_keypad == TABLE or not self.sensing.has_seat_keys,
        )
        return build_view(self._session, self._modes, self._router, self._keypads, around)

    def _publish(self, draft: View) -> None:
        if self._session.die.reveal(self.clock.now()) | self._modes.give_way(self._draft, draft):
            draft = self._draft_view()
        if (draft, self._session.names) != (self._draft, self._names):
            self._show(draft)
            self._subscribers.tell("view", self.view)

    def _in_words(self, wording: Wording, language: str | None) -> View:
        return self._worded[language, wording.for_pages].of(self._draft, wording)

    def _show(self, draft: View) -> None:
        self._draft, self._names = draft, self._session.names
        self.view = self._in_words(self.wording(), None)
        """What the table shows now, in its own language."""


def _moment_of(reading: Reading) -> float | None:
    """A press counts from its own time stamp, and a thing's move from when it has settled."""
    match reading:
        case KeyPress(at=at) | Switch(pressed=True, at=at):
            return at
    return None


def _as_written(text: Text) -> Message:
    """A plain string from outside the engine may quote a path or a name, so it is no template."""
    return verbatim(text) if isinstance(text, str) else text
