"""Looks after the seats' clocks between inputs: at zero, over a restart, and in an empty room."""

from typing import Any

from msgspec import Struct

from tablekeeper.api.game import Change, TimeUp
from tablekeeper.api.text import Message, _
from tablekeeper.engine.hourglass import Hourglass
from tablekeeper.engine.match import Match
from tablekeeper.engine.save_queue import SaveQueue

KEPT_AS = "clock"
SECONDS_BETWEEN_SAVES = 9.0
"""With a second for the disk, a power cut gives back ten at most."""
LONGEST_OVERTIME = 3600.0
LONGEST_TURN = 3 * 3600.0

UNATTENDED = _("Nobody has played for a long time, so the table has paused.")


class SavedClock(Struct, frozen=True):
    """How far a match had got since its last entry."""

    match: str = ""
    played: float = 0.0
    sand: float | None = None
    stopped: bool = False
    """It was paused or shut down, so no time has run since."""


class Timekeeper:
    """Only for a game that has `clocks`. Any other's glass starts again after a restart."""

    def __init__(self, hourglass: Hourglass, save_queue: SaveQueue) -> None:
        self._hourglass = hourglass
        self._save_queue = save_queue
        self._saved = save_queue.recall(KEPT_AS, SavedClock) or SavedClock()
        self._ran_out: tuple[str, float] | None = None
        """The revision that the last step at zero led to, and the moment of that zero."""

    def restore(self, match: Match) -> Message:
        """Set the running clock as it was last saved, and say what that has cost."""
        saved = self._saved if self._saved.match == match.record.id else SavedClock()
        if match.keeps_time and saved.played > match.played_at_last_entry:
            match.run_on_to(saved.played, saved.sand)
        elif match.keeps_time:
            match.run_on_to(match.played_at_last_entry, match.undo_history.now.sand)
        if self._hourglass.glass is None or saved.stopped:
            return _("The game is as you left it.")
        if match.keeps_time:
            return _("The running clock may have gained up to 10 s.")
        return _("The hourglass starts again.")

    def save(self, match: Match, stopped: bool) -> None:
        """If it is time to, or the clocks have just stopped or started."""
        was_stopped = self._saved.stopped and self._saved.match == match.record.id
        due = self._next_save(match)
        if match.keeps_time and (stopped != was_stopped or (due and due <= self._hourglass.now)):
            played = round(match.played, 3)  # as an entry's is, with which it will be compared
            self._saved = SavedClock(match.record.id, played, self._hourglass.left, stopped)
            self._save_queue.keep(KEPT_AS, self._saved)

    def run_out(self, match: Match) -> Change[Any]:
        zero = self._hourglass.now + (self._hourglass.left or 0.0)
        change = match.play(TimeUp())
        self._ran_out = (match.revision, zero) if change.step and not change.final else None
        return change

    def overrule_if_in_time(self, match: Match, stamp: float) -> None:
        """On a busy loop, a press from before zero can arrive after the flag has fallen."""
        if self._ran_out and self._ran_out[0] == match.revision and stamp < self._ran_out[1]:
            match.undo()
            self._hourglass.rewind(stamp, self._ran_out[1] - stamp)

    def is_unattended(self, match: Match, touched: float) -> bool:
        due = self._giving_up(match, touched)
        return due is not None and due <= self._hourglass.now

    def deadlines(self, match: Match, touched: float) -> tuple[float | None, ...]:
        return self._next_save(match), self._giving_up(match, touched)

    def _next_save(self, match: Match) -> float | None:
        if self._running_since(match) is None:
            return None
        saved = self._saved.played if self._saved.match == match.record.id else 0.0
        unsaved = match.played - max(saved, match.played_at_last_entry)
        return self._hourglass.now + round(SECONDS_BETWEEN_SAVES - unsaved, 3)

    def _giving_up(self, match: Match, touched: float) -> float | None:
        glass, since = self._hourglass.glass, self._running_since(match)
        if glass is None or since is None:
            return None
        alone_since, zero = max(since, touched), since + glass.lasts - self._hourglass.banked
        if not glass.seconds:
            return alone_since + LONGEST_TURN
        return min(alone_since + LONGEST_TURN, max(alone_since, zero) + LONGEST_OVERTIME)

    def _running_since(self, match: Match) -> float | None:
        return self._hourglass.since if self._hourglass.glass and match.keeps_time else None
