"""The whole daemon on a modelled Pi, with nothing enrolled: a table on its first evening."""

import itertools

from tablekeeper.app.daemon import Daemon, Resources
from tablekeeper.journal.memory import MemoryJournal
from tablekeeper.maintenance.service_menu import ServiceMenu
from tablekeeper.sensing.enrolment import Enrolment
from tablekeeper.virtual.clock import InlineWorker
from tests.firmware.models.tag import Tag
from tests.programs import ROOT
from tests.readers.modelled_pi import ModelledPi


def settings_of(build):
    return (ROOT / "hardware" / "examples" / f"{build}.toml").read_text()


class ModelledTable(ModelledPi):
    """Every roll of its die is a 1, and every draw the first."""

    def __enter__(self):
        super().__enter__()
        self._journal = MemoryJournal(self.clock)
        self._uids, self._numbers = {}, itertools.count(1)
        self._boot()
        self.callback(lambda: self.daemon.close())
        return self

    def _boot(self):
        resources = Resources(
            lambda clock, name: InlineWorker(),
            lambda clock, worker: self._journal,
            lambda count: 0,
        )
        self.daemon = Daemon(self.config, resources, self.hardware, self.clock, Enrolment())
        self.table = self.daemon.table
        self.service_menu = ServiceMenu(self.table, None, None)

    def restart(self):
        self.daemon.close()
        self._boot()
        self.run(3)

    @property
    def report(self):
        return self.table.report(secrets=True)

    def uid(self, thing):
        if thing not in self._uids:
            self._uids[thing] = f"04a1b2c3d4{next(self._numbers):04x}"
        return self._uids[thing]

    def tap_rc522(self, thing):
        self.rc522[0].put(tag := Tag(self.uid(thing)))
        self.run(0.1)
        self.rc522[0].lift(tag)
        self.run(0.35)

    def enrol(self, name, touch):
        """Set one thing up, as `tablekeeper setup NAME` does."""
        self.service_menu.set_up(name)
        self.run(0.1)
        touch()
        self.run(0.3)
