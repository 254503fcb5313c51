"""A match's entries, told as a reader would want them."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from msgspec import Struct

from tablekeeper.api.names import printable
from tablekeeper.api.places import Seat
from tablekeeper.api.text import Wording, _, message
from tablekeeper.journal.contract import Entry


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
    """What it added to the score sheet. None while the scores are secret."""
    note: str
    """What the step revealed."""


def steps_of(stamped: Sequence[tuple[datetime, bool, Entry]], words: Wording) -> list[PastStep]:
    """Each entry comes with its time, and whether some before it were lost."""
    if not stamped:
        return []
    in_force = _not_undone(stamped)
    before, secret = stamped[0][2].standing, stamped[-1][2].standing.secret
    steps: list[PastStep] = []
    for index, (at, after_gap, entry) in enumerate(stamped):
        if after_gap:
            before = entry.standing
        gap = _("(Some steps before this were not saved.)") if after_gap else ""
        if text := printable(f"{words(gap)} {_describe(entry, secret, words)}").strip():
            row = None if secret else entry.row
            step = PastStep(
                number=len(steps) + 1,
                at=at,
                round=before.round,
                phase=printable(before.phase),
                text=text,
                undone=index not in in_force and entry.kind not in ("undo", "redo"),
                scores=None if secret else entry.standing.scores,
                detail=row.detail if row else None,
                note=printable(words(row.note)) if row and entry.final else "",
            )
            steps.append(step)
        before = entry.standing
    return steps


def _describe(entry: Entry, secret: bool, words: Wording) -> str:
    match entry.kind:
        case "start":
            return words(_("The game begins."))
        case "undo":
            return words(_("Undo: {step}.", step=message(entry.label)))
        case "redo":
            return words(_("Redo: {step}.", step=message(entry.label)))
    label = words(entry.label)
    name = label and f"{label[0].upper()}{label[1:]}."
    if secret and entry.row:  # each round's points would add up to the secret totals
        return f"{name} {words(_('The points are hidden until the end.'))}"
    return " ".join(words(event.text) for event in entry.events if event.text) or name


def _not_undone(stamped: Sequence[tuple[datetime, bool, Entry]]) -> set[int]:
    """The entries that led to the game as it is now. An undo takes back all since its step."""
    line: list[int] = []
    done: list[int] = []
    undone: list[tuple[int, list[int]]] = []
    for index, (_at, after_gap, entry) in enumerate(stamped):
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
