"""What another program's file holds, as records that still have that program's ids."""

import uuid

from msgspec import Struct, field

from tablekeeper.api.text import _
from tablekeeper.records.exchange.report import Remarks
from tablekeeper.records.model import Person, Play, ShelfGame, derived_id
from tablekeeper.records.written import short_line


class PlayLog(Struct):
    people: list[Person] = []
    games: list[ShelfGame] = []
    plays: list[Play] = []
    skipped_people: int = 0
    skipped_games: int = 0
    skipped_plays: int = 0
    remarks: Remarks = field(default_factory=Remarks)

    def name(self, written: object, limit: int) -> str:
        name = short_line(written, limit + 1)
        if len(name) > limit:
            self.remarks.add(_("Names that were too long, and are shortened"), name)
        return name[:limit].rstrip()


def lasting_id(written: str | None, *otherwise: str) -> str:
    """A uuid in any letter case as ours. Without one, what describes the record stands for it."""
    if not (text := (written or "").strip().lower()):
        return derived_id("unmarked", *otherwise)
    try:
        return str(uuid.UUID(text))
    except ValueError:
        return derived_id("foreign", text)
