"""The Mediums on the OLED."""

from tablekeeper.api.game import OVER
from tablekeeper.api.text import Text, _
from tablekeeper.api.view import View
from tablekeeper.games.mediums.screens import play, scores
from tablekeeper.outputs.display.canvas import Canvas

_HEADINGS = {"tally": _("End of the round"), "scored": _("Scoring"), OVER: _("Game over")}
_SCREENS = {"play": play.draw, "tally": scores.draw_tally, "scored": scores.draw, OVER: scores.draw}


def heading(view: View) -> Text:
    return _HEADINGS.get(view.phase) or play.heading(view)


def draw(canvas: Canvas, view: View) -> None:
    _SCREENS[view.phase](canvas, view)
