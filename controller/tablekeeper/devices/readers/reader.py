"""What every wired reader does alike: report changes, and answer the doctor."""

from collections.abc import Callable, Mapping

from tablekeeper.devices.component import Component, Context, Needs, Plan
from tablekeeper.devices.findings import Finding, failed, ok
from tablekeeper.devices.readings import Health, Problem, Tags
from tablekeeper.devices.states import DeviceStates


def device_name(place: str) -> str:
    return f"reader:{place}"


def title(place: str) -> str:
    """Such as "Seat 2 pad"."""
    return f"{place.replace('-', ' ').capitalize()} pad"


def plan(place: str, open_reader: Callable[[Context], Component]) -> Plan:
    return Plan(title(place), open_reader, real_time=True, pads={device_name(place): place})


class Reader(Component):
    """One reader's health and tags. A driver calls `set_tags` and `set_problem` on the loop."""

    def __init__(self, place: str, description: str, context: Context) -> None:
        self.clock = context.clock
        self.closed = False
        self._device = device_name(place)
        self._title = title(place)
        self._description = description
        self._report = context.report
        self._health: Health | None = None
        self._reported: Tags | None = None

    def set_tags(self, uids: tuple[str, ...], at: float, crowded: bool = False) -> None:
        self.set_problem(None)
        same = self._reported is not None and (self._reported.uids, self._reported.crowded) == (
            uids,
            crowded,
        )
        if not same and not self.closed:
            self._reported = Tags(self._device, uids, at, crowded)
            self._report(self._reported)

    def set_problem(self, problem: Problem | None) -> None:
        if (self._health is None or problem != self._health.problem) and not self.closed:
            self._health, self._reported = Health(self._device, problem), None
            self._report(self._health)

    def fix(self, problem: Problem) -> str:
        """What the doctor advises."""
        raise NotImplementedError

    def details(self) -> str:
        """What the doctor says of a reader that works."""
        raise NotImplementedError

    async def check(self, states: DeviceStates, needs: Needs) -> list[Finding]:
        if problem := self._health.problem if self._health else Problem.SILENT:
            return [failed(self._title, f"The {self._description} {problem}.", self.fix(problem))]
        return [ok(self._title, f"{self._description}: {self.details()}.")]

    async def statistics(self) -> Mapping[str, str]:
        return {self._device: self.details()} if self._reported else {}

    def close(self) -> None:
        self.closed = True
