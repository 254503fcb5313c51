"""What the doctor examines."""

from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from tablekeeper.clock import Clock
from tablekeeper.devices.component import Components
from tablekeeper.devices.findings import PartError
from tablekeeper.devices.wiring import Wiring
from tablekeeper.engine import Table
from tablekeeper.game_registry import GameRegistry
from tablekeeper.network.wifi import Wifi
from tablekeeper.sensing.input_mapper import Sensed


class Bench(Struct, frozen=True, kw_only=True):
    """A running table's components, or as many of them as would open without one."""

    wiring: Wiring
    registry: GameRegistry
    data: Path
    virtual: bool
    clock: Clock
    opened_at: float
    components: Components
    sensing: Sensed
    search: Callable[[object, bool], object]
    """Turns the listening to devices that are not enrolled on or off, for one searcher."""
    table: Table | None = None
    wifi: Wifi | None = None
    pins_error: PartError | None = None
    data_error: PartError | None = None
