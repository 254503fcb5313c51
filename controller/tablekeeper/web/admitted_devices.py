"""The devices that have been let in, and the seats that they play. This form is stored."""

import hashlib

from msgspec import Struct, field
from msgspec.structs import replace

from tablekeeper.api.places import Seat

MOST_GUESTS = 100


class Device(Struct, frozen=True):
    id: str
    """A digest of its cookie, so that the stored data lets nobody in."""
    here: bool = False
    """It is a browser on the machine itself."""


def device_of(cookie: str, here: bool) -> Device:
    return Device(hashlib.sha256(cookie.encode()).hexdigest(), here)


class AdmittedDevices(Struct, frozen=True):
    admitted: tuple[str, ...] = ()
    """Oldest first."""
    seats: dict[Seat, Device] = field(default_factory=dict)
    referee: Device | None = None

    def admit(self, device: Device) -> "AdmittedDevices":
        """When the list is full, the oldest that only watches makes room."""
        others = [each for each in self.admitted if each != device.id]
        if len(others) >= MOST_GUESTS:
            others.remove(next(each for each in others if not self._has_a_place(each)))
        return replace(self, admitted=(*others, device.id))

    def seats_of(self, device: Device) -> tuple[Seat, ...]:
        return tuple(sorted(seat for seat, holder in self.seats.items() if holder == device))

    def seat(self, device: Device, seat: Seat) -> "AdmittedDevices":
        return replace(self, seats={**self.seats, seat: device})

    def free(self, seat: Seat) -> "AdmittedDevices":
        return replace(self, seats={s: holder for s, holder in self.seats.items() if s != seat})

    def without_watchers(self) -> "AdmittedDevices":
        return replace(self, admitted=tuple(filter(self._has_a_place, self.admitted)))

    def _has_a_place(self, device_id: str) -> bool:
        return Device(device_id) in (*self.seats.values(), self.referee)

    def only_here(self) -> "AdmittedDevices":
        return AdmittedDevices(
            (), {seat: holder for seat, holder in self.seats.items() if holder.here}
        )
