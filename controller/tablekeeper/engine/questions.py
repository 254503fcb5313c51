"""What each seat is asked, and whether a phone's answer still means what its player saw."""

import os

from msgspec import Struct, field

from tablekeeper.api.gestures import Gesture, Key, Press, seat_of
from tablekeeper.api.places import SEATS, Seat
from tablekeeper.api.questions import BIG, Question
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.text import _, ngettext, who

_NUMBER = ""
"""In place of an action's id, this stands for any number."""


class _Offer(Struct, frozen=True):
    meaning: object
    since: int
    """The first of the seat's questions in which it meant that."""


class _Asked(Struct):
    question: Question = Question("")
    serial: int = 0
    moment: object = None
    offers: dict[str, _Offer] = field(default_factory=dict)
    lost_to: dict[str, tuple[range, Seat]] = field(default_factory=dict)
    """For an action that another seat took first: the questions that offered it, and that seat."""


class Questions:
    """Numbers the questions. A phone may answer an older one, if that answer has not changed."""

    def __init__(self) -> None:
        self._boot, self._serial = os.urandom(4).hex(), 0
        self._asked = {seat: _Asked() for seat in SEATS}
        self._latest: Gesture | None = None
        self._by_phone = False

    def __getitem__(self, seat: Seat) -> tuple[Question, str]:
        """With an id that changes with the question, and never comes back."""
        asked = self._asked[seat]
        return asked.question, f"{self._boot}-{asked.serial}"

    def note(self, gesture: Gesture, by_phone: bool = False) -> None:
        """It is about to be played, and so is the cause of what `follow` finds next."""
        self._latest, self._by_phone = gesture, by_phone

    def follow(self, questions: dict[Seat, Question], moment: object) -> None:
        """No answer outlasts its `moment`: the pause, or the match, its round and its phase."""
        gesture, self._latest = self._latest, None
        mover = seat_of(gesture) if gesture else None
        for seat, question in questions.items():
            asked = self._asked[seat]
            if (question, moment) == (asked.question, asked.moment):
                continue
            self._serial += 1
            # What a player has just done at the table is not overwritten from an old page.
            old = {} if seat == mover and not self._by_phone else asked.offers
            offers = {
                key: old[key] if key in old and old[key].meaning == it else _Offer(it, self._serial)
                for key, it in _meanings(question, moment).items()
            }
            if moment != asked.moment:
                asked.lost_to.clear()
            key = _action_of(gesture)
            if mover and seat != mover and key and key in old and offers.get(key) != old[key]:
                asked.lost_to[key] = range(old[key].since, self._serial), mover
            asked.question, asked.serial = question, self._serial
            asked.moment, asked.offers = moment, offers

    def check(self, seat: Seat, question_id: str, answer: str | int) -> Question:
        """The seat's present question. Raises `Refused` if the answer was meant for another."""
        question, current = self[seat]
        if question_id == current:
            return question
        asked, key = self._asked[seat], answer if isinstance(answer, str) else _NUMBER
        boot, _dash, serial = question_id.partition("-")
        seen = int(serial[:20]) if boot == self._boot and serial.isdecimal() else 0
        if key in asked.offers and asked.offers[key].since <= seen < asked.serial:
            return question
        offered_in, rival = asked.lost_to.get(key, ((), None))
        if rival and seen in offered_in:
            advice = ngettext("{player} was first.", "{player} were first.", player=who(rival))
            raise Refused(Code.STALE_QUESTION, advice)
        raise Refused(Code.STALE_QUESTION, _("The table has moved on. Look again."))


def _meanings(question: Question, moment: object) -> dict[str, object]:
    context = moment, question.topic, question.prompt
    meanings: dict[str, object] = {
        each.id: (each, moment if each.steady else context) for each in question.actions
    }
    if ask := question.number:
        meanings[_NUMBER] = ask.label, moment if ask.steady else context
    return meanings


def _action_of(gesture: Gesture | None) -> str | None:
    match gesture:
        case Press():
            return BIG
        case Key(key=key):
            return key
    return None
