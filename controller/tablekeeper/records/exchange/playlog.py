"""What another program's file holds, as records that still have that program's ids."""

import uuid

from msgspec import Struct, field

from tablekeeper.api.names import one_line
from tablekeeper.api.refusals import TranslatableError
from tablekeeper.api.text import Message, Wording, _, sentences
from tablekeeper.records.model import Person, Play, ShelfGame, derived_id

MOST_PLAYERS = 200
YEARS = range(1900, 2200)

_LONGEST_COMMENT = 4000
_EXAMPLES = 5


class WrongFile(TranslatableError):
    """A file that cannot be imported."""

    def __init__(self, name: str, reason: Message) -> None:
        advice = sentences(_("“{name}” cannot be imported.", name=name), reason)
        super().__init__(advice, f"{name}: {Wording()(reason)}")


class Remark(Struct):
    """One thing that an import did or left undone, with how often, and the first few cases."""

    text: Message
    count: int = 0
    examples: list[str] = []


class Remarks(dict[str, Remark]):
    def add(self, text: Message, example: str) -> None:
        remark = self.setdefault(text.template, Remark(text))
        remark.count += 1
        if len(remark.examples) < _EXAMPLES:
            remark.examples.append(short_line(example, 160))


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


def short_line(written: object, limit: int) -> str:
    return one_line("" if written is None else str(written)[: limit * 4])[:limit].rstrip()


def paragraphs(written: object) -> str:
    lines = str(written or "")[:_LONGEST_COMMENT].splitlines()
    return "\n".join(short_line(line, _LONGEST_COMMENT) for line in lines).strip()


def lasting_id(written: str | None, *otherwise: str) -> str:
    """A uuid in any letter case as ours. Without one, what describes the record stands for it."""
    if not (text := (written or "").strip().lower()):
        return derived_id("unmarked", *otherwise)
    try:
        return str(uuid.UUID(text))
    except ValueError:
        return derived_id("foreign", text)
