"""Where the table keeps its data, and starting a table on it."""

import argparse
import os
from collections.abc import Callable
from pathlib import Path

from PIL.Image import Image
from platformdirs import user_data_path

from tablekeeper.api.text import Text, _
from tablekeeper.api.view import Poster
from tablekeeper.clock import Clock, Worker
from tablekeeper.devices.oled_controller import HEIGHT, WIDTH
from tablekeeper.engine import Table
from tablekeeper.engine.commands.daemon import SetFault, Warn
from tablekeeper.errors import BadInput
from tablekeeper.journal.contract import Journal
from tablekeeper.journal.directory import Directory
from tablekeeper.journal.sqlite import SqliteJournal
from tablekeeper.outputs.display.canvas import Canvas
from tablekeeper.outputs.display.poster import draw_poster

INSTALLED_DATA = Path("/var/lib/tablekeeper")

_GIVE_DATA = "Give --data the directory that holds the table's data."


def default_data(virtual: bool) -> Path:
    """A virtual table's is apart, so that trying things out leaves a real table's games alone."""
    if state := os.environ.get("STATE_DIRECTORY"):
        data = Path(state.split(":")[0])
    else:
        data = user_data_path("tablekeeper", appauthor=False)
    return data / "virtual" if virtual else data


def add_data_flag(parser: argparse.ArgumentParser) -> None:
    """For a command that finds the data with `data_to_read`."""
    about = "where games are kept (default: this machine's table, or else the virtual one)"
    parser.add_argument("--data", type=Path, metavar="DIR", help=about)


def data_to_read(given: Path | None) -> Path:
    """For a command that only reads: `--data`, or else the first table here that has any."""
    if given is None:
        places = (INSTALLED_DATA, default_data(virtual=False), default_data(virtual=True))
        return next(filter(holds_data, places), places[1])
    try:
        os.scandir(given).close()
    except PermissionError:
        pass  # reading will say what to do
    except OSError:
        raise BadInput(f"{given} is not a directory. {_GIVE_DATA}") from None
    return given


def holds_data(data: Path) -> bool:
    try:
        return not Directory(data).is_new
    except PermissionError:
        return data == INSTALLED_DATA


def refuse_a_file(data: Path) -> None:
    if os.path.isfile(data):  # noqa: PTH113 (Path.is_file raises where there is no permission)
        raise BadInput(f"{data} is a file. {_GIVE_DATA}")


def open_journal(
    data: Path, clock: Clock, worker: Worker, may_upgrade: Callable[[], bool] = lambda: True
) -> SqliteJournal:
    """Refuses a directory that is in use, unreadable or newer, but not one that takes no writes."""
    refuse_a_file(data)
    return SqliteJournal(data, clock, worker, may_upgrade)


def show_disk_trouble(journal: Journal, table: Table) -> None:
    """Keep a table told of damaged data and of a failing disk."""

    def warn(text: Text) -> None:
        table.submit(Warn(text))

    def show_failing(failing: bool) -> None:
        table.submit(SetFault("disk", _("The game is not being saved") if failing else None))

    def show_no_backup(failing: bool) -> None:
        table.submit(SetFault("backup", _("No backup can be made") if failing else None))

    if isinstance(journal, SqliteJournal):
        journal.on_warning.append(warn)
        journal.on_failing.append(show_failing)
        journal.backups.on_failing.append(show_no_backup)
        if journal.failing:
            show_failing(True)
        if journal.warning:
            warn(journal.warning)


def newer_data_picture() -> Image:
    """What stays on the display when the table will not start on a newer version's data."""
    return _cannot_start("The saved games are from a newer version. Install that version again.")


def unreadable_data_picture() -> Image:
    return _cannot_start("The saved games cannot be read. Switch off and on, or see the log.")


def _cannot_start(advice: str) -> Image:
    canvas = Canvas((), 0.0, 0.0, (WIDTH, HEIGHT))
    draw_poster(canvas, Poster("Cannot start", (advice, "Nothing was changed.")))
    return canvas.image
