"""Which devices are down. Only enrolled nodes are expected."""

from tablekeeper.api.places import BOARDS, pad, split, spoken
from tablekeeper.api.view import Fault
from tablekeeper.devices.readings import Health
from tablekeeper.sensing.enrolment import Enrolment

GRACE_SECONDS = 2.5
"""How long the nodes have to answer after start-up."""


class DeviceHealth:
    def __init__(self, now: float) -> None:
        self.deadline: float | None = now + GRACE_SECONDS
        self._problems: dict[str, dict[str, str]] = {}
        """By device and part. A device that has never been heard of is left out."""

    def note(self, health: Health) -> None:
        problems = self._problems.setdefault(health.device, {})
        if not health.part:
            problems.clear()
        if health.problem:
            problems[health.part] = health.problem
        else:
            problems.pop(health.part, None)

    def settle(self, now: float) -> None:
        if self.deadline is not None and now >= self.deadline:
            self.deadline = None

    def is_up(self, device: str) -> bool:
        return device in self._problems and "" not in self._problems[device]

    def listed(self, enrolment: Enrolment) -> list[Fault]:
        unheard = {} if self.deadline is not None else {"": "is not connected"}
        faults = [
            _fault(role, part, problem)
            for device, role in [*enrolment.nodes.items(), ("display", "display")]
            for part, problem in self._problems.get(
                device, {} if role == "display" else unheard
            ).items()
            if part in ("", "chain" if role == BOARDS else "pad")
        ]
        return sorted(faults, key=lambda fault: fault.name)


def _fault(role: str, part: str, problem: str) -> Fault:
    if part == "pad":
        return Fault(pad(split(role)[1]), f"{spoken(role).capitalize()}'s pad {problem}")
    if role == BOARDS:
        return Fault(role, f"The boards' {part or 'node'} {problem}")
    return Fault(role, f"{spoken(role).capitalize()} {problem}")
