"""The lobby: the games and who has joined, or the die and the glass for any other game."""

from tablekeeper.api.text import Text, _
from tablekeeper.api.view import DieView, GlassView, View
from tablekeeper.outputs.display.canvas import HEIGHT, LINE, LIT, Canvas
from tablekeeper.outputs.display.die import draw_die, tumbling
from tablekeeper.outputs.display.digits import numeral
from tablekeeper.outputs.display.fonts import BOLD, TEXT
from tablekeeper.outputs.display.hourglass import (
    BESIDE_GLASS,
    SECONDS_HEIGHT,
    draw_glass,
    draw_seconds,
)
from tablekeeper.outputs.display.widgets import BADGE, draw_badge, icon

DIE_SECONDS = 60
"""How long a roll stays up, if nothing else is done."""

_SEATS_LEFT = 80
_GAMES_SHOWN = 3
_POINTER = "#.. ##. ### ##. #.."


def draw_lobby(canvas: Canvas, view: View) -> Text:
    """Returns the heading."""
    die = _fresh_roll(canvas, view)
    if view.glass:
        _draw_timer(canvas, view.glass, die)
        return _("Hourglass")
    if die:
        _draw_roll(canvas, die)
        return _("Die")
    _draw_games(canvas, view)
    _draw_seats(canvas, view)
    canvas.paragraph(view.headline, y=_GAMES_SHOWN * LINE + 1, width=_SEATS_LEFT - 3, middle=True)
    return _("Keys 1-{last} choose the game", last=len(view.games))


def _fresh_roll(canvas: Canvas, view: View) -> DieView | None:
    die = view.die
    if die is None or die.at is None or view.touched > die.at or canvas.now >= die.at + DIE_SECONDS:
        return None
    canvas.again_at(die.at + DIE_SECONDS)
    return die


def _draw_games(canvas: Canvas, view: View) -> None:
    chosen = [game.key for game in view.games].index(view.game)
    first = max(0, chosen - _GAMES_SHOWN + 1)
    room = _SEATS_LEFT - BADGE - 8
    for row, game in enumerate(view.games[first : first + _GAMES_SHOWN]):
        y, is_chosen = row * LINE - 1, first + row == chosen
        font = BOLD if is_chosen and BOLD.width(str(game.title)) <= room else TEXT
        canvas.text(0, y, str(first + row + 1), font)
        if is_chosen:
            canvas.stamp(icon(_POINTER), BADGE, y + 2)
        canvas.text(BADGE + 5, y, str(game.title), font, width=room)
    canvas.dots(0, _SEATS_LEFT - 3, _GAMES_SHOWN * LINE)


def _draw_seats(canvas: Canvas, view: View) -> None:
    canvas.pen.point([(_SEATS_LEFT - 2, y) for y in range(1, HEIGHT, 2)], LIT)
    left = _SEATS_LEFT + BADGE + 3
    for row, seat in enumerate(view.seats):
        y = row * 11
        draw_badge(canvas, _SEATS_LEFT + 1, y, seat.number, seat.joined)
        if seat.joined:
            canvas.text(left, y, canvas.name(seat.number, canvas.width - left))
        else:
            canvas.dots(left, left + 9, y + 6, step=4)


def _draw_roll(canvas: Canvas, die: DieView) -> None:
    draw_die(canvas, die, 1, 2, 51)
    left, canvas.tells_news = 58, True
    if not tumbling(canvas, die):
        mask = numeral(str(die.face), 31)
        canvas.stamp(mask, (left + canvas.width - mask.width) // 2, 2)
        canvas.paragraph(_("Press roll to throw again"), left, 4 * LINE, align="centre")


def _draw_timer(canvas: Canvas, glass: GlassView, die: DieView | None) -> None:
    draw_glass(canvas, glass)
    room = canvas.width - BESIDE_GLASS - (SECONDS_HEIGHT + 4 if die else 0)
    draw_seconds(canvas, glass, BESIDE_GLASS + room // 2, room)
    if die:
        draw_die(canvas, die, canvas.width - SECONDS_HEIGHT, 0, SECONDS_HEIGHT)
    advice = _("The glass button stops the sand")
    canvas.paragraph(advice, BESIDE_GLASS, 3 * LINE, align="centre", middle=True)
