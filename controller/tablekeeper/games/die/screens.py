"""The die game on the display. Between a roll and the next guess, the records take turns."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from tablekeeper.api.game import OVER
from tablekeeper.api.places import Seat
from tablekeeper.api.text import Text, _, ngettext, whom
from tablekeeper.api.view import View
from tablekeeper.games.die.scene import PlayerScene, Scene
from tablekeeper.games.die.state import FACES
from tablekeeper.outputs.display.canvas import DARK, LAST_LINE, LINE, LIT, Canvas
from tablekeeper.outputs.display.die import draw_die, draw_face, tumbling
from tablekeeper.outputs.display.fonts import BOLD, LARGE, SMALL
from tablekeeper.outputs.display.results import draw_results
from tablekeeper.outputs.display.widgets import draw_instruction, icon, short_number

_Page = Callable[[Canvas, View], None]

_SECONDS_A_PAGE = 4.0
_TUMBLING_SIDE, _SIDE = 53, 33
_LIST = _SIDE + 4
_TICK = "......# .....## #...##. ##.##.. .###... ..#...."
_NAMES = 44
_COLUMN = 10
_MOST_ROWS = 5
"""More players than this stand in two columns, and their records on two pages."""
_GUTTER = 6
_DIE = 15  # the smallest on which a six's pips stand apart


def heading(view: View) -> Text:
    scene: Scene = view.scene
    if view.phase == OVER:
        return _("Game over")
    if scene.can_roll:
        return _("Ready to roll")
    return _("Final guess: 1-6") if view.round == scene.rounds else _("Guess: keys 1-6")


def draw(canvas: Canvas, view: View) -> None:
    scene: Scene = view.scene
    canvas.tells_news = view.notice is not None and view.notice.kind == "roll"
    if view.die and tumbling(canvas, view.die):
        draw_die(canvas, view.die, (canvas.width - _TUMBLING_SIDE) // 2, 0, _TUMBLING_SIDE)
        return
    halves = _halves(scene.players)
    tables = (partial(table, half) for table in (_draw_columns, _draw_luck) for half in halves)
    records: Sequence[_Page] = (*tables, _draw_faces)
    pages: Sequence[_Page]
    if view.phase == OVER:
        # When a roll ended the game, it is shown before the winners.
        final = (_draw_outcome,) if view.round == sum(scene.faces) else ()
        pages = (*final, draw_results, draw_results, *(records if scene.last else ()))
    elif scene.last and not any(player.answered for player in scene.players):
        pages = (_draw_outcome, _draw_outcome, *records)
    else:
        pages = (_draw_answers,)
    pages[canvas.turn(len(pages), _SECONDS_A_PAGE)](canvas, view)


def _draw_answers(canvas: Canvas, view: View) -> None:
    scene: Scene = view.scene
    room = _room(scene)
    if not _crowded(scene):
        canvas.box(0, (room - _SIDE) // 2, _SIDE, _SIDE)
        canvas.text(_SIDE // 2 + 1, room // 2 - LINE, "?", LARGE, "centre")
    for player, x, y, right in _rows(canvas, scene):
        _draw_player(canvas, view, player.seat, x + 10, y, right)
        if player.answered:
            canvas.stamp(icon(_TICK), x, y + 2)
        else:
            canvas.box(x, y + 1, 7, 7)
    headline: Text = view.headline
    if scene.can_roll and view.shared_keypad:
        short = headline = _("Press {enter} to roll.")
    elif scene.can_roll:
        short = _("Big button rolls the die")
    elif all(player.answered for player in scene.players):
        short = _("Somebody must guess")
    else:
        short = _("Guess 1-6, or 0 to sit out")
    draw_instruction(canvas, room, headline, short)


def _draw_outcome(canvas: Canvas, view: View) -> None:
    """The die as it fell, and each guess. A right one is lit."""
    scene: Scene = view.scene
    if scene.last is None:
        return
    room = _room(scene)
    for player, x, y, end in _rows(canvas, scene):
        _draw_guess(canvas, x, y, scene.last.guesses.get(player.seat), scene.last.result)
        _draw_player(canvas, view, player.seat, x + 12, y, end)
    right = scene.last.right
    hit = ngettext("{players} got it!", "{players} got it!", players=whom(right))
    verdict = hit if right else _("Nobody got it.")
    again = "" if view.phase == OVER else _("Guess again: press 1 to 6.")
    if _crowded(scene):
        side = canvas.height - room - 1
        draw_face(canvas, scene.last.result, 0, room + 1, side)
        both, left = canvas.lines(verdict, again), side + 3
        text = both if canvas.fits(both, canvas.width - left, 2) else verdict
        canvas.paragraph(text, left, room + 1, align="centre", middle=True)
    else:
        draw_face(canvas, scene.last.result, 0, (room - _SIDE) // 2, _SIDE)
        draw_instruction(canvas, room, canvas.lines(verdict, again), verdict)


def _draw_guess(canvas: Canvas, x: int, y: int, guess: int | None, result: int) -> None:
    if right := guess == result:
        canvas.box(x, y, LINE, LINE, filled=True)
    canvas.text(x + 4, y, str(guess or "-"), align="centre", ink=DARK if right else LIT)


def _crowded(scene: Scene) -> bool:
    return len(scene.players) > _MOST_ROWS


def _halves(players: Sequence[PlayerScene]) -> list[Sequence[PlayerScene]]:
    """Just one, if they all fit it."""
    middle = -(-len(players) // 2)
    return [players[:middle], players[middle:]] if len(players) > _MOST_ROWS else [players]


def _room(scene: Scene) -> int:
    """The height of the players, and of any die beside them. The instruction has the rest."""
    if _crowded(scene):
        return 4 * LINE
    return LAST_LINE if len(scene.players) > 3 else _SIDE + 1


def _rows(canvas: Canvas, scene: Scene) -> Iterator[tuple[PlayerScene, int, int, int]]:
    """Each player, with the left, the top and the right of their row."""
    halves, middle = _halves(scene.players), canvas.width // 2
    columns = [(_LIST, canvas.width)]
    if _crowded(scene):
        columns = [(0, middle - _GUTTER // 2), (middle + _GUTTER // 2, canvas.width)]
    top = (_room(scene) - LINE * len(halves[0])) // 2
    for half, (left, right) in zip(halves, columns, strict=True):
        yield from ((player, left, top + row * LINE, right) for row, player in enumerate(half))


def _draw_player(canvas: Canvas, view: View, seat: Seat, x: int, y: int, right: int) -> None:
    widest = max(BOLD.width(short_number(each.score or 0)) for each in view.joined)
    taken = canvas.text(right, y, short_number(view.seat(seat).score or 0), BOLD, "right")
    used = canvas.text(x, y, canvas.name(seat, right - x - widest - 3))
    canvas.dots(x + used + 3, right - taken - 2, y + 7, step=3)


def _draw_columns(players: Sequence[PlayerScene], canvas: Canvas, view: View) -> None:
    """The latest results, and under each what these players guessed. A right guess is lit."""
    rolls = [row.detail for row in view.sheet[-((canvas.width - _NAMES) // _COLUMN) :]]
    top = _titled(canvas, len(players), _("The latest guesses"))
    canvas.text(0, top, _("Result"), BOLD, width=_NAMES - 2)
    for row, player in enumerate(players, start=1):
        canvas.text(0, top + row * LINE, canvas.name(player.seat, _NAMES - 2))
    for column, roll in enumerate(rolls):
        x = _NAMES + column * _COLUMN
        canvas.text(x + 4, top, str(roll["result"]), BOLD, "centre")
        for row, player in enumerate(players, start=1):
            guess = roll["guesses"].get(str(player.seat))
            _draw_guess(canvas, x, top + row * LINE, guess, roll["result"])


def _draw_luck(players: Sequence[PlayerScene], canvas: Canvas, view: View) -> None:
    top, hits_end = _titled(canvas, len(players), _("Better than 1 in 6?")), canvas.width - 35
    canvas.text(hits_end, top + 1, _("Right"), SMALL, "right")
    canvas.text(canvas.width, top + 1, _("By luck"), SMALL, "right", width=32)
    for row, player in enumerate(players, start=1):
        y = top + row * LINE
        hits = _(
            "{hits} of {tries}", hits=short_number(player.hits), tries=short_number(player.tries)
        )
        luck = f"{player.luck:.1f}" if player.luck < 100 else short_number(round(player.luck))
        canvas.text(canvas.width, y, luck, align="right")
        taken = canvas.text(hits_end, y, hits, align="right")
        canvas.text(0, y, canvas.name(player.seat, hits_end - max(taken, 36) - 3))


def _draw_faces(canvas: Canvas, view: View) -> None:
    """A bar for each face. The dotted line is the height that all would have by luck."""
    scene: Scene = view.scene
    floor, pitch = canvas.height - _DIE - 3, canvas.width // len(FACES)
    scale = (floor - LINE - 1) / max(*scene.faces, 1)
    canvas.dots(0, canvas.width, floor - round(scale * sum(scene.faces) / len(FACES)))
    for face, count in zip(FACES, scene.faces, strict=True):
        middle, top = (face - 1) * pitch + pitch // 2, floor - round(scale * count)
        canvas.pen.rectangle((middle - 5, top, middle + 5, floor), LIT)
        label = short_number(count)
        canvas.pen.rectangle((middle - 7, top - LINE, middle + 7, top - 1), DARK)
        canvas.text(middle, top - LINE, label, align="centre")
        draw_face(canvas, face, middle - _DIE // 2, floor + 3, _DIE)


def _titled(canvas: Canvas, players: int, title: Text) -> int:
    """Draw the title if the players leave room, and return where their table starts."""
    spare = canvas.height - LINE * (players + 1)
    if spare < LINE:
        return 0
    canvas.text(canvas.width // 2, 0, title, align="centre")
    return (spare + LINE) // 2
