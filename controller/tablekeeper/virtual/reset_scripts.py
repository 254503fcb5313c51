"""Lines of script that clear the table, and that set a fresh one as this one is."""

from collections.abc import Iterator, Sequence

from tablekeeper.api.game import OVER
from tablekeeper.api.places import split
from tablekeeper.virtual.table import DOCK, VirtualTable

NOTICED_SECONDS = 3
"""The table has noticed a cable by then."""

_GAME_KEYS = 9


def keys_to_choose(games: Sequence[str], chosen: str, wanted: str) -> str:
    """With more games than keys, the last key steps through the rest."""
    rest = games[_GAME_KEYS - 1 :]
    if wanted not in rest or len(rest) == 1:
        return str(games.index(wanted) + 1)
    place = rest.index(chosen) if chosen in rest else -1
    return str(_GAME_KEYS) * ((rest.index(wanted) - place - 1) % len(rest) + 1)


def putting_away(virtual: VirtualTable) -> list[str]:
    """Each thing that has a dock to it, and all else off the pads."""
    docked = virtual.registry.docked
    return [
        *(f"put {thing} dock" for thing in docked if virtual.places.get(thing) != DOCK),
        *(f"lift {thing}" for thing in virtual.places if thing not in docked),
    ]


def clearing(virtual: VirtualTable, players_stay: bool) -> Iterator[str]:
    """From any state to the lobby. Each line must be played before the next is asked for."""
    if unplugged := sorted(virtual.unplugged):
        yield from (f"plug {device}" for device in unplugged)
        yield f"wait {NOTICED_SECONDS}"
    if virtual.table.view.menu:
        yield "press menu"
    if virtual.table.view.in_play:
        yield from ("press menu", "keys 1 *5#")
    if virtual.table.view.phase == OVER:
        yield from ("press menu", "press menu") if virtual.table.view.seat(1).lent_to else ()
        yield "keys 1 *"
    if not players_stay:
        yield from (f"keys {seat.number} 0" for seat in virtual.table.view.joined)
        for seat in [seat for seat in virtual.table.view.seats if seat.named]:
            yield from (f"press {seat.number}", f"keys {seat.number} 0")  # leaving drops a name
    if virtual.table.view.glass:
        yield "press glass"
    yield from putting_away(virtual)
    while virtual.tokens:
        yield _token(min(virtual.tokens), "off")


def setting(virtual: VirtualTable) -> list[str]:
    """From a fresh table to this one, which must be at rest in the lobby."""
    view = virtual.table.view
    games = [game.key for game in view.games]
    keys = keys_to_choose(games, games[0], view.game) if view.game != games[0] else ""
    stepped = [each.preset for each in virtual.table.shelf.stepped(view.game)]
    if view.preset and view.preset.key in stepped:
        steps = stepped.index(view.preset.key) + 1
        keys += keys_to_choose(games, view.game, view.game) * steps
    lines = [f"keys 1 {keys}"] if keys else []
    if view.glass_seconds != virtual.registry.glass_seconds:
        lines += ["press menu", f"keys 1 *4{view.glass_seconds}#", "press menu"]
    if view.die:
        lines += [f"chance {view.die.face}", "press roll"]
    lines += [f"lift {thing}" for thing in virtual.registry.docked if thing not in virtual.places]
    lines += [f"put {thing} {place}" for thing, place in virtual.places.items() if place != DOCK]
    lines += [_token(space, "on") for space in sorted(virtual.tokens)]
    if virtual.unplugged:  # before anyone joins, since a seat that goes down leaves
        lines += [f"unplug {device}" for device in sorted(virtual.unplugged)]
        lines.append(f"wait {NOTICED_SECONDS}")
    lines += [f"press {seat.number}" for seat in view.joined]
    for seat, team in virtual.table.roster.sitting.items():
        names = ", ".join(person.name for person in team)
        lines.append(f"{'team' if len(team) > 1 else 'name'} {seat} {names}")
    return lines


def _token(space: str, state: str) -> str:
    board, number = split(space)
    return f"token {board} {number} {state}"
