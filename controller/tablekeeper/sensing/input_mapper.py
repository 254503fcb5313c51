"""Turns the drivers' readings into the table's words: seats, things and places."""

from msgspec import Struct

from tablekeeper.api.gestures import BUTTONS, Button, Key, Moved, Press
from tablekeeper.api.places import (
    BOARDS,
    SEATS,
    STRANGER,
    TOKEN,
    Seat,
    pad,
    seat_role,
    split,
    spoken,
)
from tablekeeper.api.view import Fault
from tablekeeper.devices.readings import (
    Health,
    KeyPress,
    Magnets,
    Reading,
    Stickers,
    Switch,
    is_phone,
)
from tablekeeper.sensing.enrolment import Enrolment
from tablekeeper.sensing.flicker import Flicker
from tablekeeper.sensing.health import DeviceHealth
from tablekeeper.sensing.occupancy import Known, Occupancy


class Trouble(Struct, frozen=True):
    """Something to warn of, which no game needs to hear."""

    advice: str
    seat: Seat | None = None


Input = Key | Press | Button | Moved | Trouble


class InputMapper:
    def __init__(self, enrolment: Enrolment, known: Known, now: float) -> None:
        self.enrolment = enrolment
        self.occupancy = Occupancy(known)
        self.health = DeviceHealth(now)
        self._flicker = Flicker()
        self._magnets: dict[str, tuple[str, ...]] = {}
        self._latest: dict[tuple[str, str], Stickers | Magnets] = {}

    def read(self, reading: Reading) -> list[Input]:
        match reading:
            case Switch():
                return self._switch(reading)
            case KeyPress(node, key):
                seat = self._seat_of(node)
                return [Key(seat, key) if seat else Trouble("This keypad is not set up yet.")]
            case Stickers():
                return self._stickers(reading)
            case Magnets():
                return self._chain(reading)
            case Health():
                self._health(reading)
                return []

    def enrol(self, enrolment: Enrolment) -> None:
        """Use a new enrolment. What lies about under its new name has not arrived."""
        before = self._meanings()
        self.enrolment = enrolment
        after = self._meanings()
        for place in {*before, *after}:
            if before.get(place) != after.get(place):
                self.occupancy.forget(place)
                self._magnets.pop(place, None)
        for reading in list(self._latest.values()):
            self.read(reading)

    def _meanings(self) -> dict[str, object]:
        """What the enrolment makes of each place: its sensor, and the things that lie there."""
        boards = self.enrolment.node_of(BOARDS)
        places: dict[str, object] = {s: (boards, n) for n, s in self.enrolment.spaces.items()}
        for seat in SEATS:
            node = self.enrolment.node_of(seat_role(seat))
            reading = self._latest.get((node or "", "pad"))
            places[pad(seat)] = node, isinstance(reading, Stickers) and self._things(reading)
        return places

    def _things(self, reading: Stickers) -> list[str]:
        """People do put their phones down, so those count for nothing."""
        uids = (uid for uid in reading.uids if not is_phone(uid))
        return [self.enrolment.stickers.get(uid, STRANGER) for uid in uids]

    @property
    def deadlines(self) -> tuple[float | None, ...]:
        return self.occupancy.deadline, self._flicker.deadline, self.health.deadline

    def settle(self, now: float) -> None:
        self.occupancy.settle(now)
        self.health.settle(now)
        for place in self._flicker.steadied(now):
            if place in self._magnets:
                self.occupancy.see(place, self._magnets[place], now)

    def faults(self) -> list[Fault]:
        flickering = [
            Fault(place, f"The sensor of {spoken(place)} flickers")
            for place in sorted(self._flicker.faulty)
        ]
        return self.health.listed(self.enrolment) + flickering

    def _seat_of(self, node: str) -> Seat:
        """0 for a node that is not a seat's."""
        return split(self.enrolment.nodes.get(node, ""))[1]

    def _switch(self, switch: Switch) -> list[Input]:
        kind, number = split(switch.name)
        if kind == "dock":
            return self._magnet(switch.name, f"envelope-{number}", switch.closed, switch.at)
        if not switch.pressed:
            return []
        return [Button(kind) if kind in BUTTONS else Press(number)]

    def _stickers(self, reading: Stickers) -> list[Input]:
        self._latest[reading.node, "pad"] = reading
        if not (seat := self._seat_of(reading.node)):
            return []
        things = self._things(reading)
        if not reading.crowded:
            return [*self.occupancy.see(pad(seat), things, reading.at)]
        things += self.occupancy.seen(pad(seat)) or ()  # hidden is not gone
        warning = Trouble("Too much lies on this pad. Clear it, then try again.", seat)
        return [*self.occupancy.see(pad(seat), things, reading.at), warning]

    def _chain(self, reading: Magnets) -> list[Input]:
        self._latest[reading.node, "chain"] = reading
        if self.enrolment.nodes.get(reading.node) != BOARDS:
            return []
        return [
            arrival
            for index, space in self.enrolment.spaces.items()
            for arrival in self._magnet(space, TOKEN, index in reading.inputs, reading.at)
        ]

    def _magnet(self, place: str, thing: str, present: bool, at: float) -> list[Input]:
        things = (thing,) if present else ()
        before = self._magnets.get(place)
        if things == before:
            return []
        self._magnets[place] = things
        if before is not None:
            self._flicker.note_change(place, at)
        if place in self._flicker.faulty:
            self.occupancy.lose(place)
            return []
        return [*self.occupancy.see(place, things, at)]

    def _health(self, health: Health) -> None:
        self.health.note(health)
        if not health.problem:
            return
        parts = [health.part] if health.part else ["pad", "chain"]
        for part in parts:
            self._latest.pop((health.device, part), None)
        if "pad" in parts and (seat := self._seat_of(health.device)):
            self.occupancy.lose(pad(seat))
        if "chain" in parts and self.enrolment.nodes.get(health.device) == BOARDS:
            for space in self.enrolment.spaces.values():
                self.occupancy.lose(space)
                self._magnets.pop(space, None)
