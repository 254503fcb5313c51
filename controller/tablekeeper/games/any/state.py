"""Any game's state and commands. Both are stored: `upgrade` converts the older states."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tablekeeper.api.game import Command
from tablekeeper.api.places import Seat
from tablekeeper.games.any.dice import Face


class Refusal(StrEnum):
    NO_ROLLS_LEFT = "no-rolls-left"
    BAD_DICE = "bad-dice"


class Player(Struct, frozen=True, omit_defaults=True):
    """Times are in seconds. Those of a running turn are added when its clock stops."""

    left: float | None
    """None if the clock does not run down."""
    used: float = 0.0
    longest: float = 0.0
    flagged: bool = False
    turns: int = 0
    round: int = 0
    """That of its latest turn."""
    out: bool = False
    cells: tuple[int | None, ...] = ()
    """Its column of the sheet as entered, from `State.first_row` to its last full cell."""
    other_points: int = 0
    """What is in no cell, such as the points of the rounds that have left the sheet."""


class Throw(Struct, frozen=True, omit_defaults=True):
    """Dice as they lie."""

    number: int
    """Counts the rolls of the whole game."""
    seat: Seat | None
    faces: tuple[Face, ...]
    notation: str = ""
    """Only for a roll of other dice than the game's own."""


class State(Struct, frozen=True, omit_defaults=True):
    players: dict[Seat, Player]
    starter: Seat
    first_row: int
    """The oldest row that is still on the sheet, counted from 1."""
    phase: Literal["play", "over"] = "play"
    round: int = 1
    begun: bool = False
    """Something has been played in this round, so it counts if the game ends now."""
    chosen: tuple[Seat, ...] | None = None
    """The winners, once people have said who they are."""
    by_score_alone: bool = False
    """It began in a release where a seat that had dropped out could win."""

    order: tuple[Seat, ...] = ()
    """Empty while it is that of the seats."""
    reversed: bool = False
    sitting_out: tuple[Seat, ...] = ()
    """The seats that have passed in this round, or answered this question wrongly."""
    lined_up: tuple[Seat, ...] = ()
    """Between rounds: the seats that have pressed for their place in the next one."""
    timeouts: int = 0
    """The turns that have run out since anybody did anything."""

    turn: Seat | None = None
    glass: int = 0
    """Counts the times that a clock was started."""
    spent: float = 0.0
    """The seconds of this turn that were charged before the clock last stopped."""

    throw: Throw | None = None
    """The last roll of the game's own dice."""
    other_throw: Throw | None = None
    """A later roll of other dice."""
    fresh: bool = False
    """The last roll of either kind still matters: no turn, round or call for scores came since."""
    rolls: int = 0
    """Rolls of the game's own dice in this turn."""
    held: tuple[int, ...] = ()
    """Places among the dice, from 0."""
    stopped: bool = False
    """The turn's seat has given up its other rolls."""
    dealt: str = "0"
    """In hexadecimal, a bit for each card that has left the deck of balanced dice."""
    counts: tuple[int, ...] = ()
    """The height of each bar of the chart."""
    counted: int = 0
    """The rolls in the chart."""

    to_ask: tuple[Seat, ...] = ()
    """The seats whose scores the table is still to ask for. Meanwhile no clock runs."""
    asked_row: int = 0
    """The round that those scores are for."""
    closed_by: Seat | None = None
    """The seat whose score closed the last round, until anything else happens."""

    @property
    def still_in(self) -> tuple[Seat, ...]:
        return tuple(seat for seat, player in self.players.items() if not player.out)

    @property
    def in_order(self) -> tuple[Seat, ...]:
        """Every seat as the turn goes round, from the starter."""
        seats = (self.order or tuple(sorted(self.players)))[:: -1 if self.reversed else 1]
        first = seats.index(self.starter)
        return seats[first:] + seats[:first]

    @property
    def running(self) -> Seat | None:
        """The seat whose clock runs."""
        return None if self.to_ask else self.turn

    @property
    def shown_throw(self) -> Throw | None:
        return self.other_throw or self.throw

    @property
    def throws(self) -> int:
        return self.shown_throw.number if self.shown_throw else 0

    def having(self, seat: Seat, player: Player) -> "State":
        return replace(self, players={**self.players, seat: player})


class Timed(Command, frozen=True, kw_only=True):
    """A command that may stop a clock."""

    elapsed: float = 0.0
    """As `World.elapsed`."""


class EndTurn(Timed, frozen=True):
    seat: Seat


class TakeTurn(Timed, frozen=True):
    seat: Seat


class Pass(Timed, frozen=True):
    seat: Seat


class LineUp(Command, frozen=True):
    seat: Seat


class StartRound(Command, frozen=True):
    pass


class SetOrder(Timed, frozen=True):
    seats: tuple[Seat, ...]


class RollOrder(Timed, frozen=True):
    rolls: dict[Seat, int]


class NextQuestion(Timed, frozen=True):
    pass


class JudgeAnswer(Timed, frozen=True):
    right: bool


class DropOut(Timed, frozen=True):
    seat: Seat


class ComeBack(Command, frozen=True):
    seat: Seat


class Reverse(Command, frozen=True):
    pass


class DrawStarter(Command, frozen=True):
    seat: Seat


class Roll(Command, frozen=True):
    sides: tuple[int, ...]
    """For each die that is not held, which of its faces came up, from 0."""


class RollOther(Command, frozen=True):
    seat: Seat
    notation: str
    sides: tuple[int, ...]


class Hold(Command, frozen=True):
    """Holds a die, or releases it."""

    place: int


class StopRolling(Command, frozen=True):
    seat: Seat


class Score(Timed, frozen=True):
    seat: Seat
    points: int
    mends: bool = False
    """It puts right the score that has just closed a round."""


class SetCell(Timed, frozen=True):
    seat: Seat
    row: int
    value: int | None


class TakeRow(Timed, frozen=True):
    """Scores the turn's dice in a row."""

    seat: Seat
    row: int


class AskScores(Timed, frozen=True):
    pass


class SkipScore(Timed, frozen=True):
    seat: Seat


class StopAsking(Command, frozen=True):
    pass
