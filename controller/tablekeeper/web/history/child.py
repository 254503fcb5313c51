"""An import in a process of its own. The job comes on standard input, and each state goes out.

Parsing holds the interpreter for seconds, and a large file takes more memory than the table does.
"""

import sys
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from tablekeeper.api.text import Message, _, verbatim
from tablekeeper.errors import TablekeeperError
from tablekeeper.journal.importing import import_file
from tablekeeper.records.exchange.merging import Report
from tablekeeper.records.exchange.playlog import WrongFile
from tablekeeper.records.offers import Offer
from tablekeeper.textfile import NotUtf8

_MOST_MEMORY = 280 << 20
"""What a Pi with 512 MB can spare beside its system and the table."""


class Job(Struct, frozen=True):
    file: str
    name: str
    data: str
    offers: dict[str, Offer]
    preview: bool


class News(Struct, frozen=True):
    progress: float = 1
    report: Report | None = None
    error: Message | None = None


def _run(job: Job) -> News:
    told = 0.0

    def progress(done: float) -> None:
        nonlocal told
        if done >= told + 0.01:
            _tell(News(told := done))

    try:
        file, data = Path(job.file), Path(job.data)
        return News(report=import_file(file, job.name, data, job.offers, progress, job.preview))
    except WrongFile as error:
        return News(error=error.advice)
    except NotUtf8 as error:
        reason = _(
            "Line {line} is not UTF-8 text, so save the file as UTF-8"
            " (in a spreadsheet, as “CSV UTF-8”).",
            line=error.line,
        )
        return News(error=WrongFile(job.name, reason).advice)
    except TablekeeperError as error:
        return News(error=verbatim(str(error)))
    except MemoryError:
        return News(error=WrongFile(job.name, _("It holds too much for this table.")).advice)


def _tell(news: News) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(news) + b"\n")
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        with suppress(ValueError, OSError):  # there is a lower limit already
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    _tell(_run(msgspec.json.decode(sys.stdin.buffer.read(), type=Job)))
