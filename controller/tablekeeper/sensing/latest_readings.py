"""What the drivers last said, in their own words, whether or not the sender is enrolled."""

from collections.abc import Callable

from tablekeeper.devices.readings import Health, Magnets, Reading, Stickers, Switch

DISPLAY, PAD, CHAIN = "display", "pad", "chain"


class LatestReadings:
    def __init__(self) -> None:
        self.on_change: list[Callable[[Reading], None]] = []
        self.switches: dict[str, bool] = {}
        self.pads: dict[str, Stickers] = {}
        """By node, for each reader that works. So are `chains`."""
        self.chains: dict[str, Magnets] = {}
        self.problems: dict[tuple[str, str], str | None] = {}
        """By device and part. One that has never been heard of is left out."""

    def note(self, reading: Reading) -> bool:
        """Fits `Table.on_reading`, and keeps nothing from being played."""
        match reading:
            case Switch(name, closed):
                self.switches[name] = closed
            case Stickers(node):
                self.pads[node] = reading
            case Magnets(node):
                self.chains[node] = reading
            case Health():
                self._health(reading)
        for listener in list(self.on_change):
            listener(reading)
        return False

    @property
    def nodes(self) -> list[str]:
        """Those that are up."""
        up = (key for key, problem in self.problems.items() if problem is None)
        return [device for device, part in up if not part and device != DISPLAY]

    def _health(self, health: Health) -> None:
        for part, readings in ((PAD, self.pads), (CHAIN, self.chains)):
            if health.part in ("", part):
                readings.pop(health.device, None)
                self.problems.pop((health.device, part), None)
        self.problems[health.device, health.part] = health.problem
