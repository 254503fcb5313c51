"""What makes a component an output."""

from tablekeeper.devices.component import Component, Components
from tablekeeper.engine import Table


class Output(Component):
    """A component that follows the table. The doctor opens it with no table, to check it."""

    def follow(self, table: Table, components: Components) -> None:
        """Subscribe to the view, the signals or the events. Every component is open by now."""
        raise NotImplementedError
