"""The die game's state and commands. Both are stored: a field may be added but never changed."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct, field

from tablekeeper.api.game import Command
from tablekeeper.api.places import Seat

FACES = (1, 2, 3, 4, 5, 6)
SIT_OUT = 0


class Reason(StrEnum):
    """Why this game refuses a move. The report's `refused` field holds these."""

    GUESSES_MISSING = "guesses-missing"


class Rolled(Struct, frozen=True):
    result: int
    guesses: dict[Seat, int]
    """Without the seats that sat out."""

    @property
    def right(self) -> tuple[Seat, ...]:
        return tuple(seat for seat, guess in self.guesses.items() if guess == self.result)


class State(Struct, frozen=True):
    seats: tuple[Seat, ...]
    scores: dict[Seat, int]
    hits: dict[Seat, int]
    """Right guesses. A correction changes the score, and leaves these."""
    tries: dict[Seat, int]
    faces: tuple[int, ...] = (0,) * len(FACES)
    """How often each has come up."""
    phase: Literal["guess", "over"] = "guess"
    round: int = 1
    answers: dict[Seat, int] = field(default_factory=dict)
    """A face or `SIT_OUT`. They are secret until the roll."""
    last: Rolled | None = None
    starter: Seat | None = None

    @property
    def waited_for(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if seat not in self.answers)

    @property
    def guesses(self) -> dict[Seat, int]:
        return {seat: face for seat, face in sorted(self.answers.items()) if face != SIT_OUT}

    @property
    def can_roll(self) -> bool:
        return not self.waited_for and bool(self.guesses)


class Guess(Command, frozen=True):
    seat: Seat
    face: int
    """Or `SIT_OUT`."""


class Roll(Command, frozen=True):
    face: int
