"""The one record of how every device is, and of what it last sensed."""

from collections.abc import Callable

from tablekeeper.devices.readings import (
    CHAIN,
    DISPLAY,
    KEYPAD,
    PAD,
    Health,
    Magnets,
    Problem,
    Reading,
    Switch,
    Tags,
)


class DeviceStates:
    """What the drivers last said, in their own words, whether or not the sender is enrolled."""

    def __init__(self) -> None:
        self.on_change: list[Callable[[Reading], None]] = []
        self.switches: dict[str, Switch] = {}
        self.pads: dict[str, Tags] = {}
        """By device, for each reader that works. So are `chains`."""
        self.chains: dict[str, Magnets] = {}
        self.problems: dict[tuple[str, str], Problem | None] = {}
        """By device and part. A device that has never been heard of is left out."""

    def note(self, reading: Reading) -> None:
        match reading:
            case Switch(name):
                self.switches[name] = reading
            case Tags(device):
                self.pads[device] = reading
            case Magnets(device):
                self.chains[device] = reading
            case Health():
                self._note_health(reading)
        for listener in self.on_change:
            listener(reading)

    def problem(self, device: str, part: str = "") -> Problem | None:
        """What keeps a device, or that part of it, from working."""
        return self.problems.get((device, ""), Problem.MISSING) or self.problems.get((device, part))

    def has_reported(self, device: str) -> bool:
        return (device, "") in self.problems

    @property
    def working(self) -> list[str]:
        """The input devices that are up."""
        up = (key for key, problem in self.problems.items() if problem is None)
        return [device for device, part in up if not part and device != DISPLAY]

    def _note_health(self, health: Health) -> None:
        for part in (health.part,) if health.part else (KEYPAD, PAD, CHAIN):
            self.problems.pop((health.device, part), None)
        if health.part in ("", PAD):
            self.pads.pop(health.device, None)
        if health.part in ("", CHAIN):
            self.chains.pop(health.device, None)
        self.problems[health.device, health.part] = health.problem
