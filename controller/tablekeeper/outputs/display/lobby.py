"""The lobby: the games and who has joined, or the die and the glass for any other game."""

from collections.abc import Sequence

from tablekeeper.api.text import Text, _
from tablekeeper.api.view import DieView, GameOffer, GlassView, SeatView, View
from tablekeeper.outputs.display.canvas import LINE, LIT, Align, Canvas
from tablekeeper.outputs.display.close_up import draw_close_up
from tablekeeper.outputs.display.die import draw_die, tumbling
from tablekeeper.outputs.display.digits import numeral
from tablekeeper.outputs.display.fonts import BOLD, TEXT
from tablekeeper.outputs.display.hourglass import (
    BESIDE_GLASS,
    SECONDS_HEIGHT,
    draw_glass,
    draw_seconds,
)
from tablekeeper.outputs.display.widgets import BADGE, draw_badge, draw_scroll_bar, icon

DIE_SECONDS = 60
"""How long a roll stays up, if nothing else is done."""

_LINES = 6
_LISTED_SEATS = 5
"""So many fit beside the list of games."""
_CROWD_SIDE = 3
_SEATS_LEFT = 80
_LIST_WIDTH = _SEATS_LEFT - 3
_GAME_KEYS = 9
"""The last key steps through all further games."""
_POINTER = "#.. ##. ### ##. #.."


def heading(view: View) -> Text:
    place, game = _chosen(view)
    if game.has_presets and place < _GAME_KEYS:
        return _("Key {key} again: next preset", key=place + 1)
    return _("Keys 1-{last} choose the game", last=min(len(view.games), _GAME_KEYS))


def draw(canvas: Canvas, view: View) -> None:
    die = _fresh_roll(canvas, view)
    if view.glass:
        canvas.heading = _("Hourglass")
        _draw_timer(canvas, view.glass, die)
    elif die:
        canvas.heading = _("Die")
        _draw_roll(canvas, die)
    elif len(view.joined) > _LISTED_SEATS:
        _draw_crowd(canvas, view)
    else:
        _draw_choice(canvas, view)


def close_up(canvas: Canvas, view: View) -> bool:
    if drawn := draw_close_up(canvas, view):
        canvas.heading = _("Hourglass") if view.glass else _("Die")
    return drawn


def _chosen(view: View) -> tuple[int, GameOffer]:
    return next((place, game) for place, game in enumerate(view.games) if game.key == view.game)


def _fresh_roll(canvas: Canvas, view: View) -> DieView | None:
    die = view.die
    if die is None or die.at is None or view.touched > die.at or canvas.now >= die.at + DIE_SECONDS:
        return None
    canvas.again_at(die.at + DIE_SECONDS)
    return die


def _advice(canvas: Canvas, view: View) -> str:
    return canvas.lines(view.headline, view.preset.about if view.preset else "")


def _draw_choice(canvas: Canvas, view: View) -> None:
    """The games, or the one whose preset is chosen, beside the seats and over what to do next."""
    place, _game = _chosen(view)
    advice = _advice(canvas, view)
    free = [seat for seat in view.seats if not seat.joined][: _LISTED_SEATS - len(view.joined)]
    seats = [seat for seat in view.seats if seat.joined or seat in free]
    last_seat = max((row for row, seat in enumerate(seats, 1) if seat.joined), default=0)
    # The list gets as many lines as the advice can spare. That may run under the empty seats.
    layouts = [(rows, canvas.width if rows >= last_seat else _LIST_WIDTH) for rows in (5, 4, 3)]
    fitting = (each for each in layouts if canvas.fits(advice, each[1], _LINES - each[0]))
    rows, width = next(fitting, layouts[-1])
    if view.preset:
        _draw_game(canvas, view, place, -1)
        label = view.preset.label
        canvas.paragraph(label, 0, LINE - 1, rows - 1, _LIST_WIDTH, align="centre", middle=True)
    else:
        first = max(0, min(place - rows // 2, len(view.games) - rows))
        for row in range(min(rows, len(view.games))):
            _draw_game(canvas, view, first + row, row * LINE - 1)
        draw_scroll_bar(canvas, _LIST_WIDTH - 1, 0, first, rows, len(view.games))
    _draw_seats(canvas, seats if width == _LIST_WIDTH else seats[:rows])
    canvas.dots(0, width, rows * LINE)
    align: Align = "left" if width == _LIST_WIDTH else "centre"
    canvas.paragraph(advice, y=rows * LINE + 1, width=width, align=align, middle=True)


def _draw_crowd(canvas: Canvas, view: View) -> None:
    """Only the chosen game, over every seat and what to do next."""
    place, _game = _chosen(view)
    label = view.preset.label if view.preset else ""
    _draw_game(canvas, view, place, -1, canvas.width, label)
    pitch = canvas.width // _CROWD_SIDE
    for index, seat in enumerate(view.seats):
        row, column = divmod(index, _CROWD_SIDE)
        _draw_seat(canvas, seat, column * pitch, (row + 1) * LINE - 1, pitch - 1)
    foot = (_CROWD_SIDE + 1) * LINE
    canvas.dots(0, canvas.width, foot)
    canvas.paragraph(_advice(canvas, view), y=foot + 1, align="centre", middle=True)


def _draw_game(
    canvas: Canvas, view: View, place: int, y: int, width: int = _LIST_WIDTH, label: Text = ""
) -> None:
    game, room = view.games[place], width - BADGE - 8
    chosen = game.key == view.game
    font = BOLD if chosen else TEXT
    canvas.text(0, y, str(min(place + 1, _GAME_KEYS)), font)
    if chosen:
        canvas.stamp(icon(_POINTER), BADGE, y + 2)
    canvas.text(BADGE + 5, y, label or game.title, font, width=room)


def _draw_seats(canvas: Canvas, seats: Sequence[SeatView]) -> None:
    canvas.pen.point([(_SEATS_LEFT - 2, y) for y in range(1, len(seats) * LINE, 2)], LIT)
    for row, seat in enumerate(seats):
        _draw_seat(canvas, seat, _SEATS_LEFT + 1, row * LINE - 1, canvas.width - _SEATS_LEFT - 1)


def _draw_seat(canvas: Canvas, seat: SeatView, x: int, y: int, width: int) -> None:
    draw_badge(canvas, x, y, seat.number, seat.joined)
    left = x + BADGE + 2
    if seat.joined:
        canvas.text(left, y, canvas.name(seat.number, x + width - left))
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
