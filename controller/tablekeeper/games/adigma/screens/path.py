"""The path from the Origin to the Destination, and the surprise under a square."""

from collections.abc import Sequence

from tablekeeper.api.text import Text, _, all_of, ngettext, sentences, who, whom
from tablekeeper.api.view import View
from tablekeeper.games.adigma import counts
from tablekeeper.games.adigma.scene import PlayerScene, Scene, SquareScene
from tablekeeper.games.adigma.screens.solve import ENVELOPE_HEIGHT, draw_envelope
from tablekeeper.games.adigma.state import ENVELOPES
from tablekeeper.outputs.display.canvas import DARK, LINE, LIT, WIDTH, Canvas
from tablekeeper.outputs.display.fonts import BOLD, LARGE, SMALL, TEXT
from tablekeeper.outputs.display.notice import current
from tablekeeper.outputs.display.results import draw_results
from tablekeeper.outputs.display.widgets import draw_instruction, icon, short_number, typist

_FLAG = "#.#.# ##.#. #.#.# ##.#. #.... #.... #...."
_ARROW = "..#.. .###. #####"
_PIECE = ".###. .###. ..#.. .###. .###. ##### #####"
_LANE_LEFT, _LANE_RIGHT = 42, 80
_TRACK_HEIGHT = 17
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


def draw_prepare(canvas: Canvas, view: View, scene: Scene) -> None:
    if any(player.coins or player.square for player in scene.players):
        foot = _draw_lanes(canvas, scene, scene.players)
    else:
        for envelope in ENVELOPES:
            draw_envelope(canvas, envelope * 25 - 24, 5, envelope)
        foot = ENVELOPE_HEIGHT + 6
    short = _("{judge}: new cards, then {enter}", judge=who(scene.judge))
    draw_instruction(canvas, foot, view.headline, short)


def draw_uncover(canvas: Canvas, view: View, scene: Scene) -> None:
    instruction: Text = view.headline
    if typing := typist(view):
        number = _("The number on it: {digits}_", digits=typing.typed)
        instruction = canvas.lines(number, _("Then {enter}, or * to clear."))
    _draw_track(canvas, scene)
    draw_instruction(canvas, _TRACK_HEIGHT, instruction)


def draw_end(canvas: Canvas, view: View, scene: Scene) -> None:
    """Coins alone would not explain the order, so the lanes take their turn."""
    if canvas.turn(3, 4.0) < 2:
        draw_results(canvas, view, scene.ranking)
    else:
        ranked = sorted(scene.players, key=lambda player: scene.ranking.index(player.seat))
        draw_instruction(canvas, _draw_lanes(canvas, scene, ranked), _("Press * for the lobby"))


def draw_to_go(canvas: Canvas, right: int, y: int, scene: Scene, player: PlayerScene) -> None:
    """A flag, after the number of squares that are left to it."""
    canvas.stamp(icon(_FLAG), right - icon(_FLAG).width, y + 1)
    if to_go := scene.destination - player.square:
        canvas.text(right - icon(_FLAG).width - 2, y + 2, str(to_go), SMALL, "right")


def _draw_lanes(canvas: Canvas, scene: Scene, players: Sequence[PlayerScene]) -> int:
    """Each player's piece, on a lane of their own, and their coins. Returns the height used."""
    pitch = LINE + 2 if len(players) < 4 else LINE
    for row, player in enumerate(players):
        y = row * pitch
        canvas.text(0, y, canvas.name(player.seat, _LANE_LEFT - 2))
        x = _LANE_LEFT + (_LANE_RIGHT - _LANE_LEFT - 5) * player.square // scene.destination
        canvas.pen.line((_LANE_LEFT, y + 7, x, y + 7), LIT)
        canvas.dots(x + x % 2, _LANE_RIGHT, y + 7)
        canvas.stamp(icon(_PIECE), x, y + 1)
        draw_to_go(canvas, _LANE_RIGHT + 16, y, scene, player)
        canvas.text(_LANE_RIGHT + 19, y, f"¤ {short_number(player.coins)}")
    return len(players) * pitch


def _draw_track(canvas: Canvas, scene: Scene) -> None:
    """Covered squares are solid, and an arrow marks the one to turn. Nothing is numbered."""
    step = min(12, (WIDTH - 12) // scene.destination)
    left, floor = (WIDTH - step * scene.destination) // 2, 11
    bare = {0, *(square.position for square in scene.uncovered)}
    side = max(1, step - 2)
    for position in range(scene.destination):
        x, high = left + position * step - side // 2, 0 if position in bare else 2
        canvas.pen.rectangle((x, floor - high, x + side - 1, floor), LIT)
    canvas.stamp(icon(_FLAG), left + scene.destination * step, floor - 6)
    canvas.stamp(icon(_ARROW), left + (scene.uncovering or 0) * step - 2, floor + 2)
    for square in {player.square for player in scene.players} - {scene.destination}:
        canvas.stamp(icon(_PIECE), left + square * step - 2, floor - 10)


def surprise_is_news(canvas: Canvas, view: View, scene: Scene) -> bool:
    notice = current(canvas, view.notice)
    return notice is not None and notice.kind == "surprise" and bool(scene.uncovered)


def draw_surprise(canvas: Canvas, view: View, scene: Scene) -> None:
    square = scene.uncovered[-1]
    canvas.tells_news, canvas.heading = True, _("Surprise")
    if square.surprise.kind == "say":
        _draw_saying(canvas, view, square)
        return
    sign = _SIGNS[square.surprise.kind].format(square.surprise.amount)
    width = max(34, LARGE.width(sign) + 8)
    canvas.box(0, 0, width, _CARD_HEIGHT, filled=True)
    canvas.text(width // 2, 4, sign, LARGE, "centre", ink=DARK)
    canvas.paragraph(square.caption, width + 3, -1, 3, font=BOLD, align="centre", middle=True)
    outcome = _outcome(scene, square)
    canvas.paragraph(outcome, y=3 * LINE + 1, align="centre", middle=True)


def _outcome(scene: Scene, square: SquareScene) -> Text:
    """Where the pieces go, or how the coins now stand."""
    players = [player for player in scene.players if player.seat in square.seats]
    names, first = whom(square.seats), players[0]
    if square.surprise.kind == "nothing":
        return _("{players}: stay where you are.", players=names)
    if square.surprise.kind in ("back", "forward", "origin"):
        ends = {
            0: _("{players}: move to the Origin.", players=names),
            scene.destination: _("{players}: move to the Destination.", players=names),
        }
        return ends.get(first.square) or _("{players}: move your piece.", players=names)
    if len(players) == 1:
        return ngettext(
            "{player} now has {coins}.",
            "{player} now have {coins}.",
            player=names,
            coins=counts.coins(first.coins),
        )
    purses = (sentences(who(each.seat), short_number(each.coins)) for each in players)
    return _("Coins now: {list}", list=all_of(purses))


def _draw_saying(canvas: Canvas, view: View, square: SquareScene) -> None:
    canvas.text(WIDTH // 2, 0, whom(square.seats), BOLD, "centre")
    font = BOLD if canvas.fits(square.caption, WIDTH, 3, BOLD) else TEXT
    notice = view.notice
    seconds = notice.until - notice.at if notice else None
    canvas.paragraph(square.caption, y=LINE, font=font, align="centre", middle=True, within=seconds)
