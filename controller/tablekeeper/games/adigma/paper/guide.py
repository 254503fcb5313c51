"""Adigma on one page, and on the key cards."""

from tablekeeper.api.text import Text, _, ngettext, sentences
from tablekeeper.games.adigma.game import Adigma
from tablekeeper.games.adigma.paper import art
from tablekeeper.games.adigma.settings import Settings
from tablekeeper.printing.characters import CHARACTERS
from tablekeeper.printing.colours import CREAM, GREEN, PLUM, WHITE
from tablekeeper.printing.columns import BIG, Figure, Keys, Topic
from tablekeeper.printing.geometry import Box
from tablekeeper.printing.guides import how_to_start
from tablekeeper.printing.lettering import DISPLAY, Style
from tablekeeper.printing.pen import Paint, Pen

_SCORING_KEYS = (
    Keys("0–99 #", _("Give points, buy squares, or name the uncovered square")),
    Keys(BIG, _("Judge: confirm the entries")),
    Keys("roll", _("Let the table draw a square")),
)
_RACE_KEYS = (
    Keys("1–5", _("Take that envelope, or challenge for it")),
    Keys("#", _("I have it now")),
    Keys("0", _("Let go, or drop my challenge")),
    Keys("*", _("That key was a slip")),
    Keys(BIG, _("Shout “Adigma!”")),
    Keys("9", _("Judge: allow a refused shout")),
)
_LIGHT_RACE_KEYS = (Keys("#", _("Turn or stop the hourglass")), Keys(BIG, _("Shout “Adigma!”")))


def keys(game: Adigma) -> tuple[Keys, ...]:
    race = _RACE_KEYS if game.settings.track_envelopes else _LIGHT_RACE_KEYS
    return (Keys("#", _("Judge: release the envelopes")), *race, *_SCORING_KEYS)


def topics(game: Adigma) -> list[Topic]:
    aim = _(
        "Solve puzzles to earn coins, and spend coins to walk the path. The first to reach the "
        "Destination wins. If several arrive in one round, the richest of them wins."
    )
    path = ngettext(
        "Lay the {count} numbered square, question mark up, between the Origin and the "
        "Destination. Stand your pieces on the Origin, and take a pencil and a notepad each.",
        "Mix the {count} numbered squares, and lay them, question marks up, from the Origin to the "
        "Destination. Stand your pieces on the Origin, and take a pencil and a notepad each.",
        len(game.settings.squares),
    )
    judge = _("That player is the Judge, and plays too. The table keeps everyone's coins.")
    load = _(
        "The Judge takes the next round card, and puts a new card in each envelope, as it shows. "
        "Keep the cards face down. Lay the envelopes in the middle, windows down, and "
        "press {enter}."
    )
    grade = (
        _(
            "Notepads go one seat to the right. The Judge turns the round card over and reads out "
            "the solutions. Type the points on the notepad that you marked, then {enter}. The "
            "Judge's big button confirms, and each point becomes a coin."
        ),
        _(
            "If the shouter beat everyone, that earns a coin more. If everyone beat the shouter, "
            "they each get one instead."
        ),
    )
    advance = _(
        "A step costs a coin. Type how many you buy, even 0, then {enter}. The Judge confirms, and "
        "you move. There is room for everyone on a square."
    )
    uncover = _(
        "Turn over the square under the piece that the display names. Tap it on a pad, or type the "
        "number on its face and {enter}. Its surprise hits every piece there, once. When no piece "
        "stands on a question mark, the next round begins."
    )
    light = _(
        "In the light way, nobody tells the table who has which envelope. When you challenge, "
        "press {enter} or the glass button to turn the hourglass. Any big button is a shout."
    )
    return [
        Topic(_("The aim"), [aim]),
        Topic(_("Setting up"), [path, Figure(14, _path), sentences(how_to_start(game), judge)]),
        Topic(_("Load"), [load], 1),
        Topic(_("Solve"), _solving(game.settings), 2),
        Topic(_("Grade"), grade, 3),
        Topic(_("Advance"), [advance], 4),
        Topic(_("Uncover"), [uncover], 5),
        *([Topic(_("The light way"), [light])] if game.settings.track_envelopes else []),
    ]


def _solving(settings: Settings) -> list[Text]:
    take = _("Take one envelope at a time, and write down your answer in secret. Then swap it.")
    glass = ngettext(
        "The hourglass gives them {count} second to hand it over.",
        "The hourglass gives them {count} seconds to hand it over.",
        settings.hourglass_seconds,
    )
    shout = _("When you have tried all five, hit your big button and shout “Adigma!” Pencils down.")
    if not settings.track_envelopes:
        challenge = _(
            "Does someone have the one you need? Let yours go, call out your challenge, and press "
            "{enter} or the glass button. Press it again once you have the envelope."
        )
        return [take, sentences(challenge, glass), shout]
    claim = _(
        "Tell the table which you have: press its number, or lay it on your pad. If you have a pad "
        "and have already lifted the envelope from its dock, use the pad, or press its number and "
        "then {enter}. After a wrong key, press *."
    )
    challenge = _(
        "Does someone have the one you need? Let yours go with 0, press that number, and call out "
        "your challenge. Press {enter} once you have it."
    )
    return [sentences(take, claim), sentences(challenge, glass), shout]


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
