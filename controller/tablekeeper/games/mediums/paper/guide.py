"""The Mediums on one page, and on the key cards."""

from collections.abc import Sequence
from functools import partial

from tablekeeper.api.text import Message, _, any_of, sentences
from tablekeeper.games.mediums.game import Mediums
from tablekeeper.games.mediums.paper.art import COLOUR, SUITS, bonus_pip
from tablekeeper.games.mediums.paper.boards import cards_of, draw_board
from tablekeeper.games.mediums.settings import CARDS, COLOUR_NAMES, COLOURS, DEALT, Board
from tablekeeper.printing.characters import CHARACTERS
from tablekeeper.printing.colours import MIST
from tablekeeper.printing.columns import BIG, Block, Figure, Keys, Topic
from tablekeeper.printing.geometry import Box
from tablekeeper.printing.guides import how_to_start
from tablekeeper.printing.lettering import BOLD, Style
from tablekeeper.printing.pen import Pen, stroke

#: A token's points on a plain space, a single bonus and a double one.
_SCORES = ((_("Spot on"), (3, 4, 5)), (_("One away"), (1, 2, 3)), (_("Further"), (-1, -2, -3)))


def keys(game: Mediums) -> list[Keys]:
    if game.settings.track_turns:
        lines = [
            Keys("1–4", _("Play {colours}", colours=any_of(COLOUR_NAMES.values()))),
            Keys("0–24 #", _("Move your token to that space. The centre is 0")),
            Keys("#", _("Confirm a sensed move")),
        ]
    else:
        lines = [
            Keys("#", _("All the cards are played")),
            Keys("0–24 #", _("Give a number of cards, or a token's space")),
        ]
    return [*lines, Keys(BIG, _("Start the next round"))]


def passes_in_words(hands: Sequence[int]) -> Message:
    if not hands:
        return _("Nobody passes any cards.")
    return _("Pass half your hand to the right when all hold {sizes} cards.", sizes=_sizes(hands))


def _sizes(hands: Sequence[int]) -> Message:
    return any_of(sorted(set(hands), reverse=True))


def topics(game: Mediums) -> list[Topic]:
    settings = game.settings
    aim = _(
        "Only {dealt} of the {total} cards are dealt. From the few that you see, foretell how many "
        "of each colour are in play. Every player starts one round, and then the highest "
        "total wins.",
        dealt=DEALT,
        total=sum(CARDS.values()),
    )
    setting_up = sentences(
        _("Lay out the four boards. Take your seat's character card and its four tokens."),
        how_to_start(game),
        _("That should be the oldest, who plays first."),
    )
    deal = _(
        "Everyone's tokens go to the centres, one on each board. Mix the whole pack. With "
        "{players} players, deal {cards} cards each. What is left over stays hidden.",
        players=any_of(settings.passes),
        cards=any_of(DEALT // players for players in settings.passes),
    )
    passing = [
        _(
            "Give half your hand to the right, before you look at what comes from the left, when "
            "every hand holds:"
        ),
        *(
            _("{players} players: {sizes} cards", players=players, sizes=_sizes(sizes))
            if sizes
            else _("{players} players: never", players=players)
            for players, sizes in settings.passes.items()
        ),
    ]
    totals = (
        _("Totals are shown as you go.")
        if settings.show_totals
        else _("Totals are shown only at the end.")
    )
    score: list[Block] = [
        _("With all cards down, each token is compared with the number of cards by its board:"),
        Figure(24, lambda pen: score_table(pen, Box(0, 0, 90, 24), 11)),
        _("The centre scores nothing. So does a board that has no space for its count."),
        sentences(totals, _("Any big button begins the next round, which the next player leads.")),
    ]
    board = Figure(36, partial(_board, settings.boards[COLOURS[1]]))
    return [
        Topic(_("The aim"), [aim, Figure(22, _suits)]),
        Topic(_("Setting up"), [setting_up]),
        Topic(_("Deal"), [deal], 1),
        Topic(_("Pass cards"), passing, 2),
        Topic(_("Play a card"), [*_playing(settings.track_turns), board], 3),
        Topic(_("Scoring"), score, 4),
        *([Topic(_("The light way"), [_LIGHT_WAY])] if settings.track_turns else []),
    ]


_LIGHT_WAY = _(
    "In the light way, the table only keeps the score. When all the cards are played, press "
    "{enter}. Type the numbers of red, blue and green cards, and then each player's four spaces."
)


def _playing(tracked: bool) -> list[Message]:
    turn = _(
        "Turns go clockwise. Lay a card by the board of its colour. Now your token on that board "
        "must move, like it or not: to a free number, or out of danger to the centre."
    )
    telling = _(
        "Tap the card on your pad or press its key. Then type the token's space and {enter}. If "
        "the boards have sensors, just move the token. You still type 0 and {enter} for the "
        "centre, and press {enter} after the last move of a round."
    )
    return [turn, telling if tracked else _LIGHT_WAY]


def _suits(pen: Pen) -> None:
    for key, (colour, cell) in enumerate(
        zip(COLOURS, Box(0, 0, 90, 22).columns(len(COLOURS), 0), strict=True), start=1
    ):
        x = cell.centre[0]
        SUITS[colour].medallion(pen, (x, 15), 6.6)
        pen.text((x, 5.6), cards_of(colour), Style(9, BOLD), room=20.5)
        pen.text((x, 1.6), _("key {key}", key=key), Style(9), room=21)


def _board(board: Board, pen: Pen) -> None:
    with pen.at((0, 0), scale=36 / 130):
        draw_board(board, pen)
        CHARACTERS[1].portrait(pen, (65, 107), 10)
    words = _(
        "Here Fox foretells {number} for this colour. A ring or a dot on a space raises the "
        "stakes, for better and for worse.",
        number=board.lowest,
    )
    pen.lines(Box(40, 0, 50, 36), words, Style(10.5), "left")


def score_table(pen: Pen, space: Box, points: float) -> None:
    pitch = space.height / (len(_SCORES) + 1)
    xs = [space.left + space.width * share for share in (0.47, 0.69, 0.91)]
    top = space.top - pitch / 2
    for bonus, x in enumerate(xs):
        bonus_pip(pen, (x, top), 1.7, bonus)
    pen.text((xs[0], top), _("Plain"), Style(points), room=space.width * 0.3)
    pen.text((space.left, top), _("Space"), Style(points), "left", space.width * 0.3)
    for row, (name, scores) in enumerate(_SCORES, start=1):
        y = top - row * pitch
        pen.line([(space.left, y + pitch / 2), (space.right, y + pitch / 2)], stroke(MIST, 0.2))
        pen.text((space.left, y), name, Style(points, BOLD), "left", space.width * 0.39)
        for x, score in zip(xs, scores, strict=True):
            pen.text((x, y), f"{score:+}".replace("-", "−"), Style(points * 1.2, BOLD, COLOUR))
