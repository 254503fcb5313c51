"""Each seat's half-typed number, and the loan of one seat's keys to another."""

from tablekeeper.api.gestures import Key, Number
from tablekeeper.api.places import Seat
from tablekeeper.api.questions import Question
from tablekeeper.api.refusals import Code, Refused

DIGITS = 3
LARGEST_ENTRY = 10**DIGITS - 1


class Keypads:
    def __init__(self) -> None:
        self.typed: dict[Seat, str] = {}
        self.loans: dict[Seat, Seat] = {}
        """From the lender to the seat that it plays for."""

    def acting_for(self, seat: Seat) -> Seat:
        return self.loans.get(seat, seat)

    def press(self, keypad: Seat) -> Seat:
        """Whose big button this one is, which ends a loan."""
        return self.loans.pop(keypad, keypad)

    def key(self, keypad: Seat, key: str, question: Question) -> Key | Number | None:
        """What a key amounts to, or None if it only changed the entry."""
        seat = self.acting_for(keypad)
        typed = self.typed.get(seat, "")
        if question.number is None or (not typed and _stands_alone(key, question)):
            return Key(self.press(keypad), key)
        if key == "*":
            self.clear(seat)
        elif key != "#":
            self.typed[seat] = (typed + key)[:DIGITS]
        else:
            self.clear(self.press(keypad))
            if not typed:
                raise Refused(Code.NOTHING_TYPED, "Type the number first, then press #.")
            return Number(seat, int(typed))
        return None

    def clear(self, seat: Seat) -> None:
        self.typed.pop(seat, None)


def _stands_alone(key: str, question: Question) -> bool:
    """Whether the key means something of its own on an empty entry."""
    if key == "#" and question.number and question.number.optional:
        return True
    return key in "*#" and question.offers(key)
