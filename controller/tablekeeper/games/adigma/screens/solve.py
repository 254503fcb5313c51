"""The solve phase: who has had which envelope, and the hourglass when someone is challenged."""

from collections.abc import Iterator

from tablekeeper.api.text import Text, _, ngettext, who
from tablekeeper.api.view import GlassView, View
from tablekeeper.games.adigma.scene import ChallengeScene, PlayerScene, Scene
from tablekeeper.games.adigma.state import ENVELOPES
from tablekeeper.outputs.display.canvas import DARK, LAST_LINE, LINE, WIDTH, Canvas
from tablekeeper.outputs.display.fonts import BOLD, LARGE, SMALL, TEXT
from tablekeeper.outputs.display.hourglass import BESIDE_GLASS, draw_glass, draw_seconds
from tablekeeper.outputs.display.widgets import draw_instruction, icon

ENVELOPE_WIDTH, ENVELOPE_HEIGHT = 23, 17

_ROOM = WIDTH - BESIDE_GLASS
_CELL = 15
_GRID_LEFT = WIDTH - len(ENVELOPES) * _CELL + 3
_TICK = "....# ...#. #.#.. .#..."


def draw_envelope(canvas: Canvas, x: int, y: int, number: int) -> None:
    middle, right = x + ENVELOPE_WIDTH // 2, x + ENVELOPE_WIDTH - 1
    canvas.box(x, y, ENVELOPE_WIDTH, ENVELOPE_HEIGHT, filled=True)
    for corner in (x, right):
        canvas.pen.line((corner, y + 1, middle, y + 6), DARK)
    canvas.text(middle, y + 7, str(number), BOLD, "centre", ink=DARK)


def heading(scene: Scene) -> Text:
    if scene.glass_running or _with_status(scene, "running"):
        return _("Challenge")
    if _with_status(scene, "overdue"):
        return _("Overdue")
    if lifted := _lifted(scene):
        return _("Lifted {number}? Lay it on your pad", number=lifted)
    if scene.light:
        return _("Solve all five")
    return _("Solve all 5, then big button") if _begun(scene) else _("Take an envelope each")


def draw(canvas: Canvas, view: View, scene: Scene) -> None:
    running, overdue = _with_status(scene, "running"), _with_status(scene, "overdue")
    if scene.light:
        _draw_light(canvas, view)
    elif running and view.glass:
        _draw_challenge(canvas, view.glass, scene, running[0])
    elif overdue:
        _draw_overdue(canvas, scene, overdue[0])
    else:
        _draw_grid(canvas, scene)


def _begun(scene: Scene) -> bool:
    return any(player.held for player in scene.players)


def _lifted(scene: Scene) -> int | None:
    """An envelope that has left its dock, and that nobody has claimed."""
    return next((each.number for each in scene.envelopes if not (each.free or each.holder)), None)


def _with_status(scene: Scene, status: str) -> list[ChallengeScene]:
    return [each for each in scene.challenges if each.status == status]


def _draw_light(canvas: Canvas, view: View) -> None:
    if view.glass:
        draw_glass(canvas, view.glass)
        draw_seconds(canvas, view.glass, BESIDE_GLASS + _ROOM // 2, _ROOM)
        advice = canvas.lines(_("Handed over?"), _("{enter} stops the sand."))
        canvas.paragraph(advice, BESIDE_GLASS, 3 * LINE, align="centre", middle=True)
        return
    for envelope in ENVELOPES:
        draw_envelope(canvas, envelope * 25 - 24, 0, envelope)
    shout = _("Done? Press your big button")
    if view.shared_keypad:
        shout = _("Done? Big button, then your seat's number.")
    challenge = _("To challenge, press {enter} or the glass button.")
    short = canvas.lines(_("Challenge: press {enter}"), shout)
    draw_instruction(canvas, ENVELOPE_HEIGHT + 1, canvas.lines(challenge, shout), short)


def _draw_challenge(canvas: Canvas, glass: GlassView, scene: Scene, served: ChallengeScene) -> None:
    draw_glass(canvas, glass)
    room = _ROOM - ENVELOPE_WIDTH - 4
    draw_seconds(canvas, glass, BESIDE_GLASS + room // 2, room)
    draw_envelope(canvas, WIDTH - ENVELOPE_WIDTH, 3, served.envelope)
    # Translators: the name of the player who is challenged follows on the next line.
    challenges = ngettext("{player} challenges", "{player} challenge", player=who(served.seat))
    holder = canvas.name(served.holder, _ROOM, BOLD) if served.holder else _("whoever has it")
    centre = BESIDE_GLASS + _ROOM // 2
    canvas.text(centre, 25, challenges, align="centre")
    canvas.text(centre, 34, holder, BOLD, "centre")
    # Lines change halfway between two seconds, so that no frame has to send both.
    canvas.since = glass.at + glass.left - glass.seconds - 0.5
    advice = _("Finish and pass it on") if served.holder else _("Have it? Press {enter}")
    _draw_others(canvas, scene, served, advice)


def _draw_overdue(canvas: Canvas, scene: Scene, late: ChallengeScene) -> None:
    canvas.urgent = True
    draw_glass(canvas, None)
    centre = BESIDE_GLASS + _ROOM // 2
    canvas.text(centre, -2, _("Time up!"), LARGE, "centre", _ROOM - 12)
    if canvas.blink():
        for x in (BESIDE_GLASS, WIDTH - 4):
            canvas.box(x, 0, 4, 14, filled=True)
    giver = f"{canvas.name(late.holder, _ROOM - 4, BOLD)}:" if late.holder else _("Who has it?")
    canvas.text(centre, 2 * LINE - 1, giver, BOLD, "centre")
    task = _("Hand envelope {number} to {rival}", number=late.envelope, rival=who(late.seat))
    canvas.paragraph(task, BESIDE_GLASS, 3 * LINE - 1, lines=2, align="centre")
    _draw_others(canvas, scene, late, "")


def _draw_others(canvas: Canvas, scene: Scene, shown: ChallengeScene, otherwise: Text) -> None:
    """The last line takes the other challenges in turn. An overdue one lights it up."""
    lines = list(_others(scene, shown)) or [(otherwise, False)]
    text, late = lines[canvas.turn(len(lines), 2.0)]
    if late:
        canvas.box(BESIDE_GLASS, LAST_LINE, _ROOM, LINE + 1, filled=True)
        canvas.text(BESIDE_GLASS + _ROOM // 2, LAST_LINE, text, align="centre", ink=DARK)
    else:
        canvas.text(BESIDE_GLASS + _ROOM // 2, LAST_LINE, text, align="centre")


def _others(scene: Scene, shown: ChallengeScene) -> Iterator[tuple[Text, bool]]:
    for each in scene.challenges:
        player, number = who(each.seat), each.envelope
        wordings = {
            "overdue": _("Hand ✉{number} to {player}!", player=player, number=number),
            "free": _("{player}: take ✉{number}", player=player, number=number),
            "waiting": ngettext(
                "{player} waits for ✉{number}",
                "{player} wait for ✉{number}",
                player=player,
                number=number,
            ),
        }
        if each != shown and each.status == "overdue" and each.holder:
            yield _("Time up for {player}!", player=who(each.holder)), True
        if each != shown:
            yield wordings[each.status], each.status == "overdue"


def _draw_grid(canvas: Canvas, scene: Scene) -> None:
    """A column for each envelope: it lies in the top row while free, else with its holder."""
    offers = _first_for_each_envelope(_with_status(scene, "free"))
    spare = 5 - len(scene.players)
    pitch, top = LINE + (spare > 2), 0
    if spare or not offers:
        top = LINE + (spare > 1)
        canvas.text(0, 0, _("Free"), SMALL, width=_GRID_LEFT - 2)
        for envelope in scene.envelopes:
            sign = f"✉{envelope.number}" if envelope.free else ""
            canvas.text(_column(envelope.number), -1, sign)
        canvas.dots(0, WIDTH, LINE - 1)
    for row, player in enumerate(scene.players):
        _draw_player(canvas, top + row * pitch, player)
    below = top + len(scene.players) * pitch
    if spare or offers:
        draw_instruction(canvas, below + (spare == 2), *_advice(canvas, scene, offers))


def _advice(canvas: Canvas, scene: Scene, offers: list[ChallengeScene]) -> tuple[Text, Text]:
    """At length, and on one line."""
    if offers:
        offer = offers[canvas.turn(len(offers))]
        player, number = who(offer.seat), offer.envelope
        long = _("{player}: envelope {number} is free. Take it.", player=player, number=number)
        return long, _("{player}: take ✉{number}", player=player, number=number)
    if any(len(player.held) == len(ENVELOPES) for player in scene.players):
        return _("Solved all five? Press your big button."), _("Done? Press your big button")
    if lifted := _lifted(scene):
        long = _(
            "Lifted ✉{number}? Lay it on your pad, or press {number} and {enter}.", number=lifted
        )
        return long, _("Lifted ✉{number}? Use your pad", number=lifted)
    if not _begun(scene) and scene.has_pads:
        return _("Lay it on your pad, or press its number."), _("Use your pad, or keys 1-5")
    if not _begun(scene):
        return _("Press the number of the envelope that you take."), _("Press its number, 1-5")
    return _("To challenge for an envelope, press its number."), _("To challenge, press 1-5")


def _first_for_each_envelope(challenges: list[ChallengeScene]) -> list[ChallengeScene]:
    return list({each.envelope: each for each in reversed(challenges)}.values())


def _draw_player(canvas: Canvas, y: int, player: PlayerScene) -> None:
    font = BOLD if len(player.held) == len(ENVELOPES) else TEXT
    canvas.text(0, y, canvas.name(player.seat, _GRID_LEFT - 2, font), font)
    for envelope in ENVELOPES:
        x = _column(envelope)
        if envelope == player.holding:
            canvas.text(x, y, f"✉{envelope}")
        elif envelope in player.held:
            canvas.stamp(icon(_TICK), x + 4, y + 3)
        else:
            canvas.dots(x + 6, x + 7, y + 4)


def _column(envelope: int) -> int:
    return _GRID_LEFT + (envelope - 1) * _CELL
