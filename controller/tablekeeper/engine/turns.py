"""The turn: apply one input, sound it, store it, and show it."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tablekeeper.api.game import Event
from tablekeeper.api.gestures import Chance, World
from tablekeeper.api.places import TABLE, Seat, split
from tablekeeper.api.signals import Signal
from tablekeeper.api.text import _
from tablekeeper.api.view import View
from tablekeeper.clock import Alarm, Clock, Job
from tablekeeper.engine.die import Die
from tablekeeper.engine.faults import Faults
from tablekeeper.engine.hourglass import Hourglass
from tablekeeper.engine.keypads import Keypads
from tablekeeper.engine.match import Equipment, GameError
from tablekeeper.engine.modes.lobby import LobbyMode
from tablekeeper.engine.modes.stack import ModeStack
from tablekeeper.engine.notices import Notices
from tablekeeper.engine.pause_menu import PauseMenu
from tablekeeper.engine.router import Router
from tablekeeper.engine.save_queue import SaveQueue
from tablekeeper.engine.session import KEPT_AS, Session, StoredSession
from tablekeeper.engine.shown_view import ShownView
from tablekeeper.engine.subscribers import Subscribers
from tablekeeper.engine.view_builder import Surroundings, build_view
from tablekeeper.game_registry import GameRegistry
from tablekeeper.journal.records import Journal
from tablekeeper.sensing.enrolment import Enrolment
from tablekeeper.sensing.input_mapper import InputMapper
from tablekeeper.sensing.occupancy import Known


class Turns:
    """Holds the engine's parts, and takes them through one turn at a time."""

    def __init__(
        self,
        registry: GameRegistry,
        journal: Journal,
        clock: Clock,
        chance: Chance,
        enrolment: Enrolment,
        language: str,
    ) -> None:
        self.running = False
        self.waiting: deque[Job] = deque()
        """Input that arrived during a turn."""
        self.phone_seats: frozenset[Seat] = frozenset()
        self._clock = clock
        self._language = language
        self._alarm = Alarm(clock, self._wake)
        self.subscribers = Subscribers()
        self.notices = notices = Notices(clock)
        self.save_queue = disk = SaveQueue(journal, clock, notices, self._wake)
        enrolment = (disk.recall("enrolment", Enrolment) or Enrolment()).filled_from(enrolment)
        known = disk.recall("sensed", Known) or Known()
        self.sensing = sensing = InputMapper(enrolment, known, clock.now())
        self.faults = Faults(sensing, self.subscribers, disk)
        stored = disk.recall(KEPT_AS, StoredSession)
        world, die = World(sensing.occupancy, chance), Die(stored.die if stored else None)
        equipment = Equipment(world, Hourglass(clock.now()), die, notices, disk)
        self.session = session = Session(registry, equipment, stored, lambda: sensing.has_seat_pads)
        self._keypads = Keypads()
        self.menu = PauseMenu(session, self._keypads)
        self.modes = ModeStack(session, LobbyMode(session, notices, sensing), self.menu.front_page)
        self.router = Router(session, self.modes, self._keypads, notices, self.subscribers)
        for problem in registry.problems:
            notices.warn_until_seen(problem)
        self.shown = ShownView(self.draft(), session.names)
        self._set_alarm()

    def close(self) -> None:
        self._alarm.set(None)
        self.save_queue.close()

    @contextmanager
    def turn(self, moment: float | None = None) -> Iterator[None]:
        """Around the applying of an input, which happened at `moment`, or else now."""
        now, self.running = self._clock.now(), True
        try:
            self.session.hourglass.move_to(now if moment is None else min(moment, now))
            with self.router.guard(None):
                self.session.let_sand_fall()
            yield
            self._finish()
        finally:
            self.running = False
        while self.waiting:
            self.waiting.popleft()()

    def draft(self) -> View:
        """The view of this moment. A game that cannot say what to show is left for the lobby."""
        session, sensing = self.session, self.sensing
        around = Surroundings(
            self.phone_seats,
            self.faults.listed,
            self.notices.notice,
            sensing.occupancy.news(),
            session.preferences.choices.language or self._language,
            sensing.enter_key,
            self.router.last_keypad == TABLE or not sensing.has_seat_keys,
        )
        try:
            self.router.follow()
            return build_view(session, self.modes, self.router, self._keypads, around)
        except GameError:
            session.abandon(session.game.title)
            return self.draft()

    def _wake(self) -> None:
        """A turn with no input, for a timer or for news from the disk."""
        with self.turn():
            pass

    def _finish(self) -> None:
        session, save_queue, occupancy = self.session, self.save_queue, self.sensing.occupancy
        self.sensing.settle(self._clock.now())
        self._follow_faults()
        self.notices.repeat()
        for moved in () if session.paused else occupancy.tell():
            self.router.play_move(moved)
        self._tell(self.notices.signals())
        draft = self.draft()
        session.keep()
        save_queue.keep("sensed", occupancy.known)
        save_queue.flush()
        self._set_alarm()
        if not save_queue.hiding:
            self._publish(draft)
        self._tell([*self.notices.signals(), *save_queue.released()])

    def _follow_faults(self) -> None:
        """In the lobby, a seat whose node goes down leaves, unless a phone plays it."""
        for fault in self.faults.update():
            text = _("{fault}.", fault=fault.text)
            self.notices.warn(text)
            self.session.tell(Event("fault", text, detail={"fault": fault.name}))
            kind, seat = split(fault.name)
            if kind == "seat" and not self.session.match and seat not in self.phone_seats:
                self.session.leave(seat)

    def _set_alarm(self) -> None:
        deadlines = (
            self.session.hourglass.deadline,
            self.notices.deadline,
            *self.sensing.deadlines,
        )
        self._alarm.set(min((due for due in deadlines if due is not None), default=None))

    def _publish(self, draft: View) -> None:
        rolled = self.session.die.reveal(self._clock.now())
        if self.modes.give_way(self.shown.draft, draft) or rolled:
            draft = self.draft()
        if self.shown.replace(draft, self.session.names):
            self.subscribers.tell("view", self.shown.view)

    def _tell(self, news: Sequence[Signal | Event]) -> None:
        for each in news:
            self.subscribers.tell("signal" if isinstance(each, Signal) else "event", each)
