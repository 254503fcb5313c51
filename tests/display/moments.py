"""Every kind of moment that the display must show, reached by playing."""

from msgspec.structs import replace

from tablekeeper.api.view import Poster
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
)
SAYING = (
    "Swap seats with the player on your left, then sing the first verse of a song that everyone "
    "knows. If anybody laughs before you finish, they give you one of their pencils to keep."
)
SETTINGS = f"""
[adigma]
squares = ["double", "back 2", "say {SAYING}", "gain 3", {'"nothing", ' * 16}]
"""
INVITATION = Poster(
    "Scan to join",
    ("192.168.100.200:8080", "Code 123 456"),
    "http://192.168.100.200:8080/j/123456",
)


def picture(rig, later=0.0):
    view = rig.view
    return compose(view, rig.config.registry.games[view.game], rig.clock.now() + later, shift=1)


def seated(names, settings=SETTINGS):
    rig = Rig(settings)
    for seat, name in enumerate(names, start=1):
        rig.play(f"press {seat}\n" + (f"name {seat} {name}\n" if name else ""))
    return rig


def session(names):
    """Yields each moment's name, with the rig standing at that moment."""
    rig = seated(names)
    for name, script in _scripts(range(1, len(names) + 1)):
        yield name, rig.play(script)
    rig.table.show(INVITATION)
    yield "invitation", rig.play("wait 0.5")
    rig.table.show(replace(INVITATION, qr="", title="Set-up", lines=("Press a key at seat 1.",)))
    yield "poster", rig.play("wait 0.5")
    rig.close()


def _scripts(seats):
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
        ("challenge", f"{each(lambda seat: 3, others)}; wait 6"),
        ("refused", "press 1"),
        ("fault", f"unplug seat-{last}; wait 12"),
        ("paused", f"plug seat-{last}; wait 3; press menu; wait 4"),
        ("moved", "lift envelope-4; put envelope-5 pad-2"),
        ("menu", "put envelope-4 dock; put envelope-5 dock; keys 1 *"),
        ("menu-seats", "keys 1 4"),
        ("menu-fields", "keys 1 2"),
        ("menu-number", "keys 1 112"),
        ("menu-end", "keys 1 **5"),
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
    ]
