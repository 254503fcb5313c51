"""Adigma on the OLED."""

from tablekeeper.api.text import Text, _
from tablekeeper.api.view import View
from tablekeeper.games.adigma.scene import Scene
from tablekeeper.games.adigma.screens import bank, path, solve
from tablekeeper.outputs.display.canvas import Canvas
from tablekeeper.outputs.display.results import draw_results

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
}


def heading(view: View) -> Text:
    if view.phase == "solve":
        return solve.heading(view.scene)
    if view.phase == "grade":
        return _("Check the points") if bank.all_entered(view.scene) else _("Pass notepads right")
    return _HEADINGS[view.phase]


def draw(canvas: Canvas, view: View) -> None:
    scene: Scene = view.scene
    if path.surprise_is_news(canvas, view, scene):
        path.draw_surprise(canvas, view, scene)
    elif view.phase in _SCREENS:
        _SCREENS[view.phase](canvas, view, scene)
    else:
        draw_results(canvas, view)
