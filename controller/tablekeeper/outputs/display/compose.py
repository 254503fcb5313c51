"""Puts the whole picture together: the strip, a screen, and any notice.

A game's `screens` module provides `heading(view) -> Text` and `draw(canvas, view) -> None`, for
all of its phases. The lobby, the pause and posters are drawn here.
"""

import logging
from collections.abc import Callable
from functools import lru_cache, partial

from msgspec import Struct
from PIL import Image

from tablekeeper.api.game import LOBBY, AnyGame
from tablekeeper.api.text import Text, Wording
from tablekeeper.api.view import View
from tablekeeper.devices import oled_controller as panel
from tablekeeper.outputs.display.canvas import WIDTH, Canvas
from tablekeeper.outputs.display.lobby import draw_lobby
from tablekeeper.outputs.display.notice import current, draw_notice
from tablekeeper.outputs.display.pause import draw_pause
from tablekeeper.outputs.display.poster import CODE_SIDE, draw_poster, qr_code
from tablekeeper.outputs.display.status_bar import STRIP, draw_strip, has_alerts

Screen = Callable[[Canvas, View], Text]
"""Draws, and returns its heading."""

log = logging.getLogger(__name__)


class Picture(Struct, frozen=True):
    image: Image.Image
    changes_at: float | None
    urgent: bool


def compose(view: View, game: AnyGame, now: float, shift: int = 0) -> Picture:
    return _framed(partial(_draw_screen, game), view, now, shift)


def compose_safely(view: View, game: AnyGame, now: float, shift: int) -> Picture:
    """A mistake in a screen costs its picture, but never the game or the instruction."""
    try:
        return compose(view, game, now, shift)
    except Exception as error:
        _log_once(view.game, view.phase, repr(error))
        return _framed(_draw_headline, view, now, shift)


@lru_cache(32)
def _log_once(game: str, phase: str, error: str) -> None:
    log.exception("The screen for %s, %s could not be drawn: %s", game, phase, error)


def _framed(screen: Screen, view: View, now: float, shift: int) -> Picture:
    image = Image.new("1", (panel.WIDTH, panel.HEIGHT))
    left, width = shift, WIDTH
    if view.poster and view.poster.qr and (code := qr_code(view.poster.qr)):
        image.paste(code)
        left, width = CODE_SIDE + 2, panel.WIDTH - CODE_SIDE - 2
    top = 0 if view.poster and not has_alerts(view) else STRIP
    names = {seat.number: seat.name for seat in view.seats}
    wording = Wording(names, enter_key=view.enter_key)
    blank = partial(Canvas, tuple(names.values()), now, view.touched, wording=wording)
    strip, body = blank((width, STRIP)), blank((width, panel.HEIGHT - top))
    heading = screen(body, view)
    draw_strip(strip, view, body.heading or heading)
    if notice := current(body, view.notice):
        draw_notice(body, notice)
    image.paste(strip.image, (left, 0))
    image.paste(body.image, (left, top))
    if top and strip.changes_at is not None:
        body.again_at(strip.changes_at)
    return Picture(image, body.changes_at, body.urgent)


def _draw_screen(game: AnyGame, canvas: Canvas, view: View) -> Text:
    if view.poster:
        draw_poster(canvas, view.poster)
        return ""
    if view.menu:
        return draw_pause(canvas, view, view.menu)
    if view.phase == LOBBY:
        return draw_lobby(canvas, view)
    screens = game.part("screens")
    screens.draw(canvas, view)
    heading: Text = screens.heading(view)
    return heading


def _draw_headline(canvas: Canvas, view: View) -> Text:
    canvas.paragraph(view.headline, align="centre", middle=True)
    return view.title
