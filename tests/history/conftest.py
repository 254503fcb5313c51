import json

import pytest

from tablekeeper.journal import store
from tests.cli.conftest import command
from tests.web.conftest import browser_on, pages, start_daemon, start_site

__all__ = ["browser_on", "command", "pages", "start_daemon", "start_site"]


class Host:
    """Somebody at a terminal, with one data directory."""

    def __init__(self, command, data):
        self.command, self.data = command, data

    def imports(self, content, *flags):
        content = content if isinstance(content, str | bytes) else content.text()
        status, said, error = self.command(
            "import", "file", f"--data={self.data}", *flags, file=content
        )
        assert (status, error) == (0, "")
        return said

    def history(self, *flags):
        status, said, error = self.command("history", f"--data={self.data}", *flags)
        assert (status, error) == (0, "")
        return said

    @property
    def exported(self):
        return json.loads(self.history("--json"))

    @property
    def plays(self):
        return store.read(self.data, lambda records: list(records.every_play()))

    @property
    def people(self):
        return list(store.read(self.data, lambda records: records.people()).values())

    @property
    def shelf(self):
        return list(store.read(self.data, lambda records: records.shelf()).values())

    def puts(self, *records):
        with store.changing(self.data) as tables:
            for record in records:
                tables.put(record)


@pytest.fixture
def host(command, tmp_path):
    return Host(command, tmp_path / "data")
