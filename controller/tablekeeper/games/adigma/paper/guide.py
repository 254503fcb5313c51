"""Adigma on one page, and on the key cards."""

from tablekeeper.errors import counted
from tablekeeper.games.adigma.game import Adigma
from tablekeeper.games.adigma.paper import art
from tablekeeper.printing.characters import CHARACTERS
from tablekeeper.printing.colours import CREAM, GREEN, PLUM, WHITE
from tablekeeper.printing.columns import BIG, Figure, Keys, Topic
from tablekeeper.printing.geometry import Box, corner_cut
from tablekeeper.printing.lettering import BOLD, DISPLAY, Style
from tablekeeper.printing.pen import Paint, Pen

KEYS = (
    Keys("#", "Judge: release the envelopes"),
    Keys("1–5", "Take that envelope, or challenge for it"),
    Keys("#", "I have been handed it"),
    Keys("0", "Let go, or drop my challenge"),
    Keys(BIG, "Shout “Adigma!”"),
    Keys("9", "Judge: allow a refused shout"),
    Keys("0–99 #", "Give points, buy squares, or name the uncovered square"),
    Keys(BIG, "Judge: confirm the entries"),
    Keys("roll", "Let the table draw a square"),
)


def topics(game: Adigma) -> list[Topic]:
    squares = counted(len(game.settings.squares), "numbered square")
    seconds = counted(game.settings.hourglass_seconds, "second")
    aim = (
        "Solve puzzles to earn coins, and spend coins to walk the path. The first to reach the "
        "Destination wins. If several arrive in one round, the richest of them wins."
    )
    setting_up = (
        f"Mix the {squares}, and make a path of them, question marks up, from the Origin to the "
        "Destination. Stand your pieces on the Origin, and find a pencil and a notepad each.",
        Figure(14, _path),
        "Press 1, and join with your big button. Whoever presses # is the Judge, and plays too. "
        "The table keeps everyone's coins.",
    )
    load = (
        "The Judge loads a pack of five cards, card 1 into envelope 1 and so on, without reading "
        "them. The envelopes go in the middle, windows down, and the Judge presses #. In later "
        "rounds each card moves on one envelope, and from 5 to 1. After five rounds, open the "
        "next pack.",
        Figure(19, _envelopes),
    )
    solve = (
        "Grab an envelope, lay it on your pad or press its number, and write down your answer "
        "in secret. Then swap it for another. You may have only one at a time.",
        "Is someone sitting on the one you need? Let yours go, press that number, and call out "
        f"your challenge. The hourglass gives them {seconds} to hand it over.",
        "Once you have had a go at all five, hit your big button and shout “Adigma!” Pencils down.",
    )
    grade = (
        "Notepads go one seat to the right. The Judge reads out the solutions from the cards' "
        "backs. Type the points on the notepad that you marked, then #. The Judge's big button "
        "confirms, and each point becomes a coin.",
        "If the shouter beat everyone, that earns a coin more. If everyone beat the shouter, "
        "they each get one instead.",
    )
    advance = (
        "A step costs a coin. Type how many you buy, even 0, then #. The Judge confirms, and you "
        "move. There is room for everyone on a square."
    )
    uncover = (
        "Turn over the square that the display names, and tap it on a pad, or type its number "
        "and #. Its surprise hits every piece there, and never strikes again. When no piece "
        "stands on a question mark, the next round begins."
    )
    steps = {
        "Load": load,
        "Solve": solve,
        "Grade": grade,
        "Advance": [advance],
        "Uncover": [uncover],
    }
    return [
        Topic("The aim", [aim]),
        Topic("Setting up", setting_up),
        *(Topic(name, blocks, step) for step, (name, blocks) in enumerate(steps.items(), start=1)),
    ]


def _path(pen: Pen) -> None:
    first, *covered, last = Box(0.5, 0.5, 89, 12).columns(7, 0.9)
    for square in covered:
        pen.box(square, Paint(art.COLOUR), 1.5)
        pen.text(square.centre, "?", Style(22, DISPLAY, WHITE))
    for square, picture, colour in ((first, art.house, GREEN), (last, art.trophy, PLUM)):
        pen.box(square, Paint(CREAM, colour, 0.5), 1.5)
        with pen.at(square.centre, scale=0.5):
            picture(pen)
    for seat, square in ((1, covered[1]), (2, covered[3])):
        CHARACTERS[seat].portrait(pen, square.centre, 5.2)


def _envelopes(pen: Pen) -> None:
    for number, colour in art.ENVELOPE_COLOURS.items():
        with pen.at((number * 18.5 - 18, 0)):
            pen.polygon(corner_cut((15, 18.5), 2.5), Paint(colour))
            window = Box.around((7.5, 17.3 - 3 * number), (13, 2.8))
            pen.box(window, Paint(WHITE))
            pen.text((7.5, 5.5 if number < 3 else 13.6), str(number), Style(15, BOLD, WHITE))
