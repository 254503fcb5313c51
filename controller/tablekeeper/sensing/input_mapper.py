"""Turns the drivers' readings into the table's words: seats, things and places."""

from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct

from tablekeeper.api.gestures import BUTTONS, ERASE, KEYS, Button, Key, Moved, Press
from tablekeeper.api.places import BOARDS, STRANGER, TABLE, TOKEN, Seat, dock, pad, split, spoken
from tablekeeper.api.text import Message, _
from tablekeeper.api.view import Fault
from tablekeeper.clock import Job
from tablekeeper.devices.component import Needs
from tablekeeper.devices.readings import (
    CHAIN,
    KEYPAD,
    PAD,
    Attached,
    Health,
    KeyPress,
    Magnets,
    Reading,
    Switch,
    Tags,
    Tap,
    is_dock,
    is_phone,
)
from tablekeeper.devices.states import DeviceStates
from tablekeeper.sensing import faults
from tablekeeper.sensing.enrolment import SEAT_OF, Enrolment
from tablekeeper.sensing.flicker import Flicker
from tablekeeper.sensing.occupancy import Known, Occupancy

GRACE_SECONDS = 2.5
"""How long devices have to answer after start-up."""

STUCK_SECONDS = 15.0
"""Nobody holds a button down for this long on purpose."""

BIG_KEY = "+"
TABLE_KEYS = {"/": "menu", ".": "roll"}
"""The table's own numpad stands in for these buttons."""


class Trouble(Struct, frozen=True):
    """Something to warn of, which no game needs to hear."""

    advice: Message
    seat: Seat | None = None


Input = Key | Press | Button | Moved | Trouble


class Sensed(Protocol):
    """What all but its owner may see of an `InputMapper`."""

    @property
    def enrolment(self) -> Enrolment: ...

    @property
    def devices(self) -> DeviceStates: ...

    @property
    def needs(self) -> Needs: ...

    @property
    def on_needs(self) -> list[Job]: ...

    def erratic(self) -> list[tuple[str, Message]]: ...


class InputMapper:
    """Knows the enrolment, how each device is, and what lies where. The engine gives it time."""

    def __init__(
        self, enrolment: Enrolment, known: Known, now: float, docked: Sequence[str] = ()
    ) -> None:
        """`docked` has the thing that each dock senses."""
        self._docked = {dock(split(thing)[1]): thing for thing in docked}
        self.enrolment = enrolment
        self.devices = DeviceStates()
        self.occupancy = Occupancy(known)
        self.needs = Needs()
        self.on_needs: list[Job] = []
        self._now = now
        self._grace_ends: float | None = now + GRACE_SECONDS
        self._flicker = Flicker(changes=10, within=3.0)
        self._chatter = Flicker(changes=16, within=1.8)  # a drumming hand manages 7 a second
        self._held: dict[str, float] = {}
        """Each button that is down, and when it will count as stuck."""
        self._magnets: dict[str, tuple[str, ...]] = {}
        """What each dock and space last sensed, even while it flickers."""
        self._faults: list[tuple[str, Message]] | None = None
        self._searchers: set[object] = set()
        self._set_needs(boards=False)

    def read(self, reading: Reading) -> list[Input]:
        self.devices.note(reading)
        match reading:
            case Switch():
                return self._switch(reading)
            case KeyPress():
                return self._key(reading)
            case Tags() | Tap():
                return self._tags(reading)
            case Magnets():
                return self._chain(reading)
            case Health():
                self._health(reading)
                return []

    def enrol(self, enrolment: Enrolment) -> None:
        """Use a new enrolment. What lies about under its new name has not arrived."""
        before = self._meanings()
        self.enrolment, self._faults = enrolment, None
        after = self._meanings()
        for place in {*before, *after}:
            if before.get(place) != after.get(place):
                self.occupancy.forget(place)
                self._magnets.pop(place, None)
        for role in SEAT_OF:
            self._look_at_pad(role, self._now)
        for chain in self.devices.chains.values():
            self._chain(chain)
        self._set_needs(self.needs.boards)

    def search(self, searcher: object, on: bool) -> None:
        """While anything searches, devices that are not enrolled are listened to as well."""
        (self._searchers.add if on else self._searchers.discard)(searcher)
        self._set_needs(self.needs.boards)

    def use_boards(self, on: bool) -> None:
        if on != self.needs.boards:
            self._set_needs(on)

    @property
    def enter_key(self) -> str:
        """What the key that enters a number is called on this table's keypads."""
        if not self.enrolment.keypads:
            return "#"
        return "#/Enter" if set(self.enrolment.nodes.values()) - {BOARDS} else "Enter"

    @property
    def has_seat_pads(self) -> bool:
        return self._a_seat_has(PAD)

    @property
    def has_seat_keys(self) -> bool:
        return self._a_seat_has(KEYPAD)

    @property
    def deadlines(self) -> tuple[float | None, ...]:
        sticking = (due for due in self._held.values() if due > self._now)
        flickers = self._flicker.deadline, self._chatter.deadline
        return self.occupancy.deadline, self._grace_ends, *flickers, *sticking

    def settle(self, now: float) -> None:
        self._now = now
        self.occupancy.settle(now)
        if self._grace_ends is not None and now >= self._grace_ends:
            self._grace_ends = self._faults = None
        self._chatter.steadied(now)
        for place in self._flicker.steadied(now):
            if place in self._magnets:
                self.occupancy.see(place, self._magnets[place], now)

    def faults(self) -> list[Fault]:
        if self._faults is None:  # every input asks, but few change the answer
            found = faults.device_faults(self.enrolment, self.devices, self._grace_ends is not None)
            self._faults = sorted(dict(found).items())
        stuck = (name for name, due in self._held.items() if due <= self._now)
        return [
            Fault(name, text)
            for name, text in (
                *self._faults,
                *self.erratic(),
                *((name, faults.is_stuck(name)) for name in stuck),
            )
        ]

    def erratic(self) -> list[tuple[str, Message]]:
        """The sensors and buttons that are ignored, because they change too fast."""
        flickering = [(place, faults.flickers(place)) for place in sorted(self._flicker.faulty)]
        return flickering + [(name, faults.chatters(name)) for name in sorted(self._chatter.faulty)]

    def _switch(self, switch: Switch) -> list[Input]:
        name = switch.name
        kind, number = split(name)
        if is_dock(name):
            return self._magnet(name, self._docked.get(name, TOKEN), switch.closed, switch.at)
        self._held.pop(name, None)
        if switch.closed:
            self._held[name] = switch.at + STUCK_SECONDS
        if not switch.pressed:
            return []
        self._chatter.note_change(name, switch.at)
        if name in self._chatter.faulty:
            return []
        return [Button(kind) if kind in BUTTONS else Press(number)]

    def _key(self, press: KeyPress) -> list[Input]:
        seat, key = SEAT_OF.get(self.enrolment.role_of(press.device, KEYPAD) or ""), press.key
        if seat is None:
            return [Trouble(_("This keypad is not set up yet."))]
        if key == BIG_KEY:
            return [Press(seat)]
        if key in TABLE_KEYS:
            return [Button(TABLE_KEYS[key])] if seat == TABLE else []
        return [Key(seat, key)] if key == ERASE or key in KEYS else []

    def _tags(self, reading: Tags | Tap) -> list[Input]:
        if (role := self.enrolment.role_of(reading.device, PAD)) not in SEAT_OF:
            return []
        if isinstance(reading, Tap):
            # It arrives and leaves in one moment, so that it is never seen to rest there.
            thing = self.enrolment.stickers.get(reading.uid, STRANGER)
            arrivals = self._look_at_pad(role, reading.at, thing)
            return [*arrivals, *self._look_at_pad(role, reading.at)]
        if not reading.crowded:
            return [*self._look_at_pad(role, reading.at)]
        hidden = self.occupancy.seen(pad(SEAT_OF[role])) or ()  # hidden is not gone
        warning = Trouble(_("Too much lies on this pad. Clear it, then try again."), SEAT_OF[role])
        return [*self._look_at_pad(role, reading.at, *hidden), warning]

    def _look_at_pad(self, role: str, at: float, *more: str) -> list[Moved]:
        things = self._things_on(role)
        if things is None:
            self.occupancy.lose(pad(SEAT_OF[role]))
            return []
        return self.occupancy.see(pad(SEAT_OF[role]), [*things, *more], at)

    def _things_on(self, role: str) -> list[str] | None:
        """All that a pad's readers sense, or None if none works. Phones count for nothing."""
        readers, pads = self.enrolment.devices_of(role, PAD), self.devices.pads
        tappers = (device for device in readers if device in self.enrolment.pads)
        readings = [pads[device] for device in readers if device in pads]
        if not readings and all(self.devices.problem(device, PAD) for device in tappers):
            return None
        uids = (uid for reading in readings for uid in reading.uids if not is_phone(uid))
        return [self.enrolment.stickers.get(uid, STRANGER) for uid in uids]

    def _chain(self, reading: Magnets) -> list[Input]:
        if self.enrolment.nodes.get(reading.device) != BOARDS:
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
        self._faults = None
        if (role := self.enrolment.role_of(health.device, PAD)) in SEAT_OF:
            self._look_at_pad(role, self._now)
        if (
            self.enrolment.role_of(health.device, CHAIN)
            and health.device not in self.devices.chains
        ):
            for space in self.enrolment.spaces.values():
                self.occupancy.lose(space)
                self._magnets.pop(space, None)

    def _meanings(self) -> dict[str, object]:
        """What the enrolment makes of each place: its sensors, and the things that lie there."""
        boards = self.enrolment.node_of(BOARDS)
        places: dict[str, object] = {s: (boards, n) for n, s in self.enrolment.spaces.items()}
        for role, seat in SEAT_OF.items():
            places[pad(seat)] = self.enrolment.devices_of(role, PAD), self._things_on(role)
        return places

    def _a_seat_has(self, part: str) -> bool:
        return any(b.part == part and SEAT_OF.get(b.role) for b in self.enrolment.bindings())

    def _set_needs(self, boards: bool) -> None:
        parts: dict[str, dict[str, bool]] = {}
        labels = {}
        in_order = sorted(self.enrolment.bindings(), key=lambda b: (b.role == BOARDS, b.role))
        for device, part, role in in_order:
            parts.setdefault(device, {})[part] = True
            label = spoken(role).capitalize()
            labels[device] = label if device in self.enrolment.nodes else f"{label} {part}"
        enrolled = {device: Attached(**its) for device, its in parts.items()}
        needs = Needs(enrolled, labels, bool(self._searchers), boards)
        if needs != self.needs:
            self.needs = needs
            for listener in self.on_needs:
                listener()
