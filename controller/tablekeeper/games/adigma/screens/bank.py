"""Grading and advancing: a row for each seat's number, and what is wanted next."""

from collections.abc import Iterator

from tablekeeper.api.text import Text, _, ngettext, who
from tablekeeper.api.view import View
from tablekeeper.games.adigma.scene import PlayerScene, Scene
from tablekeeper.games.adigma.screens.path import draw_to_go
from tablekeeper.outputs.display.canvas import LINE, WIDTH, Canvas
from tablekeeper.outputs.display.fonts import BOLD, LARGE, SMALL
from tablekeeper.outputs.display.widgets import draw_entry, draw_instruction, short_number, typist

_NAME = 42


def all_entered(scene: Scene) -> bool:
    return not any(player.waited_for for player in scene.players)


def draw_grade(canvas: Canvas, view: View, scene: Scene) -> None:
    entries = {player.seat: player.entry for player in scene.players}
    begun = any(player.entry is not None for player in scene.players)
    if not (begun or typist(view)) and canvas.turn(3, 4.0) == 0:
        _draw_shout(canvas, view, scene)
        return
    for y, player in _rows(scene):
        canvas.text(0, y, canvas.name(player.seat, _NAME))
        # Translators: in "Ann gives Ben 5". There is room for five letters.
        canvas.text(_NAME + 12, y + 2, _("gives"), SMALL, "centre", width=22)
        canvas.text(_NAME + 25, y, canvas.name(player.grades, _NAME))
        draw_entry(canvas, WIDTH, y, view.seat(player.seat).typed, entries[player.grades])
    if all_entered(scene):
        _ask_judge(canvas, view, scene)
    else:
        typing = _("Type the points, then {enter}")
        long = view.headline if begun else canvas.lines(_read_out(scene), typing)
        draw_instruction(canvas, _foot(scene), long, typing)


def _draw_shout(canvas: Canvas, view: View, scene: Scene) -> None:
    canvas.heading, canvas.tells_news = _("Pencils down"), True
    canvas.text(WIDTH // 2, -1, _("Adigma!"), LARGE, "centre")
    shouts = ngettext("{player} shouts", "{player} shout", player=who(scene.shouter or scene.judge))
    canvas.text(WIDTH // 2, 2 * LINE + 1, shouts, BOLD, "centre")
    tasks = canvas.lines(_("Pass notepads to the right"), _read_out(scene))
    draw_instruction(canvas, 3 * LINE + 3, tasks)


def _read_out(scene: Scene) -> Text:
    return _("{judge}: read the answers", judge=who(scene.judge))


def draw_advance(canvas: Canvas, view: View, scene: Scene) -> None:
    for y, player in _rows(scene):
        canvas.text(0, y, canvas.name(player.seat, _NAME))
        canvas.text(_NAME + 1, y, f"¤ {short_number(player.coins)}", width=26)
        draw_to_go(canvas, _NAME + 42, y, scene, player)
        # Translators: in "Ann buys 5". There is room for six letters.
        canvas.text(113, y + 2, _("buys"), SMALL, "right", width=28)
        entry = player.entry if player.waited_for else player.entry or 0
        draw_entry(canvas, WIDTH, y, view.seat(player.seat).typed, entry)
    if all_entered(scene):
        _ask_judge(canvas, view, scene)
    else:
        long = _("Type how many squares you buy, then {enter}")
        draw_instruction(
            canvas, _foot(scene), view.headline, long, _("Type how many, then {enter}")
        )


def _ask_judge(canvas: Canvas, view: View, scene: Scene) -> None:
    judge = who(scene.judge)
    wordings = view.headline, _("{judge}: big button if OK", judge=judge)
    if view.shared_keypad:
        long = _("{judge}: check the numbers, then press {enter}.", judge=judge)
        wordings = canvas.say(long), _("{judge}: {enter} if OK", judge=judge)
    draw_instruction(canvas, _foot(scene), *wordings)


def _rows(scene: Scene) -> Iterator[tuple[int, PlayerScene]]:
    return ((row * _pitch(scene), player) for row, player in enumerate(scene.players))


def _pitch(scene: Scene) -> int:
    return LINE + 2 if len(scene.players) < 4 else LINE


def _foot(scene: Scene) -> int:
    return len(scene.players) * _pitch(scene)
