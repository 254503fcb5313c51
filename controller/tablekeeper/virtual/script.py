"""Reads a script into acts. The whole of it is checked before any is played."""

import json
import logging
import re
from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from tablekeeper.api.gestures import BUTTONS, KEYS
from tablekeeper.api.names import TEAM_LIMIT, tidy_name
from tablekeeper.api.places import PADS, SEATS, STRANGER, TABLE_PAD, split
from tablekeeper.errors import BadInput, quoted, suggestion
from tablekeeper.game_registry import GameRegistry
from tablekeeper.virtual.table import DOCK, ROLES

ACT_SECONDS = 0.5
LONGEST_DAYS = 7

_SEATS = tuple(map(str, SEATS))
_KEYPADS = (*_SEATS, "table")
_PADS = (*PADS, TABLE_PAD)
_DEVICES = (*ROLES, "display", *_PADS)
_SECONDS = re.compile(r"([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]{1,2})?")
_COMMENT = re.compile(r"\s#\s*[^\s0-9*#]")
_OWN_LINE = "A comment needs a line of its own, since # is also a key."

log = logging.getLogger(__name__)


class Act(Struct, frozen=True):
    """One thing that hands do. `keys` has become one act a key, and `tap` a put and a lift."""

    verb: str
    words: tuple[str, ...] = ()
    seconds: float = ACT_SECONDS
    """The table time that it takes."""
    line: int = 0

    def __str__(self) -> str:
        return " ".join((self.verb, *self.words))


class Grammar:
    """The acts that make sense on a table with these games."""

    def __init__(self, registry: GameRegistry) -> None:
        self._kinds = {kind.name: kind for kind in registry.kinds}
        self._docked = registry.docked
        self._spaces = registry.spaces
        #: Each verb, an example of it, and its reader. In the example, `...` takes the rest.
        self._verbs: dict[str, tuple[str, Callable[..., list[Act]]]] = {
            "keys": ("2 12#...", self._keys),
            "press": (
                "2",
                lambda what: [Act("press", (_one_of(what, _KEYPADS + BUTTONS, "button"),))],
            ),
            "put": ("envelope-3 pad-2", self._put),
            "lift": ("envelope-3", self._lift),
            "tap": (
                "square-4 pad-1",
                lambda what, where: self._put(what, where) + self._lift(what),
            ),
            "token": ("green 7 on", self._token),
            "wait": ("12.5", _wait),
            "unplug": ("seat-2", lambda it: [Act("unplug", (_one_of(it, _DEVICES, "device"),))]),
            "plug": ("seat-2", lambda it: [Act("plug", (_one_of(it, _DEVICES, "device"),))]),
            "power-cut": ("", lambda: [Act("power-cut")]),
            "name": ("2 Ada...", _name),
            "team": ("2 Ann,Ben...", _team),
            "cell": ("2 3 14", _cell),
            "caption": ("Words...", lambda text: [Act("caption", (text,), 0)]),
            "warn": ("Words...", lambda text: [Act("warn", (text,), 0)]),
            "pace": ("0.2", _pace),
            "chance": ("4", _chance),
            "report": ("", lambda: [Act("report", (), 0)]),
            "expect": ("seats.2.score 7...", _expect),
            "screen": ("glass.png...", lambda path: [Act("screen", (path,), 0)]),
        }

    def read(self, text: str, source: str) -> list[Act]:
        acts: list[Act] = []
        seconds, pace = 0.0, ACT_SECONDS
        for number, line in enumerate(text.split("\n"), start=1):
            try:
                found = [_paced(act, pace, number) for act in self.read_line(line)]
                seconds += sum(act.seconds for act in found)
                if seconds > LONGEST_DAYS * 86_400:
                    raise BadInput(f"the script passes {LONGEST_DAYS} days here. Wait less.")
            except BadInput as error:
                hint = f" {_OWN_LINE}" if _COMMENT.search(line[:1000]) else ""
                raise BadInput(f"{source}:{number}: {error}{hint}") from None
            if (
                found
                and found[0].verb in ("name", "team", "screen")
                and _COMMENT.search(line[:1000])
            ):
                kept = quoted(found[0].words[-1])
                log.warning("%s:%s: all of %s is the name. %s", source, number, kept, _OWN_LINE)
            if found and found[0].verb == "pace":
                pace = float(found[0].words[0])
            else:
                acts += found
        return acts

    def read_line(self, line: str) -> list[Act]:
        line = line.lstrip("\ufeff").strip()  # joined files have a mark in the middle
        if not line or line.startswith("#"):
            return []
        verb = _one_of(line.split(maxsplit=1)[0], tuple(self._verbs), "act")
        example, reader = self._verbs[verb]
        wanted = len(example.split())
        words = line.split(maxsplit=wanted if example.endswith("...") else -1)[1:]
        if len(words) != wanted:
            written = f"{verb} {example.removesuffix('...')}".strip()
            raise BadInput(f'{quoted(line)} cannot be read. Write it like "{written}".')
        return reader(*words)

    def _keys(self, seat: str, keys: str) -> list[Act]:
        seat, keys = _one_of(seat, _KEYPADS, "seat"), "".join(keys.split())
        if wrong := next((key for key in keys if key not in KEYS), None):
            raise BadInput(f"there is no key {quoted(wrong)}. Use 0 to 9, * and #.")
        return [Act("keys", (seat, key)) for key in keys]

    def _put(self, thing: str, place: str) -> list[Act]:
        thing, place = self._thing(thing), _one_of(place, (*_PADS, DOCK), "place")
        if place == DOCK and thing not in self._docked:
            raise BadInput(f"{thing} has no dock. Put it on a pad, or lift it.")
        return [Act("put", (thing, place))]

    def _lift(self, thing: str) -> list[Act]:
        return [Act("lift", (self._thing(thing),))]

    def _thing(self, word: str) -> str:
        thing = word.lower()
        kind = self._kinds.get(thing.rpartition("-")[0] or thing)
        if thing == STRANGER or (kind and thing in kind.things):
            return thing
        if kind:
            fix = f"Use {kind.things[0]} to {kind.things[-1]}."
        else:
            known = [thing for kind in self._kinds.values() for thing in kind.things]
            fix = suggestion(word, [*known, STRANGER], 'Name one such as "envelope-1".')
        raise BadInput(f"there is no thing {quoted(word)}. {fix}")

    def _token(self, board: str, space: str, state: str) -> list[Act]:
        spaces = [split(each) for each in self._spaces]
        board = _one_of(board, tuple(dict.fromkeys(name for name, _ in spaces)), "board")
        numbers = [str(number) for name, number in spaces if name == board]
        if space not in numbers:
            fix = f"Use {numbers[0]} to {numbers[-1]}."
            raise BadInput(f"the {board} board senses no space {quoted(space)}. {fix}")
        return [Act("token", (board, space, _one_of(state, ("on", "off"), "token state")))]


def expected_value(text: str) -> Any:
    return json.loads(text, parse_constant=_no_constant)


def _no_constant(name: str) -> None:
    raise ValueError(name)


def _one_of(word: str, known: Sequence[str], what: str) -> str:
    if word.lower() not in known:
        raise BadInput(f"there is no {what} {quoted(word)}. {suggestion(word, known)}")
    return word.lower()


def _seconds(word: str, example: str) -> float:
    if not _SECONDS.fullmatch(word[:40]) or len(word) > 40:
        raise BadInput(f'{quoted(word)} is not a number of seconds. Write it like "{example}".')
    return float(word)


def _wait(seconds: str) -> list[Act]:
    return [Act("wait", (seconds,), _seconds(seconds, "wait 12.5"))]


def _pace(seconds: str) -> list[Act]:
    _seconds(seconds, "pace 0.2")
    return [Act("pace", (seconds,), 0)]


def _paced(act: Act, pace: float, line: int) -> Act:
    by_hand = act.seconds and act.verb != "wait"
    return Act(act.verb, act.words, pace if by_hand else act.seconds, line)


def _chance(outcome: str) -> list[Act]:
    if not re.fullmatch("[1-9][0-9]{0,4}", outcome):
        raise BadInput(f'{quoted(outcome)} is not an outcome. Count from 1, like "chance 4".')
    return [Act("chance", (outcome,), 0)]


def _name(seat: str, name: str) -> list[Act]:
    return [Act("name", (_one_of(seat, _SEATS, "seat"), _visible(name)), 0)]


def _cell(seat: str, row: str, value: str) -> list[Act]:
    for word, pattern in ((row, "[0-9]{1,20}"), (value, "[-+]?[0-9]{1,20}")):
        if not re.fullmatch(pattern, word):
            fix = 'Give a seat, a row and its points, like "cell 2 3 14".'
            raise BadInput(f"{quoted(word)} is not a whole number. {fix}")
    return [Act("cell", (_one_of(seat, _SEATS, "seat"), row, value))]


def _team(seat: str, names: str) -> list[Act]:
    members = names.removesuffix(",").split(",")
    if len(members) > TEAM_LIMIT:
        raise BadInput(f"a team has at most {TEAM_LIMIT} people, and this has {len(members)}.")
    return [Act("team", (_one_of(seat, _SEATS, "seat"), ", ".join(map(_visible, members))), 0)]


def _visible(typed: str) -> str:
    if not (name := tidy_name(typed)):
        raise BadInput("a name here is blank. Type some letters.")
    return name


def _expect(path: str, value: str) -> list[Act]:
    try:
        expected_value(value)
    except (ValueError, RecursionError):
        fix = 'Write a value like 7, true, null, [1, 2] or "solve", with straight quotes.'
        raise BadInput(f"{quoted(value)} is not JSON. {fix}") from None
    return [Act("expect", (path, value), 0)]
