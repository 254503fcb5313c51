"""The die game's records on the display: guesses and results, hits against luck, and the faces."""

from tablekeeper.api.view import View
from tablekeeper.games.die.scene import Scene
from tablekeeper.games.die.state import FACES
from tablekeeper.outputs.display.canvas import DARK, LINE, LIT, Canvas
from tablekeeper.outputs.display.die import draw_face
from tablekeeper.outputs.display.fonts import BOLD, SMALL
from tablekeeper.outputs.display.widgets import short_number

_NAMES = 44
_COLUMN = 10
_DIE = 15  # the smallest on which a six's pips stand apart


def draw_columns(canvas: Canvas, view: View) -> None:
    """The latest results, and under each what everybody guessed. A right guess is lit."""
    rolls = [row.detail for row in view.sheet[-((canvas.width - _NAMES) // _COLUMN) :]]
    top = _titled(canvas, view, "The latest guesses")
    canvas.text(0, top, "Result", BOLD)
    for row, seat in enumerate(view.joined, start=1):
        canvas.text(0, top + row * LINE, canvas.name(seat.number, _NAMES - 2))
    for column, roll in enumerate(rolls):
        x = _NAMES + column * _COLUMN
        canvas.text(x + 4, top, str(roll["result"]), BOLD, "centre")
        for row, seat in enumerate(view.joined, start=1):
            guess, y = roll["guesses"].get(str(seat.number), "-"), top + row * LINE
            if right := guess == roll["result"]:
                canvas.box(x, y, LINE, LINE, filled=True)
            canvas.text(x + 4, y, str(guess), align="centre", ink=DARK if right else LIT)


def draw_luck(canvas: Canvas, view: View) -> None:
    scene: Scene = view.scene
    top, hits_end = _titled(canvas, view, "Better than 1 in 6?"), canvas.width - 35
    canvas.text(hits_end, top + 1, "Right", SMALL, "right")
    canvas.text(canvas.width, top + 1, "By luck", SMALL, "right")
    for row, player in enumerate(scene.players, start=1):
        y, hits = top + row * LINE, f"{short_number(player.hits)} of {short_number(player.tries)}"
        luck = f"{player.luck:.1f}" if player.luck < 100 else short_number(round(player.luck))
        canvas.text(canvas.width, y, luck, align="right")
        taken = canvas.text(hits_end, y, hits, align="right")
        canvas.text(0, y, canvas.name(player.seat, hits_end - max(taken, 36) - 3))


def draw_faces(canvas: Canvas, view: View) -> None:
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


def _titled(canvas: Canvas, view: View, title: str) -> int:
    """Draw the title if the players leave room, and return where their table starts."""
    spare = canvas.height - LINE * (len(view.joined) + 1)
    if spare < LINE:
        return 0
    canvas.text(canvas.width // 2, 0, title, align="centre")
    return (spare + LINE) // 2
