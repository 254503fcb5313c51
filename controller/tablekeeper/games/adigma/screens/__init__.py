"""Adigma on the OLED."""

from tablekeeper.api.text import Text, _
from tablekeeper.api.view import View
from tablekeeper.games.adigma.scene import Scene
from tablekeeper.games.adigma.screens import bank, path, solve
from tablekeeper.outputs.display.canvas import Canvas

_HEADINGS = {
    "prepare": _("New cards"),
    "advance": _("A square costs 1 coin"),
    "uncover": _("Uncover"),
    "over": _("Game over"),
}
_SCREENS = {
    "prepare": path.draw_prepare,
    "solve": solve.draw,
    "grade": bank.draw_grade,
    "advance": bank.draw_advance,
    "uncover": path.draw_uncover,
    "over": path.draw_end,
}


def heading(view: View) -> Text:
    if view.phase == "solve":
        return solve.heading(view.scene)
    if view.phase == "grade":
        return _("Check the points") if bank.all_entered(view.scene) else _("Pass notepads right")
    return _HEADINGS[view.phase]


def draw(canvas: Canvas, view: View) -> None:
    scene: Scene = view.scene
    is_news = path.surprise_is_news(canvas, view, scene)
    (path.draw_surprise if is_news else _SCREENS[view.phase])(canvas, view, scene)
