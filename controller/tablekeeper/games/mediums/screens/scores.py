"""The scoring on the display: each board in turn, then what the round came to."""

from collections.abc import Callable
from functools import partial

from tablekeeper.api.game import OVER
from tablekeeper.api.text import _, ngettext
from tablekeeper.api.view import View
from tablekeeper.games.mediums.scene import BoardScene, Scene
from tablekeeper.games.mediums.scoring import Score
from tablekeeper.games.mediums.settings import COLOUR_NAMES, COLOUR_TITLES, COLOURS
from tablekeeper.games.mediums.state import COUNT
from tablekeeper.outputs.display.canvas import DARK, LAST_LINE, LINE, LIT, Canvas
from tablekeeper.outputs.display.fonts import BOLD, SMALL
from tablekeeper.outputs.display.results import draw_results
from tablekeeper.outputs.display.widgets import draw_instruction, icon, typist

_Drawing = Callable[[Canvas, View], None]

_SECONDS_A_PAGE = 4.5
_CELL = 29
_STAR = "..#.. ##### .###. .#.#. #...#"
_NAMES, _STARS = 37, 101


def draw(canvas: Canvas, view: View) -> None:
    scene: Scene = view.scene
    pages: list[_Drawing] = [draw_results] * 2 if view.phase == OVER else []
    if scene.boards[0].scores:
        pages += [*(partial(_draw_board, board) for board in scene.boards), _draw_round]
    pages[canvas.turn(len(pages), _SECONDS_A_PAGE)](canvas, view)


def draw_tally(canvas: Canvas, view: View) -> None:
    """The question, and a box for each colour: the counts at first, and then one seat's spaces."""
    scene: Scene = view.scene
    seat = typist(view) or view.seat(view.asking or scene.first)
    asked = next(player.asked for player in scene.players if player.seat == seat.number)
    assert asked
    values = {entry.colour: entry.value for entry in scene.entries if entry.seat == asked.seat}
    canvas.paragraph(seat.question.prompt, lines=2, align="centre", middle=True)
    for place, colour in enumerate(COLOURS[:-1] if asked.seat == COUNT else COLOURS):
        x = place * (_CELL + 1) + (_CELL // 2 if asked.seat == COUNT else 0) + 2
        is_asked, middle = colour == asked.colour, x + _CELL // 2
        canvas.text(middle, 2 * LINE + 1, COLOUR_NAMES[colour], SMALL, "centre")
        canvas.box(x + 2, 3 * LINE, _CELL - 4, LINE + 6, filled=is_asked)
        value = f"{seat.typed}_" if is_asked else str(values.get(colour, ""))
        canvas.text(middle, 3 * LINE + 3, value, BOLD, "centre", ink=DARK if is_asked else LIT)
    hints = [_("Type it, then {enter}.")]
    hints += [_("The centre is 0.")] if asked.seat != COUNT else []
    hints += [_("* goes back.")] if scene.entries else []
    draw_instruction(canvas, LAST_LINE, hints[canvas.turn(len(hints))])


def _draw_board(board: BoardScene, canvas: Canvas, view: View) -> None:
    colour = COLOUR_TITLES[board.colour]
    title = ngettext(
        "{colour}: {count} card", "{colour}: {count} cards", board.played, colour=colour
    )
    canvas.text(0, 0, title, BOLD)
    bonuses = {space.number: space.bonus for space in board.spaces}
    if board.played not in bonuses:
        void = _("The board has no space {number}, so nobody scores on it.", number=board.played)
        canvas.paragraph(void, y=LINE, lines=4, align="centre", middle=True)
    else:
        for score, y in zip(board.scores, _rows(view), strict=True):
            _draw_score(canvas, score, abs(score.space - board.played), y)
            for star in range(bonuses.get(score.space, 0)):
                canvas.stamp(icon(_STAR), _STARS + 6 * star, y + 2)
    _draw_next(canvas, view)


def _draw_score(canvas: Canvas, score: Score, away: int, y: int) -> None:
    canvas.text(0, y, canvas.name(score.seat, _NAMES))
    verdict = {"centre": score.reason, "exact": _("on {space}, exact", space=score.space)}.get(
        score.verdict, _("on {space}, {number} off", space=score.space, number=away)
    )
    canvas.text(
        _NAMES + 3,
        y,
        verdict,
        width=(_STARS + 12 if score.verdict == "centre" else _STARS) - _NAMES - 4,
    )
    canvas.text(canvas.width, y, _signed(score.points), BOLD, "right")


def _draw_round(canvas: Canvas, view: View) -> None:
    scene: Scene = view.scene
    totals = all(seat.score is not None for seat in view.joined)
    right = canvas.width - (34 if totals else 0)
    canvas.text(0, 0, _("This round"), BOLD, width=right)
    if totals:
        canvas.text(canvas.width, 0, _("Total"), align="right", width=32)
    for player, y in zip(scene.players, _rows(view), strict=True):
        used = canvas.text(0, y, canvas.name(player.seat, right - 22))
        taken = canvas.text(right, y, _signed(player.points or 0), BOLD, "right")
        canvas.dots(used + 3, right - taken - 2, y + 7, step=3)
        if totals:
            canvas.text(canvas.width, y, str(view.seat(player.seat).score), align="right")
    _draw_next(canvas, view)


def _rows(view: View) -> range:
    players = len(view.joined)
    top = LINE + (4 - players) * LINE // 3
    return range(top, top + players * LINE, LINE)


def _draw_next(canvas: Canvas, view: View) -> None:
    way_on = _("Press * for the lobby") if view.phase == OVER else _("Big button: next round")
    draw_instruction(canvas, min(LAST_LINE, _rows(view).stop), way_on)


def _signed(points: int) -> str:
    return f"{points:+}" if points else "0"
