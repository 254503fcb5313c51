"""Takes each input to the topmost mode that wants it, and tells of a refusal."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec import Struct
from msgspec.structs import replace

from tablekeeper.api.gestures import (
    BUTTONS,
    ERASE,
    Button,
    Gesture,
    Key,
    Moved,
    Press,
    seat_of,
)
from tablekeeper.api.places import SEATS, STRANGER, TABLE, TABLE_PAD, TOKEN, Seat, pad
from tablekeeper.api.questions import BIG, Question
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.signals import Cue, Signal
from tablekeeper.api.text import Message, _, message
from tablekeeper.devices.readings import KeyPress, Reading, Switch
from tablekeeper.engine.game_errors import GameError
from tablekeeper.engine.keypads import NOTHING_TYPED, Keypads, entered
from tablekeeper.engine.modes.stack import ModeStack
from tablekeeper.engine.questions import Questions
from tablekeeper.engine.session import Session
from tablekeeper.engine.subscribers import Subscribers
from tablekeeper.sensing.input_mapper import Input, Trouble

_MENU = Button("menu")
_WHICH_SEAT = _("Which seat? Press its number.")
_WHICH_SEAT_SECONDS = 60.0


class Refusal(Struct, frozen=True):
    code: str
    advice: Message
    path: tuple[str, ...] = ()
    """The field of a form that is at fault."""


class Answer(Struct, frozen=True):
    """A phone's move: the id of one of the seat's actions, or the number that is asked for."""

    mover: Seat
    question_id: str
    answer: str | int
    text: str = ""


class Router:
    """Decides whom an input is from, what it amounts to, and which mode gets it."""

    def __init__(
        self, session: Session, modes: ModeStack, keypads: Keypads, subscribers: Subscribers
    ) -> None:
        self.refusal: Refusal | None = None
        """Of the last key, press or tap."""
        self.questions = Questions()
        self.last_keypad: Seat | None = None
        self._session = session
        self.modes = modes
        self.keypads = keypads
        self._notices = session.notices
        self._subscribers = subscribers
        self._asking_which_seat = False
        self._shared_seat: Seat | None = None
        """Whom the table's own keypad last typed for."""
        self._stage = self._current_stage()

    def read(self, reading: Reading) -> None:
        """Play what a device reported, unless an exclusive mode takes it."""
        session = self._session
        if isinstance(reading, KeyPress | Switch):
            session.hourglass.confirm()
        inputs, exclusive = session.sensing.read(reading), session.opened.exclusive
        if exclusive and not isinstance(reading, Switch):
            session.sensing.occupancy.pass_over(each for each in inputs if isinstance(each, Moved))
        self._subscribers.tell("reading", reading)
        with self.guard(None):
            self.modes.from_the_top[0].read(reading, inputs)
        if not exclusive:
            self._route(inputs)

    def _route(self, inputs: Sequence[Input]) -> None:
        for each in inputs:
            if isinstance(each, Trouble):
                self._notices.warn(each.advice, each.seat)
            elif isinstance(each, Moved):
                self._greet(each)
            else:
                origin = None if isinstance(each, Button) else each.seat
                seat = None if origin is None else self._acting_for(origin)
                self.acknowledge(seat, click=origin if isinstance(each, Key) else None)
                with self.guard(seat):
                    if (gesture := self._gesture(each, seat)) is None:
                        continue
                    self.questions.note(gesture)
                    for mode in self.modes.from_the_top:
                        if self._pause_or_resume(gesture) or mode.handle(gesture):
                            break
                    else:
                        self._refuse_as_meaningless(gesture)

    def answer(self, answer: Answer) -> None:
        self.follow()
        seat = answer.mover
        question = self.questions.check(seat, answer.question_id, answer.answer)
        gesture = _as_gesture(question, seat, answer.answer, answer.text)
        self.questions.note(gesture, by_phone=True)
        if not any(mode.handle(gesture) for mode in self.modes.from_the_top):
            self._refuse_as_meaningless(gesture)
        self.keypads.clear(seat)

    def play_move(self, moved: Moved) -> None:
        """Play a thing's move. The table's own pad stands for that of the seat that is asked."""
        match = self._session.match
        with self.guard(moved.seat):
            if match and moved.place == TABLE_PAD:
                if not (moved.arrived and (seat := match.asking())):
                    return
                moved = replace(moved, place=pad(seat))
            self.questions.note(moved)
            for mode in self.modes.from_the_top:
                if mode.moved(moved):
                    return

    def acknowledge(self, seat: Seat | None, click: Seat | None) -> None:
        """Somebody asks for something. It clicks at once, at `click` or on the table's buzzer."""
        self._subscribers.tell("signal", Signal(Cue.CLICK, click or None))
        self.refusal, self._session.touched = None, self._session.hourglass.now
        self._notices.drop_advice(seat)

    @contextmanager
    def guard(self, seat: Seat | None) -> Iterator[None]:
        """If what is inside is refused, say so at that seat."""
        try:
            yield
        except (Refused, GameError) as error:
            self.refuse(error, seat)

    def refuse(self, error: Refused | GameError, seat: Seat | None) -> Refusal:
        if isinstance(error, GameError):
            fault = _("{game} has a fault, and could not do that.", game=self._session.game.title)
            error = Refused(Code.GAME_ERROR, fault)
        if not (advice := error.advice):
            waiting_for = self.modes.question(seat).prompt if seat else self.modes.headline()
            advice = _("Not now. {prompt}", prompt=message(waiting_for))
        self.refusal = Refusal(error.code.value, message(advice))
        self._notices.sound(Cue.REFUSED, seat)
        self._notices.say(advice, "refused", seat)
        if seat:
            self.keypads.clear(seat)
        return self.refusal

    def follow(self) -> None:
        """Keep up with the session. A pause or a change of phase clears what was half done."""
        session, keypads, stage = self._session, self.keypads, self._current_stage()
        if stage != self._stage:
            self._stage, self._asking_which_seat = stage, False
            keypads.typed.clear()
            if session.paused or not session.match:
                keypads.loans.clear()
        if self._shared_seat and self._shared_seat != self._acting_for(TABLE):
            keypads.clear(self._shared_seat)
            self._shared_seat = None
        round_ = session.match.standing.round if session.match else None
        questions = {seat: self.modes.question(seat) for seat in SEATS}
        self.questions.follow(questions, (stage, round_))
        for seat, question in questions.items():
            if question.number is None:
                keypads.clear(seat)

    def _current_stage(self) -> object:
        match = self._session.match
        playing = match and (match.record.id, match.standing.phase)
        return self._session.paused, playing

    def _acting_for(self, keypad: Seat) -> Seat | None:
        """None for the table's own keypad while it acts for nobody."""
        if keypad in self.keypads.loans or keypad != TABLE:
            return self.keypads.loans.get(keypad, keypad)
        session = self._session
        if session.paused or (session.match and session.match.over):
            return session.menu_holder or (*session.seats, SEATS[0])[0]
        with self.guard(None):
            return session.match.asking() if session.match else None
        return None

    def _gesture(self, each: Key | Press | Button, seat: Seat | None) -> Gesture | None:
        """What a key or a press amounts to. None if it is only part of something."""
        if isinstance(each, Button):
            return each
        if isinstance(each, Key):
            self.last_keypad = each.seat
        if seat is None:
            return self._gesture_of_nobody(each)
        if isinstance(each, Key):
            self._shared_seat = seat if each.seat == TABLE else self._shared_seat
            return self.keypads.key(each.seat, seat, each.key, self.modes.question(seat))
        self.keypads.loans.pop(each.seat, None)
        return Press(seat)

    def _gesture_of_nobody(self, each: Key | Press) -> Gesture | None:
        """The table's own keypad, while nobody is asked: its big button asks whose it is."""
        session = self._session
        was_asking, self._asking_which_seat = self._asking_which_seat, isinstance(each, Press)
        if isinstance(each, Press):
            self._notices.say(_WHICH_SEAT, seconds=_WHICH_SEAT_SECONDS)
            return None
        if was_asking:
            self._notices.clear()
        if each.key == ERASE or (was_asking and each.key == "*"):
            return None
        if was_asking and each.key.isdigit():
            if int(each.key) not in SEATS:
                raise Refused(Code.OUT_OF_RANGE, _("There is no seat {number}.", number=each.key))
            return Press(int(each.key))
        if session.match and each.key != "#":
            raise Refused(Code.WRONG_PHASE)
        seat = session.match.record.starter if session.match else (*session.seats, SEATS[0])[0]
        return Key(seat, each.key, shared=True)

    def _pause_or_resume(self, gesture: Gesture) -> bool:
        """The `menu` button works in every mode that is not asking what it should do."""
        poster = gesture == _MENU and self.modes.poster()
        if gesture != _MENU or (poster and poster.buttons):
            return False
        if self._session.paused:
            self._session.resume(in_doubt=True)  # it may be a hold, which pauses again
        else:
            self._session.pause()
        self._notices.sound(Cue.ACCEPTED)
        return True

    def _refuse_as_meaningless(self, gesture: Gesture) -> None:
        self._session.check_playing(seat_of(gesture))
        if isinstance(gesture, Key) and gesture.shared and self.modes.question(gesture.seat).number:
            raise Refused(Code.NOTHING_TYPED, NOTHING_TYPED)
        raise Refused(Code.WRONG_PHASE)

    def _greet(self, moved: Moved) -> None:
        """Sound an arrival. It is played with the rest of the news, at the end of the turn."""
        self._session.touched = self._session.hourglass.now
        self._notices.sound(Cue.CHIRP if moved.thing == TOKEN else Cue.CLICK, moved.seat)
        if moved.seat or moved.place == TABLE_PAD:
            self.refusal = None
            self._notices.drop_advice(moved.seat)
        if moved.thing == STRANGER:
            self._notices.warn(_("The table does not know this tag. Use the keys."), moved.seat)
        elif self._session.paused:
            self.play_move(moved)


def _as_gesture(question: Question, seat: Seat, answer: str | int, text: str) -> Gesture:
    if isinstance(answer, int) and question.number and (answer >= 0 or question.number.signed):
        return entered(seat, str(answer), question.number)
    action = next((each for each in question.actions if each.id == answer), None)
    if action is None or action.keypad_only:
        raise Refused(Code.WRONG_PHASE)
    if action.id in BUTTONS:
        return Button(action.id)
    if action.id == BIG:
        return Press(seat)
    return Key(seat, action.id, text=text if action.takes_text else "")
