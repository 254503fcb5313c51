"""Writes down what hands do in real time, as a script that `tablekeeper play` can play again.

The record is kept in chapters, each begun with the table at rest in the lobby. A script can
start at any of them, so old ones can be dropped, and one that cannot be replayed spoils no other.
"""

import json
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from tablekeeper import __version__
from tablekeeper.api.game import LOBBY
from tablekeeper.api.text import Message, _, named
from tablekeeper.api.view import View
from tablekeeper.engine import Table
from tablekeeper.records.people import called, owner_of
from tablekeeper.virtual.action_queue import LONG_PRESS
from tablekeeper.virtual.reset_scripts import setting
from tablekeeper.virtual.rigged_random import watch_chance
from tablekeeper.virtual.script import ACT_SECONDS, Act
from tablekeeper.virtual.table import VirtualTable

MOST_BYTES = 400_000
"""Well inside the size of script that `play` reads."""

_LONGEST_REST = 10.0
"""With no sand or clock running, nothing depends on a longer wait than this."""
_LONGEST_SAND = 5 * 3600.0
"""Four challenges in a queue, each with the longest glass, are over by then."""

_STORED = _("This game began before the table was restarted. Send the data directory as well.")
_UNSETTLED = _("The lobby was paused or busy when this page was opened.")
_PAGES = _("Some moves were made on a phone or a page, and a script has no words for those.")
_SERVICE = _("A held menu button or set-up was used, and a script has no words for those.")
_HOUSE_RULES = _("House rules were set at the table, and a script starts without them.")
_KNOWN_PERSON = _("The table knew a player already, and a script starts with nobody known.")
_TOO_LONG = _("The game was too long, and its end is missing.")


class _Chapter(Struct):
    """The acts from one rest in the lobby to the next, and the lines that set that lobby."""

    opening: list[str]
    lines: list[str] = []
    flaws: list[Message] = []
    size: int = 0
    played: bool = False

    def add_flaw(self, flaw: Message) -> None:
        if flaw not in self.flaws:
            self.flaws.append(flaw)


class Recorder:
    """Keeps the latest acts with their timing and their rolls, and knows if they would replay."""

    def __init__(self, virtual: VirtualTable) -> None:
        self._virtual = virtual
        self._since = virtual.clock.now()
        self._sand_ran = False
        self._chapters: list[_Chapter] = []
        self._open_chapter()
        watch_chance(virtual, self._drawn)
        virtual.on_boot.append(self._listen)
        self._listen(virtual.table)

    def note(self, act: Act) -> None:
        """Call this just before the act is done."""
        chapter, wait = self._chapters[-1], self._wait()
        self._since += wait if self._sand_ran and wait < _LONGEST_SAND else self._waited()
        self._sand_ran = _time_runs(self._virtual.table.view)
        self._write(f"wait {wait}" if wait else None)
        if self._at_rest and (chapter.played or chapter.flaws or chapter.size > MOST_BYTES // 8):
            self._open_chapter()
        self._write(str(act))
        if act == LONG_PRESS or self._opens_more(act):
            self._chapters[-1].add_flaw(_SERVICE)
        if self._brings_a_known_person(act):
            self._chapters[-1].add_flaw(_KNOWN_PERSON)

    def note_page_move(self) -> None:
        self._chapters[-1].add_flaw(_PAGES)

    @property
    def flaws(self) -> tuple[Message, ...]:
        """Why the script would not replay, if it would not."""
        return tuple(self._chapters[-1].flaws)

    @property
    def unsettled_for(self) -> float:
        """The seconds until the last act has surely had its effect."""
        return max(0.0, ACT_SECONDS - self._waited())

    def script(self) -> str:
        *earlier, last = self._chapters
        start = max((n for n, chapter in enumerate(earlier, 1) if chapter.flaws), default=0)
        kept = [last] if last.flaws else self._chapters[start:]
        before = self._chapters[: -len(kept)]
        expected = _expectations(self._virtual.table.report())
        lines = [
            f"# Saved from the virtual table of Tablekeeper {__version__}.",
            "# Play it with: tablekeeper play FILE (and the same --config, if there was one).",
            *_left_out([line for chapter in before for line in chapter.lines]),
            *(f"warn This script checks nothing. {named(flaw, {})}" for flaw in last.flaws),
            *kept[0].opening,
            "pace 0",
            *(line for chapter in kept for line in chapter.lines),
            f"wait {self._wait()}",
            "",
            "# How it ended. For a bug report, change a value to what it should have been.",
            *(f"# {line}" if last.flaws else line for line in expected),
        ]
        return "\n".join(lines) + "\n"

    def _listen(self, table: Table) -> None:
        table.subscribe("recorder", view=self._see)

    def _see(self, view: View) -> None:
        self._sand_ran |= _time_runs(view)
        self._chapters[-1].played |= view.phase != LOBBY
        if view.poster and view.poster.buttons:
            self._chapters[-1].add_flaw(_SERVICE)

    def _opens_more(self, act: Act) -> bool:
        """That page of the menu has other entries in a script's table than in a running daemon."""
        view = self._virtual.table.view
        if act.verb != "keys" or not (view.menu and view.menu.holder):
            return False
        offers = view.seat(view.menu.holder).question.actions
        return any((offer.id, offer.icon) == (act.words[1], "more") for offer in offers)

    def _brings_a_known_person(self, act: Act) -> bool:
        """A script's table knows nobody, so there the seat would get another name."""
        records = self._virtual.table.records
        if act.verb == "name":
            person = called(records, act.words[1])
            return person is not None and person.name != act.words[1]
        return act.verb == "put" and owner_of(records, act.words[0]) is not None

    def _drawn(self, outcome: int) -> None:
        """The outcome is foretold just before the act that called for it."""
        self._write(f"chance {outcome}", before_last=True)

    def _waited(self) -> float:
        return self._virtual.clock.now() - self._since

    def _wait(self) -> float:
        longest = _LONGEST_SAND if self._sand_ran else _LONGEST_REST
        return max(0.0, round(min(self._waited(), longest), 3))

    @property
    def _at_rest(self) -> bool:
        view = self._virtual.table.view
        return view.phase == LOBBY and not (view.menu or view.glass or view.refused or view.poster)

    def _open_chapter(self) -> None:
        chapter = _Chapter(setting(self._virtual) if self._at_rest else [])
        if not self._at_rest:
            chapter.add_flaw(_STORED if self._virtual.table.view.match else _UNSETTLED)
        table = self._virtual.table
        light = (table.shelf.ways(game)[0].preset for game in table.games)
        if any(table.house_rules.values()) or any(light) or any(each.own for each in table.shelf):
            chapter.add_flaw(_HOUSE_RULES)
        self._chapters.append(chapter)

    def _write(self, line: str | None, before_last: bool = False) -> None:
        chapter = self._chapters[-1]
        if line is None or _TOO_LONG in chapter.flaws:
            return
        chapter.lines.insert(len(chapter.lines) - before_last, line)
        chapter.size += len(line.encode()) + 1
        while sum(each.size for each in self._chapters) > MOST_BYTES:
            if self._chapters[0] is chapter:
                chapter.add_flaw(_TOO_LONG)
                return
            del self._chapters[0]


def _time_runs(view: View) -> bool:
    clocks = (seat.clock for seat in view.seats if seat.clock)
    return view.glass is not None or any(clock.since is not None for clock in clocks)


def _left_out(lines: list[str]) -> Iterator[str]:
    if lines:
        yield "# These acts came earlier, and are not played:"
        yield from (f"#   {line}" for line in lines)


def _holds_a_time(value: Any) -> bool:
    """Whatever a game counts is a whole number, so any other was measured."""
    if isinstance(value, dict):
        value = list(value.values())
    return (
        any(map(_holds_a_time, value))
        if isinstance(value, list | tuple)
        else isinstance(value, float)
    )


def _expectations(report: dict[str, Any], prefix: str = "") -> Iterator[str]:
    """A line for each value, but not for a secret, or for a time, which no replay hits exactly."""
    for name, value in report.items():
        if isinstance(value, dict) and value:
            yield from _expectations(value, f"{prefix}{name}.")
        elif not _holds_a_time(value) and (name, value) != ("score", None):
            yield f"expect {prefix}{name} {json.dumps(value, ensure_ascii=False)}"
