"""Grading and advancing: a row for each seat's number, and what is wanted next."""

from collections.abc import Iterator

from tablekeeper.api.view import View
from tablekeeper.games.adigma.scene import PlayerScene, Scene
from tablekeeper.outputs.display.canvas import LINE, WIDTH, Canvas
from tablekeeper.outputs.display.fonts import BOLD, LARGE, SMALL
from tablekeeper.outputs.display.widgets import draw_entry, draw_instruction, short_number

_NAME = 42


def all_entered(scene: Scene) -> bool:
    return not any(player.waited_for for player in scene.players)


def draw_grade(canvas: Canvas, view: View, scene: Scene) -> None:
    entries = {player.seat: player.entry for player in scene.players}
    begun = any(player.entry is not None for player in scene.players)
    if not (begun or any(seat.typed for seat in view.seats)) and canvas.turn(3, 4.0) == 0:
        _draw_shout(canvas, view, scene)
        return
    for y, player in _rows(scene):
        canvas.text(0, y, canvas.name(player.seat, _NAME))
        canvas.text(_NAME + 1, y + 2, "gives", SMALL)
        canvas.text(_NAME + 25, y, canvas.name(player.grades, _NAME))
        draw_entry(canvas, WIDTH, y, view.seat(player.seat).typed, entries[player.grades])
    if all_entered(scene):
        _ask_judge(canvas, view, scene)
    else:
        typing = "Type the points, then #"
        long = (
            view.headline if begun else f"{view.seat(scene.judge).name}: read the answers\n{typing}"
        )
        draw_instruction(canvas, _foot(scene), long, typing)


def _draw_shout(canvas: Canvas, view: View, scene: Scene) -> None:
    canvas.heading, canvas.tells_news = "Pencils down", True
    canvas.text(WIDTH // 2, -1, "Adigma!", LARGE, "centre")
    shouter = canvas.name(scene.shouter or scene.judge, 80, BOLD)
    canvas.text(WIDTH // 2, 2 * LINE + 1, f"{shouter} shouts", BOLD, "centre")
    judge = view.seat(scene.judge).name
    draw_instruction(canvas, 3 * LINE + 3, f"Pass notepads to the right\n{judge}: read the answers")


def draw_advance(canvas: Canvas, view: View, scene: Scene) -> None:
    for y, player in _rows(scene):
        canvas.text(0, y, canvas.name(player.seat, _NAME))
        canvas.text(_NAME + 2, y, f"¤ {short_number(player.coins)}")
        if player.coins < 1000:
            canvas.text(_NAME + 30, y + 2, f"at {player.square}", SMALL)
        canvas.text(96, y + 2, "buys", SMALL)
        entry = player.entry if player.waited_for else player.entry or 0
        draw_entry(canvas, WIDTH, y, view.seat(player.seat).typed, entry)
    if all_entered(scene):
        _ask_judge(canvas, view, scene)
    else:
        long = "Type how many squares you buy, then #"
        draw_instruction(canvas, _foot(scene), view.headline, long, "Type how many, then #")


def _ask_judge(canvas: Canvas, view: View, scene: Scene) -> None:
    short = f"{view.seat(scene.judge).name}: big button if OK"
    draw_instruction(canvas, _foot(scene), view.headline, short)


def _rows(scene: Scene) -> Iterator[tuple[int, PlayerScene]]:
    return ((row * _pitch(scene), player) for row, player in enumerate(scene.players))


def _pitch(scene: Scene) -> int:
    return LINE + 2 if len(scene.players) < 4 else LINE


def _foot(scene: Scene) -> int:
    return len(scene.players) * _pitch(scene)
