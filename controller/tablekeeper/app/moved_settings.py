"""The settings' way into a backup and out of it. Passwords stay on the machine that has them."""

import itertools
import os
import shutil
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from tablekeeper.api.section import HIDDEN
from tablekeeper.app.config import Config, configure, load_config
from tablekeeper.errors import BadInput, listed
from tablekeeper.game_registry import installed_plugins
from tablekeeper.journal.backup_file import Backup
from tablekeeper.journal.directory import Directory, sync
from tablekeeper.settings.file import as_toml, parse_settings, read_settings


def without_passwords(config: Config) -> tuple[str | None, list[str]]:
    """The settings file's values, and the names of those left out. A comment may hold one too."""
    if config.path is None:
        return None, []
    values = read_settings(config.path)
    left_out = [".".join(path) for path in _passwords(config.applied)]
    return as_toml(_public(values, config.applied)), left_out


def restore_settings(backup: Backup, place: Path | None, data: Path) -> Iterator[str]:
    """Write them to `place`, or else beside the data. Gives what is left to do by hand."""
    if backup.settings is None:
        return
    try:
        if place is None:
            raise BadInput("With --data, they replace only the file that --config names.")
        yield from _replace(backup, place)
    except (BadInput, OSError) as error:
        spare = data / "restored-table.toml"
        spare.write_text(backup.settings, encoding="utf-8")
        Directory(data).own(spare)
        yield f"Copy the settings that you want from {spare}. They are not in force: {error}"
        if backup.passwords:
            yield f"Add {listed(backup.passwords)} to them: a backup holds no password."


def _replace(backup: Backup, place: Path) -> Iterator[str]:
    values = parse_settings(backup.settings or "", "The backup's settings")
    present, applied = {}, {}
    if place.exists():
        present, applied = read_settings(place), load_config(place).applied
    # A whole section stays, or its password would go to whichever host the backup names.
    guarded = {path[0] for path in _passwords(applied)}
    public = _public(present, applied)
    differing = sorted(name for name in guarded if public.get(name) != values.get(name))
    values |= {name: present[name] for name in guarded}
    configure(values, place, installed_plugins())
    if values != present:
        _write(place.resolve(), as_toml(values))
    for name in differing:
        yield f"Look over [{name}] in {place}. It has a password, so it was left as it was."
    for name in backup.passwords:
        if name.partition(".")[0] not in guarded:
            yield f"Add {name} to {place}: a backup holds no password."


def _write(place: Path, text: str) -> None:
    """The old file is kept as the installer keeps it. Both have its owner and its permissions."""
    draft = place.with_name(f"{place.name}.part")
    if place.exists():
        names = (place.with_name(f"{place.name}.~{number}~") for number in itertools.count(1))
        for copy in (next(name for name in names if not name.exists()), draft):
            copy.touch(mode=0o600)
            shutil.copy2(place, copy)
            if sys.platform != "win32" and os.geteuid() == 0:
                os.chown(copy, place.stat().st_uid, place.stat().st_gid)
    draft.write_text(text, encoding="utf-8")
    sync(draft)
    draft.replace(place)


def _passwords(applied: Mapping[str, Any]) -> Iterator[tuple[str, ...]]:
    for key, value in applied.items():
        if value is HIDDEN:
            yield (key,)
        elif isinstance(value, Mapping):
            yield from ((key, *path) for path in _passwords(value))


def _public(values: Mapping[str, Any], applied: Mapping[str, Any]) -> dict[str, Any]:
    public = {}
    for key, value in values.items():
        if isinstance(value, Mapping) and isinstance(applied.get(key), Mapping):
            public[key] = _public(value, applied[key])
        elif applied.get(key) is not HIDDEN:
            public[key] = value
    return public
