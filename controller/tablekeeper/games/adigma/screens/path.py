"""The path from the Origin to the Destination, and the surprise under a square."""

from tablekeeper.api.places import ENVELOPES
from tablekeeper.api.text import Text, _, all_of, sentences, who, whom
from tablekeeper.api.view import View
from tablekeeper.games.adigma import counts
from tablekeeper.games.adigma.scene import Scene, SquareScene
from tablekeeper.games.adigma.screens.solve import ENVELOPE_HEIGHT, draw_envelope
from tablekeeper.outputs.display.canvas import DARK, LINE, LIT, WIDTH, Canvas
from tablekeeper.outputs.display.fonts import BOLD, LARGE, SMALL, TEXT
from tablekeeper.outputs.display.notice import current
from tablekeeper.outputs.display.widgets import BADGE, draw_instruction, icon, short_number

_FLAG = "#.#.# ##.#. #.#.# ##.#. #.... #.... #...."
_ARROW = "..#.. .###. #####"
_LANE_LEFT, _LANE_RIGHT = 44, 92
_TRACK_HEIGHT = 18


def draw_prepare(canvas: Canvas, view: View, scene: Scene) -> None:
    if any(player.coins or player.square for player in scene.players):
        foot = _draw_lanes(canvas, scene)
    else:
        for envelope in ENVELOPES:
            draw_envelope(canvas, envelope * 25 - 24, 5, envelope)
        foot = ENVELOPE_HEIGHT + 6
    short = _("{judge}: new cards, then {enter}", judge=who(scene.judge))
    draw_instruction(canvas, foot, view.headline, short)


def draw_uncover(canvas: Canvas, view: View, scene: Scene) -> None:
    short = _(
        "Turn square {position} over. Tap it, or type its number and {enter}.",
        position=scene.uncovering or 0,
    )
    wordings: list[Text] = [view.headline, short]
    if typist := next((seat for seat in view.seats if seat.typed), None):
        wordings = [
            canvas.lines(
                _("Number {digits}_", digits=typist.typed),
                _("{player}: press {enter}", player=who(typist.number)),
            )
        ]
    roomy = canvas.fits(wordings[0], WIDTH, 3)
    _draw_track(canvas, scene, top=3 if roomy else 0)
    draw_instruction(canvas, _TRACK_HEIGHT + (6 if roomy else 0), *wordings)


def _draw_lanes(canvas: Canvas, scene: Scene) -> int:
    """Each player's square, on a lane of their own, and their coins. Returns the height used."""
    pitch = LINE + 2 if len(scene.players) < 4 else LINE
    for row, player in enumerate(scene.players):
        y = row * pitch
        canvas.text(0, y, canvas.name(player.seat, _LANE_LEFT - 2))
        label = str(player.square)
        width = SMALL.width(label) + 4
        x = _LANE_LEFT + (_LANE_RIGHT - _LANE_LEFT - width) * player.square // scene.destination
        canvas.pen.line((_LANE_LEFT, y + 4, x, y + 4), LIT)
        canvas.dots(x + x % 2, _LANE_RIGHT, y + 4)
        canvas.box(x, y + 1, width, BADGE, filled=True)
        canvas.text(x + 2, y + 1, label, SMALL, ink=DARK)
        coins = f"¤ {short_number(player.coins)}"
        if player.coins < 1000:
            canvas.stamp(icon(_FLAG), _LANE_RIGHT + 1, y + 1)
        canvas.text(min(_LANE_RIGHT + 10, WIDTH - TEXT.width(coins)), y, coins)
    return len(scene.players) * pitch


def _draw_track(canvas: Canvas, scene: Scene, top: int) -> None:
    """Covered squares are solid. The pieces stand above, and an arrow marks the one to turn."""
    step = min(12, (WIDTH - 12) // scene.destination)
    left, floor = (WIDTH - step * scene.destination) // 2, top + 13
    bare = {0, *(square.position for square in scene.uncovered)}
    side = max(1, step - 2)
    for position in range(scene.destination):
        x, high = left + position * step - side // 2, 0 if position in bare else 2
        canvas.pen.rectangle((x, floor - high, x + side - 1, floor), LIT)
    canvas.stamp(icon(_FLAG), left + scene.destination * step, floor - 4)
    canvas.stamp(icon(_ARROW), left + (scene.uncovering or 0) * step - 2, floor + 2)
    squares = sorted({player.square for player in scene.players})
    labels = [" ".join(str(p.seat) for p in scene.players if p.square == at) for at in squares]
    spots = [left + square * step for square in squares]
    widths = [SMALL.width(label) + 4 for label in labels]
    for label, spot, width, x in zip(labels, spots, widths, _spread(spots, widths), strict=True):
        canvas.box(x, top, width, BADGE, filled=True)
        canvas.text(x + 2, top, label, SMALL, ink=DARK)
        canvas.pen.line((min(max(spot, x + 1), x + width - 2), top + BADGE, spot, floor - 4), LIT)


def _spread(spots: list[int], widths: list[int]) -> list[int]:
    """The left edges of some tiles: each over its spot, unless the next or the screen's edge is."""
    edges, free = [], 0
    for spot, width in zip(spots, widths, strict=True):
        edges.append(max(free, spot - width // 2))
        free = edges[-1] + width + 1
    limit = WIDTH
    for at in reversed(range(len(edges))):
        edges[at] = min(edges[at], limit - widths[at])
        limit = edges[at] - 1
    return edges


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
        return _("{player} now has {coins}.", player=names, coins=counts.coins(first.coins))
    purses = (sentences(who(each.seat), short_number(each.coins)) for each in players)
    return _("Coins now: {list}", list=all_of(purses))


def _draw_saying(canvas: Canvas, view: View, square: SquareScene) -> None:
    canvas.text(WIDTH // 2, 0, whom(square.seats), BOLD, "centre")
    font = BOLD if canvas.fits(square.caption, WIDTH, 3, BOLD) else TEXT
    notice = view.notice
    seconds = notice.until - notice.at if notice else None
    canvas.paragraph(square.caption, y=LINE, font=font, align="centre", middle=True, within=seconds)
