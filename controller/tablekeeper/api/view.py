"""All that displays and pages may know, as plain data.

The engine builds it with messages, and hands it out with each `Text` in words, as a `str`.
Times are on the table's monotonic clock.
"""

from typing import Any, Literal

from msgspec import Struct

from tablekeeper.api.game import OVER, Correctable
from tablekeeper.api.places import Seat
from tablekeeper.api.questions import Action, Question
from tablekeeper.api.text import ENGLISH, Text


class ClockView(Struct, frozen=True):
    """A seat's own time, in a game that keeps one for each."""

    left: float | None
    used: float
    flagged: bool
    since: float | None = None
    """When it was so, if the clock is running."""
    delay: float = 0.0
    """The seconds after `since` in which `left` does not fall yet."""

    def used_at(self, now: float) -> float:
        return self.used + (0.0 if self.since is None else now - self.since)

    def left_at(self, now: float) -> float | None:
        if self.left is None or self.since is None:
            return self.left
        return self.left - max(0.0, now - self.since - self.delay)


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
    named: bool = False
    """Its name is a player's own, and not "Seat 2"."""
    clock: ClockView | None = None
    plays_as: Seat | None = None
    """The match's seat that those who sit here play. It differs if they moved after the end."""


class GlassView(Struct, frozen=True):
    seconds: int
    left: float
    at: float
    """When that much was left."""
    running: bool
    about: dict[str, int | None]
    seat: Seat | None = None
    """Whom it hurries."""
    delay: float = 0.0
    """The seconds after `at` in which no sand falls yet."""

    def left_at(self, now: float) -> float:
        fallen = max(0.0, now - self.at - self.delay) if self.running else 0.0
        return max(0.0, self.left - fallen)


class DieView(Struct, frozen=True):
    face: int
    """0 for a roll that was not of one numbered die. The game's scene has those."""
    at: float | None
    """When it was rolled. None for a roll from before a restart."""


Tone = Literal["news", "warning", "refused"]


class Notice(Struct, frozen=True):
    """A sentence to show for a while, beside whatever the table is asking."""

    text: Text
    tone: Tone
    seat: Seat | None
    at: float
    until: float
    kind: str = ""
    """That of the event that it announces, if any."""


class Fault(Struct, frozen=True):
    name: str
    text: Text


class PresetOffer(Struct, frozen=True):
    key: str
    """What chooses it."""
    name: str
    label: Text
    about: Text


class GameOffer(Struct, frozen=True):
    key: str
    title: Text
    fewest: int
    most: int
    starter: Text
    has_presets: bool = False


class MenuView(Struct, frozen=True):
    holder: Seat | None
    """Whose question is the menu, once a seat has taken it."""
    moved: tuple[str, ...]
    """What lies otherwise than the game knew, and will count on resuming."""
    restarted: Text
    """What a restart has cost, if that is why the table is paused."""


class Poster(Struct, frozen=True):
    """Takes the whole display, for something that is not play, such as set-up."""

    title: Text
    lines: tuple[Text, ...] = ()
    qr: str = ""
    """Text for a QR code. It is meant for the people at the table, so no page may get it."""
    buttons: tuple[Text, ...] = ()
    """What the table's own buttons do meanwhile, in their order. An idle one is empty."""
    rows: tuple[tuple[str, Text, Text], ...] = ()
    """A list to choose from: each row's key, its label, and a remark."""
    cursor: int = 0
    code: str = ""
    """Digits to show large. Like `qr`, they are for the people at the table alone."""


class SheetRow(Struct, frozen=True):
    round: int
    scores: dict[Seat, int] | None
    """None while they are secret."""
    detail: dict[str, Any]


class View(Struct, frozen=True):
    game: str
    title: str
    phase: str
    round: int | None
    headline: str
    """Who does what next."""
    seats: tuple[SeatView, ...]
    """All eight, joined or not."""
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
    match: str | None = None
    """The id of the match, while there is one."""
    revision: str = ""
    """Changes with each step, undo and redo, so that a page can say what it last saw."""
    preset: PresetOffer | None = None
    presets: tuple[Text, ...] = ()
    """In the lobby, a few of those that the game's key steps through, round the chosen one."""
    shelf_version: int = 0
    """The shelf is too long to be here. A page searches it again when this changes."""
    asking: Seat | None = None
    """The seat that the table's own keypad and pad act for."""
    turn: Seat | None = None
    correctables: tuple[Correctable, ...] = ()
    rulings: tuple[Action, ...] = ()
    """What a page may do without a seat."""
    undecided: bool = False
    """The game is over, and the table waits to be told who won."""
    all_lost: bool = False
    """People have said that nobody won."""
    has_room: bool = False
    """A latecomer could join."""
    can_call_off: bool = False
    """The game has had no step yet, so it can be dropped without a record."""
    can_show_result: bool = False
    """The lobby can go back to the last game's result."""
    language: str = ENGLISH
    """The table's own."""
    enter_key: str = "#"
    score_label: str = ""
    shared_keypad: bool = False
    """The table's own keypad is in use: no seat has keys, or it gave the latest one."""

    @property
    def stage(self) -> object:
        """Changes with a new game, round or phase, and with a pause and its end."""
        return self.match, self.round, self.phase, self.menu is None

    @property
    def in_play(self) -> bool:
        """A game has begun and is not over. It may be paused."""
        return self.match is not None and self.phase != OVER

    @property
    def joined(self) -> tuple[SeatView, ...]:
        return tuple(seat for seat in self.seats if seat.joined)

    def seat(self, number: Seat) -> SeatView:
        return self.seats[number - 1]
