"""What the readers on a serial port share: keeping the port open, and noticing that a tag left."""

from collections.abc import Callable, Collection
from functools import partial

from tablekeeper.api.section import Section
from tablekeeper.clock import Alarm
from tablekeeper.devices.component import Component, Context, Plan
from tablekeeper.devices.readers.reader import Reader, plan
from tablekeeper.devices.readings import Problem
from tablekeeper.devices.serial_port import Port, SerialPorts, open_problem
from tablekeeper.devices.wiring import Wiring

_REOPEN_SECONDS = 1.0
_PORTS = "/dev/serial0 for the Pi's own pins, or a name from ls /dev/serial/by-path for USB"
_PORT_FIXES = {
    Problem.MISSING: f"Plug it in, or correct its port setting. Use {_PORTS}.",
    Problem.UNPLUGGED: "Plug it in again, into the same socket.",
    Problem.NO_PERMISSION: "Add this user to the dialout group, then log in again.",
    Problem.IN_USE: "Stop that program. It may be the tablekeeper service.",
}


def configure_serial(
    kind: Callable[[str, str, Context], Component], section: Section, wiring: Wiring, place: str
) -> Plan:
    port = section.text("port", "")
    if not port.startswith("/") or "\0" in port:
        section.refuse("port", f"must be the path of a serial port. Use {_PORTS}.")
    wiring.claim_port(section, "port", f"[readers.{place}]", port)
    return plan(place, partial(kind, place, port))


class TagsInRange:
    """The tags on a reader that is heard in rounds. One is gone after missing `limit` in a row.

    Rounds are counted, not timed, so that a stall of the Pi's is never a tag's absence.
    """

    def __init__(self, limit: int, now: float) -> None:
        self.changed_at = now
        self._limit = limit
        self._rounds = 0
        self._misses: dict[str, list[float]] = {}

    @property
    def uids(self) -> tuple[str, ...]:
        return tuple(self._misses)

    @property
    def is_ready(self) -> bool:
        """What already lay there must be in the first reading, or it would seem to arrive."""
        return self._rounds >= self._limit

    def see(self, uid: str, now: float) -> None:
        if uid not in self._misses:
            self.changed_at = now
        self._misses[uid] = []

    def end_round(self, seen: Collection[str], began: float) -> None:
        self._rounds += 1
        for uid, misses in list(self._misses.items()):
            if uid not in seen:
                misses.append(began)
            if len(misses) >= self._limit:
                del self._misses[uid]
                self.changed_at = misses[0]


class SerialReader(Reader):
    """Opens the port, and again whenever it is lost. A driver has `alarm` while it is open."""

    model: str
    baud: int
    wiring_advice: str

    def __init__(self, place: str, port: str, context: Context) -> None:
        super().__init__(place, f"{self.model} on {port}", context)
        self.alarm = Alarm(self.clock, self.on_alarm)
        assert context.hardware.loop is not None
        ports = SerialPorts(context.hardware.loop)
        self._open_port = partial(ports.open, port, self.on_data, self._lose, self.baud)
        self._port: Port | None = None
        self._was_open = False
        self._reopen = Alarm(self.clock, self._open)
        self._reopen.set(self.clock.now())

    def on_open(self) -> None:
        raise NotImplementedError

    def on_data(self, data: bytes) -> None:
        raise NotImplementedError

    def on_alarm(self) -> None:
        raise NotImplementedError

    def write(self, data: bytes) -> None:
        if self._port is not None:
            self._port.write(data)

    def report_tags(self, tags: TagsInRange) -> None:
        if tags.is_ready:
            self.set_tags(tags.uids, tags.changed_at)

    def fix(self, problem: Problem) -> str:
        if problem in (Problem.SILENT, Problem.GARBLED):
            return self.wiring_advice
        return _PORT_FIXES.get(problem, f"Correct its port setting. Use {_PORTS}.")

    def close(self) -> None:
        super().close()
        self.alarm.set(None)
        self._reopen.set(None)
        if self._port is not None:
            self._port.close()

    def _open(self) -> None:
        try:
            self._port = self._open_port()
        except OSError as error:
            problem = open_problem(error)
            gone = self._was_open and problem == Problem.MISSING
            self._try_later(Problem.UNPLUGGED if gone else problem)
        else:
            self._was_open = True
            self.on_open()

    def _lose(self) -> None:
        self._port = None
        self.alarm.set(None)
        self._try_later(Problem.UNPLUGGED)

    def _try_later(self, problem: Problem) -> None:
        self._reopen.set(self.clock.now() + _REOPEN_SECONDS)
        self.set_problem(problem)
