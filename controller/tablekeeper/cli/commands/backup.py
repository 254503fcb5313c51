"""`tablekeeper backup`."""

import argparse
import os
from pathlib import Path

from tablekeeper.app.config import add_config_flag, find_config
from tablekeeper.app.moved_settings import without_passwords
from tablekeeper.app.storage import add_data_flag, data_to_read, holds_data
from tablekeeper.errors import BadInput, counted, listed
from tablekeeper.game_registry import installed_plugins
from tablekeeper.journal.backup_file import is_backup, write_backup


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the file to write")
    add_data_flag(parser)
    add_config_flag(parser)


def run(arguments: argparse.Namespace) -> None:
    data, file = data_to_read(arguments.data), arguments.file
    if not holds_data(data):
        raise BadInput(f"{data} holds no table's data. Give --data the directory that does.")
    if os.path.lexists(file) and not is_backup(file):
        raise BadInput(f"{file} is not a backup, so it is not replaced. Give a new file's name.")
    notes, settings, passwords = [], None, list[str]()
    try:
        settings, passwords = without_passwords(find_config(arguments.config))
    except BadInput as error:  # that is no reason to leave the games without a backup
        if arguments.config:
            raise
        notes.append(f"The settings are left out: {error}")
    plugins = [name for name, _load in installed_plugins()]
    backup = write_backup(data, file, settings, passwords, plugins)
    if passwords:
        notes.append(f"It holds no password: note down {listed(passwords)} yourself.")
    if backup.incomplete:
        notes.append(f"The files in {data} are damaged, so the latest play may be missing.")
    also = "" if settings is None else ", and the settings"
    print(f"Wrote {file}: {counted(backup.plays, 'play')} from {data}{also}.", *notes, sep="\n")
