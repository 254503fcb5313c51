"""`tablekeeper restore`."""

import argparse
import time
from contextlib import suppress
from pathlib import Path

from tablekeeper.api.names import printable
from tablekeeper.app.config import USUAL_PLACES, add_config_flag
from tablekeeper.app.moved_settings import restore_settings
from tablekeeper.app.storage import INSTALLED_DATA, add_data_flag, data_to_read, refuse_a_file
from tablekeeper.errors import counted
from tablekeeper.game_registry import installed_plugins
from tablekeeper.journal.backup_file import Backup, restore
from tablekeeper.journal.directory import Directory

_RESTART_SECONDS = 20.0


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a file that `backup` wrote")
    add_data_flag(parser)
    add_config_flag(parser)


def run(arguments: argparse.Namespace) -> None:
    data = arguments.data or data_to_read(None)
    refuse_a_file(data)
    place, to_do = _settings_file(arguments, data), list[str]()

    def write_settings(backup: Backup) -> None:
        to_do.extend(restore_settings(backup, place, data))

    old_settings = _content(place)
    earlier = set(data.glob("replaced-*"))
    backup = restore(arguments.file, data, write_settings)
    if not _taken_up(Directory(data)):
        to_do.append("Start the table again. Until then, it plays on with its old data.")
    installed = {name for name, _load in installed_plugins()}
    to_do[:0] = [f"Install the plug-in {name}." for name in backup.plugins if name not in installed]
    print(f"Restored {counted(backup.plays, 'play')} in {data}.")
    for folder in set(data.glob("replaced-*")) - earlier:
        print(f"The data that was there is kept in {folder}.")
    if _content(place) != old_settings:
        kept = ", and the old ones beside it" if old_settings else ""
        print(f"The settings are in {place}{kept}.")
    if to_do:
        print("Left to do by hand:", *(f"  {printable(line)}" for line in to_do), sep="\n")


def _settings_file(arguments: argparse.Namespace, data: Path) -> Path | None:
    """Trying a backup out in some other directory must not change this machine's table."""
    if arguments.config:
        return Path(arguments.config)
    if data.absolute() == INSTALLED_DATA:
        return USUAL_PLACES[-1]
    return None if arguments.data else USUAL_PLACES[0]


def _content(file: Path | None) -> bytes | None:
    with suppress(OSError):
        return file.read_bytes() if file else None
    return None


def _taken_up(directory: Directory) -> bool:
    deadline = time.monotonic() + _RESTART_SECONDS
    while directory.has_restored and time.monotonic() < deadline:
        time.sleep(0.05)
    return not directory.has_restored
