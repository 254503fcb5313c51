"""Where the table keeps its data, and starting a table on it."""

import os
from collections.abc import Callable
from pathlib import Path

from tablekeeper.clock import Clock, Worker
from tablekeeper.engine.table import Table
from tablekeeper.errors import BadInput
from tablekeeper.journal.memory import MemoryJournal
from tablekeeper.journal.records import Journal
from tablekeeper.journal.sqlite import SqliteJournal

INSTALLED_DATA = Path("/var/lib/tablekeeper")


def default_data(virtual: bool) -> Path:
    """A virtual table's is apart, so that trying things out leaves a real table's games alone."""
    if state := os.environ.get("STATE_DIRECTORY"):
        data = Path(state.split(":")[0])
    else:
        from platformdirs import user_data_path

        data = user_data_path("tablekeeper", appauthor=False)
    return data / "virtual" if virtual else data


def refuse_a_file(data: Path) -> None:
    if os.path.isfile(data):  # noqa: PTH113 (Path.is_file raises where there is no permission)
        raise BadInput(f"{data} is a file. Give --data the directory that holds the table's data.")


def open_journal(data: Path, clock: Clock, worker: Worker) -> SqliteJournal:
    """Refuses a directory that is in use or of a newer format, but not one that is failing."""
    refuse_a_file(data)
    return SqliteJournal(data, clock, worker)


def start_table(journal: Journal, clock: Clock, build: Callable[[Journal], Table]) -> Table:
    """Build a table on the newest data that makes sense to it, and tell it of any damage."""
    if not isinstance(journal, SqliteJournal):
        return build(journal)
    while True:
        try:
            table = build(journal)
        except OSError:
            raise
        except Exception as error:
            build(MemoryJournal(clock)).close()  # if this fails too, the data is not to blame
            if not journal.fall_back(f"{type(error).__name__}: {error}"):
                raise
        else:
            journal.on_warning.append(table.warn)
            return table
