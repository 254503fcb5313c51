"""Any game's settings, the presets that come with it, and the host's own."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct

from tablekeeper.api.game import Preset
from tablekeeper.api.names import NAME_LIMIT, printable
from tablekeeper.api.places import SEATS, Seat
from tablekeeper.api.section import Section
from tablekeeper.api.text import Message, _, ngettext, sentences, verbatim
from tablekeeper.errors import quoted
from tablekeeper.games.any.dice import BadDice, Dice, parse

ClockKind = Literal["off", "turn", "save", "game", "up"]
Order = Literal["clockwise", "free", "buzzer", "together"]
Wins = Literal["highest", "lowest"]

A_DAY = 86_400
MOST_ROLLS = 100
HIGHEST_TARGET = 1_000_000
LARGEST_DECK = 10_000
MOST_PRESETS = 200
NO_DICE = "off"

_ORDERS: dict[Order, Message] = {
    "clockwise": _("Clockwise"),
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
_WINS: dict[Wins, Message] = {"highest": _("The highest score"), "lowest": _("The lowest score")}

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
    order: Order
    dice: Dice | None
    rolls: int
    """The most in one turn. 0 is no limit."""
    balanced: bool
    wins: Wins
    target: int
    """0 is none."""

    @property
    def runs_down(self) -> bool:
        return self.clock in ("turn", "save", "game")

    def seconds_for(self, seat: Seat) -> int:
        return self.seconds + self.extra_seconds.get(seat, 0)


def read_settings(section: Section) -> Settings:
    """In the order of the form."""
    order = section.choice("order", "clockwise", _ORDERS, label=_("Turns"))
    clock = section.choice("clock", "turn", _CLOCKS, label=_("Clock"), when=_WITH_TURNS)
    seconds = section.duration("seconds", 60, 1, A_DAY, label=_("Time"), when=_RUNNING_DOWN)
    increment = section.integer(
        "increment_seconds", 0, 0, A_DAY, label=_("Seconds gained each turn"), when=_FOR_THE_GAME
    )
    delay = section.integer(
        "delay_seconds", 0, 0, A_DAY, label=_("Free seconds each turn"), when=_FOR_THE_GAME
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
    return Settings(
        clock="off" if order == "together" else clock,
        seconds=seconds,
        increment_seconds=increment if clock == "game" else 0,
        delay_seconds=delay if clock == "game" else 0,
        extra_seconds=extra,
        order=order,
        dice=dice,
        rolls=rolls,
        balanced=balanced,
        wins=section.choice("wins", "highest", _WINS, label=_("The winner has")),
        target=section.integer(
            "target", 0, 0, HIGHEST_TARGET, label=_("Score that ends the game"), empty=_NO_LIMIT
        ),
    )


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
        examples=("d6", "2d6", "5d6", "d20", "4d6kh3", "d%", "3d[sword,shield,blank]"),
    )
    try:
        return None if text.strip().lower() == NO_DICE else parse(text)
    except BadDice as error:
        section.refuse("dice", sentences(_("cannot be used."), error.advice))


def _check_deck(section: Section, dice: Dice, rolls: int) -> None:
    if rolls > 1:
        fix = "Set rolls to 0 or 1, or balanced to false."
        in_a_file = verbatim(f"cannot go with rolls = {rolls}, which holds dice. {fix}")
        on_pages = _("cannot go with several rolls in a turn. Allow one roll, or turn this off.")
        section.refuse("balanced", in_a_file.on_pages(on_pages))
    if dice.combinations > LARGEST_DECK:
        reason = _(
            "cannot go with {dice}, which has more than {most} combinations. "
            "Use fewer or smaller dice.",
            dice=quoted(dice.notation),
            most=LARGEST_DECK,
        )
        section.refuse("balanced", reason)


def read_presets(section: Section) -> dict[str, Preset]:
    """The host's presets, and then those built in. Call this after `read_settings`."""
    if "presets" not in section and "preset" not in section:  # that slip then gets a suggestion
        return BUILT_IN
    base, listed = section.applied(), section.section("presets")
    names = list(listed)
    if len(names) > MOST_PRESETS:
        section.refuse("presets", f"has {len(names)} presets. Keep {MOST_PRESETS} at most.")
    own: dict[str, Preset] = {}
    for name in names:
        _check_name(listed, name, own)
        rules = listed.section(name, over=base)
        about = describe(read_settings(rules))
        label = BUILT_IN[name].label if name in BUILT_IN else verbatim(name)
        own[name] = Preset(label, rules.applied(), about)
    return own | {name: preset for name, preset in BUILT_IN.items() if name not in own}


def _check_name(listed: Section, name: str, others: Mapping[str, Preset]) -> None:
    if not name.strip() or len(name) > NAME_LIMIT or printable(name) != name:
        listed.refuse(name, f"is no name. Use 1 to {NAME_LIMIT} letters, on one line.")
    folded = name.casefold().split()
    for other in (*others, *BUILT_IN):
        if other != name and other.casefold().split() == folded:
            listed.refuse(name, f"looks like the preset {quoted(other)}. Rename it.")


def duration(seconds: float) -> str:
    """`0:45`, `10:00` or `1:30:00`."""
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def describe(settings: Settings) -> Message:
    """What a preset does, in a few short sentences."""
    orders = {
        "free": _("Any order."),
        "buzzer": _("The first press gets the turn."),
        "together": _("Everybody scores each round."),
    }
    return sentences(
        orders.get(settings.order, ""),
        _describe_clock(settings),
        _describe_dice(settings),
        _("The lowest score wins.") if settings.wins == "lowest" else "",
        _("It ends at {target}.", target=settings.target) if settings.target else "",
    )


def _describe_clock(settings: Settings) -> Message | str:
    time, gain, delay = (
        duration(settings.seconds),
        settings.increment_seconds,
        settings.delay_seconds,
    )
    match settings.clock:
        case "turn":
            return _("{time} a turn.", time=time)
        case "save":
            return _("{time} a turn, and you keep the rest.", time=time)
        case "game":
            return sentences(
                _("{time} each, plus {gain} s a turn.", time=time, gain=gain)
                if gain
                else _("{time} each for the game.", time=time),
                _("The first {delay} s of a turn are free.", delay=delay) if delay else "",
            )
        case "up":
            return _("The clocks count up.")
    return ""


def _describe_dice(settings: Settings) -> Message | str:
    if settings.dice is None:
        return ""
    dice = settings.dice.notation
    if len(dice) > NAME_LIMIT:
        dice = f"{dice[:NAME_LIMIT]}…"
    if settings.balanced:
        return _("{dice} from a shuffled deck.", dice=dice)
    if settings.rolls > 1:
        return ngettext(
            "{dice}, {count} roll a turn.",
            "{dice}, {count} rolls a turn.",
            settings.rolls,
            dice=dice,
        )
    return _("Roll {dice}.", dice=dice)


def _built_in(label: Message, **changes: Any) -> tuple[str, Preset]:
    """It sets every key but `extra_seconds`, so that it plays the same on every table."""
    section = Section(changes, label.template)
    about = describe(read_settings(section))
    rules = {key: value for key, value in section.applied().items() if key != "extra_seconds"}
    return label.template, Preset(label, rules, about)


BUILT_IN = dict(
    (
        _built_in(_("Chess 3+2"), clock="game", seconds=180, increment_seconds=2, dice=NO_DICE),
        _built_in(_("Chess 10+0"), clock="game", seconds=600, dice=NO_DICE),
        _built_in(_("One-minute turn"), dice=NO_DICE),
        _built_in(_("Word game"), clock="save", seconds=90, dice=NO_DICE),
        _built_in(_("Two dice"), clock="up"),
        _built_in(_("Two balanced dice"), clock="up", balanced=True),
        _built_in(_("Five dice"), clock="off", dice="5d6", rolls=3),
        _built_in(_("Role-playing dice"), clock="off", order="free", dice="d20"),
        _built_in(_("Lowest to 100"), order="together", dice=NO_DICE, wins="lowest", target=100),
        _built_in(_("Quiz buzzer"), order="buzzer", seconds=10, dice=NO_DICE),
    )
)
"""By their English names, which are stored with each match and each box's tag: keep them."""
