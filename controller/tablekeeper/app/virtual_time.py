"""The daemon on a virtual table, with no threads and a clock that jumps ahead."""

from functools import partial

from tablekeeper.api.gestures import Chance
from tablekeeper.app.config import Config
from tablekeeper.app.daemon import Daemon, OpenJournal, Resources
from tablekeeper.virtual.clock import InlineWorker, VirtualClock
from tablekeeper.virtual.table import VirtualTable


def in_virtual_time(
    config: Config, clock: VirtualClock, chance: Chance, open_journal: OpenJournal
) -> VirtualTable:
    resources = Resources(lambda clock, name: InlineWorker(), open_journal, chance)
    return VirtualTable(config.wiring, config.registry, clock, partial(Daemon, config, resources))
