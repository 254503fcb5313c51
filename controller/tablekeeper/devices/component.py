"""What every device and output has in common: how it is set, opened, checked and closed.

A module of either kind has one function, which `app/config.py` calls:

    def configure(settings: Section, wiring: Wiring) -> Iterator[Plan]:
        section = settings.section("bell")
        pin = section.integer("pin", 4, 2, 27)
        wiring.claim_pins(section, "pin", "the bell", pin)
        yield Plan("Bell", partial(Bell, pin))

It reads its settings and claims its pins, but touches no hardware and imports no slow library:
`tablekeeper check` calls it too.
"""

import asyncio
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypeVar

from msgspec import Struct

from tablekeeper.clock import Clock, Worker
from tablekeeper.devices.findings import Finding, PartError
from tablekeeper.devices.hardware import Hardware
from tablekeeper.devices.readings import Attached, Report
from tablekeeper.devices.states import DeviceStates


class Needs(Struct, frozen=True):
    """What the table needs from its devices just now."""

    enrolled: Mapping[str, Attached] = {}
    """Each enrolled device, with the parts of it that are in use."""
    labels: Mapping[str, str] = {}
    """What the doctor calls each enrolled device, such as "Seat 2 keypad"."""
    searching: bool = False
    """Set-up or the doctor's live view is listening, to devices that are not enrolled too."""
    boards: bool = False
    """The chosen game senses tokens."""


class Context(Struct, frozen=True):
    """What a component is opened with."""

    clock: Clock
    hardware: Hardware
    report: Report
    """Call it on the loop, and never while opening: post the first reading."""
    needs: Callable[[], Needs]
    worker: Callable[[str], Worker]
    """Makes a worker with this name, which is closed after the components."""


class Component:
    """An open device or output. Override what applies."""

    def reconfigure(self) -> None:
        """`Context.needs` has a new answer."""

    async def check(self, states: DeviceStates, needs: Needs) -> list[Finding]:
        """The doctor's checks. If one fails, they are run again for a moment, as parts start."""
        return []

    async def statistics(self) -> Mapping[str, str]:
        """A few words on each of its devices for the doctor's live view, such as a read rate."""
        return {}

    def close(self) -> None:
        """Leave the hardware silent and dark, and let go of it. Report nothing after this."""

    def drop(self) -> None:
        """Let go at once, as a killed process does. The virtual table's power cut calls this."""
        self.close()


async def wait(clock: Clock, seconds: float) -> None:
    """For checks. It sleeps on the table's clock, which a test may run virtually."""
    passed = asyncio.Event()
    clock.call_at(clock.now() + seconds, passed.set)
    await passed.wait()


class Plan(Struct, frozen=True):
    """A component that the settings ask for. It is opened anew at each start of the table."""

    name: str
    """Its subject in the doctor's report."""
    open: Callable[[Context], Component]
    """Raises `PartError` only if the table should not start. Else report a `Health`."""
    real_time: bool = False
    """It talks to the world outside `Hardware`, so scripts, in virtual time, leave it out."""
    stays_on: bool = False
    """A killed daemon leaves it sounding or lit, so `reset_outputs` opens and closes it."""
    pads: Mapping[str, str] = {}
    """Readers that the settings put at a place: each device's name, and `seat-N` or `table`."""


C = TypeVar("C", bound=Component)


class Components:
    """Opens a table's components in order, and closes them in reverse."""

    def __init__(
        self,
        clock: Clock,
        hardware: Hardware,
        report: Report,
        needs: Callable[[], Needs],
        worker: Callable[[Clock, str], Worker],
    ) -> None:
        self.unopened: dict[str, PartError] = {}
        self._opened: list[Component] = []
        self._workers: list[Worker] = []

        def new_worker(name: str) -> Worker:
            self._workers.append(worker(clock, name))
            return self._workers[-1]

        self.context = Context(clock, hardware, report, needs, new_worker)

    def open(self, plans: Iterable[Plan], keep_going: bool = False) -> None:
        """With `keep_going`, one that will not open is noted in `unopened`, and does not raise."""
        for plan in plans:
            if plan.real_time and self.context.hardware.loop is None:
                continue
            try:
                self._opened.append(plan.open(self.context))
            except PartError as error:
                if not keep_going:
                    raise
                self.unopened[plan.name] = error

    def __iter__(self) -> Iterator[Component]:
        return iter(self._opened)

    def find(self, kind: type[C]) -> C:
        """One of the components that every table has."""
        return next(each for each in self._opened if isinstance(each, kind))

    def reconfigure(self) -> None:
        for component in self._opened:
            component.reconfigure()

    def close(self) -> None:
        while self._opened:
            self._opened.pop().close()
        while self._workers:
            self._workers.pop().close()

    def drop(self) -> None:
        while self._opened:
            self._opened.pop().drop()
        self.close()
