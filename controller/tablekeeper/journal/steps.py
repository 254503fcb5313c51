"""A match's entries, told as a reader would want them."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tablekeeper.api.names import printable
from tablekeeper.api.places import Seat
from tablekeeper.api.text import Wording, _, message
from tablekeeper.journal import packs
from tablekeeper.journal.contract import Entry
from tablekeeper.journal.database import Database
from tablekeeper.records.model import Person, Play
from tablekeeper.records.naming import shown_name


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


def steps_of(db: Database, play: Play, people: dict[str, Person], words: Wording) -> list[PastStep]:
    """A play from elsewhere has none."""
    stamped = [
        (local_date(play.started + p.at), p.after_gap, msgspec.json.decode(p.entry, type=Entry))
        for p in (packs.entries_of(db, play.match) if play.match else ())
    ]
    if not stamped:
        return []
    teams = defaultdict(list)
    for player in play.players:
        teams[player.seat].append(printable(shown_name(player, play, people, words)))
    words = replace(words, names={seat: " & ".join(names) for seat, names in teams.items()})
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


def local_date(seconds: int) -> datetime:
    """A time that makes no sense is no reason to withhold a game."""
    try:
        return datetime.fromtimestamp(seconds, UTC).astimezone()
    except (ValueError, OverflowError, OSError):
        return datetime.fromtimestamp(0, UTC)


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


def _not_undone(stamped: Sequence[tuple[datetime, int, Entry]]) -> set[int]:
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
