"""The surprise under a square, shown large for as long as it is news."""

from tablekeeper.api.view import View
from tablekeeper.errors import listed
from tablekeeper.games.adigma.scene import Scene, SquareScene
from tablekeeper.outputs.display.canvas import DARK, LINE, WIDTH, Canvas
from tablekeeper.outputs.display.fonts import BOLD, LARGE, TEXT
from tablekeeper.outputs.display.notice import current
from tablekeeper.outputs.display.widgets import short_number

_SIGNS = {
    "double": "×2",
    "halve": "÷2",
    "gain": "+{}",
    "lose": "-{}",
    "back": "←{}",
    "forward": "{}→",
    "origin": "←←",
    "nothing": "…",
}
_CARD_HEIGHT = 26


def is_news(canvas: Canvas, view: View, scene: Scene) -> bool:
    notice = current(canvas, view.notice)
    if notice is None or notice.tone != "news" or not scene.uncovered:
        return False
    return f": {scene.uncovered[-1].caption}" in notice.text


def draw(canvas: Canvas, view: View, scene: Scene) -> None:
    square = scene.uncovered[-1]
    canvas.tells_news, canvas.heading = True, f"Square {square.position}"
    if square.surprise.kind == "say":
        _draw_saying(canvas, view, square)
        return
    sign = _SIGNS[square.surprise.kind].format(square.surprise.amount)
    width = max(34, LARGE.width(sign) + 8)
    canvas.box(0, 0, width, _CARD_HEIGHT, filled=True)
    canvas.text(width // 2, 4, sign, LARGE, "centre", ink=DARK)
    canvas.paragraph(square.caption, width + 3, -1, 3, font=BOLD, align="centre", middle=True)
    outcome = _outcome(view, scene, square)
    canvas.paragraph(outcome, y=3 * LINE + 1, align="centre", middle=True)


def _outcome(view: View, scene: Scene, square: SquareScene) -> str:
    """Where the pieces go, or how the coins now stand."""
    players = [player for player in scene.players if player.seat in square.seats]
    names = [view.seat(player.seat).name for player in players]
    if square.surprise.kind == "nothing":
        return f"{listed(names)}: stay on square {square.position}."
    if square.surprise.kind in ("back", "forward", "origin"):
        places = {0: "the Origin", scene.destination: "the Destination"}
        position = players[0].square
        return f"{listed(names)}: move to {places.get(position, f'square {position}')}."
    coins = [short_number(player.coins) for player in players]
    if len(players) == 1:
        return f"{names[0]} now has {coins[0]} coin{'' if coins[0] == '1' else 's'}."
    purses = (f"{name}\u00a0{its}" for name, its in zip(names, coins, strict=True))
    return f"Coins now: {', '.join(purses)}"


def _draw_saying(canvas: Canvas, view: View, square: SquareScene) -> None:
    names = listed(view.seat(seat).name for seat in square.seats)
    if len(canvas.wrap(names, WIDTH, 1, BOLD)) > 1:
        names = f"Seats {', '.join(map(str, square.seats))}"
    canvas.paragraph(names, lines=1, font=BOLD, align="centre")
    font = BOLD if len(BOLD.wrap(square.caption, WIDTH)) <= 3 else TEXT
    notice = view.notice
    seconds = notice.until - notice.at if notice else None
    canvas.paragraph(square.caption, y=LINE, font=font, align="centre", middle=True, within=seconds)
