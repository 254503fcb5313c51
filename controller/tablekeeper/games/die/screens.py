"""The die game on the display. Between a roll and the next guess, the records take turns."""

from tablekeeper.api.game import OVER
from tablekeeper.api.places import Seat
from tablekeeper.api.view import View
from tablekeeper.games.die.scene import PlayerScene, Scene
from tablekeeper.games.die.screens_records import draw_columns, draw_faces, draw_luck
from tablekeeper.outputs.display.canvas import DARK, LAST_LINE, LINE, Canvas
from tablekeeper.outputs.display.die import draw_die, draw_face, tumbling
from tablekeeper.outputs.display.fonts import BOLD, LARGE
from tablekeeper.outputs.display.results import draw_results
from tablekeeper.outputs.display.widgets import draw_instruction, icon, short_number

_SECONDS_A_PAGE = 4.0
_RECORDS = (draw_columns, draw_luck, draw_faces)
_TUMBLING_SIDE, _SIDE = 53, 33
_LIST = _SIDE + 4
_TICK = "......# .....## #...##. ##.##.. .###... ..#...."


def heading(view: View) -> str:
    scene: Scene = view.scene
    if view.phase == OVER:
        return "Game over"
    if scene.can_roll:
        return "Ready to roll"
    return "Final guess: 1-6" if view.round == scene.rounds else "Guess: keys 1-6"


def draw(canvas: Canvas, view: View) -> None:
    scene: Scene = view.scene
    if view.die and tumbling(canvas, view.die):
        draw_die(canvas, view.die, (canvas.width - _TUMBLING_SIDE) // 2, 0, _TUMBLING_SIDE)
        return
    if view.phase == OVER:
        # When a roll ended the game, it is shown before the winners.
        final = (_draw_outcome,) if view.round == sum(scene.faces) else ()
        pages = (*final, draw_results, draw_results, *(_RECORDS if scene.last else ()))
    elif scene.last and not any(player.answered for player in scene.players):
        pages = (_draw_outcome, _draw_outcome, *_RECORDS)
    else:
        pages = (_draw_answers,)
    pages[canvas.turn(len(pages), _SECONDS_A_PAGE)](canvas, view)


def _draw_answers(canvas: Canvas, view: View) -> None:
    scene: Scene = view.scene
    room = _room(scene)
    canvas.box(0, (room - _SIDE) // 2, _SIDE, _SIDE)
    canvas.text(_SIDE // 2 + 1, room // 2 - LINE, "?", LARGE, "centre")
    for player, y in _rows(scene):
        _draw_player(canvas, view, player.seat, y, _LIST + 10)
        if player.answered:
            canvas.stamp(icon(_TICK), _LIST, y + 2)
        else:
            canvas.box(_LIST, y + 1, 7, 7)
    if scene.can_roll:
        short = "Big button rolls the die"
    elif all(player.answered for player in scene.players):
        short = "Somebody must guess"
    else:
        short = "Guess 1-6, or 0 to sit out"
    draw_instruction(canvas, room, view.headline, short)


def _draw_outcome(canvas: Canvas, view: View) -> None:
    """The die as it fell, and each guess. A right one is lit."""
    scene: Scene = view.scene
    if scene.last is None:
        return
    room = _room(scene)
    draw_face(canvas, scene.last.result, 0, (room - _SIDE) // 2, _SIDE)
    for player, y in _rows(scene):
        guess = str(scene.last.guesses.get(player.seat, "-"))
        _draw_player(canvas, view, player.seat, y, _LIST + 12)
        if player.seat in scene.last.right:
            canvas.box(_LIST, y, LINE, LINE, filled=True)
            canvas.text(_LIST + 4, y, guess, align="centre", ink=DARK)
        else:
            canvas.text(_LIST + 4, y, guess, align="centre")
    right = scene.last.right
    who = canvas.name(right[0], 56) if len(right) == 1 else str(len(right) or "Nobody")
    verdict = f"{who} got it{'!' if right else '.'}"
    again = "" if view.phase == OVER else "\nGuess again: press 1 to 6."
    draw_instruction(canvas, room, verdict + again, verdict)


def _room(scene: Scene) -> int:
    """The height of the die and the players. The instruction has the rest."""
    return LAST_LINE if len(scene.players) > 3 else _SIDE + 1


def _rows(scene: Scene) -> list[tuple[PlayerScene, int]]:
    top = (_room(scene) - LINE * len(scene.players)) // 2
    return [(player, top + row * LINE) for row, player in enumerate(scene.players)]


def _draw_player(canvas: Canvas, view: View, seat: Seat, y: int, x: int) -> None:
    widest = max(BOLD.width(short_number(each.score or 0)) for each in view.joined)
    taken = canvas.text(canvas.width, y, short_number(view.seat(seat).score or 0), BOLD, "right")
    used = canvas.text(x, y, canvas.name(seat, canvas.width - x - widest - 3))
    canvas.dots(x + used + 3, canvas.width - taken - 2, y + 7, step=3)
