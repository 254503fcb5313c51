"""The Mediums on one page, and on the key cards."""

from collections.abc import Sequence
from functools import partial

from tablekeeper.errors import counted, listed
from tablekeeper.games.mediums.game import Mediums
from tablekeeper.games.mediums.paper.art import COLOUR, SUITS, bonus_pip
from tablekeeper.games.mediums.paper.boards import draw_board
from tablekeeper.games.mediums.settings import CARDS, COLOURS, DEALT, Board
from tablekeeper.printing.characters import CHARACTERS
from tablekeeper.printing.colours import MIST
from tablekeeper.printing.columns import BIG, Figure, Keys, Topic
from tablekeeper.printing.geometry import Box
from tablekeeper.printing.lettering import BOLD, Style
from tablekeeper.printing.pen import Pen, stroke

KEYS = (
    Keys("1–4", f"Play {listed(COLOURS, 'or')}"),
    Keys("0–24 #", "Move your token to that space. The centre is 0"),
    Keys("#", "Confirm a sensed move"),
    Keys(BIG, "Start the next round"),
)

#: A token's points on a plain space, a single bonus and a double one.
SCORES = {"Spot on": (3, 4, 5), "One away": (1, 2, 3), "Further": (-1, -2, -3)}


def passes_in_words(hands: Sequence[int]) -> str:
    if not hands:
        return "Nobody passes any cards."
    return f"Pass half your hand to the right when all hold {_sizes(hands)} cards."


def _sizes(hands: Sequence[int]) -> str:
    return listed(sorted(set(hands), reverse=True), "or")


def topics(game: Mediums) -> list[Topic]:
    aim = (
        f"Only {DEALT} of the {sum(CARDS.values())} cards are dealt. From the few that you see, "
        "foretell how many of each colour are in play. Every player starts one round, and then "
        "the highest total wins.",
        Figure(25, _suits),
    )
    setting_up = (
        "Lay out the four boards, and take the four tokens of your seat. Press 3, and join with "
        "your big button. The oldest presses #, and starts the first round."
    )
    hands = [DEALT // players for players in game.settings.passes]
    deal = (
        "Everyone's tokens go to the centres, one on each board. Mix the whole pack. With "
        f"{listed(game.settings.passes, 'or')} players, deal {listed(hands, 'or')} cards each. "
        "What is left over stays hidden."
    )
    passing = (
        "When the table calls a pass, give half your hand to the right before you look at what "
        "comes from the left. It calls one when every hand holds:",
        "\n".join(
            f"{players} players: {f'{_sizes(sizes)} cards' if sizes else 'never'}"
            for players, sizes in game.settings.passes.items()
        ),
    )
    play = (
        "Turns go clockwise. Show a card: tap it on your pad or press its key, and lay it by the "
        "board of its colour.",
        "Now your token on that board must move, like it or not: to a free number, or out of "
        "danger to the centre. Type the space, then #.",
        "If the boards have sensors, just move it. You still type 0 # for the centre, and press # "
        "after the last move of a round.",
        Figure(46, partial(_board, game.settings.boards[COLOURS[1]])),
    )
    totals = "as you go" if game.settings.show_totals else "only at the end"
    score = (
        "With all cards down, the table counts those by each board, and compares each token:",
        Figure(28, lambda pen: score_table(pen, Box(0, 0, 90, 28), 11)),
        "The centre scores nothing. So does a whole board, if its count is not among its numbers.",
        f"Totals are shown {totals}. Any big button begins the next round, and the next player "
        "clockwise leads it.",
    )
    steps = {"Deal": [deal], "Pass": passing, "Play": play, "Score": score}
    return [
        Topic("The aim", aim),
        Topic("Setting up", [setting_up]),
        *(Topic(name, blocks, step) for step, (name, blocks) in enumerate(steps.items(), start=1)),
    ]


def _suits(pen: Pen) -> None:
    for key, (colour, cell) in enumerate(
        zip(COLOURS, Box(0, 0, 90, 25).columns(len(COLOURS), 0), strict=True), start=1
    ):
        x = cell.centre[0]
        SUITS[colour].medallion(pen, (x, 16.6), 8)
        pen.text((x, 5.6), f"{CARDS[colour]} {colour}", Style(10, BOLD))
        pen.text((x, 1.6), f"key {key}", Style(9))


def _board(board: Board, pen: Pen) -> None:
    with pen.at((0, 0), scale=46 / 130):
        draw_board(board, pen)
        CHARACTERS[1].portrait(pen, (65, 107), 10)
    words = (
        f"Here Fox foretells {counted(board.lowest, f'{board.colour} card')}.\n"
        "A ring or a dot on a space raises the stakes, for better and for worse."
    )
    pen.lines(Box(50, 0, 40, 46), words, Style(11), "left")


def score_table(pen: Pen, space: Box, points: float) -> None:
    pitch = space.height / (len(SCORES) + 1)
    xs = [space.left + space.width * share for share in (0.47, 0.69, 0.91)]
    top = space.top - pitch / 2
    for bonus, x in enumerate(xs):
        bonus_pip(pen, (x, top), 1.7, bonus)
    pen.text((xs[0], top), "Plain", Style(points))
    pen.text((space.left, top), "Space", Style(points), "left")
    for row, (name, scores) in enumerate(SCORES.items(), start=1):
        y = top - row * pitch
        pen.line([(space.left, y + pitch / 2), (space.right, y + pitch / 2)], stroke(MIST, 0.2))
        pen.text((space.left, y), name, Style(points, BOLD), "left")
        for x, score in zip(xs, scores, strict=True):
            pen.text((x, y), f"{score:+}".replace("-", "−"), Style(points * 1.2, BOLD, COLOUR))
