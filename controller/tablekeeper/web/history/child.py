"""An import in a process of its own. The job comes on standard input, and each state goes out.

Parsing holds the interpreter for seconds, and a large file takes more memory than the table does.
"""

import sys
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from tablekeeper.api.text import _, verbatim
from tablekeeper.errors import TablekeeperError
from tablekeeper.journal.importing import import_file
from tablekeeper.records.exchange.report import WrongFile
from tablekeeper.textfile import NotUtf8
from tablekeeper.web.history.replies import ImportJob, ImportState

_MOST_MEMORY = 280 << 20
"""What a Pi with 512 MB can spare beside its system and the table."""


def _run(job: ImportJob) -> ImportState:
    name, preview = job.state.name, job.state.stage == "reading"
    told = 0.0

    def progress(done: float) -> None:
        nonlocal told
        if done >= told + 0.01:
            _tell(replace(job.state, progress=(told := done)))

    try:
        report = import_file(Path(job.file), name, Path(job.data), job.offers, progress, preview)
    except WrongFile as error:
        problem = error.advice
    except NotUtf8 as error:
        reason = _(
            "Line {line} is not UTF-8 text, so save the file as UTF-8"
            " (in a spreadsheet, as “CSV UTF-8”).",
            line=error.line,
        )
        problem = WrongFile(name, reason).advice
    except TablekeeperError as error:
        problem = verbatim(str(error))
    except MemoryError:
        problem = WrongFile(name, _("It holds too much for this table.")).advice
    else:
        return ImportState("preview" if preview and report.changes else "done", name, 1, report)
    return ImportState(name=name, error=problem)


def _tell(state: ImportState) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(state) + b"\n")
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        with suppress(ValueError, OSError):  # there is a lower limit already
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    _tell(_run(msgspec.json.decode(sys.stdin.buffer.read(), type=ImportJob)))
