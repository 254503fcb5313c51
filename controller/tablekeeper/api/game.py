"""What a game must provide. The table does the rest: seats, keypads, sand, undo and storage."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from enum import StrEnum
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, ClassVar, Generic, Literal, TypeVar

from msgspec import Struct

from tablekeeper.api.gestures import KEYS, Button, Gesture, Key, Press, Senses, World
from tablekeeper.api.places import SEATS, Kind, Seat
from tablekeeper.api.questions import BIG, Action, Question
from tablekeeper.api.refusals import Refused
from tablekeeper.api.section import Section
from tablekeeper.api.signals import Cue, Light
from tablekeeper.api.text import Message, Text, _, message, verbatim, who

S = TypeVar("S")

LOBBY = "lobby"
OVER = "over"


class Command(Struct, frozen=True, tag_field="do", tag=str.lower):
    """One move, holding all that it needs from chance and the sensors. It is stored as JSON."""


class TimeUp(Command, frozen=True):
    """The sand of the game's `Glass` ran out."""


class End(Command, frozen=True):
    """The menu ends the game."""

    elapsed: float = 0.0
    """As `World.elapsed`."""


class Correct(Command, frozen=True):
    """The menu sets one of the game's `Correctable`s. The value is within its range."""

    seat: Seat
    field: str
    value: int
    elapsed: float = 0.0
    """As `World.elapsed`."""
    row: int = 0
    """For a `Correctable` that has `rows`."""


class Decide(Command, frozen=True):
    """People say who won, in a game that `asks_who_won`. If it is not over yet, this ends it."""

    winners: tuple[Seat, ...]
    elapsed: float = 0.0
    """As `World.elapsed`."""


class Admit(Command, frozen=True):
    """A seat joins a running game that `admits_latecomers`."""

    seat: Seat
    score: int = 0


class Event(Struct, frozen=True, omit_defaults=True):
    """Something that followed from a command. History lists these, so `text` holds no secret."""

    kind: str
    text: Text = ""
    seat: Seat | None = None
    cue: Cue | None = None
    announce: bool = False
    """Show the text on the display for a few seconds."""
    detail: dict[str, Any] = {}
    """Plain JSON for other programs, such as a roll's faces. It holds no secret either."""


class Row(Struct, frozen=True, omit_defaults=True):
    """A line of the score sheet. Lists that grow are kept as rows, outside the state.

    A later row for the same round, after a correction, stands in place of the earlier one.
    """

    round: int
    scores: dict[Seat, int]
    """The running totals."""
    detail: dict[str, Any] = {}
    """Plain JSON, with nothing secret in it."""
    note: Text = ""
    """What a final step revealed, for the history to tell beside its events."""


class SheetLine(Struct, frozen=True):
    """A round or a named category of a game's `score_sheet`."""

    name: str | None
    """None for a round."""
    cells: dict[Seat, int | None]
    """The points of this line alone."""
    counts: bool = True
    """False for a line that is not in the score, such as a tie-break."""


class Change(Struct, Generic[S], frozen=True):
    state: S
    events: tuple[Event, ...] = ()
    step: Text = ""
    """If this is a step, what to call it after "Undo", such as "Ada's shout"."""
    final: bool = False
    """The step revealed chance: it cannot be undone, and is not shown until it is on disk."""
    row: Row | None = None
    rolled: int | tuple[int | str, ...] | None = None
    """The face for the table's die to show, or the faces of several dice."""
    pauses: bool = False
    """The table pauses after it. Only for `TimeUp`, when nobody seems to be there."""


WonBy = Literal["highest", "lowest", "chosen", "co-op"]


class Standing(Struct, frozen=True):
    phase: str
    round: int
    scores: dict[Seat, int]
    winners: tuple[Seat, ...] = ()
    secret: bool = False
    """The scores must reach no display or page."""
    turn: Seat | None = None
    """Whose turn it is, in a game of turns."""
    lowest_wins: bool = False
    won_by: WonBy = "highest"
    scored: bool = True
    """False while nobody has a score, so that the zeros mean nothing."""
    decided: bool = False
    """People have said who won. With no winners, everybody has then lost."""


class Glass(Struct, frozen=True):
    """The hourglass that should be running."""

    turn: int
    """Whenever this changes, the table turns the glass anew."""
    seconds: int
    """What a full glass holds. With 0 there is no sand, and the table only measures the time."""
    seat: Seat | None = None
    """Whom it hurries."""
    about: dict[str, int | None] = {}
    """Added to the report's `hourglass`."""
    start: float | None = None
    """The seconds that it starts with, if it does not start full."""
    delay: float = 0.0
    """The seconds before the sand begins to fall."""
    overruns: bool = False
    """It runs on below zero. `TimeUp` comes once, as it passes zero."""

    @property
    def lasts(self) -> float:
        """The seconds from its turning until it is empty."""
        return (self.seconds if self.start is None else self.start) + self.delay


class SeatClock(Struct, frozen=True):
    """A seat's own time, as it was when the running `Glass` was turned."""

    left: float | None
    """None if it does not run down."""
    used: float
    flagged: bool = False


Rules = dict[str, Any]
"""A game's section of the settings, as plain values."""


class Preset(Struct, frozen=True):
    """A way to play a game: some of its settings, laid over the rest."""

    label: Text
    rules: Rules
    about: Text = ""
    """One sentence that says what it changes."""


class Correctable(Struct, frozen=True):
    field: str
    low: int
    high: int
    label: Text = ""
    """What people call it, as a heading. The field `score` needs none."""
    rows: tuple[int, int] | None = None
    """The first and the last row, if the field is a cell of the score sheet."""
    row_names: tuple[Text, ...] = ()
    """From the first row on. Without them, the rows are rounds."""

    @property
    def name(self) -> Message:
        unlabelled = _("Score") if self.field == "score" else verbatim(self.field.capitalize())
        return message(self.label) if self.label else unlabelled

    def row_name(self, row: int) -> Text:
        return self.row_names[row - 1] if self.row_names else _("Round {number}", number=row)


class Fields(Struct, frozen=True):
    """A game's own part of the report."""

    game: dict[str, Any]
    seats: Mapping[Seat, dict[str, Any]]


class Game(ABC, Generic[S]):
    """A game with its house rules. Write `start`, `interpret`, `apply` and `standing`.

    Every method is pure: it reads no clock, and changes nothing that it is given. The state is a
    frozen `msgspec.Struct`, which the table stores after each command.

        class Race(Game[State]):
            key, title, state_type = "race", "Race to ten", State

            def start(self, seats, starter, world):
                return State(dict.fromkeys(seats, 0))

            def interpret(self, state, gesture, world):
                return Score(gesture.seat) if isinstance(gesture, Press) else None

            def apply(self, state, command):
                scores = {**state.scores, command.seat: state.scores[command.seat] + 1}
                return Change(State(scores), step=f"{who(command.seat)}'s point")

            def standing(self, state):
                winners = tuple(seat for seat, score in state.scores.items() if score == 10)
                return Standing(OVER if winners else "play", 1, state.scores, winners)
    """

    key: ClassVar[str]
    """Its name in settings, reports and stored data."""
    title: ClassVar[Text]
    state_type: type[S]
    players: ClassVar[range] = range(1, len(SEATS) + 1)
    starter: ClassVar[Text] = _("Any player")
    """Who should start it, such as "The Judge"."""
    score_label: ClassVar[Text] = _("Points")
    ends_itself: ClassVar[bool] = False
    """`apply` carries out `End`. Otherwise the table stops the game, and nobody wins."""
    asks_who_won: ClassVar[bool] = False
    """`apply` carries out `Decide`. Once the game is over, `#` then opens "Who won?"."""
    admits_latecomers: ClassVar[bool] = False
    """`apply` carries out `Admit`. The game's seats are then those that its standing scores."""
    keeps_a_sheet: ClassVar[bool] = False
    """Its state holds a `score_sheet`, which its pages draw. Its `Row`s serve only the history."""
    state_version: ClassVar[int] = 1
    """Raise this when a stored state would no longer decode, and convert old ones in `upgrade`."""
    refusals: ClassVar[type[StrEnum] | None] = None
    """Its own reasons for saying no, beside those in `Code`."""

    kinds: tuple[Kind, ...] = ()
    """The game's own things that may carry tags."""
    spaces: tuple[str, ...] = ()
    """The places on its boards that sense a token, in the default order of their wires."""
    glass_seconds: int | None = None
    """How long its hourglass runs, if it has one."""
    presets: Mapping[str, Preset] = {}
    """By name. Its key in the lobby steps through them."""
    templates: tuple[str, ...] = ()
    """The names of the presets that a new game on the shelf can start from."""
    light_way: Preset | None = None
    """A preset with fewer presses. A table with no pads offers it, and no key steps to it."""
    about: Text = ""
    """What its settings come to, in a sentence or two. The shelf shows it under the name."""

    def __init__(self, settings: Section) -> None:
        """Read the game's own section of the settings."""

    @classmethod
    def folder(cls) -> Path | None:
        """Its package, which may hold `web/`, `locale/` and `demo.txt`. A lone file has none."""
        module = sys.modules[cls.__module__]
        return Path(module.__file__).parent if module.__package__ and module.__file__ else None

    @classmethod
    def part(cls, name: str) -> ModuleType | None:
        """A module of its package that is loaded only when needed, such as `screens`, if any."""
        package = sys.modules[cls.__module__].__package__
        try:
            return import_module(f"{package}.{name}") if package else None
        except ModuleNotFoundError as error:
            if not f"{package}.{name}.".startswith(f"{error.name}."):
                raise
            return None

    @abstractmethod
    def start(self, seats: tuple[Seat, ...], starter: Seat, world: World) -> S:
        """The first state."""

    @abstractmethod
    def interpret(self, state: S, gesture: Gesture, world: World) -> Command | None:
        """What a gesture means now, or None if it means nothing. Draw any chance here.

        The table refuses a key or press that means nothing, and lets a moved thing be. It also
        refuses a seat that has not joined, and once the game is over it asks only about `rulings`.
        """

    @abstractmethod
    def apply(self, state: S, command: Command) -> Change[S]:
        """Carry out a command, or raise `Refused`.

        Besides its own, it gets `TimeUp` if it has a `glass`, `Correct` if it has `correctables`,
        and `End` if it `ends_itself`.
        """

    @abstractmethod
    def standing(self, state: S) -> Standing:
        """The phase, the scores and whose turn it is. The phase `OVER` ends the game."""

    def question(self, state: S, seat: Seat, senses: Senses) -> Question:
        """What a joined seat can do now. Never asked once the game is over.

        By default it offers each key and button that the rules would accept, under the name of
        its command.
        """
        turn = self.standing(state).turn
        actions: dict[str, tuple[str, str]] = {}
        gestures: dict[str, Gesture] = {BIG: Press(seat), **{key: Key(seat, key) for key in KEYS}}
        if turn in (None, seat):
            gestures |= {name: Button(name) for name in ("roll", "glass")}
        for action, gesture in gestures.items():
            with suppress(Refused):
                if command := self.interpret(state, gesture, World(senses, lambda outcomes: 0)):
                    self.apply(state, command)
                    actions.setdefault(repr(command), (action, type(command).__name__))
        names = [name for _action, name in actions.values()]
        offered = (
            Action(
                action, name if names.count(name) == 1 else _numbered(name, action), name.lower()
            )
            for action, name in actions.values()
        )
        light = Light.WAITED_FOR if turn == seat else Light.OFF
        return Question(self.headline(state, senses), tuple(offered), light=light)

    def headline(self, state: S, senses: Senses) -> Text:
        """Who does what next, in one sentence. Never asked once the game is over."""
        turn = self.standing(state).turn
        return _("It is {player}'s turn.", player=who(turn)) if turn else _("Anybody may play.")

    def scene(self, state: S, senses: Senses) -> Struct | None:
        """What the game's own screens and pages draw. It holds no secret."""
        return None

    def fields(self, state: S, sheet: Sequence[Row]) -> Fields:
        """Its part of the report. `sheet` has the last hundred rounds, oldest first."""
        return Fields({"turn": self.standing(state).turn}, {})

    def score_sheet(self, state: S) -> tuple[SheetLine, ...]:
        """Its whole sheet, if it `keeps_a_sheet`. It becomes that of the play's record."""
        return ()

    def rulings(self, state: S) -> tuple[Action, ...]:
        """What a page may do without a seat, also after the end. Each comes as a `Ruling`.

        They are for the referee, or for any player where there is none.
        """
        return ()

    def correctables(self, state: S) -> tuple[Correctable, ...]:
        """What the menu may set for a seat."""
        return ()

    def glass(self, state: S) -> Glass | None:
        return None

    def clocks(self, state: S) -> Mapping[Seat, SeatClock]:
        """Each seat's time. The table runs that of the `Glass`'s seat, and reports them all."""
        return {}

    def asking(self, state: S) -> Seat | None:
        """The seat that the table's own keypad and pad act for. None while nobody is asked."""
        return self.standing(state).turn

    def misplaced(self, state: S, senses: Senses) -> Text:
        """What must be put back on the table. It is asked after an undo, a redo and a pause."""
        return ""

    def upgrade(self, state: Any, version: int) -> Any:
        """Turn a state that an older version stored, as plain JSON, into one of today's."""
        return state

    def upgrade_with_sheet(self, state: Any, version: int, sheet: Sequence[Row]) -> Any:
        """As `upgrade`, for a game that also needs the rows that it had made by then."""
        return self.upgrade(state, version)


AnyGame = Game[Any]


def _numbered(name: str, key: str) -> Message:
    return Message("{name} {key}", {"name": Message(name), "key": key})


def best(scores: Mapping[Seat, int]) -> tuple[Seat, ...]:
    """The seats with the highest score, ascending."""
    top = max(scores.values(), default=0)
    return tuple(sorted(seat for seat, score in scores.items() if score == top))
