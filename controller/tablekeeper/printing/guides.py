"""The pages that are read and not cut: a guide to each game, one to the table, and the cover."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from tablekeeper.api.game import AnyGame
from tablekeeper.api.text import Message, Text, _, message, ngettext
from tablekeeper.printing.assembly import magnet_mark, sensor_mark, tag_mark
from tablekeeper.printing.characters import CHARACTERS
from tablekeeper.printing.colours import CREAM, GOLD, INK, MIST, SLATE, WHITE, Colour
from tablekeeper.printing.columns import BIG, Keys, Topic, set_topics
from tablekeeper.printing.contract import Paper, Request
from tablekeeper.printing.document import PageRange, print_jobs, span, with_content
from tablekeeper.printing.geometry import Box
from tablekeeper.printing.lettering import BOLD, DISPLAY, Style
from tablekeeper.printing.ornaments import sparkle, sunburst
from tablekeeper.printing.pen import CUT, FOLD, Drawing, Paint, Pen, stroke
from tablekeeper.printing.sheets import FRAME, Batch, Piece

_BANNER = Box(2, 216, 192, 35)
_COLUMNS = Box(3, 0, 190, 210).columns(2, 9)
_POINTS, _LARGE_POINTS = (9, 12), (16, 18)
_PLAIN_PAPER = _("Plain paper.")
_PHONES = Topic(
    _("Phones"),
    [
        _(
            "Scan the code that the table shows, and choose a seat. Wherever a guide names a key, "
            "your phone has a button. One phone can also play for every seat."
        )
    ],
)


def how_to_start(game: AnyGame) -> Message:
    return _(
        "Choose {game} in the lobby, and join with your big button or on your phone. "
        "Then one of you presses {enter} to start.",
        game=message(game.title),
    )


def guide(game: AnyGame, paper: Paper[Any], request: Request) -> Batch:
    fewest, most = game.players[0], game.players[-1]
    seats = ngettext("{count} seat", "{count} seats", most)
    chips = [seats if fewest == most else _("{fewest} to {most} seats", fewest=fewest, most=most)]
    if key := lobby_key(game, request):
        chips.append(_("Lobby key {key}", key=key))
    head = partial(banner, message(game.title), paper.motto, paper.colour, paper.emblem, chips)
    title = _("{game}: guide", game=message(game.title))
    topics = [*paper.guide(game), *[_PHONES] * (request.build == "phones")]
    return leaflet(title, head, topics, paper.colour, request)


def lobby_key(game: AnyGame, request: Request) -> int | None:
    place = request.lobby.index(game) + 1
    return place if place <= 9 else None


def leaflet(
    title: Text, head: Drawing, topics: Sequence[Topic], colour: Colour, request: Request
) -> Batch:
    """Topics under a `banner`, on as many pages as they need."""

    def page(body: Drawing, pen: Pen) -> None:
        head(pen)
        body(pen)

    points = _LARGE_POINTS if request.large_print else _POINTS
    bodies = set_topics(topics, _COLUMNS, request.words, colour, points)
    pages = [Piece(partial(page, body)) for body in bodies]
    return Batch(title, _PLAIN_PAPER, FRAME, pages, cut_marks=False)


def banner(
    title: Text, motto: Text, colour: Colour, emblem: Drawing, chips: Sequence[Text], pen: Pen
) -> None:
    sunburst(pen, _BANNER, colour, (22, 233.5), 4)
    pen.text((43, 239.5), title, Style(36, DISPLAY, WHITE), "left", 110 if chips else 146)
    pen.lines(Box(43.5, 219, 146, 11), motto, Style(13, colour=WHITE), "left")
    pen.circle((22, 233.5), 14, Paint(WHITE, GOLD, 1))
    with pen.at((22, 233.5), scale=1.15):
        emblem(pen)
    for index, words in enumerate(chips):
        chip = Box(156, 241 - 8.5 * index, 35, 7)
        pen.box(chip, Paint(WHITE), 3.5)
        pen.text(chip.centre, words, Style(10, BOLD), room=chip.width - 4)


def _sparkle(pen: Pen) -> None:
    sparkle(pen, (0, 0), 9.5)


def table_guide(request: Request) -> Batch:
    shared = (
        _(
            "One keypad and one pad in the middle can serve everybody. They act for the player "
            "that the display names, so pass the keypad to that player."
        ),
        Keys(
            BIG, _("When nobody is named, press this and then your seat's number, to join or shout")
        ),
        Keys("#", _("When everybody has answered, confirm the entries or roll the die")),
        _("In the lobby, a digit chooses a game, and a piece on the pad joins its seat."),
    )
    numpad = (
        Keys("Enter", _("Enter a number, or say yes. It is the # of a seat's keypad")),
        Keys("+", _("The big button")),
        Keys("* −", _("The star key")),
        Keys("←", _("Clear what you have typed")),
        Keys("/", _("The menu button, on the table's own numpad")),
        Keys(".", _("The roll button, on the table's own numpad")),
    )
    light = _(
        "Adigma and The Mediums each have a light way, with far fewer presses. The table then "
        "keeps the time and the score, and leaves the rest to you. A table with no pads offers it "
        "at the first start. You can also change it in the menu, or on the Judge's page."
    )
    slips = (
        _("A low tone means no, and nothing has changed. The display says what to do instead."),
        Keys("menu * 2", _("Undo the last step")),
        Keys("menu * 4", _("Correct a score")),
        Keys("menu * 8", _("Connect a phone")),
        _("After a power cut, the game comes back paused. Press the menu button to play on."),
    )
    topics = [
        Topic(_("The table's own keypad"), shared),
        Topic(_("A USB numpad"), numpad),
        _PHONES,
        Topic(_("The light way"), [light]),
        Topic(_("Slips, and the menu"), slips),
    ]
    motto = _("Keypads, phones, and what to do after a slip.")
    head = partial(banner, _("The table"), motto, INK, _sparkle, ())
    return leaflet(_("Guide to the table"), head, topics, INK, request)


def with_cover(ranges: Sequence[PageRange]) -> list[PageRange]:
    """`ranges`, which start on page 2, behind a page that lists them."""
    page = Piece(lambda pen: _cover(whole, pen))
    cover = Batch(_("Contents"), _PLAIN_PAPER, FRAME, [page], cut_marks=False)
    whole = [PageRange(cover, 1, 1), *ranges]
    return whole


def _cover(ranges: Sequence[PageRange], pen: Pen) -> None:
    banner("Tablekeeper", _("The paper kit: print, cut, fold and play."), INK, _sparkle, (), pen)
    pen.box(Box(2, 192, 192, 20), Paint(CREAM, GOLD, 0.4), 3)
    check = _("Then measure the ruler at the foot of a page: it must be 10 cm long.")
    pen.lines(Box(7, 200, 182, 11), print_jobs(ranges), Style(11, BOLD))
    pen.lines(Box(7, 194.5, 182, 6), check, Style(11, BOLD))
    listed, top = with_content(ranges[1:]), 188.0
    if len(listed) <= 12:
        for seat, character in CHARACTERS.items():
            character.portrait(pen, (seat * 24 - 10, 174), 11)
        top = 156
    _contents(pen, listed, Box(2, 32, 192, top - 32))
    _legend(pen)


def _contents(pen: Pen, ranges: Sequence[PageRange], space: Box) -> None:
    pitch = min(10, space.height / len(ranges))
    for index, each in enumerate(ranges):
        y = space.top - (index + 1) * pitch
        pen.lines(Box(2, y, 58, pitch), each.batch.title, Style(9.5, BOLD), "left")
        pen.lines(Box(61, y, 25, pitch), span(each.first, each.last), Style(9), "left")
        pen.lines(Box(88, y, 106, pitch), each.batch.advice, Style(8, colour=SLATE), "left")
        pen.line([(space.left, y), (space.right, y)], stroke(MIST, 0.15))


def _legend(pen: Pen) -> None:
    pen.line([(12, 18), (32, 18)], CUT)
    pen.line([(50, 18), (70, 18)], FOLD)
    tag_mark(pen, (98, 18))
    magnet_mark(pen, (136, 18))
    sensor_mark(pen, (174, 18))
    names = (_("Cut, or join the ticks"), _("Fold"), _("NFC tag"), _("Magnet"), _("Hall sensor"))
    for index, name in enumerate(names):
        pen.text((22 + 38 * index, 2), name, Style(9), room=37)
