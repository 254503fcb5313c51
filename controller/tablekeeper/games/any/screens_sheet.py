"""The score sheet on the display: whose number is wanted, what the dice give, and the result."""

from tablekeeper.api.places import Seat
from tablekeeper.api.text import Text, _, clock_face, who
from tablekeeper.api.view import View
from tablekeeper.games.any.scene import PlayerScene, Scene
from tablekeeper.outputs.display.canvas import LAST_LINE, LINE, Canvas
from tablekeeper.outputs.display.fonts import BOLD, LARGE, SMALL, TEXT
from tablekeeper.outputs.display.results import draw_results, verdict
from tablekeeper.outputs.display.widgets import (
    draw_entry,
    draw_instruction,
    draw_scroll_bar,
    typist,
)

_LINES = LAST_LINE // LINE
_GAP = 7
_ENTRY = 14
"""The room that a name leaves for an entry, however short."""
_SECONDS_A_PAGE = 4.0
_TO_THE_LOBBY = _("Press * for the lobby")


def draw_points(canvas: Canvas, view: View) -> None:
    """Each seat's cell in the row that is wanted, beside its total."""
    scene: Scene = view.scene
    typing = typist(view)
    seat = typing.number if typing else scene.asked[0]
    place, wanted = next((at, p) for at, p in enumerate(scene.players) if p.seat == seat)
    first = max(0, min(place - _LINES // 2, len(scene.players) - _LINES))
    shown = scene.players[first : first + _LINES]
    edge = canvas.width - (4 if len(shown) < len(scene.players) else 0)
    totals = {each.number: str(each.score) for each in view.joined}
    right = edge - max(map(BOLD.width, totals.values())) - _GAP
    top = (LAST_LINE - LINE * len(shown)) // 2
    for line, player in enumerate(shown):
        canvas.text(edge, y := top + line * LINE, totals[player.seat], BOLD, "right")
        used = _draw_cell(canvas, view, player, wanted.row, right, y)
        _draw_name(canvas, player.seat, y, right - max(_ENTRY, used + 4))
    draw_scroll_bar(canvas, canvas.width - 1, top, first, len(shown), len(scene.players))
    advice = [_("{player}: points, then {enter}", player=who(seat))]
    if scene.rows and wanted.row:
        canvas.heading = name = scene.rows[wanted.row - 1].name
        advice.insert(0, _("{player}: {row}, then {enter}", player=who(seat), row=name))
    draw_instruction(canvas, LAST_LINE, *advice)


def _draw_cell(
    canvas: Canvas, view: View, player: PlayerScene, row: int | None, right: int, y: int
) -> int:
    """Returns how wide it is."""
    scene: Scene = view.scene
    typed, cell = view.seat(player.seat).typed, player.cell(row, scene.first_row)
    if typed or (player.seat in scene.asked and player.row == row):
        draw_entry(canvas, right, y, typed, None)
        return TEXT.width(typed) + 2
    if cell is None:
        return 0
    return canvas.text(
        right - 1, y, f"{cell:+}" if cell and not scene.rows else str(cell), align="right"
    )


def _draw_name(canvas: Canvas, seat: Seat, y: int, right: int) -> None:
    used = canvas.text(0, y, canvas.name(seat, max(_ENTRY, right - 3)))
    canvas.dots(used + 3, right - 2, y + 7, step=3)


def draw_offers(canvas: Canvas, view: View) -> None:
    """The open rows by their numbers, with what the dice would give in each, the most first."""
    scene: Scene = view.scene
    assert scene.roll
    assert view.turn
    typed, lines = view.seat(view.turn).typed, _LINES - 1
    rows = sorted(scene.offers, key=lambda row: -scene.offers[row])
    rows = [row for row in rows if str(row).startswith(typed)] or rows
    first = lines * canvas.turn(-(-len(rows) // lines), _SECONDS_A_PAGE)
    faces = " ".join(str(die.face) for die in scene.roll.dice if not die.dropped)
    used = canvas.text(canvas.width, -1, faces, BOLD, "right", canvas.width * 2 // 3)
    canvas.text(0, -1, canvas.name(view.turn, canvas.width - used - _GAP))
    for line, row in enumerate(rows[first : first + lines], start=1):
        y, right = line * LINE, canvas.width - 4
        canvas.text(_ENTRY - 2, y, str(row), BOLD, "right")
        right -= canvas.text(right, y, str(scene.offers[row]), align="right") + 3
        name = TEXT.cut(canvas.say(scene.rows[row - 1].name), right - _ENTRY - 2)
        canvas.dots(_ENTRY + 5 + canvas.text(_ENTRY + 2, y, name), right, y + 7, step=3)
    draw_scroll_bar(canvas, canvas.width - 1, LINE, first, lines, max(len(rows), first + lines))
    canvas.text(0, LAST_LINE, _("Score: row, then {enter}"), width=canvas.width - _ENTRY - 2)
    draw_entry(canvas, canvas.width, LAST_LINE, typed, None)


def draw_ending(canvas: Canvas, view: View) -> None:
    """The result for two pages' time, and then the time that each seat took."""
    scene: Scene = view.scene
    timed = any(player.longest for player in scene.players)
    pages = -(-len(scene.players) // (_LINES - 1)) if timed else 0
    page = canvas.turn(2 + pages, _SECONDS_A_PAGE) - 2 if timed else -1
    if page >= 0:
        _draw_times(canvas, view, scene.players[page * (_LINES - 1) :][: _LINES - 1])
    elif scene.scored:
        draw_results(canvas, view, scene.ranking)
    else:
        words = verdict(view)
        font = LARGE if LARGE.width(canvas.say(words)) <= canvas.width else BOLD
        canvas.paragraph(
            words, lines=LAST_LINE // font.pitch, font=font, align="centre", middle=True
        )
        canvas.text(canvas.width // 2, LAST_LINE, _TO_THE_LOBBY, align="centre")


def _draw_times(canvas: Canvas, view: View, players: tuple[PlayerScene, ...]) -> None:
    middle = canvas.width - 42
    canvas.text(middle, 0, _("Time used"), SMALL, "right")
    canvas.text(canvas.width, 0, _("Longest"), SMALL, "right", width=38)
    for line, player in enumerate(players, start=1):
        clock, y = view.seat(player.seat).clock, line * LINE
        canvas.text(canvas.width, y, clock_face(round(player.longest)), align="right")
        taken = canvas.text(middle, y, clock_face(round(clock.used if clock else 0)), BOLD, "right")
        _draw_name(canvas, player.seat, y, middle - taken)
    foot: Text = verdict(view) if view.undecided else _TO_THE_LOBBY
    canvas.text(canvas.width // 2, LAST_LINE, foot, align="centre")
