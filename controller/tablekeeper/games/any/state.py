"""Any game's state and commands. Both are stored: a field may be added but never changed."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from tablekeeper.api.game import Change, Command, Event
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
    score: int = 0
    out: bool = False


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
    phase: Literal["play", "over"] = "play"
    round: int = 1
    reversed: bool = False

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
    """The rolls in the chart: those with no die held."""

    points: dict[Seat, int] = field(default_factory=dict)
    """What the seats that have scored in this round got in it."""
    scored: bool = False
    to_ask: tuple[Seat, ...] = ()
    """The seats whose scores the table is still to ask for. Meanwhile no clock runs."""

    @property
    def still_in(self) -> tuple[Seat, ...]:
        return tuple(seat for seat, player in self.players.items() if not player.out)

    @property
    def scores(self) -> dict[Seat, int]:
        return {seat: player.score for seat, player in self.players.items()}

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


def followed(change: Change[State], state: State, *events: Event) -> Change[State]:
    """The same step, with what came of it by itself."""
    return replace(change, state=state, events=(*change.events, *events))


class Timed(Command, frozen=True, kw_only=True):
    """A command that may stop a clock."""

    elapsed: float = 0.0
    """As `World.elapsed`."""


class EndTurn(Timed, frozen=True):
    seat: Seat


class TakeTurn(Timed, frozen=True):
    seat: Seat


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


class AskScores(Timed, frozen=True):
    pass


class SkipScore(Timed, frozen=True):
    seat: Seat


class StopAsking(Command, frozen=True):
    pass
