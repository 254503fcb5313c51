"""The state and commands of The Mediums. They are stored: a field may be added, never changed."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct

from tablekeeper.api.game import Command
from tablekeeper.api.places import Seat
from tablekeeper.games.mediums.settings import CENTRE, COLOURS, DEALT

COUNT: Seat = 0

Tokens = dict[str, dict[Seat, int]]
"""For each colour, the space of each seat's token."""


class Reason(StrEnum):
    """Why this game refuses a move. The report's `refused` field holds these."""

    NOT_YOUR_TURN = "not-your-turn"
    CARD_PLAYED = "card-played"
    COLOUR_EXHAUSTED = "colour-exhausted"
    MUST_MOVE = "must-move"
    NO_SUCH_SPACE = "no-such-space"
    SPACE_TAKEN = "space-taken"
    BOARD_DIFFERS = "board-differs"


class Card(Struct, frozen=True, omit_defaults=True):
    colour: str
    number: int | None = None
    """Which of that colour it is, if it was tapped."""


class Spot(Struct, frozen=True):
    """A numbered space on one of the boards."""

    colour: str
    space: int


class Entry(Struct, frozen=True):
    """A number given at the end of a round whose turns were not tracked."""

    colour: str
    seat: Seat
    """Whose token's space it is, or `COUNT` for the number of cards of that colour."""
    value: int
    by: Seat = 0
    """Who entered it."""


class State(Struct, frozen=True):
    seats: tuple[Seat, ...]
    first: Seat
    """Who plays first in this round."""
    scores: dict[Seat, int]
    tokens: Tokens
    began: int
    """The table's count of arrivals when the round began. A token with no more is left over."""
    phase: Literal["play", "tally", "scored", "over"] = "play"
    round: int = 1
    cards: tuple[Card, ...] = ()
    """Played in this round, oldest first."""
    moves: int = 0
    card_at: int = 0
    """The table's count of arrivals when the latest card was played."""
    early: tuple[Spot, ...] = ()
    """Where a token landed before this turn's card was played."""
    entries: tuple[Entry, ...] = ()
    """Oldest first."""
    last_points: dict[Seat, int] = {}
    """What the round before this one came to."""

    @property
    def moving(self) -> str | None:
        """The colour of the board on which a token has yet to be moved."""
        return self.cards[-1].colour if len(self.cards) > self.moves else None

    @property
    def turn(self) -> Seat:
        """Who must play or move."""
        return self.player_of(self.moves)

    @property
    def next_to_play(self) -> Seat | None:
        """Who plays the next card. While a token is being moved, that is not the mover."""
        return self.player_of(len(self.cards)) if len(self.cards) < DEALT else None

    @property
    def played(self) -> dict[str, int]:
        colours, counts = [card.colour for card in self.cards], self.counts
        if len(counts) == len(COLOURS) - 1:
            counts[COLOURS[-1]] = DEALT - sum(counts.values())
        return {colour: counts.get(colour, colours.count(colour)) for colour in COLOURS}

    @property
    def counts(self) -> dict[str, int]:
        """The numbers of cards that have been entered."""
        return {entry.colour: entry.value for entry in self.entries if entry.seat == COUNT}

    @property
    def round_is_done(self) -> bool:
        return self.moves == DEALT

    def player_of(self, card: int) -> Seat:
        """Who plays the round's card with this index."""
        return self.seats[(self.seats.index(self.first) + card) % len(self.seats)]

    def hand(self, seat: Seat) -> int:
        played = sum(self.player_of(card) == seat for card in range(len(self.cards)))
        return DEALT // len(self.seats) - played

    def right_of(self, seat: Seat) -> Seat:
        """Who gets the cards that this seat passes."""
        return self.seats[self.seats.index(seat) - 1]

    def tokens_of(self, seat: Seat) -> dict[str, int]:
        return {colour: spaces[seat] for colour, spaces in self.tokens.items()}

    def occupants(self, colour: str) -> dict[int, Seat]:
        """Whose token is on each numbered space that has one."""
        return {space: seat for seat, space in self.tokens[colour].items() if space != CENTRE}


class Sight(Struct, frozen=True, omit_defaults=True):
    """What one board's sensors show."""

    covered: tuple[int, ...] = ()
    left_over: tuple[int, ...] = ()
    """Of those, the ones that have been covered since before the round began."""
    unknown: tuple[int, ...] = ()
    """Spaces whose sensor is missing or down."""
    strays: tuple[int, ...] = ()
    """Covered in this round, but not in this turn or not on the board of its card."""


class Stray(Struct, frozen=True):
    """A token on a space that is nobody's move."""

    colour: str
    space: int
    owner: Seat | None = None
    """Whose token is missing from its own space. With none, it came from the centre."""


class Play(Command, frozen=True):
    seat: Seat
    card: Card
    sight: Sight = Sight()
    """Of the board on which the last player is still moving, if any."""
    arrivals: int = 0
    strays: tuple[Stray, ...] = ()
    """Tokens that were moved ahead of this card, on other boards than its own."""


class Land(Command, frozen=True):
    """A token landed on a free space before the turn's card was played."""

    spot: Spot


class Misplace(Command, frozen=True):
    """A token landed on another board than the card's."""

    strays: tuple[Stray, ...]


class Move(Command, frozen=True):
    """The mover typed the space."""

    space: int


class Settle(Command, frozen=True):
    """The mover lets the board count as it stands."""

    sight: Sight


class EndRound(Command, frozen=True):
    """All cards have been played, in a game that does not track turns."""


class Enter(Command, frozen=True):
    entry: Entry


class TakeBack(Command, frozen=True):
    """Forget a seat's latest entry, or with None, from the table's own keypad, anybody's."""

    seat: Seat | None = None


class Deal(Command, frozen=True):
    """Start the next round."""

    arrivals: int


def all_in_the_centre(seats: tuple[Seat, ...]) -> Tokens:
    return {colour: dict.fromkeys(seats, CENTRE) for colour in COLOURS}
