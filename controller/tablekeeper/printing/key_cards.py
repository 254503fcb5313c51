"""A card for each seat that says what every key does."""

from collections.abc import Sequence
from functools import partial

from tablekeeper.api.game import AnyGame
from tablekeeper.api.places import SEATS, Seat
from tablekeeper.printing.characters import CHARACTERS
from tablekeeper.printing.colours import INK, WHITE
from tablekeeper.printing.columns import BIG, Keys, Topic, set_topics
from tablekeeper.printing.contract import paper_of
from tablekeeper.printing.geometry import Box
from tablekeeper.printing.lettering import DISPLAY, Style
from tablekeeper.printing.ornaments import sunburst
from tablekeeper.printing.pen import Pen, stroke
from tablekeeper.printing.sheets import Batch, Piece

_SIZE = (190, 124)

MENU = (
    Keys("menu *", "Pause, and take the menu"),
    Keys("1", "Play on"),
    Keys("2", "Undo the last step"),
    Keys("3", "Redo it"),
    Keys("4", "Correct a score or a place. In the lobby: hourglass time"),
    Keys("5 #", "End the game"),
    Keys("6", "Lend your keys to a seat"),
    Keys("7", "Sound off or on"),
    Keys("8", "Connect a phone"),
    Keys("9", "Shut down"),
    Keys("0", "Set-up"),
)


def key_cards(games: Sequence[AnyGame]) -> Batch:
    papers = [(game.title, paper_of(game)) for game in games]
    topics = [
        _lobby(games),
        *(Topic(str(title), paper.keys, colour=paper.colour) for title, paper in papers),
        Topic("Menu", MENU),
    ]
    cards = [Piece(partial(_card, seat, topics)) for seat in SEATS]
    return Batch("Key cards", "Card. Lay one at each seat.", _SIZE, cards)


def _lobby(games: Sequence[AnyGame]) -> Topic:
    lines = (
        *(Keys(str(key), f"Choose {game.title}") for key, game in enumerate(games, start=1)),
        Keys(BIG, "Join, or put your piece on your pad"),
        Keys("0", "Leave"),
        Keys("#", "Start the game"),
        Keys("*", "Come back here once a game is over"),
    )
    spare = (Keys("roll", "Roll the die"), Keys("glass", "Turn or stop the hourglass"))
    return Topic("Lobby", (*lines, "The table's own buttons, for any other game:", *spare))


def _card(seat: Seat, topics: Sequence[Topic], pen: Pen) -> None:
    character = CHARACTERS[seat]
    pen.box(Box.of(_SIZE).inset(3), stroke(character.colour, 0.6), 4)
    sunburst(pen, Box(3, 104, 184, 17), character.colour, (14, 112.5), 4)
    character.portrait(pen, (14, 112.5), 7.4)
    pen.text((25, 112.5), f"Seat {seat}", Style(24, DISPLAY, WHITE), "left")
    numbers = "To give a number, type it and press #. The star key clears it.\n"
    refusals = "A low tone means no: the display says what to do instead."
    pen.lines(Box(70, 106, 112, 13), numbers + refusals, Style(10, colour=WHITE), "right")
    set_topics(pen, topics, Box(8, 3, 174, 98).columns(3, 6), INK, 10)
