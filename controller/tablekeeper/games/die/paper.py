"""The die game's part of the paper kit. The table has the die, so a guide is all that it needs."""

from tablekeeper.errors import counted
from tablekeeper.games.die.game import Die
from tablekeeper.printing.colours import INK, MIST, RED, WHITE
from tablekeeper.printing.columns import BIG, Figure, Keys, Topic
from tablekeeper.printing.contract import Paper
from tablekeeper.printing.geometry import Box, Point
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
    for heading, column in zip(("Guess", "Result", "Score"), _TALLY.columns(3, 0), strict=True):
        pen.text((column.centre[0], _TALLY.top - pitch / 2), heading, Style(12, BOLD))
        pen.box(column, stroke(MIST, 0.2))
    for row in range(1, _TALLY_ROWS + 1):
        y = _TALLY.bottom + row * pitch
        pen.line([(_TALLY.left, y), (_TALLY.right, y)], stroke(MIST, 0.2))
    pen.box(_TALLY, stroke(RED, 0.5))


def _topics(game: Die) -> list[Topic]:
    rolls = game.settings.rounds
    ending = (
        f"The game lasts {counted(rolls, 'roll')}."
        if rolls
        else "Play for as long as you like. To stop, press the menu button, then *, 5 and #."
    )
    aim = "Call the roll before it falls. Luck alone is right one time in six: can you do better?"
    guess = (
        "Press a key from 1 to 6. The others see that you have chosen, but not what. Until the "
        "roll you may change your mind, and 0 lets this one go by."
    )
    roll = (
        "When every seat has answered, anyone's big button rolls the die. So does the roll button."
    )
    tally = "The table keeps these columns for everyone. Here is one for your own pencil."
    return [
        Topic("The aim", [aim, Figure(15, _faces)]),
        Topic("Setting up", ["Press 2, and join with your big button. Anyone who has, presses #."]),
        Topic("Guess", [guess], 1),
        Topic("Roll", [roll], 2),
        Topic("Score", ["A hit is worth one point, and a miss costs nothing. Now guess again."], 3),
        Topic("The end", [f"{ending} The best seer wins, and equals share the honour."]),
        Topic("Your second sight", [tally, Figure(_TALLY.top + 0.3, _tally)]),
    ]


PAPER = Paper[Die](
    RED,
    lambda pen: _die(pen, (0, 0), 14, 5, turn=14),
    "Divinare at its simplest: one die, and a hunch.",
    _topics,
    (
        Keys("1–6", "Guess, or change your guess"),
        Keys("0", "Sit this roll out"),
        Keys(BIG, "Roll the die"),
    ),
)
