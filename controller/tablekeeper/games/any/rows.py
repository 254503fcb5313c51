"""The named rows of a score sheet: how they are written, and what each one counts."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from tablekeeper.api.names import NAME_LIMIT
from tablekeeper.api.section import Section
from tablekeeper.api.text import Message, _, verbatim

MOST_ROWS = 60
LARGEST_POINTS = 9_999_999
LARGEST_FACTOR = 10_000
OFF = "off"

FIVE_DICE_NAMES = {
    name.template: name
    for name in (
        *(_("Ones"), _("Twos"), _("Threes"), _("Fours"), _("Fives"), _("Sixes"), _("Bonus")),
        *(_("Three alike"), _("Four alike"), _("Full house"), _("Run of four"), _("Run of five")),
        *(_("Five alike"), _("Chance")),
    )
}
"""Rows with these names are shown in each reader's language."""


class Pattern(Struct, frozen=True):
    """What a row asks of the dice."""

    kind: Literal["face", "alike", "full house", "run", "any"]
    number: int = 0

    def is_met(self, faces: Sequence[int]) -> bool:
        counts = sorted(Counter(faces).values(), reverse=True)
        match self.kind:
            case "alike":
                return bool(counts) and counts[0] >= self.number
            case "full house":
                return len(counts) > 1 and counts[0] >= 3 and counts[1] >= 2
            case "run":
                return any(set(range(low, low + self.number)) <= set(faces) for low in faces)
        return True

    def total(self, faces: Sequence[int]) -> int:
        return sum(face for face in faces if self.kind != "face" or face == self.number)


_PATTERNS = {
    **{f"{n}s": (Pattern("face", n), _("The dice that show {face}", face=n)) for n in range(1, 7)},
    **{f"{n} alike": (Pattern("alike", n), _("{number} alike", number=n)) for n in range(2, 11)},
    "full house": (Pattern("full house"), _("Full house")),
    **{f"run {n}": (Pattern("run", n), _("A run of {number}", number=n)) for n in range(2, 11)},
    "any": (Pattern("any"), _("Any dice")),
}
_TIEBREAKS = {OFF: _("No"), "highest": _("The highest wins"), "lowest": _("The lowest wins")}


class SheetRow(Struct, frozen=True):
    name: str
    times: int = 1
    per: int = 1
    bonus: int = 0
    needs: int = 0
    tiebreak: str | None = None
    dice: Pattern | None = None
    points: int = 0

    @property
    def label(self) -> Message:
        return FIVE_DICE_NAMES.get(self.name) or verbatim(self.name)

    @property
    def is_entered(self) -> bool:
        """Every seat must fill it."""
        return not (self.bonus or self.tiebreak)

    def worth(self, cell: int) -> int:
        """What a cell adds to the score."""
        whole = abs(cell) // self.per * (1 if cell >= 0 else -1)
        return 0 if self.tiebreak else whole * self.times

    def gives(self, faces: Sequence[int]) -> int:
        """The cell that these dice would fill it with."""
        if self.dice is None or not self.dice.is_met(faces):
            return 0
        return self.points or self.dice.total(faces)


def read_row(section: Section) -> SheetRow:
    """Each setting but the name has a default that leaves the row a plain one."""
    most, factor = LARGEST_POINTS, LARGEST_FACTOR
    written = section.text("name", "", NAME_LIMIT, label=_("Name"), words=FIVE_DICE_NAMES)
    name = " ".join(written.split())
    times = section.integer("times", 1, -factor, factor, label=_("Each one counts"))
    per = section.integer("per", 1, 1, factor, label=_("Only for each full"))
    bonus = section.integer(
        "bonus", 0, -most, most, label=_("A bonus that fills itself"), empty=(0, _("No"))
    )
    needs = section.integer(
        "needs", 0, 0, most, label=_("Once the rows above make"), when={"bonus": True}
    )
    tiebreak = section.choice("tiebreak", OFF, _TIEBREAKS, label=_("Only breaks a tie"))
    patterns = {OFF: _("No"), **{key: label for key, (_pattern, label) in _PATTERNS.items()}}
    dice = section.choice("dice", OFF, patterns, label=_("Scored from the dice"))
    points = section.integer(
        "points",
        0,
        -most,
        most,
        label=_("Points"),
        empty=(0, _("The sum of the dice")),
        when={"dice": list(_PATTERNS)},
    )
    pattern = _PATTERNS[dice][0] if dice != OFF else None
    row = SheetRow(
        name, times, per, bonus, needs, None if tiebreak == OFF else tiebreak, pattern, points
    )
    _check(section, row)
    return row


def _check(section: Section, row: SheetRow) -> None:
    if not row.name:
        section.refuse("name", _("is missing. Give each row a name."))
    kinds = {"bonus": row.bonus, "tiebreak": row.tiebreak, "dice": row.dice}
    if len(chosen := [key for key, value in kinds.items() if value]) > 1:
        reason = _("cannot be set too. A row is a bonus, a tie-break or for the dice: choose one.")
        section.refuse(chosen[1], reason)
    if row.bonus and not row.needs:
        section.refuse("needs", _("is missing. Say how many points earn the bonus."))
    if row.needs and not row.bonus:
        section.refuse("bonus", _("is missing. Say how many points it gives."))
    if row.points and not row.dice:
        section.refuse("points", _("is only for a row that is scored from the dice. Remove it."))
