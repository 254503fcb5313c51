"""The engine's one entrance: commands and readings go in, and views and signals come out."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from tablekeeper.api.game import AnyGame, Event, Rules
from tablekeeper.api.gestures import Chance, World
from tablekeeper.api.places import split
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.setting import BadSetting
from tablekeeper.api.signals import Signal
from tablekeeper.api.text import ENGLISH, _, verbatim
from tablekeeper.api.view import View
from tablekeeper.clock import Alarm, Clock
from tablekeeper.devices.readings import KeyPress, Reading, Switch
from tablekeeper.engine.commands import Command, Move
from tablekeeper.engine.commands.lobby import Leave
from tablekeeper.engine.die import Die
from tablekeeper.engine.faults import Faults
from tablekeeper.engine.game_errors import GameError
from tablekeeper.engine.hourglass import Hourglass
from tablekeeper.engine.keypads import Keypads
from tablekeeper.engine.match import Equipment
from tablekeeper.engine.mode import Mode
from tablekeeper.engine.modes.stack import ModeStack
from tablekeeper.engine.notices import Notices
from tablekeeper.engine.pause_menu import PauseMenu
from tablekeeper.engine.report import report
from tablekeeper.engine.roster import Roster
from tablekeeper.engine.router import Answer, Refusal, Router
from tablekeeper.engine.save_queue import SaveQueue
from tablekeeper.engine.session import Session
from tablekeeper.engine.shown_view import ShownView
from tablekeeper.engine.subscribers import Subscribers
from tablekeeper.engine.view_builder import build_view
from tablekeeper.errors import BadInput
from tablekeeper.game_registry import GameRegistry
from tablekeeper.journal.contract import Journal
from tablekeeper.sensing.enrolment import Enrolment
from tablekeeper.sensing.input_mapper import InputMapper, Sensed
from tablekeeper.sensing.occupancy import Known

T = TypeVar("T")


class Table:
    """Takes each input through one synchronous turn: apply it, sound it, store it, and show it.

    Only `submit` and `read` change anything:

        if refusal := table.submit(Start(2)):
            print(refusal.advice)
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
        self.records = journal.records
        self.records.on_outside_change.append(self._wake)
        self.chance = chance
        """The source of every roll and draw. Only a virtual table wraps it, for its scripts."""
        self._language = language
        self._in_a_turn = False
        self._waiting: deque[Callable[[], object]] = deque()
        """Input that arrived during a turn. Each gets a turn of its own afterwards."""
        self._alarm = Alarm(clock, self._wake)
        self._subscribers = Subscribers()
        self.subscribe = self._subscribers.add

        notices = Notices(clock)
        disk = SaveQueue(journal, clock, notices, self._wake)
        enrolment = (disk.recall("enrolment", Enrolment) or Enrolment()).filled_from(enrolment)
        known = disk.recall("sensed", Known) or Known()
        sensing = InputMapper(enrolment, known, clock.now(), registry.docked)
        world = World(sensing.occupancy, lambda outcomes: self.chance(outcomes))
        equipment = Equipment(world, Hourglass(clock.now()), Die(), notices, disk)
        faults = Faults(sensing, self._subscribers, disk)
        self._session = session = Session(registry, equipment, sensing, faults)
        for problem in registry.problems:
            notices.warn_until_seen(problem)

        keypads = Keypads()
        self.sensing: Sensed = sensing
        self.shelf = session.shelf
        self.menu = PauseMenu(session, keypads)
        modes = ModeStack(session, self.menu.front_page)
        self._router = Router(session, modes, keypads, self._subscribers)
        self.shown = ShownView(self._draft(), session.names)
        self._look_ahead()

    def stop_clocks(self) -> None:
        """Before a clean shutdown: save the running clock as it is."""
        session = self._session
        if session.match:
            session.hourglass.move_to(self.clock.now())
            session.timekeeper.save(session.match, stopped=True)
            session.save_queue.flush()

    def close(self) -> None:
        self._alarm.set(None)
        self._session.save_queue.close()

    # What goes in.

    def submit(self, command: Command | Answer) -> Refusal | None:
        """Carry out a command, and return the refusal if there is one.

        From a subscriber, it waits for the present turn to end. From a mode, it is part of the
        input that the mode is taking, which is then refused with it. Both get None.
        """
        if self._subscribers.calling:
            self._waiting.append(partial(self.submit, command))
            return None
        if self._in_a_turn:
            self._run(command)
            return None
        with self._turn():
            return self._attempt(command)

    def read(self, reading: Reading) -> None:
        """Take what a driver reports."""
        if self._in_a_turn:
            self._waiting.append(partial(self.read, reading))
            return
        with self._turn(_moment_of(reading)):
            self._router.read(reading)

    # What comes out.

    @property
    def view(self) -> View:
        """In the table's own language. `shown` has it for other readers."""
        return self.shown.view

    def report(self, secrets: bool = False) -> dict[str, Any]:
        """The public form of the table's state. With `secrets`, also what is not shown yet."""
        session, now = self._session, self.clock.now()
        players = session.seating.ended_with or session.roster.shown
        if not secrets:
            return report(self.shown.draft, players, now)
        draft = self._draft() if session.save_queue.hiding else self.shown.draft
        scores = session.match.standing.scores if session.match else None
        return report(draft, players, now, scores)

    @property
    def roster(self) -> Roster:
        return self._session.roster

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
        return self._session.preferences.choices.house_rules

    @property
    def saving(self) -> bool:
        """Whether anything has yet to reach the disk."""
        return self._session.save_queue.saving

    def recall(self, name: str, kind: type[T]) -> T | None:
        """What `Keep` stored. A value that cannot be read is dropped, and the display says so."""
        return self._session.save_queue.recall(name, kind)

    def is_open(self, mode: Mode) -> bool:
        return mode in self._session.opened

    # The turn.

    @contextmanager
    def _turn(self, moment: float | None = None) -> Iterator[None]:
        """Around the applying of an input, which happened at `moment`, or else now."""
        session, now, self._in_a_turn = self._session, self.clock.now(), True
        try:
            session.hourglass.move_to(now if moment is None else min(moment, now))
            with self._router.guard(None):
                if session.match and moment is not None and not session.paused:
                    session.timekeeper.overrule_if_in_time(session.match, moment)
                session.let_sand_fall()
            yield
            self._finish()
        finally:
            self._in_a_turn = False
        while self._waiting:
            self._waiting.popleft()()

    def _wake(self) -> None:
        """A turn with no input, for a timer or for news from the disk."""
        with self._turn():
            pass

    def _attempt(self, command: Command | Answer) -> Refusal | None:
        seat = None
        if isinstance(command, Move | Answer):
            seat = command.mover
            self._subscribers.tell("command")
            self._session.hourglass.confirm()
            self._router.acknowledge(seat, click=seat)
        try:
            self._run(command)
        except (Refused, GameError) as error:
            return self._router.refuse(error, seat)
        except BadSetting as error:  # a slip in a form is for its page alone, so it makes no sound
            return Refusal(Code.OUT_OF_RANGE, error.advice, error.path[1:])
        except BadInput as error:
            return Refusal(Code.OUT_OF_RANGE, verbatim(str(error)))
        return None

    def _run(self, command: Command | Answer) -> None:
        if isinstance(command, Answer):
            self._router.answer(command)
        else:
            command.run(self._session)

    def _finish(self) -> None:
        session = self._session
        notices, save_queue = session.notices, session.save_queue
        session.sensing.settle(self.clock.now())
        self._follow_faults()
        notices.repeat()
        for moved in () if session.paused else session.sensing.occupancy.tell():
            self._router.play_move(moved)
        session.lobby = session.seating.settled(session.lobby, session.match, session.last_match)
        self._tell(notices.signals())
        draft = self._draft()
        session.keep()
        save_queue.flush()
        self._look_ahead()
        if not save_queue.hiding:
            self._publish(draft)
        self._tell([*notices.signals(), *save_queue.released()])

    def _follow_faults(self) -> None:
        """In the lobby, a seat whose node goes down leaves, unless a phone plays it."""
        session = self._session
        for fault in session.faults.update():
            text = _("{fault}.", fault=fault.text)
            session.notices.warn(text)
            session.tell(Event("fault", text, detail={"fault": fault.name}))
            kind, seat = split(fault.name)
            if kind == "seat" and not session.match and seat not in session.phone_seats:
                Leave(seat).run(session)

    def _look_ahead(self) -> None:
        """Listen to the boards if the game has any, and wake for whatever is due next."""
        session = self._session
        session.sensing.use_boards(bool(session.game.spaces))
        due = *session.deadlines, session.notices.deadline, *session.sensing.deadlines
        self._alarm.set(min((each for each in due if each is not None), default=None))

    def _draft(self) -> View:
        """The view of this moment. A game that cannot say what to show is left for the lobby."""
        try:
            self._router.follow()
            return build_view(self._session, self._router, self._language)
        except GameError:
            self._session.abandon(self._session.game.title)
            return self._draft()

    def _publish(self, draft: View) -> None:
        rolled = self._session.die.reveal(self.clock.now())
        if self._session.opened.give_way(self.shown.draft, draft) or rolled:
            draft = self._draft()
        if self.shown.replace(draft, self._session.names):
            self._subscribers.tell("view", self.shown.view)

    def _tell(self, news: Sequence[Signal | Event]) -> None:
        for each in news:
            self._subscribers.tell("signal" if isinstance(each, Signal) else "event", each)


def _moment_of(reading: Reading) -> float | None:
    """A press counts from its own time stamp, and a thing's move from when it has settled."""
    match reading:
        case KeyPress(at=at) | Switch(pressed=True, at=at):
            return at
    return None
