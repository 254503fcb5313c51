"""The table as the rest of the daemon sees it: inputs go in, views and signals come out.

It is synchronous. Every input is one turn: apply it, sound it, store it, show it.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from tablekeeper.api.gestures import Chance, Moved, World
from tablekeeper.api.names import tidy_name
from tablekeeper.api.places import Seat
from tablekeeper.api.signals import Cue, Signal
from tablekeeper.api.text import verbatim
from tablekeeper.api.view import Fault, Poster, View
from tablekeeper.clock import Alarm, Clock, Job
from tablekeeper.devices.readings import Reading
from tablekeeper.engine.dispatcher import Dispatcher, Refusal
from tablekeeper.engine.notices import Notices
from tablekeeper.engine.report import report
from tablekeeper.engine.router import Router
from tablekeeper.engine.save_queue import SaveQueue
from tablekeeper.engine.session import Session
from tablekeeper.engine.view_builder import Surroundings, ViewBuilder
from tablekeeper.game_registry import GameRegistry
from tablekeeper.journal.records import Journal
from tablekeeper.sensing.enrolment import Enrolment
from tablekeeper.sensing.input_mapper import InputMapper
from tablekeeper.sensing.occupancy import Known

_NOT_SAVING = Fault("disk", "The game is not being saved")


class Table:
    def __init__(
        self,
        registry: GameRegistry,
        journal: Journal,
        clock: Clock,
        chance: Chance,
        enrolment: Enrolment,
    ) -> None:
        """`enrolment` supplies whatever set-up has not stored."""
        self.on_view: list[Callable[[View], None]] = []
        self.on_signal: list[Callable[[Signal], None]] = []
        self.on_reading: list[Callable[[Reading], bool]] = []
        """These see each reading first. One that returns True keeps it from being played."""
        self.on_order: list[Job] = []
        """Told of each input that came by no pin or node, such as a phone's move."""
        self.clock = clock
        self.save_queue = SaveQueue(journal, clock, self._turn)
        self.input_mapper = InputMapper(
            (self.save_queue.recall("enrolment", Enrolment) or Enrolment()).filled_from(enrolment),
            self.save_queue.recall("sensed", Known) or Known(),
            clock.now(),
        )
        self.notices = Notices(clock)
        world = World(self.input_mapper.occupancy, chance)
        self.session = Session(registry, world, clock, self.save_queue, self.notices)
        self.router = Router(self.session, self.notices)
        self._view_builder = ViewBuilder(self.session, self.router)
        self._around = Surroundings(phoned=frozenset(), touched=clock.now())
        self._dispatcher = Dispatcher(
            self.session, self.router, self.notices, self._view_builder, self._around, clock
        )
        self._alarm = Alarm(clock, self._turn)
        self._stage = self._current_stage()
        self.view = self._look()
        self._set_alarm()

    def close(self) -> None:
        self._alarm.set(None)
        self.save_queue.close()

    def report(self, secrets: bool = False) -> dict[str, Any]:
        if not secrets:
            return report(self.view, self.clock.now())
        match = self.session.match
        return report(self._look(), self.clock.now(), match.standing.scores if match else None)

    def read(self, reading: Reading) -> None:
        """Take what a driver reports."""
        diverted = any([watch(reading) for watch in self.on_reading])  # noqa: C419 (all see it)
        self._turn(partial(self._read, reading, diverted))

    def answer(self, seat: Seat, question_id: str, answer: str | int) -> Refusal | None:
        """A phone's move: the id of one of the seat's actions, or the number that is asked for."""
        return self.order(partial(self._dispatcher.answer, seat, question_id, answer), seat)

    def order(self, job: Job, seat: Seat | None = None) -> Refusal | None:
        """Do something to `session` as one input, as the Judge's page does."""
        for listener in self.on_order:
            listener()
        outcome: list[Refusal | None] = []
        self._turn(lambda: outcome.append(self._dispatcher.attempt(job, seat, click=seat)))
        return outcome[0]

    def rename(self, seat: Seat, name: str) -> None:
        """Raises `BadInput` for a name that is too long."""
        self._turn(partial(self.session.rename, seat, tidy_name(name)))

    def set_phoned(self, seats: frozenset[Seat]) -> None:
        """Say which seats a phone plays."""
        self._around.phoned = seats
        self._turn()

    def keep(self, name: str, value: object) -> None:
        """Store a value of another part's. `save_queue.recall` gives it back."""
        self._turn(partial(self.save_queue.keep, name, value))

    def enrol(self, enrolment: Enrolment) -> None:
        self.input_mapper.enrol(enrolment)
        self.keep("enrolment", enrolment)

    def show(self, poster: Poster | None) -> None:
        self._around.poster, self._around.touched = poster, self.clock.now()
        self._turn()

    def warn(self, text: str) -> None:
        self._turn(partial(self.notices.insist, str(verbatim(text))))

    def sound(self, cue: Cue, seat: Seat | None = None) -> None:
        self._turn(partial(self.notices.sound, cue, seat))

    def _turn(self, job: Job | None = None) -> None:
        self.session.let_sand_fall()
        if job:
            job()
        self._emit(self.notices.signals())
        self.input_mapper.settle(self.clock.now())
        self._follow_faults()
        self.notices.repeat()
        self._follow_stage()
        if not self.session.paused:
            names = self.input_mapper.enrolment.names
            for moved in self.input_mapper.occupancy.tell():
                self._dispatcher.guard(partial(self.router.moved, moved, names), moved.seat)
            self._follow_stage()
        self.session.keep()
        self.save_queue.keep("sensed", self.input_mapper.occupancy.known)
        self.save_queue.flush()
        self._emit(self.notices.signals() + self.save_queue.released())
        self._set_alarm()
        self._publish()

    def _read(self, reading: Reading, diverted: bool) -> None:
        inputs = self.input_mapper.read(reading)
        if diverted:
            self.input_mapper.occupancy.pass_over(
                each for each in inputs if isinstance(each, Moved)
            )
            return
        for each in inputs:
            self._dispatcher.take(each)

    def _follow_faults(self) -> None:
        faults = (*self.input_mapper.faults(), *([_NOT_SAVING] if self.save_queue.behind else []))
        known = {fault.name for fault in self._around.faults}
        self._around.faults = faults
        for fault in faults:
            if fault.name not in known:
                self.notices.warn(f"{verbatim(fault.text)}.")
                self.session.lose_device(fault.name, self._around.phoned)

    def _current_stage(self) -> object:
        match = self.session.match
        return self.session.paused, match and (match.standing.round, match.standing.phase)

    def _follow_stage(self) -> None:
        """A pause or a change of phase clears what was half done."""
        stage, keypads = self._current_stage(), self.router.keypads
        if stage != self._stage:
            self._stage = stage
            keypads.typed.clear()
            if self.session.paused or not self.session.match:
                keypads.loans.clear()
            if not self.session.paused:
                self.router.menu.close()
        for seat in [seat for seat in keypads.typed if not self.router.question(seat).number]:
            keypads.clear(seat)

    def _set_alarm(self) -> None:
        deadlines = (
            self.session.sand.deadline,
            self.notices.deadline,
            *self.input_mapper.deadlines,
        )
        self._alarm.set(min((due for due in deadlines if due is not None), default=None))

    def _emit(self, signals: list[Signal]) -> None:
        for signal in signals:
            for listener in self.on_signal:
                listener(signal)

    def _look(self) -> View:
        news = self.input_mapper.occupancy.news()
        return self._view_builder.build(self._around, self.notices.notice, news, self.clock.now())

    def _publish(self) -> None:
        if self.save_queue.veiled:
            return
        view = self._look()
        if view != self.view:
            self.view = view
            for listener in self.on_view:
                listener(view)
