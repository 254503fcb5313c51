"""Play on the display: whose turn it is, the board in play, and the passes."""

from tablekeeper.api.places import Seat
from tablekeeper.api.text import Text, _, any_of, ngettext, who
from tablekeeper.api.view import View
from tablekeeper.games.mediums.scene import BoardScene, MoveScene, Scene
from tablekeeper.games.mediums.settings import COLOUR_KEYS, COLOUR_NAMES, COLOUR_TITLES
from tablekeeper.outputs.display.canvas import DARK, LAST_LINE, LINE, LIT, Canvas
from tablekeeper.outputs.display.fonts import SMALL, TEXT
from tablekeeper.outputs.display.widgets import BADGE, draw_badge, draw_instruction

_GUTTER = 6
_BOARD_HEIGHT = 24
_WIDEST_SPACE = 17
_BONUS_ROWS = 3


def heading(view: View) -> Text:
    scene: Scene = view.scene
    if scene.to_pass:
        return _("Give before you look")
    if scene.move:
        colour, played = COLOUR_TITLES[scene.move.colour], _board_of(scene, scene.move).played
        return _("{colour}: {number} played", colour=colour, number=played)
    return _("Cards played") if scene.cards else _("New round")


def draw(canvas: Canvas, view: View) -> None:
    scene: Scene = view.scene
    if scene.strays:
        canvas.heading = _("Out of place")
        canvas.paragraph(view.headline, align="centre", middle=True)
    elif scene.move:
        _draw_move(canvas, view, scene.move)
    elif scene.cards:
        top = _draw_pass(canvas, scene, 0)
        _draw_played(canvas, scene, top + 1 if top else 6)
        short = _("{player}: play a card.", player=who(scene.turn or scene.first))
        draw_instruction(canvas, top + 2 * LINE + 2, view.headline, short)
    else:
        _draw_deal(canvas, scene)


def _draw_deal(canvas: Canvas, scene: Scene) -> None:
    middle = canvas.width // 2
    canvas.text(middle, 0, _("All tokens to the centre"), align="centre")
    canvas.text(
        middle, LINE, _("Deal {hand} cards each", hand=scene.players[0].hand), align="centre"
    )
    top = _draw_pass(canvas, scene, 2 * LINE + 1)
    canvas.text(
        middle,
        top + 2,
        ngettext("{player} plays first", "{player} play first", player=who(scene.first)),
        align="centre",
    )
    if scene.light:
        draw_instruction(canvas, LAST_LINE, _("After the last card: {enter}"))
    else:
        _draw_keys(canvas, canvas.height - LINE)


def _draw_pass(canvas: Canvas, scene: Scene, y: int) -> int:
    """The call, if there is one, in turn with who gives to whom. Returns the row under it."""
    if scene.light and scene.passes:
        hands = any_of(hand for hand, _cards in scene.passes)
        call = _("Pass half at {hands} cards", hands=hands)
    elif cards := scene.to_pass:
        call = ngettext("Pass {count} card to the right", "Pass {count} cards to the right", cards)
    else:
        return y
    room = canvas.width // 2 - 8
    pairs = [
        f"{canvas.name(player.seat, room)} → {canvas.name(player.passes_to, room)}"
        for player in scene.players
    ]
    calls: list[Text] = [call, call, call, *pairs]
    canvas.box(0, y, canvas.width, LINE + 2, filled=True)
    shown = calls[canvas.turn(len(calls), 1.5)]
    canvas.text(canvas.width // 2, y + 1, shown, align="centre", width=canvas.width - 2, ink=DARK)
    return y + LINE + 3


def _draw_played(canvas: Canvas, scene: Scene, top: int) -> None:
    width = (canvas.width - _GUTTER) // 2
    for place, (key, board) in enumerate(zip(COLOUR_KEYS, scene.boards, strict=True)):
        x, y = place % 2 * (width + _GUTTER), top + place // 2 * (LINE + 1)
        draw_badge(canvas, x, y, key)
        left, right = x + BADGE + 3, x + width
        right -= canvas.text(right, y, str(board.played), align="right") + 2
        left += canvas.text(left, y, COLOUR_TITLES[board.colour], width=right - left) + 2
        canvas.dots(left, right, y + 7, step=3)


def _draw_keys(canvas: Canvas, y: int) -> None:
    """Each colour's key. Long names take turns, two at a time."""
    keys = [(key, canvas.say(COLOUR_NAMES[colour])) for key, colour in COLOUR_KEYS.items()]
    names = "".join(name for _key, name in keys)
    if not SMALL.can_draw(names) or SMALL.width(names) + len(keys) * (BADGE + 1) > canvas.width:
        keys = keys[2:] if canvas.turn(2) else keys[:2]
    font = SMALL if SMALL.can_draw(names) else TEXT
    widths = [BADGE + 1 + font.width(name) for _key, name in keys]
    x, gap = 0, (canvas.width - sum(widths)) // (len(keys) - 1)
    for (key, name), width in zip(keys, widths, strict=True):
        draw_badge(canvas, x, y, key)
        canvas.text(x + BADGE + 1, y + (font is SMALL), name, font)
        x += width + gap


def _draw_move(canvas: Canvas, view: View, move: MoveScene) -> None:
    scene: Scene = view.scene
    board, top = _board_of(scene, move), _draw_pass(canvas, scene, 0)
    _draw_board(canvas, view, board, move, top)
    top += _BOARD_HEIGHT
    mover, landed = view.seat(move.seat), move.reading.space is not None
    player, colour = who(move.seat), COLOUR_NAMES[move.colour]
    if mover.typed:
        entry = _("{player}: {colour} {digits}?", player=player, colour=colour, digits=mover.typed)
        draw_instruction(canvas, top, canvas.lines(entry, _("Then {enter}, or * to clear.")))
    elif landed and scene.next_to_play:
        _draw_keys(canvas, canvas.height - LINE)
        next_card = _("{player}: play a card.", player=who(scene.next_to_play))
        y = top + (canvas.height - top - 2 * LINE) // 2
        canvas.paragraph(next_card, y=y, lines=1, align="centre")
    elif landed or (move.reading.status == "differs" and _sees_tokens(board)):
        draw_instruction(canvas, top, view.headline)
    else:
        move_on = _("{player}: move on {colour}.", player=player, colour=colour)
        short = canvas.lines(move_on, _("Type the space, then {enter}."))
        draw_instruction(canvas, top, view.headline, short)


def _board_of(scene: Scene, move: MoveScene) -> BoardScene:
    return next(board for board in scene.boards if board.colour == move.colour)


def _sees_tokens(board: BoardScene) -> bool:
    return any(space.covered for space in board.spaces)


def _draw_board(canvas: Canvas, view: View, board: BoardScene, move: MoveScene, top: int) -> None:
    """A space is lit if a token belongs there. Until the mover lands, their mark blinks."""
    pitch = min(_WIDEST_SPACE, (canvas.width + 1) // len(board.spaces))
    left, y = (canvas.width + 1 - pitch * len(board.spaces)) // 2, top + _BONUS_ROWS
    landed = move.reading.space
    for place, space in enumerate(board.spaces):
        x, seat = left + place * pitch, space.seat
        if landed is not None and (space.number == landed or seat == move.seat):
            seat = move.seat if space.number == landed else None
        middle = x + (pitch - 1) // 2
        _draw_space(canvas, space.number, x, y, pitch - 1, lit=seat is not None)
        for dot in range(space.bonus):
            dot_left = middle + 4 * dot - 2 * space.bonus + 1
            canvas.pen.rectangle((dot_left, top, dot_left + 1, top + 1), LIT)
        if seat and (seat != move.seat or landed is not None or canvas.blink()):
            _draw_owner(canvas, view, seat, middle, y + LINE + 2)


def _draw_space(canvas: Canvas, number: int, x: int, y: int, width: int, lit: bool) -> None:
    roomy = width >= TEXT.width("20") + 3
    if roomy or lit:
        canvas.box(x, y, width, LINE + 2, filled=lit)
    font, down = (TEXT, 1) if roomy else (SMALL, 2)
    canvas.text(x + width // 2, y + down, str(number), font, "centre", ink=DARK if lit else LIT)


def _draw_owner(canvas: Canvas, view: View, seat: Seat, middle: int, y: int) -> None:
    """By initial, unless two players share one: then by the number of the seat."""
    initials = {each.number: canvas.name(each.number)[0].upper() for each in view.joined}
    if len(set(initials.values())) == len(initials):
        canvas.text(middle, y, initials[seat], align="centre")
    else:
        draw_badge(canvas, middle - 3, y, seat, filled=False)
