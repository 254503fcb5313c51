"""The presets that come with Any game, and those of the settings file."""

from collections.abc import Mapping
from typing import Any

from tablekeeper.api.game import Preset, Rules
from tablekeeper.api.names import LONGEST_TITLE, NAME_LIMIT, printable
from tablekeeper.api.section import Section
from tablekeeper.api.text import Message, Text, _, clock_face, ngettext, sentences, verbatim
from tablekeeper.errors import quoted
from tablekeeper.games.any.settings import NO_DICE, dice_of, read_settings

MOST_PRESETS = 200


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
        read_settings(rules)
        label = BUILT_IN[name].label if name in BUILT_IN else verbatim(name)
        own[name] = Preset(label, rules.applied(), describe(rules.applied()))
    replaced = [_folded(name) for name in own]
    return own | {name: each for name, each in BUILT_IN.items() if _folded(name) not in replaced}


def _folded(name: str) -> list[str]:
    return name.casefold().split()


def _check_name(listed: Section, name: str, others: Mapping[str, Preset]) -> None:
    if not name.strip() or len(name) > LONGEST_TITLE or printable(name) != name:
        listed.refuse(name, f"is no name. Use 1 to {LONGEST_TITLE} letters, on one line.")
    for other in others:
        if _folded(other) == _folded(name):
            listed.refuse(name, f"looks like the preset {quoted(other)}. Rename it.")


def describe(rules: Rules) -> Message:
    """What a preset does, in a few short sentences. `read_settings` has accepted its `rules`."""
    orders = {
        "passing": _("Turns go round until all have passed."),
        "free": _("Any order."),
        "buzzer": _("The first press gets the turn."),
    }
    rows, target = len(rules["rows"]), rules["target"]
    if rules["wins"] in ("highest", "lowest") and not rows:
        orders["together"] = _("Everybody scores each round.")
    wins = {
        "lowest": _("The lowest score wins."),
        "chosen": _("You say who won."),
        "co-op": _("You win or lose together."),
    }
    return sentences(
        orders.get(rules["order"], ""),
        "" if rules["order"] == "together" else _describe_clock(rules),
        _describe_dice(rules),
        ngettext("A sheet of {count} row.", "A sheet of {count} rows.", rows) if rows else "",
        wins.get(rules["wins"], ""),
        _("It ends at {target}.", target=target) if target and not rows else "",
    )


def _describe_clock(rules: Rules) -> Text:
    time = clock_face(rules["seconds"])
    gain, delay = rules["increment_seconds"], rules["delay_seconds"]
    match rules["clock"]:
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


def _describe_dice(rules: Rules) -> Text:
    if (own := dice_of(rules["dice"])) is None:
        return ""
    dice = own.notation if len(own.notation) <= NAME_LIMIT else f"{own.notation[:NAME_LIMIT]}…"
    if rules["balanced"]:
        return _("{dice} from a shuffled deck.", dice=dice)
    if (rolls := rules["rolls"]) > 1:
        return ngettext(
            "{dice}, {count} roll a turn.", "{dice}, {count} rolls a turn.", rolls, dice=dice
        )
    return _("Roll {dice}.", dice=dice)


def _defaults() -> Rules:
    """Every key but `extra_seconds`, so that a built-in preset plays the same on every table."""
    read_settings(section := Section({}, "Any game"))
    return {key: value for key, value in section.applied().items() if key != "extra_seconds"}


def _built_in(label: Message, **changes: Any) -> tuple[str, Preset]:
    rules = _DEFAULTS | changes
    return label.template, Preset(label, rules, describe(rules))


_DEFAULTS = _defaults()
_FIVE_DICE_CARD = [
    *(
        {"name": name, "dice": f"{face}s"}
        for face, name in enumerate(("Ones", "Twos", "Threes", "Fours", "Fives", "Sixes"), start=1)
    ),
    {"name": "Bonus", "bonus": 35, "needs": 63},
    {"name": "Three alike", "dice": "3 alike"},
    {"name": "Four alike", "dice": "4 alike"},
    {"name": "Full house", "dice": "full house", "points": 25},
    {"name": "Run of four", "dice": "run 4", "points": 30},
    {"name": "Run of five", "dice": "run 5", "points": 40},
    {"name": "Five alike", "dice": "5 alike", "points": 50},
    {"name": "Chance", "dice": "any"},
]
_CHESS = {"clock": "game", "at_zero": "out", "dice": NO_DICE}
_SHEET_ONLY = {"order": "together", "dice": NO_DICE}

BUILT_IN = dict(
    (
        _built_in(_("Chess 3+2"), **_CHESS, seconds=180, increment_seconds=2),
        _built_in(_("Chess 10+0"), **_CHESS, seconds=600),
        _built_in(_("One-minute turn"), dice=NO_DICE),
        _built_in(_("Word game"), clock="save", seconds=90, dice=NO_DICE),
        _built_in(_("Two dice"), clock="up"),
        _built_in(_("Two balanced dice"), clock="up", balanced=True),
        _built_in(_("Five dice"), clock="off", dice="5d6", rolls=3, rows=_FIVE_DICE_CARD),
        _built_in(_("Role-playing dice"), clock="off", order="free", dice="d20"),
        _built_in(_("Lowest to 100"), **_SHEET_ONLY, wins="lowest", target=100),
        _built_in(_("Quiz buzzer"), order="buzzer", seconds=10, dice=NO_DICE),
        _built_in(_("Points"), **_SHEET_ONLY),
        _built_in(_("Lowest points"), **_SHEET_ONLY, wins="lowest"),
        _built_in(_("Who won"), **_SHEET_ONLY, wins="chosen"),
        _built_in(_("Co-op"), **_SHEET_ONLY, wins="co-op"),
        _built_in(_("Race to ten"), clock="off", dice=NO_DICE, target=10, finish_round=False),
        _built_in(_("Passing"), order="passing", clock="up", dice=NO_DICE),
    )
)
"""By their English names, which are stored with each match and each box's tag: keep them."""
