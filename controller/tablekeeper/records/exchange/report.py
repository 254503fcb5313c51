"""What an import tells its user: why a file is refused, or what came of its records."""

from msgspec import Struct, field

from tablekeeper.api.refusals import TranslatableError
from tablekeeper.api.text import Message, Wording, _, sentences
from tablekeeper.records.written import short_line

LARGEST_FILE = 50_000_000

_EXAMPLES = 5


class WrongFile(TranslatableError):
    """A file that cannot be imported."""

    def __init__(self, name: str, reason: Message) -> None:
        advice = sentences(_("“{name}” cannot be imported.", name=name), reason)
        super().__init__(advice, f"{name}: {Wording()(reason)}")


def check_size(size: int, name: str) -> None:
    if size > LARGEST_FILE:
        raise WrongFile(name, _("It is over the limit of 50 MB."))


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


class Tally(Struct):
    added: int = 0
    matched: int = 0
    """The table had them already."""
    replaced: int = 0
    skipped: int = 0


class Report(Struct):
    people: Tally = field(default_factory=Tally)
    games: Tally = field(default_factory=Tally)
    plays: Tally = field(default_factory=Tally)
    remarks: list[Remark] = []
    changes: bool = False
    copy: str = ""
    """The file in the data directory that holds all as it was before."""
