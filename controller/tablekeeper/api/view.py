"""All that displays and pages may know, as plain data. Sentences here have their names filled in.

Times are on the table's monotonic clock.
"""

from typing import Any, Literal

from msgspec import Struct

from tablekeeper.api.places import Seat
from tablekeeper.api.questions import Question


class SeatView(Struct, frozen=True):
    number: Seat
    name: str
    joined: bool
    score: int | None
    """None outside a game, and while it is secret."""
    question: Question
    question_id: str
    """Changes when the question does, and never comes back."""
    typed: str
    phoned: bool
    lent_to: Seat | None


class GlassView(Struct, frozen=True):
    seconds: int
    left: float
    at: float
    """When that much was left."""
    running: bool
    about: dict[str, int | None]

    def left_at(self, now: float) -> float:
        return max(0.0, self.left - (now - self.at)) if self.running else self.left


class DieView(Struct, frozen=True):
    face: int
    at: float | None
    """When the roll was first shown. None for one from before a restart."""


Tone = Literal["news", "warning", "refused"]


class Notice(Struct, frozen=True):
    """A sentence to show for a while, beside whatever the table is asking."""

    text: str
    tone: Tone
    seat: Seat | None
    at: float
    until: float


class Fault(Struct, frozen=True):
    name: str
    text: str


class GameOffer(Struct, frozen=True):
    key: str
    title: str
    fewest: int
    most: int
    starter: str


class MenuView(Struct, frozen=True):
    holder: Seat | None
    """Whose question is the menu, once a seat has taken it."""
    moved: tuple[str, ...]
    """What lies otherwise than the game knew, and will count on resuming."""
    after_power_cut: bool


class Poster(Struct, frozen=True):
    """Takes the whole display, for something that is not play, such as set-up."""

    title: str
    lines: tuple[str, ...] = ()
    qr: str = ""
    """Text for a QR code. It is meant for the people at the table, so no page may get it."""
    buttons: tuple[str, ...] = ()
    """What the table's own buttons do meanwhile, in their order. An idle one is empty."""
    rows: tuple[tuple[str, str, str], ...] = ()
    """A list to choose from: each row's key, its label, and a remark."""
    cursor: int = 0


class SheetRow(Struct, frozen=True):
    round: int
    scores: dict[Seat, int] | None
    """None while they are secret."""
    detail: dict[str, Any]


class View(Struct, frozen=True):
    game: str
    title: str
    score_name: str
    phase: str
    round: int | None
    headline: str
    """Who does what next."""
    seats: tuple[SeatView, ...]
    """All five, joined or not."""
    starter: Seat | None
    winners: tuple[Seat, ...]
    scene: Any
    """The game's own `scene`; None in the lobby."""
    sheet: tuple[SheetRow, ...]
    games: tuple[GameOffer, ...]
    glass: GlassView | None
    glass_seconds: int
    """What the `glass` button would give."""
    die: DieView | None
    menu: MenuView | None
    """There while the table is paused."""
    steps: tuple[str, ...]
    """The latest steps that can be undone, oldest first."""
    redo: str | None
    notice: Notice | None
    faults: tuple[Fault, ...]
    poster: Poster | None
    muted: bool
    refused: str | None
    touched: float
    """When somebody last did anything."""
    fields: dict[str, Any]
    seat_fields: dict[Seat, dict[str, Any]]

    @property
    def joined(self) -> tuple[SeatView, ...]:
        return tuple(seat for seat in self.seats if seat.joined)

    def seat(self, number: Seat) -> SeatView:
        return self.seats[number - 1]
