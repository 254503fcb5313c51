"""Lines of script that clear the table, and that set a fresh one as this one is."""

from collections.abc import Iterator

from tablekeeper.api.game import LOBBY, OVER
from tablekeeper.api.places import ENVELOPE, split
from tablekeeper.api.text import name_of
from tablekeeper.virtual.table import DOCK, VirtualTable

NOTICED_SECONDS = 3


def putting_away(virtual: VirtualTable) -> list[str]:
    """Each envelope to its dock, and all else off the pads."""
    return [
        *(f"put {thing} dock" for thing in ENVELOPE.things if virtual.places.get(thing) != DOCK),
        *(f"lift {thing}" for thing in virtual.places if thing not in ENVELOPE.things),
    ]


def clearing(virtual: VirtualTable, players_stay: bool) -> Iterator[str]:
    """From any state to the lobby. Each line must be played before the next is asked for."""
    if unplugged := sorted(virtual.unplugged):
        yield from (f"plug {device}" for device in unplugged)
        yield f"wait {NOTICED_SECONDS}"
    if virtual.table.view.menu:
        yield "press menu"
    if virtual.table.view.phase not in (LOBBY, OVER):
        yield from ("press menu", "keys 1 *5#")
    if virtual.table.view.phase == OVER:
        yield from ("press menu", "press menu") if virtual.table.view.seat(1).lent_to else ()
        yield "keys 1 *"
    if not players_stay:
        yield from (f"keys {seat.number} 0" for seat in virtual.table.view.joined)
    if virtual.table.view.glass:
        yield "press glass"
    yield from putting_away(virtual)
    while virtual.tokens:
        yield _token(min(virtual.tokens), "off")


def setting(virtual: VirtualTable) -> list[str]:
    """From a fresh table to this one, which must be at rest in the lobby."""
    view = virtual.table.view
    choice = [game.key for game in view.games].index(view.game) + 1
    lines = [f"keys 1 {choice}"] if choice > 1 else []
    if view.glass_seconds != virtual.registry.glass_seconds:
        lines += ["press menu", f"keys 1 *4{view.glass_seconds}#", "press menu"]
    if view.die:
        lines += [f"chance {view.die.face}", "press roll"]
    lines += [f"lift {thing}" for thing in ENVELOPE.things if thing not in virtual.places]
    lines += [f"put {thing} {place}" for thing, place in virtual.places.items() if place != DOCK]
    lines += [_token(space, "on") for space in sorted(virtual.tokens)]
    if virtual.unplugged:  # before anyone joins, since a seat that goes down leaves
        lines += [f"unplug {device}" for device in sorted(virtual.unplugged)]
        lines.append(f"wait {NOTICED_SECONDS}")
    lines += [f"press {seat.number}" for seat in view.joined]
    named = [seat for seat in view.seats if seat.name != name_of(seat.number, {})]
    return lines + [f"name {seat.number} {seat.name}" for seat in named]


def _token(space: str, state: str) -> str:
    board, number = split(space)
    return f"token {board} {number} {state}"
