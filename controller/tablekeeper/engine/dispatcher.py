"""Receives each input: clicks for it, hands it to the referee, and tells of a refusal."""

from functools import partial

from msgspec import Struct

from tablekeeper.api.gestures import BUTTONS, Button, Key, Moved, Number, Press
from tablekeeper.api.places import STRANGER, TOKEN, Seat
from tablekeeper.api.questions import BIG
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.signals import Cue
from tablekeeper.api.text import named
from tablekeeper.clock import Clock, Job
from tablekeeper.engine.notices import Notices
from tablekeeper.engine.router import Router
from tablekeeper.engine.session import Session
from tablekeeper.engine.view_builder import Surroundings, ViewBuilder
from tablekeeper.sensing.input_mapper import Input, Trouble


class Refusal(Struct, frozen=True):
    code: str
    advice: str


class Dispatcher:
    def __init__(
        self,
        session: Session,
        router: Router,
        notices: Notices,
        view_builder: ViewBuilder,
        around: Surroundings,
        clock: Clock,
    ) -> None:
        self._session = session
        self._router = router
        self._notices = notices
        self._view_builder = view_builder
        self._around = around
        self._clock = clock

    def take(self, each: Input) -> None:
        router = self._router
        match each:
            case Key(keypad, key):
                seat = router.keypads.acting_for(keypad)
                self.attempt(partial(router.key, keypad, key), seat, click=keypad)
            case Press(button):
                seat = router.keypads.press(button)
                self.attempt(partial(router.handle, Press(seat)), seat)
            case Button():
                self.attempt(partial(router.handle, each), None)
            case Moved():
                self._arrive(each)
            case Trouble(advice, where):
                self._notices.warn(advice, where)

    def answer(self, seat: Seat, question_id: str, answer: str | int) -> None:
        question, current = self._view_builder.ask(seat)
        if question_id != current:
            raise Refused(Code.STALE_QUESTION, "The table has moved on. Look again.")
        if isinstance(answer, int) and question.number and answer >= 0:
            self._router.handle(Number(seat, answer))
        elif isinstance(answer, int) or not question.offers(answer):
            raise Refused(Code.WRONG_PHASE)
        elif answer in BUTTONS:
            self._router.handle(Button(answer))
        else:
            self._router.handle(Press(seat) if answer == BIG else Key(seat, answer))
        self._router.keypads.clear(seat)

    def attempt(self, job: Job, seat: Seat | None, click: Seat | None = None) -> Refusal | None:
        """Do what somebody asked for, with a click at `click`, or else on the table's buzzer."""
        self._around.refused, self._around.touched = None, self._clock.now()
        self._notices.drop_advice(seat)
        self._notices.sound(Cue.CLICK, click)
        return self.guard(job, seat)

    def guard(self, job: Job, seat: Seat | None) -> Refusal | None:
        """Do a job, and if it is refused, say so at that seat."""
        try:
            job()
        except Refused as refused:
            waiting_for = self._router.question(seat).prompt if seat else self._router.headline()
            advice = str(refused.advice) or f"Not now. {waiting_for}"
            self._around.refused = refused.code.value
            self._notices.sound(Cue.REFUSED, seat)
            self._notices.say(advice, "refused", seat)
            if seat:
                self._router.keypads.clear(seat)
            return Refusal(refused.code, named(advice, self._session.lobby.names))
        return None

    def _arrive(self, moved: Moved) -> None:
        """Greet an arrival. It is played with the rest of the news, at the end of the turn."""
        self._around.touched = self._clock.now()
        self._notices.sound(Cue.CHIRP if moved.thing == TOKEN else Cue.CLICK, moved.seat)
        if moved.seat:
            self._around.refused = None
            self._notices.drop_advice(moved.seat)
        if moved.thing == STRANGER:
            self._notices.warn("The table does not know this sticker. Use the keys.", moved.seat)
        elif self._session.paused:
            self.guard(partial(self._router.check_tap_in_pause, moved), moved.seat)
