"""A card for each keypad that says what every key does."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest

from tablekeeper.api.game import AnyGame
from tablekeeper.api.places import SEATS, Seat
from tablekeeper.api.text import _, message, who
from tablekeeper.printing.characters import CHARACTERS, seat_mark
from tablekeeper.printing.colours import INK, WHITE
from tablekeeper.printing.columns import BIG, Keys, Topic, set_topics
from tablekeeper.printing.contract import Request
from tablekeeper.printing.geometry import Box, Size
from tablekeeper.printing.guides import lobby_key
from tablekeeper.printing.lettering import DISPLAY, Style
from tablekeeper.printing.ornaments import sparkle, sunburst
from tablekeeper.printing.papers import paper_of
from tablekeeper.printing.pen import Drawing, Paint, Pen, stroke
from tablekeeper.printing.sheets import Batch, Piece

ONE_KEYPAD = ("starter", "small")
"""The builds whose only keypad is the table's own."""

#: The card's size, its columns, and its smallest and largest type.
_LAYOUT, _LARGE_LAYOUT = ((190, 124), 3, (8.5, 11)), ((190, 248), 2, (14, 18))

MENU = (
    Keys("menu *", _("Pause, and take the menu")),
    Keys("1", _("Play on")),
    Keys("2", _("Undo the last step")),
    Keys("3", _("Redo it")),
    Keys("4", _("Correct a score or a place. In the lobby: hourglass time")),
    Keys("5 #", _("End the game. 5 then 0 calls it off")),
    Keys("6", _("Lend your keys to a seat")),
    Keys("7", _("Sound off or on")),
    Keys("8", _("Connect a phone")),
    Keys("9", _("Shut down")),
    Keys("0", _("More: set-up, language, the light way")),
)


def key_cards(games: Sequence[AnyGame], request: Request) -> Batch:
    topics = [_lobby(games, request), Topic(_("Menu"), MENU)]
    for game in games:
        paper = paper_of(type(game))
        topics.append(Topic(message(game.title), paper.keys_of(game), colour=paper.colour))
    size, count, points = _LARGE_LAYOUT if request.large_print else _LAYOUT
    columns = Box(8, 2, size[0] - 16, size[1] - 25).columns(count, 5)
    bodies = set_topics(topics, columns, request.words, INK, points)
    cards = [
        Piece(partial(_side, seat, size, front), back and partial(_side, seat, size, back))
        for seat in ([None] if request.build in ONE_KEYPAD else request.seats or SEATS)
        for front, back in zip_longest(bodies[::2], bodies[1::2])
    ]
    return Batch(_("Key cards"), _("Card. Lay one by each keypad."), size, cards)


def _lobby(games: Sequence[AnyGame], request: Request) -> Topic:
    choices = [
        Keys(str(key), _("Choose {game}", game=message(game.title)))
        for game in games
        if (key := lobby_key(game, request))
    ]
    if len(choices) < len(games):
        choices.append(Keys("menu", _("Hold it, to choose one of the other games")))
    if request.build in ONE_KEYPAD:
        joining = [Keys(f"{BIG} 1–{SEATS[-1]}", _("Join that seat, or put its piece on the pad"))]
    else:
        joining = [Keys(BIG, _("Join, or put your piece on your pad")), Keys("0", _("Leave"))]
    rest = (
        Keys("#", _("Start the game")),
        Keys("*", _("Come back here once a game is over")),
        Keys("roll", _("Roll the die")),
        Keys("glass", _("Turn or stop the hourglass")),
    )
    return Topic(_("Lobby"), (*choices, *joining, *rest))


def _side(seat: Seat | None, size: Size, body: Drawing, pen: Pen) -> None:
    colour, middle = CHARACTERS[seat].colour if seat else INK, (14, size[1] - 11.5)
    pen.box(Box.of(size).inset(3), stroke(colour, 0.6), 4)
    sunburst(pen, Box(3, size[1] - 20, 184, 17), colour, middle, 4)
    if seat:
        CHARACTERS[seat].portrait(pen, middle, 7.4)
    else:
        pen.circle(middle, 7.2, Paint(WHITE))
        sparkle(pen, middle, 6)
    title = who(seat) if seat else _("The table")
    pen.text((25, middle[1]), title, Style(24, DISPLAY, colour.lettering), "left", 48)
    if seat:
        seat_mark(pen, seat, (middle[0] + 6.4, middle[1] - 4.6), 6.4)
    hint = _(
        "To give a number, type it and press {enter}. The star key clears it. "
        "A low tone means no: the display says what to do instead."
    )
    pen.lines(Box(76, size[1] - 18.5, 106, 14), hint, Style(10, colour=colour.lettering), "right")
    body(pen)
