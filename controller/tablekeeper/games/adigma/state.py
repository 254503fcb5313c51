"""Adigma's state and commands. Both are stored, so a field may be added but never changed."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct, field

from tablekeeper.api.game import Command
from tablekeeper.api.places import Kind, Seat
from tablekeeper.api.text import _

ENVELOPES = (1, 2, 3, 4, 5)
ENVELOPE = Kind("envelope", len(ENVELOPES), _("envelope"), _("envelopes"), docked=True)

Phase = Literal["prepare", "solve", "grade", "advance", "uncover", "over"]


class Reason(StrEnum):
    """Why this game refuses a move. The report's `refused` field holds these."""

    NOT_JUDGE = "not-judge"
    STILL_HOLDING = "still-holding"
    NO_CHALLENGE = "no-challenge"
    ENVELOPES_MISSING = "envelopes-missing"
    ENTRIES_MISSING = "entries-missing"
    TOO_FEW_COINS = "too-few-coins"
    PAST_DESTINATION = "past-destination"
    NO_SUCH_SQUARE = "no-such-square"
    SQUARE_USED = "square-used"


class Challenge(Struct, frozen=True):
    seat: Seat
    envelope: int
    overdue: bool = False
    let_go_by: Seat | None = None
    """Who let go of the envelope while this was open, if nobody has taken it since."""


class Solving(Struct, frozen=True):
    """The solve phase. An envelope that is neither free nor held is out."""

    free: tuple[int, ...] = ()
    holding: dict[Seat, int] = field(default_factory=dict)
    held: dict[Seat, tuple[int, ...]] = field(default_factory=dict)
    challenges: tuple[Challenge, ...] = ()
    """Oldest first."""
    glass_for: Seat | None = None
    """The challenger that the sand is running for."""
    turns: int = 0
    refused_shout: Seat | None = None
    first_takes: tuple[Seat, ...] = ()
    """The seats that had not held their present envelope before."""
    docking: tuple[int, ...] = ()
    """Envelopes that their docks sense while a pad still reads them."""
    turned_by_hand: bool = False
    """The glass is running, in a game that does not track envelopes."""

    def holder(self, envelope: int) -> Seat | None:
        return next((seat for seat, its in self.holding.items() if its == envelope), None)

    def challenge_of(self, seat: Seat | None) -> Challenge | None:
        return next((each for each in self.challenges if each.seat == seat), None)

    @property
    def overdue(self) -> tuple[int, ...]:
        return tuple(sorted(each.envelope for each in self.challenges if each.overdue))


class Uncovered(Struct, frozen=True):
    position: int
    number: int
    seats: tuple[Seat, ...]
    """Whom its surprise met."""
    round: int
    by_picture: bool = False
    """Only its surprise is known, so `number` may be that of another square with the same one."""


class State(Struct, frozen=True):
    seats: tuple[Seat, ...]
    judge: Seat
    coins: dict[Seat, int]
    squares: dict[Seat, int]
    phase: Phase = "prepare"
    round: int = 1
    solving: Solving = Solving()
    shouter: Seat | None = None
    entries: dict[Seat, int] = field(default_factory=dict)
    """Points in `grade`, by the seat that earned them; squares bought in `advance`."""
    uncovered: tuple[Uncovered, ...] = ()
    """In the order of their uncovering."""
    winners: tuple[Seat, ...] = ()


class Release(Command, frozen=True):
    seat: Seat
    on_pads: tuple[tuple[Seat, int], ...]
    free: tuple[int, ...]


class Take(Command, frozen=True):
    """The envelope arrived on the seat's pad."""

    seat: Seat
    envelope: int
    crowded: bool = False


class Want(Command, frozen=True):
    """The envelope's key: take it if it is free, and else challenge for it."""

    seat: Seat
    envelope: int


class Receive(Command, frozen=True):
    """The seat has the envelope that it challenged for."""

    seat: Seat


class Drop(Command, frozen=True):
    """Let go, or withdraw a challenge."""

    seat: Seat


class Slip(Command, frozen=True):
    """Take back a wrong key."""

    seat: Seat


class TurnGlass(Command, frozen=True):
    seat: Seat | None


class StopGlass(Command, frozen=True):
    seat: Seat | None


class Dock(Command, frozen=True):
    envelope: int
    on_pad: bool = False
    """A pad still reads it."""


class Undock(Command, frozen=True):
    envelope: int


class Shout(Command, frozen=True):
    seat: Seat


class Allow(Command, frozen=True):
    """Accept the last shout that was refused."""

    seat: Seat


class Grade(Command, frozen=True):
    seat: Seat
    points: int


class Advance(Command, frozen=True):
    seat: Seat
    squares: int


class Confirm(Command, frozen=True):
    seat: Seat


class Uncover(Command, frozen=True):
    number: int
    drawn: bool = False
    by_picture: bool = False
