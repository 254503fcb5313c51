"""Every kind of moment that the display must show, reached by playing."""

from msgspec.structs import replace

from examples.pig.tablekeeper_pig import Pig
from tablekeeper.api.text import _
from tablekeeper.api.view import Poster
from tablekeeper.devices.readings import Health
from tablekeeper.engine import Mode
from tablekeeper.engine.commands.choices import SetLanguage
from tablekeeper.engine.commands.daemon import Enrol, Open
from tablekeeper.engine.commands.lobby import ChooseGame, Start
from tablekeeper.maintenance.service_menu import ServiceMenu
from tablekeeper.outputs.display.compose import compose
from tests.rig import Rig

PAIR = ("Zoë", "Ben")
FAMILY = ("Zoë", "Ben", "Åsa", "Łukasz", "Grandma")
AWKWARD = (
    "Maximiliana Wolfeschlegelsteinhausen III",
    "Éloïse-Françoise de la Châtaigneraie",
    "Þórður Guðmundsson",
    "Αλέξανδρος",
    "Людмила Щербакова",
    "Maximiliana Schulze-Delitzsch",
    "Großtante Wilhelmine",
    "Bartholomäus Müller-Lüdenscheidt",
)
SAYING = (
    "Swap seats with the player on your left, then sing the first verse of a song that everyone "
    "knows. If anybody laughs before you finish, they give you one of their pencils to keep."
)
SETTINGS = f"""
[adigma]
squares = ["double", "back 2", "say {SAYING}", "gain 3", {'"nothing", ' * 16}]
"""
LIGHT = "adigma.track_envelopes = false\nmediums.track_turns = false"
INVITATION = Poster(
    _("Scan to join"),
    ("192.168.100.200:8080",),
    "http://192.168.100.200:8080/j/123456",
    code="123 456",
)


class PosterMode(Mode):
    def __init__(self, poster):
        self.poster = lambda: poster


def picture(rig, later=0.0, large=False):
    view = rig.table.shown.on_display
    return compose(view, rig.table.game, rig.clock.now() + later, shift=1, large=large)


def seated(names, settings=SETTINGS, language="en", **options):
    rig = Rig(settings, **options)
    rig.table.submit(SetLanguage(language))
    for seat, name in enumerate(names, start=1):
        rig.play(f"press {seat}\n" + (f"name {seat} {name}\n" if name else ""))
    return rig


def moments(evening, names, language="en"):
    """Yields each moment's name, with the rig standing at that moment."""
    settings, most_players, scripts = EVENINGS[evening]
    names = names[:most_players]
    rig = seated(names, settings, language, plugins=[Pig] if evening == "plug-in" else [])
    for name, script in scripts(range(1, len(names) + 1)):
        if callable(script):
            script(rig)
        yield name, rig.play("wait 0.5" if callable(script) else script)
    rig.close()


def _adigma(seats):
    others, last = seats[1:], seats[-1]
    tour = "; ".join(f"tap envelope-{n} pad-2; put envelope-{n} dock" for n in range(1, 6))

    def each(keys, among=seats):
        return "; ".join(f"keys {seat} {keys(seat)}" for seat in among)

    finish = f"press 2; {each(lambda seat: '0#')}; press 1; {each(lambda seat: '0#')}; press 1"
    return [
        ("lobby", "wait 1"),
        ("die", "press roll; wait 1"),
        ("timer", "press glass; wait 11"),
        ("timer-up", "wait 19"),
        ("prepare", "wait 5; keys 1 #"),
        ("solve", "keys 1 #; tap envelope-1 pad-1; put envelope-1 dock; put envelope-3 pad-1"),
        ("lifted", "lift envelope-2"),
        ("challenge", f"put envelope-2 dock; {each(lambda seat: 3, others)}; wait 6"),
        ("refused", "press 1"),
        ("fault", f"unplug seat-{last}; wait 12"),
        ("paused", f"plug seat-{last}; wait 3; press menu; wait 4"),
        ("moved", "lift envelope-4; put envelope-5 pad-2"),
        ("menu", "put envelope-4 dock; put envelope-5 dock; keys 1 *"),
        ("menu-seats", "keys 1 4"),
        ("menu-fields", "keys 1 2"),
        ("menu-number", "keys 1 112"),
        ("menu-end", "keys 1 **5"),
        ("menu-more", "keys 1 *0"),
        ("overdue", "keys 1 *1; wait 9"),
        ("offered", "wait 30; put envelope-3 dock; wait 4"),
        ("shout", f"{tour}; press 2"),
        ("grade", "wait 4"),
        ("grade-typing", "keys 2 9#; keys 1 12"),
        ("grade-done", f"keys 1 #; {each(lambda seat: f'{seat + 5}#', others)}"),
        ("bonus", "press 1"),
        ("advance", "wait 9; keys 1 3#; keys 2 5"),
        ("advance-done", f"keys 2 #; {each(lambda seat: '5#', others)}"),
        ("menu-undo", "press menu; keys 2 *2"),
        ("menu-redo", "wait 8"),
        ("uncover", "keys 2 31; wait 8; press 1"),
        ("uncover-typing", "keys 1 1"),
        ("surprise", "keys 1 #"),
        ("saying", "keys 1 3#"),
        ("standings", "wait 30"),
        ("power-cut", "power-cut; wait 4"),
        ("loan", "keys 1 *762"),
        ("over", f"keys 1 0; press menu; keys 1 *42221#1; wait 9; keys 1 #; {tour}; {finish}"),
        ("ranking", "wait 8"),
        ("invitation", lambda rig: rig.table.submit(Open(PosterMode(INVITATION)))),
    ]


def _light_adigma(seats):
    def each(keys):
        return "; ".join(f"keys table {keys}" for _seat in seats)

    return [
        ("light-lobby", "wait 4"),
        ("which-seat", "press table"),
        ("light-prepare", "keys table *#"),
        ("light-solve", "keys table #"),
        ("light-glass", "keys table #; wait 8"),
        ("light-time-up", "wait 22"),
        ("light-shout", "wait 5; press table; keys table 2"),
        ("light-grade", "keys table 7"),
        ("light-graded", f"keys table *; {each('7#')}"),
        ("light-advance", "keys table #; wait 2"),
        ("light-uncover", f"{each('2#')}; keys table #"),
        ("held-menu", _hold_menu),
    ]


def _hold_menu(rig):
    ServiceMenu(rig.table, None, None)
    rig.hands.press("menu", 2.5)
    rig.play("wait 3")


def _die(seats):
    guesses = "; ".join(f"keys {seat} {seat if seat < 6 else seat - 5}" for seat in seats)
    earlier = "; ".join(f"{guesses}; chance {face}; press roll" for face in (1, 5, 4, 1, 3, 6, 2))
    return [
        ("die-lobby", "keys 1 2; wait 4"),
        ("die-guess", f"keys 1 #; {earlier}; keys 1 4"),
        ("die-ready", guesses),
        ("die-hit", "chance 2; press roll; wait 1"),
        ("die-guesses", "wait 7"),
        ("die-luck", "wait 4"),
        ("die-faces", "wait 4"),
        ("die-shared", "keys table 3"),
        ("die-missed", f"{guesses}; chance 6; keys table #; wait 1"),
        ("die-menu-seats", "press menu; keys 1 *4"),
        ("die-over", "keys 1 *5#"),
        ("presets", "keys 1 *4"),
        ("preset", "keys 1 4"),
        ("no-pads", _start_adigma_without_pads),
    ]


def _start_adigma_without_pads(rig):
    rig.play("; ".join(f"keys {seat.number} 0" for seat in rig.view.joined[5:]))
    keypads = {"usb:1": "table"}
    rig.table.submit(Enrol(replace(rig.table.sensing.enrolment, nodes={}, keypads=keypads)))
    rig.table.read(Health("usb:1", None))
    rig.table.submit(ChooseGame("adigma"))
    rig.table.submit(Start(1))
    rig.play("wait 9")


def _mediums(seats):
    return [
        ("deal", "keys 1 3#"),
        ("receiver", "wait 4.5"),
        ("move", "keys 1 3"),
        ("landed", "token green 7 on"),
        ("wrong-board", "token red 2 on"),
        ("stray", "wait 12"),
        ("card", "token red 2 off; keys 1 #"),
        ("move-typing", "keys 2 39"),
        ("knocked", "keys 2 *; token green 7 off; token green 9 on"),
        ("must-move", "token green 7 on; token green 9 off; keys 2 #"),
    ]


def _scores_only(seats):
    spaces = "".join(f"{seat}#{seat + 3}#{seat + 5}#{seat + 6}#" for seat in seats)
    return [
        ("light-deal", "keys 1 3#"),
        ("count", "keys table #4#5"),
        ("space", f"keys table #7#{spaces[:4]}"),
        ("scored-red", f"keys table {spaces[4:]}"),
        ("scored-blue", "wait 4.5"),
        ("scored-green", "wait 4.5"),
        ("scored-round", "wait 9"),
    ]


def _plug_in(seats):
    return [
        ("plug-in-lobby", "keys 1 5"),
        ("plug-in", "keys 1 #"),
        ("plug-in-rolled", "chance 5; press roll; wait 9"),
        ("plug-in-over", "press menu; keys 1 *5#"),
    ]


def _any_game(seats):
    return [
        ("any-turn", "keys 1 4#; wait 3"),
        ("any-roll", "press roll; wait 1"),
        ("any-score", "keys 1 12"),
        ("any-scored", "keys 1 #; press 1; wait 62"),
        ("any-over", "press menu; keys 1 *5#"),
    ]


#: The settings, the most players, and each moment's name and script.
EVENINGS = {
    "adigma": (SETTINGS, 5, _adigma),
    "light-adigma": (LIGHT, 5, _light_adigma),
    "die": ("", 8, _die),
    "mediums": ("", 4, _mediums),
    "scores-only": (LIGHT, 4, _scores_only),
    "any": ("", 8, _any_game),
    "plug-in": ("", 8, _plug_in),
}
