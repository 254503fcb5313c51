"""Who has been let in, and which seats they play. It is remembered from one evening to the next."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from tablekeeper.api.places import Seat
from tablekeeper.clock import Job
from tablekeeper.engine import Table
from tablekeeper.engine.commands.daemon import Keep, SetPhoneSeats
from tablekeeper.web.admitted_devices import AdmittedDevices, Device
from tablekeeper.web.join_code import JoinCode

_KEPT_AS = "phones"


class StoredPhones(Struct, frozen=True):
    guests: AdmittedDevices = AdmittedDevices()
    lan: bool | None = None
    """What was chosen at the table, if it differs from the setting."""


class Admission:
    def __init__(self, is_open: Callable[[], bool]) -> None:
        self.on_change: list[Job] = []
        self.is_open = is_open
        """Whether other devices can reach the table."""
        self.stranded: set[Device] = set()
        """Seated devices that have not been back since the table's address changed."""

    def attach(self, table: Table) -> None:
        """Take up a table that has just started."""
        self._table = table
        self.code = JoinCode(table.clock.now)
        self.stored = table.recall(_KEPT_AS, StoredPhones) or StoredPhones()

    @property
    def guests(self) -> AdmittedDevices:
        """Those that can reach the table now."""
        return self.stored.guests if self.is_open() else self.stored.guests.only_here()

    def knows(self, device: Device) -> bool:
        return device.here or device.id in self.guests.admitted

    def admit(self, device: Device, code: str, address: str) -> None:
        """Raises `NotAllowed` for a wrong code."""
        self.code.check(code, address)
        self._store(self.stored.guests.admit(device))

    def seat(self, device: Device, seat: Seat) -> None:
        self._store(self.stored.guests.seat(device, seat))

    def free(self, seat: Seat) -> None:
        self._store(self.stored.guests.free(seat))

    def reseat(self, seats: dict[Seat, Device]) -> None:
        self._store(replace(self.stored.guests, seats=seats))

    def appoint(self, referee: Device | None) -> None:
        self._store(replace(self.stored.guests, referee=referee))

    def withdraw_code(self, forget_all: bool = False) -> None:
        """Devices with no place at the table need the next code, or else all of them do."""
        self.code.withdraw()
        guests = self.stored.guests
        self._store(guests.only_here() if forget_all else guests.without_watchers())

    def strand(self) -> None:
        self.stranded = {device for device in self.guests.seats.values() if not device.here}
        self.announce()

    def remember_choice(self, lan: bool | None) -> None:
        self.stored = replace(self.stored, lan=lan)
        self._table.submit(Keep(_KEPT_AS, self.stored))

    def _store(self, guests: AdmittedDevices) -> None:
        self.stored = replace(self.stored, guests=guests)
        self._table.submit(Keep(_KEPT_AS, self.stored))
        self.announce()

    def announce(self) -> None:
        seats, referee = self.guests.seats, self.guests.referee
        outranked = (s for s, its in seats.items() if referee and its != referee and not its.here)
        self._table.submit(SetPhoneSeats(frozenset(seats), frozenset(outranked)))
        for listener in self.on_change:
            listener()
