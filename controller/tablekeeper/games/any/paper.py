"""Any game's part of the paper kit: a guide, which lists this table's presets."""

from tablekeeper.api.text import _
from tablekeeper.games.any.game import Companion
from tablekeeper.games.any.presets import BUILT_IN
from tablekeeper.printing.colours import INK, TEAL, WHITE
from tablekeeper.printing.columns import BIG, Block, Keys, Topic
from tablekeeper.printing.contract import Paper
from tablekeeper.printing.geometry import Box, polar, ring
from tablekeeper.printing.guides import how_to_start
from tablekeeper.printing.pen import Paint, Pen, stroke

_LISTED_PRESETS = len(BUILT_IN)
"""A table may have hundreds of its own, which come first."""


def _stopwatch(pen: Pen) -> None:
    centre = (0, -1)
    pen.box(Box.around((0, 7.6), (4.4, 1.8)), Paint(TEAL), 0.6)
    pen.circle(centre, 7.2, Paint(WHITE, TEAL, 1.1))
    for mark in ring(centre, 5.4, 12):
        pen.circle(mark, 0.35, Paint(INK))
    pen.line([centre, polar(4.4, 50, centre)], stroke(INK, 0.8))
    pen.circle(centre, 0.9, Paint(INK))


def _topics(game: Companion) -> list[Topic]:
    presets = [
        _("{preset} – {about}", preset=preset.label, about=preset.about)
        for preset in list(game.presets.values())[:_LISTED_PRESETS]
    ]
    choosing = _(
        "Press the game's key again to step through the presets, or tap a game's box on a pad. "
        "With no keypad, hold the menu button."
    )
    teams = _("A team shares one seat, and each of its members gets the result.")
    turns: list[Block] = [
        Keys(BIG, _("End your turn, or buzz")),
        Keys("glass", _("End anybody's turn, or clear the buzzers")),
        Keys("menu", _("Stop every clock, or play on")),
        Keys("#", _("Pass, in a game of passing")),
    ]
    dice: list[Block] = [
        Keys("roll", _("Roll for whoever has the turn")),
        _(
            "Where a turn has several rolls, the display says Hold. Digits then hold or release a "
            "die, and {enter} keeps the dice as they are."
        ),
    ]
    scores = [
        _("Type your points and {enter}, at any time. Press * first to subtract them."),
        _("On a sheet with named rows, your points fill your first empty cell."),
        _("Where the dice are scored in rows, type the row's number and {enter}."),
        _("On a keypad that all share, {enter} with nothing typed asks for everybody's points."),
        _(
            "To change a cell, tap it on a phone, or press the menu button, then * and 4. The menu "
            "also undoes a turn or a score, but never a roll."
        ),
    ]
    ending = _(
        "A game ends at the preset's target, or when a sheet with named rows is full. To end it "
        "yourself, press the menu button, then *, 5 and {enter}. The best score wins."
    )
    who_won = _(
        "If the table asks who won, or to change the result, press {enter}. Type the winners' "
        "seats, or 9 for all or 0 for nobody, and {enter} again."
    )
    return [
        Topic(_("Setting up"), [how_to_start(game), choosing, teams]),
        Topic(_("Take turns"), turns, 1),
        Topic(_("Roll"), dice, 2),
        Topic(_("Score"), scores, 3),
        Topic(_("The end"), [ending, who_won]),
        Topic(_("Presets"), presets),
    ]


PAPER = Paper[Companion](
    TEAL,
    _stopwatch,
    _("A turn clock, dice and a score sheet for every game on the shelf."),
    _topics,
    (
        Keys(BIG, _("End your turn, or buzz")),
        Keys("0–9 #", _("Add points")),
        Keys("*", _("First, to subtract them")),
        Keys("1–9", _("Between rolls: hold a die")),
        Keys("#", _("Between rolls: stop")),
    ),
)
