"""The die game's part of the paper kit. The table has the die, so a guide is all that it needs."""

from tablekeeper.api.text import _, ngettext, sentences
from tablekeeper.games.die.game import Die
from tablekeeper.printing.colours import INK, MIST, RED, WHITE
from tablekeeper.printing.columns import BIG, Figure, Keys, Topic
from tablekeeper.printing.contract import Paper
from tablekeeper.printing.geometry import Box, Point
from tablekeeper.printing.guides import how_to_start
from tablekeeper.printing.lettering import BOLD, Style
from tablekeeper.printing.pen import Paint, Pen, stroke

#: Each face's pips, less the one in the middle and those opposite these.
_PIPS = {0: (), 1: ((1, 1),), 2: ((1, 1), (1, -1)), 3: ((1, 1), (1, -1), (1, 0))}
_TALLY_ROWS = 20
_TALLY = Box(0.3, 0.3, 89.4, 160)


def _die(pen: Pen, centre: Point, side: float, face: int, turn: float = 0) -> None:
    pairs, odd = divmod(face, 2)
    pips = [(x * sign, y * sign) for x, y in _PIPS[pairs] for sign in (1, -1)] + [(0, 0)] * odd
    with pen.at(centre, turn, side / 10):
        pen.box(Box.around((0, 0), (10, 10)), Paint(WHITE, INK, 0.45), 2)
        for x, y in pips:
            pen.circle((x * 2.6, y * 2.6), 0.95, Paint(RED if face == 1 else INK))


def _faces(pen: Pen) -> None:
    for face, cell in enumerate(Box(0, 0, 90, 15).columns(6, 0), start=1):
        _die(pen, cell.centre, 11.5, face, turn=7 if face % 2 else -7)


def _tally(pen: Pen) -> None:
    pitch = _TALLY.height / (_TALLY_ROWS + 1)
    for heading, column in zip(
        (_("Guess"), _("Result"), _("Score")), _TALLY.columns(3, 0), strict=True
    ):
        pen.text((column.centre[0], _TALLY.top - pitch / 2), heading, Style(12, BOLD), room=27)
        pen.box(column, stroke(MIST, 0.2))
    for row in range(1, _TALLY_ROWS + 1):
        y = _TALLY.bottom + row * pitch
        pen.line([(_TALLY.left, y), (_TALLY.right, y)], stroke(MIST, 0.2))
    pen.box(_TALLY, stroke(RED, 0.5))


def _topics(game: Die) -> list[Topic]:
    ending = (
        ngettext("The game lasts {count} roll.", "The game lasts {count} rolls.", rolls)
        if (rolls := game.settings.rounds)
        else _(
            "Play for as long as you like. To stop, press the menu button, then *, 5 and {enter}."
        )
    )
    aim = _(
        "Call the roll before it falls. Luck alone is right one time in six: can you do better?"
    )
    guess = _(
        "Press a key from 1 to 6. The others see that you have chosen, but not what. Until the "
        "roll you may change your mind, and 0 lets this one go by."
    )
    shared = _("With one keypad for the table, pass it to each player that the display names.")
    roll = _("When everybody has answered, any big button rolls the die. So does the roll button.")
    score = _("A hit is worth one point, and a miss costs nothing. Now guess again.")
    tally = _("The table keeps these columns for everyone. Here is one for your own pencil.")
    return [
        Topic(_("The aim"), [aim, Figure(15, _faces)]),
        Topic(_("Setting up"), [how_to_start(game)]),
        Topic(_("Guess the roll"), [guess, shared], 1),
        Topic(_("Roll the die"), [roll], 2),
        Topic(_("Scoring"), [score], 3),
        Topic(_("The end"), [sentences(ending, _("The highest score wins, and a tie is shared."))]),
        Topic(_("Your second sight"), [tally, Figure(_TALLY.top + 0.3, _tally)]),
    ]


PAPER = Paper[Die](
    RED,
    lambda pen: _die(pen, (0, 0), 14, 5, turn=14),
    _("Divinare at its simplest: one die, and a hunch."),
    _topics,
    (
        Keys("1–6", _("Guess, or change your guess")),
        Keys("0", _("Sit this roll out")),
        Keys(BIG, _("Roll the die")),
    ),
)
