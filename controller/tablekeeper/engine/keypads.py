"""Each seat's half-typed number, and the loan of one keypad to another seat."""

from tablekeeper.api.gestures import ERASE, LARGEST_ENTRY, Key, Number
from tablekeeper.api.places import TABLE, Seat
from tablekeeper.api.questions import Ask, Question
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.text import _

NOTHING_TYPED = _("Type the number first, then press {enter}.")


class Keypads:
    """Gathers digits into numbers. A keypad is named by its seat, or is the `TABLE`'s."""

    def __init__(self) -> None:
        self.typed: dict[Seat, str] = {}
        self.loans: dict[Seat, Seat] = {}
        """From the keypad that is lent to the seat that it plays for."""
        self._last_used: Seat = TABLE

    def lend(self, seat: Seat) -> None:
        """Lend the keypad on which a key has just been pressed."""
        if self._last_used != seat:
            self.loans[self._last_used] = seat

    def key(self, keypad: Seat, seat: Seat, key: str, question: Question) -> Key | Number | None:
        """What a key amounts to for `seat`, or None if it only changed that seat's entry."""
        self._last_used = keypad
        typed, ask, shared = self.typed.get(seat, ""), question.number, keypad == TABLE
        if key == ERASE:
            self.clear(seat)
        elif ask is None or (not typed and _stands_alone(key, question, shared)):
            self.loans.pop(keypad, None)
            return Key(seat, key, shared)
        elif key == "*" and ask.signed and not typed:
            self.typed[seat] = "-"
        elif key == "*":
            self.clear(seat)
        elif key != "#":
            if not _too_long(typed, ask):  # one digit too many is enough to refuse it
                self.typed[seat] = typed + key
        else:
            self.loans.pop(keypad, None)
            self.clear(seat)
            if not typed.lstrip("-"):
                raise Refused(Code.NOTHING_TYPED, NOTHING_TYPED)
            return entered(seat, typed, ask)
        return None

    def clear(self, seat: Seat) -> None:
        self.typed.pop(seat, None)


def entered(seat: Seat, typed: str, ask: Ask) -> Number:
    """A number with too many digits is refused, from a keypad or a phone."""
    if _too_long(typed, ask):
        advice = _("Use a number from {low} to {high}.", low=ask.low, high=ask.high)
        raise Refused(Code.OUT_OF_RANGE, advice)
    return Number(seat, int(typed))


def _too_long(typed: str, ask: Ask) -> bool:
    return len(typed.lstrip("-")) > len(str(max(LARGEST_ENTRY, ask.high, -ask.low)))


def _stands_alone(key: str, question: Question, shared: bool) -> bool:
    """Whether the key means something of its own on an empty entry."""
    if key == "#" and (shared or (question.number and question.number.optional)):
        return True
    return key in "*#" and question.offers(key)
