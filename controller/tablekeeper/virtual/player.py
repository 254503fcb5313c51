"""Plays acts on the virtual table."""

import json
import logging
from collections.abc import Callable, Iterable
from typing import Any

from tablekeeper.api.names import printable
from tablekeeper.api.places import TABLE
from tablekeeper.engine.commands import Command
from tablekeeper.engine.commands.lobby import NameSeat
from tablekeeper.engine.commands.match import CorrectValue
from tablekeeper.engine.commands.people import SeatPeople, Someone
from tablekeeper.errors import BadInput, CheckFailed
from tablekeeper.virtual.clock import VirtualClock
from tablekeeper.virtual.rigged_random import rig_chance
from tablekeeper.virtual.script import ACT_SECONDS, Act, expected_value
from tablekeeper.virtual.table import VirtualTable

_MISSING = object()
_SHOWN_LETTERS = 300

log = logging.getLogger(__name__)


def perform(act: Act, table: VirtualTable) -> None:
    """Start what an act does to the table. Letting `act.seconds` pass is up to the caller."""
    match act.verb, *act.words:
        case "keys", seat, key:
            table.key(TABLE if seat == "table" else int(seat), key)
        case "press", button:
            table.press(f"big-{button}" if button.isdigit() else button)
        case "put", thing, place:
            table.put(thing, place)
        case "lift", thing:
            table.put(thing, None)
        case "token", board, space, state:
            table.token(f"{board}-{space}", state == "on")
        case "plug" | "unplug", device:
            table.plug(device, act.verb == "plug")
        case ("power-cut",):
            table.power_cut()
        case _ if command := _from_a_page(act):
            table.table.submit(command)


def _from_a_page(act: Act) -> Command | None:
    match act.verb, *act.words:
        case "name", seat, name:
            return NameSeat(int(seat), name)
        case "team", seat, names:
            return SeatPeople(int(seat), tuple(map(Someone, names.split(", "))))
        case "cell", seat, row, value:
            return CorrectValue(int(seat), "cell", int(value), int(row))
    return None


class ScriptPlayer:
    """Plays whole scripts in virtual time, with their reports, expectations and pictures."""

    def __init__(
        self, table: VirtualTable, clock: VirtualClock, say: Callable[[str], None]
    ) -> None:
        self._table = table
        self._clock = clock
        self._say = say
        self._rigged = rig_chance(table)
        clock.advance(ACT_SECONDS)  # the nodes come up

    def play(self, acts: Iterable[Act], source: str) -> None:
        for act in acts:
            place = f"{source}:{act.line}"
            if act.verb == "report":
                self._say(json.dumps(self._report()))
            elif act.verb == "expect":
                check(self._report(), act, place)
            elif act.verb == "warn":
                log.warning("%s: %s", place, printable(act.words[0]))
            elif act.verb == "chance":
                self._rigged.append(int(act.words[0]))
            elif act.verb == "screen":
                self._save_screen(act.words[0], place)
            else:
                perform(act, self._table)
                self._clock.advance(act.seconds)

    def _report(self) -> dict[str, Any]:
        return self._table.table.report(secrets=True)

    def _save_screen(self, path: str, place: str) -> None:
        self._table.daemon.refresh()
        self._clock.advance(0)
        try:
            self._table.panel.image().save(path, format="PNG")
        except OSError as error:
            reason = f"{path} cannot be written ({error.strerror}). Choose another path."
            raise BadInput(f"{place}: {reason}") from None


def check(report: dict[str, Any], act: Act, place: str) -> None:
    path, text = act.words
    wanted, found = expected_value(text), _look_up(report, path)
    if not _same(wanted, found):
        got = "the report has nothing there" if found is _MISSING else f"it is {_shown(found)}"
        raise CheckFailed(f"{place}: expected {path} to be {_shown(wanted)}, but {got}.")


def _look_up(value: Any, path: str) -> Any:
    for step in path.split("."):
        if isinstance(value, list | tuple):
            value = {str(index): item for index, item in enumerate(value)}
        if not isinstance(value, dict) or step not in value:
            return _MISSING
        value = value[step]
    return value


def _same(wanted: Any, found: Any) -> bool:
    """As JSON sees it: 30 is 30.0, but 1 is not true."""
    if isinstance(wanted, dict) and isinstance(found, dict):
        return wanted.keys() == found.keys() and all(_same(wanted[k], found[k]) for k in wanted)
    if isinstance(wanted, list) and isinstance(found, list | tuple):
        return len(wanted) == len(found) and all(map(_same, wanted, found))
    return isinstance(wanted, bool) == isinstance(found, bool) and bool(wanted == found)


def _shown(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _SHOWN_LETTERS else f"{text[:_SHOWN_LETTERS]}..."
