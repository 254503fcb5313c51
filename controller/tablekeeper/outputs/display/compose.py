"""Puts the whole picture together: the strip, a screen, and any notice."""

import logging
from functools import cache, lru_cache, partial
from typing import Protocol, cast

from msgspec import Struct
from PIL import Image

from tablekeeper import translations
from tablekeeper.api.game import LOBBY, AnyGame
from tablekeeper.api.text import Text
from tablekeeper.api.view import View
from tablekeeper.devices import oled_controller as panel
from tablekeeper.outputs.display import default_screens, lobby, pause, poster
from tablekeeper.outputs.display.canvas import WIDTH, Canvas
from tablekeeper.outputs.display.close_up import draw_close_up
from tablekeeper.outputs.display.notice import current, draw_notice
from tablekeeper.outputs.display.status_bar import STRIP, draw_strip, has_alerts

log = logging.getLogger(__name__)


class ScreenModule(Protocol):
    """A module that draws one of the table's modes, or all the phases of a game.

    It may also have `close_up(canvas, view) -> bool`, to use in place of `draw_close_up`.
    """

    def heading(self, view: View) -> Text: ...

    def draw(self, canvas: Canvas, view: View) -> None: ...


class Picture(Struct, frozen=True):
    image: Image.Image
    changes_at: float | None
    urgent: bool


def compose(view: View, game: AnyGame, now: float, shift: int = 0, large: bool = False) -> Picture:
    """With `large`, the display is very small, and gets close-ups."""
    return _framed(_topmost(view) or _screens_of(type(game)), view, now, shift, large)


def compose_safely(view: View, game: AnyGame, now: float, shift: int, large: bool) -> Picture:
    """A mistake in a screen costs its picture, but never the game or the instruction."""
    try:
        return compose(view, game, now, shift, large)
    except Exception as error:
        _log_once(view.game, view.phase, repr(error))
        return _framed(_Headline(), view, now, shift, large=False)


class _Headline:
    def heading(self, view: View) -> Text:
        return view.title

    def draw(self, canvas: Canvas, view: View) -> None:
        canvas.paragraph(view.headline, align="centre", middle=True)


@lru_cache(32)
def _log_once(game: str, phase: str, error: str) -> None:
    log.exception("The screen for %s, %s could not be drawn: %s", game, phase, error)


def _topmost(view: View) -> ScreenModule | None:
    """The screens of the table's own mode, if one is on top."""
    modes: tuple[tuple[object, ScreenModule], ...] = (
        (view.poster, poster),
        (view.menu, pause),
        (view.phase == LOBBY, lobby),
    )
    return next((screens for is_on, screens in modes if is_on), None)


@cache
def _screens_of(game: type[AnyGame]) -> ScreenModule:
    return cast(ScreenModule, game.part("screens") or default_screens)


def _framed(screens: ScreenModule, view: View, now: float, shift: int, large: bool) -> Picture:
    names = {seat.number: seat.name for seat in view.seats}
    wording = translations.wording(view.language, names, view.enter_key)
    blank = partial(Canvas, tuple(names.values()), now, view.touched, wording=wording, large=large)
    image, whole = Image.new("1", (panel.WIDTH, panel.HEIGHT)), blank()
    left, width = shift, WIDTH
    if view.poster and (code := poster.qr_code_now(whole, view.poster)):
        image.paste(code)
        left, width = code.width + 2, panel.WIDTH - code.width - 2
    top = 0 if view.poster and not has_alerts(view) else STRIP
    strip, body = blank((width, STRIP)), blank((width, panel.HEIGHT - top))
    if not (large and getattr(screens, "close_up", draw_close_up)(body, view)):
        screens.draw(body, view)
    if top:
        draw_strip(strip, view, body.heading or screens.heading(view))
    if notice := current(body, view.notice):
        draw_notice(body, notice)
    image.paste(strip.image, (left, 0))
    image.paste(body.image, (left, top))
    changes = (canvas.changes_at for canvas in (whole, strip, body))
    return Picture(image, min((at for at in changes if at is not None), default=None), body.urgent)
