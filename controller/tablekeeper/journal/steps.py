"""A match's entries, told as a reader would want them."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from msgspec import Struct

from tablekeeper.api.names import printable
from tablekeeper.api.places import Seat
from tablekeeper.api.text import named
from tablekeeper.journal.records import Entry


class PastStep(Struct, frozen=True):
    number: int
    at: datetime
    round: int
    phase: str
    """The round and phase in which it was made."""
    text: str
    undone: bool
    scores: dict[Seat, int] | None
    """After it. None while the game's scores are secret."""
    detail: dict[str, Any] | None
    """What it added to the score sheet."""


def steps_of(
    stamped: Sequence[tuple[datetime, bool, Entry]], names: Mapping[Seat, str]
) -> list[PastStep]:
    """Each entry comes with its time, and whether some before it were lost."""
    standing = _not_undone(stamped)
    before, secret = stamped[0][2].standing, stamped[-1][2].standing.secret
    steps: list[PastStep] = []
    for index, (at, after_gap, entry) in enumerate(stamped):
        if after_gap:
            before = entry.standing
        gap = "(Some steps before this were not saved.) " if after_gap else ""
        if text := printable(named(gap + _describe(entry), names)).strip():
            undone = index not in standing and entry.kind not in ("undo", "redo")
            scores = None if secret else entry.standing.scores
            detail = entry.row.detail if entry.row else None
            stage = before.round, printable(before.phase)
            steps.append(PastStep(len(steps) + 1, at, *stage, text, undone, scores, detail))
        before = entry.standing
    return steps


def _describe(entry: Entry) -> str:
    match entry.kind:
        case "start":
            return "The game begins."
        case "undo" | "redo":
            return f"{entry.kind.capitalize()}: {entry.label}."
    label = str(entry.label)
    told = " ".join(str(event.text) for event in entry.events if event.text)
    return told or (label and f"{label[0].upper()}{label[1:]}.")


def _not_undone(stamped: Sequence[tuple[datetime, bool, Entry]]) -> set[int]:
    """The entries that led to the game as it is now. An undo takes back all since its step."""
    line: list[int] = []
    done: list[int] = []
    undone: list[tuple[int, list[int]]] = []
    for index, (_, after_gap, entry) in enumerate(stamped):
        if after_gap:
            done, undone = [], []
        if entry.kind == "undo" and done:
            cut = done.pop()
            undone.append((cut, line[cut:]))
            del line[cut:]
        elif entry.kind == "redo" and undone:
            cut, taken_back = undone.pop()
            done.append(cut)
            line[cut:] = taken_back
        else:
            if entry.kind == "step":
                done.append(len(line))
            line.append(index)
    return set(line)
