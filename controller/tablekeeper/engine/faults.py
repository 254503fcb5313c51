"""All that is wrong with the table now: its devices, its outputs and its disk."""

from collections.abc import Iterator

from tablekeeper.api.text import Message, _
from tablekeeper.api.view import Fault
from tablekeeper.engine.save_queue import SaveQueue
from tablekeeper.engine.subscribers import Subscribers
from tablekeeper.sensing.input_mapper import InputMapper


class Faults:
    """Gathers the faults from those who know of them, and tells which are new."""

    def __init__(self, sensing: InputMapper, subscribers: Subscribers, disk: SaveQueue) -> None:
        self.listed: tuple[Fault, ...] = ()
        self.reported: dict[str, Message] = {}
        """By name, from other parts of the daemon."""
        self._sensing = sensing
        self._subscribers = subscribers
        self._disk = disk

    def update(self) -> list[Fault]:
        """Returns those that were not there before."""
        known = {fault.name for fault in self.listed}
        others = dict(self._own()) | self.reported
        self.listed = (*self._sensing.faults(), *(Fault(*each) for each in others.items()))
        return [fault for fault in self.listed if fault.name not in known]

    def _own(self) -> Iterator[tuple[str, Message]]:
        for name in self._subscribers.failed:
            yield name, _("The output {name} has a fault", name=name)
        if self._disk.behind:
            yield "disk", _("The game is not being saved")
