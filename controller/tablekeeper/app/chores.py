"""The commands `doctor`, `backup` and `restore`, as a running table carries them out for a page."""

import asyncio
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from tablekeeper.api.section import HIDDEN
from tablekeeper.api.toml_text import toml_value
from tablekeeper.app.config import Config, configure
from tablekeeper.app.moved_settings import without_passwords
from tablekeeper.devices.findings import Finding
from tablekeeper.errors import BadInput
from tablekeeper.game_registry import installed_plugins
from tablekeeper.journal.backup_file import Backup, restore, write_backup
from tablekeeper.maintenance.doctor.bench import Bench
from tablekeeper.maintenance.doctor.bundle import OWN_LOG, bundle
from tablekeeper.maintenance.doctor.examination import examine
from tablekeeper.maintenance.doctor.text import findings_text
from tablekeeper.network.date import TableDate
from tablekeeper.settings.file import as_toml, parse_settings
from tablekeeper.web.upkeep import Difference, Restored


class TableChores:
    """`Chores`. `bench` gives the table as it is at that moment."""

    def __init__(
        self, config: Config, data: Path, bench: Callable[[], Bench], date: TableDate | None
    ) -> None:
        self._date = date
        self._config = config
        self._data = data
        self._bench = bench

    def hear_date(self, date: float) -> None:
        if self._date:
            self._date.hear(date)

    async def examine(self) -> list[Finding]:
        return await examine(self._bench())

    async def report(self) -> str:
        checks, enrolment = findings_text(await self.examine()), self._bench().sensing.enrolment
        settings = as_toml(self._config.applied)
        return await asyncio.to_thread(bundle, checks, settings, enrolment, OWN_LOG.text())

    def back_up(self, file: Path) -> None:
        settings, passwords = None, list[str]()
        with suppress(BadInput):  # a file that was spoiled since the start must not stop a backup
            settings, passwords = without_passwords(self._config)
        write_backup(self._data, file, settings, passwords, _plugins())

    def restore(self, file: Path) -> Restored:
        """The settings stay as they are: a page must not rewire the table, or redirect its news."""
        backup = restore(file, self._data)
        missing = sorted({*backup.plugins} - {*_plugins()})
        return Restored(backup.plays, backup.people, (*self._differences(backup),), (*missing,))

    def _differences(self, backup: Backup) -> Iterator[Difference]:
        if backup.settings is None:
            return
        values: dict[str, Any] = {}
        ours = dict(_flattened(self._config.applied))
        try:
            values = parse_settings(backup.settings, "The backup")
            theirs = dict(_flattened(configure(values, None, installed_plugins()).applied))
        except BadInput:  # such as the rules of a game that is not installed here
            theirs = dict(_flattened(configure({}).applied)) | dict(_flattened(values))
        for name in sorted(ours.keys() | theirs.keys()):
            here, there = ours.get(name), theirs.get(name)
            if here != there and HIDDEN not in (here, there):
                yield Difference(name, *("" if v is None else toml_value(v) for v in (here, there)))


def _plugins() -> list[str]:
    return [name for name, _load in installed_plugins()]


def _flattened(values: Mapping[str, Any], within: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in values.items():
        if isinstance(value, Mapping):
            yield from _flattened(value, f"{within}{key}.")
        else:
            yield f"{within}{key}", value
