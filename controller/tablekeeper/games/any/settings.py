"""Any game's settings."""

from typing import Literal

from msgspec import Struct

from tablekeeper.api.game import WonBy
from tablekeeper.api.places import SEATS, Seat
from tablekeeper.api.section import Section
from tablekeeper.api.text import Message, _, sentences, verbatim
from tablekeeper.errors import quoted
from tablekeeper.games.any.dice import Dice
from tablekeeper.games.any.notation import BadDice, parse
from tablekeeper.games.any.rows import MOST_ROWS, SheetRow, read_row

ClockKind = Literal["off", "turn", "save", "game", "up"]
Order = Literal["clockwise", "passing", "free", "buzzer", "together"]
AtZero = Literal["overtime", "next", "out"]

A_DAY = 86_400
MOST_ROLLS = 100
HIGHEST_TARGET = 1_000_000
LARGEST_DECK = 10_000
NO_DICE = "off"

_ORDERS: dict[Order, Message] = {
    "clockwise": _("Clockwise"),
    "passing": _("Passing: each plays on until all have passed"),
    "free": _("Any order: a press takes the turn"),
    "buzzer": _("Buzzer: the first press gets the turn"),
    "together": _("No turns: everybody scores each round"),
}
_CLOCKS: dict[ClockKind, Message] = {
    "off": _("No clock"),
    "turn": _("The same time for each turn"),
    "save": _("Time for each turn, and keep the rest"),
    "game": _("One time for the whole game"),
    "up": _("Count the time used"),
}
_AT_ZERO: dict[AtZero, Message] = {
    "overtime": _("The turn goes on"),
    "next": _("The turn ends"),
    "out": _("The player drops out"),
}
_WINS: dict[WonBy, Message] = {
    "highest": _("The highest score"),
    "lowest": _("The lowest score"),
    "chosen": _("Whoever the players say"),
    "co-op": _("Everybody, or nobody"),
}

_WITH_TURNS = {"order": [order for order in _ORDERS if order != "together"]}
_RUNNING_DOWN = {"clock": ["turn", "save", "game"]}
_FOR_THE_GAME = {"clock": ["game"]}
_WITH_DICE = {"dice": True}
_NO_LIMIT = (0, _("No limit"))


class Settings(Struct, frozen=True):
    clock: ClockKind
    seconds: int
    increment_seconds: int
    delay_seconds: int
    extra_seconds: dict[Seat, int]
    at_zero: AtZero
    order: Order
    dice: Dice | None
    rolls: int
    """The most in one turn. 0 is no limit."""
    balanced: bool
    wins: WonBy
    target: int
    """0 is none."""
    finish_round: bool
    rows: tuple[SheetRow, ...]

    @property
    def in_order(self) -> bool:
        """One turn follows another by itself."""
        return self.order in ("clockwise", "passing")

    @property
    def wins_by_score(self) -> bool:
        return self.wins in ("highest", "lowest")

    @property
    def scores_dice(self) -> bool:
        """A turn ends by filling a row. Without turns, such rows are typed like any other."""
        return self.order not in ("buzzer", "together") and any(row.dice for row in self.rows)

    @property
    def runs_down(self) -> bool:
        return self.clock in ("turn", "save", "game")

    def seconds_for(self, seat: Seat) -> int:
        return self.seconds + self.extra_seconds.get(seat, 0)


def read_settings(section: Section) -> Settings:
    """In the order of the form."""
    order = section.choice("order", "clockwise", _ORDERS, label=_("Turns"))
    clock = section.choice("clock", "turn", _CLOCKS, label=_("Clock"), when=_WITH_TURNS)
    seconds = section.duration("seconds", 60, 0, A_DAY, label=_("Time"), when=_RUNNING_DOWN)
    increment = section.integer(
        "increment_seconds", 0, 0, A_DAY, label=_("Seconds gained each turn"), when=_FOR_THE_GAME
    )
    delay = section.integer(
        "delay_seconds", 0, 0, A_DAY, label=_("Free seconds each turn"), when=_FOR_THE_GAME
    )
    if not (seconds or (delay and clock == "game")):
        in_a_file = 'cannot be 0 here. Use 1 or more, or set clock = "game" and delay_seconds.'
        on_pages = _("can be 0 only with one time for the whole game, and free seconds each turn.")
        section.refuse("seconds", verbatim(in_a_file).on_pages(on_pages))
    at_zero = section.choice(
        "at_zero", "overtime", _AT_ZERO, label=_("When time is up"), when=_RUNNING_DOWN
    )
    extra = section.by_seat(
        "extra_seconds",
        {},
        SEATS,
        0,
        A_DAY,
        label=_("Extra seconds for some seats"),
        when=_RUNNING_DOWN,
    )
    dice = _read_dice(section)
    rolls = section.integer(
        "rolls", 0, 0, MOST_ROLLS, label=_("Rolls in a turn"), empty=_NO_LIMIT, when=_WITH_DICE
    )
    balanced = section.flag(
        "balanced",
        False,
        label=_("Balanced dice"),
        hint=_("The rolls are dealt from a shuffled deck of every combination."),
        when=_WITH_DICE,
    )
    if balanced and dice:
        _check_deck(section, dice, rolls)
    wins = section.choice("wins", "highest", _WINS, label=_("Who wins"))
    rows = _read_rows(section)
    target = section.integer(
        "target",
        0,
        0,
        HIGHEST_TARGET,
        label=_("Score that ends the game"),
        hint=_("A sheet with named rows ends when it is full instead."),
        empty=_NO_LIMIT,
    )
    finish_round = section.flag(
        "finish_round", True, label=_("Play that round to its end"), when={"target": True}
    )
    return Settings(
        clock="off" if order == "together" else clock,
        seconds=seconds,
        increment_seconds=increment if clock == "game" else 0,
        delay_seconds=delay if clock == "game" else 0,
        extra_seconds=extra,
        at_zero=at_zero,
        order=order,
        dice=dice,
        rolls=rolls,
        balanced=balanced,
        wins=wins,
        target=0 if rows else target,
        finish_round=finish_round,
        rows=rows,
    )


def _read_rows(section: Section) -> tuple[SheetRow, ...]:
    hint = _("Name what is scored, such as Birds and Eggs. With no rows, each round has one.")
    rows = section.rows("rows", read_row, MOST_ROWS, label=_("Rows of the score sheet"), hint=hint)
    if rows and not any(row.is_entered for row in rows):
        section.refuse("rows", _("has only bonuses and tie-breaks. Add a row that people fill."))
    return rows


def _read_dice(section: Section) -> Dice | None:
    text = section.value(
        "dice",
        "2d6",
        lambda value: isinstance(value, str),
        f'dice such as "2d6+1", or "{NO_DICE}"',
        "in quotes",
        label=_("Dice"),
        hint=_("Such as 2d6+1, 4d6kh3 or 3d[sword,shield,blank]. Leave it empty for no dice."),
        empty=(NO_DICE, _("No dice")),
        examples=(
            "d6",
            "2d6",
            "5d6",
            "d20",
            "4d6kh3",
            "3d6!",
            "8d10>=7",
            "d%",
            "3d[sword,shield,blank]",
        ),
    )
    try:
        return dice_of(text)
    except BadDice as error:
        section.refuse("dice", sentences(_("cannot be used."), error.advice))


def dice_of(text: str) -> Dice | None:
    return None if text.strip().lower() == NO_DICE else parse(text)


def _check_deck(section: Section, dice: Dice, rolls: int) -> None:
    if rolls > 1:
        fix = "Set rolls to 0 or 1, or balanced to false."
        in_a_file = verbatim(f"cannot go with rolls = {rolls}, which holds dice. {fix}")
        on_pages = _("cannot go with several rolls in a turn. Allow one roll, or turn this off.")
        section.refuse("balanced", in_a_file.on_pages(on_pages))
    if dice.explodes:
        section.refuse("balanced", _("cannot go with dice that explode. Remove the ! from them."))
    if dice.combinations > LARGEST_DECK:
        reason = _(
            "cannot go with {dice}, which has more than {most} combinations. "
            "Use fewer or smaller dice.",
            dice=quoted(dice.notation),
            most=LARGEST_DECK,
        )
        section.refuse("balanced", reason)
