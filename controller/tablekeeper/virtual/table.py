"""The virtual Full table: things that lie about, and are moved over mock sensors."""

import asyncio
import hashlib
from collections.abc import Callable
from functools import partial
from typing import Protocol

import msgspec

from tablekeeper.api.places import BOARDS, Seat, pad, split
from tablekeeper.clock import Clock, Job
from tablekeeper.devices.hardware import Hardware
from tablekeeper.devices.serial_port import Ports
from tablekeeper.devices.switches import SPIKE_SECONDS
from tablekeeper.devices.wiring import Wiring
from tablekeeper.engine import Table
from tablekeeper.game_registry import GameRegistry
from tablekeeper.journal.contract import Journal
from tablekeeper.sensing.enrolment import SEAT_OF, TABLE_ROLE, Enrolment
from tablekeeper.sensing.input_mapper import BIG_KEY
from tablekeeper.sensing.occupancy import Known
from tablekeeper.virtual.clock import PoweredClock
from tablekeeper.virtual.nodes import VirtualNode, VirtualPorts
from tablekeeper.virtual.panel import VirtualPanel
from tablekeeper.virtual.pins import WiredPin, wired_pins

DOCK = "dock"
ROLES = (*SEAT_OF, BOARDS)
_PRESS_SECONDS = 0.1


class Daemon(Protocol):
    @property
    def table(self) -> Table: ...

    def refresh(self) -> None:
        """Draw the present moment on the display."""

    def drop(self) -> None:
        """Let go of everything at once, as a killed process does."""

    def close(self) -> None: ...


class Hub(Ports, Protocol):
    def plug(self, node: VirtualNode) -> None: ...

    def unplug(self, node: VirtualNode) -> None: ...


Boot = Callable[[Hardware, Clock, Enrolment], Daemon]


class VirtualTable:
    """The mock hardware and the things on it, which outlive each daemon that is started on them."""

    def __init__(
        self,
        wiring: Wiring,
        registry: GameRegistry,
        clock: Clock,
        boot: Boot,
        hub: Hub | None = None,
        loop: asyncio.AbstractEventLoop | None = None,
        on: bool = True,
    ) -> None:
        """Lay the table, with each dock filled, and switch it on.

        With a `loop`, real readers and keypads join it.
        """
        self.wiring = wiring
        self.registry = registry
        self.clock = clock
        self.nodes = {role: VirtualNode(clock, f"virtual-{role}") for role in ROLES}
        self._seat_nodes = {seat: self.nodes[role] for role, seat in SEAT_OF.items()}
        self._pad_nodes = {pad(seat): node for seat, node in self._seat_nodes.items()}
        self._loop = loop
        self.panel = VirtualPanel(wiring.display)
        self.places: dict[str, str] = {}
        """Where each thing lies, in order of arrival. One that is in a hand is left out."""
        self.tokens: set[str] = set()
        """The spaces that have a token on them."""
        self.unplugged: set[str] = set()
        self.on_boot: list[Callable[[Table], None]] = []
        self.on_close: list[Job] = []
        self._tagged = [thing for kind in registry.kinds for thing in kind.things]
        self._pins = wired_pins(clock)
        self._hub = hub or VirtualPorts(clock)
        self._boot = boot
        for thing in registry.docked:
            self.put(thing, DOCK)
        for node in self.nodes.values():
            self._hub.plug(node)
        self._new = True
        if on:
            self.switch_on()

    @property
    def table(self) -> Table:
        """A new one after each power cut."""
        return self.daemon.table

    def pin(self, name: str) -> WiredPin | None:
        """By its name under `[pins]`. None if that part is not fitted."""
        number = self.wiring.pins.get(name)
        return None if number is None else self._pins.pin(number)

    def key(self, seat: Seat, key: str) -> None:
        """On a seat's keypad, or with `TABLE` on the one in the middle."""
        self._seat_nodes[seat].press(key)

    def press(self, button: str, seconds: float = _PRESS_SECONDS) -> None:
        """A button by its pin's name, or `table` for the big button of the table's keypad.

        A seat's big button that has no pin is the one on its keypad.
        """
        kind, seat = split(button)
        if pin := self.pin(button):
            pin.ground(True, ago=SPIKE_SECONDS)  # so that it counts at this very moment
            self.clock.call_at(self.clock.now() + seconds, partial(pin.ground, False))
        elif kind in ("big", TABLE_ROLE):
            self.key(seat, BIG_KEY)

    def hold(self, switch: str, closed: bool) -> None:
        if pin := self.pin(switch):
            pin.ground(closed)

    def put(self, thing: str, place: str | None) -> None:
        """Move a thing to a pad, to its `DOCK`, or with None into the hand."""
        before = self.places.get(thing)
        if place == before:
            return
        self.places.pop(thing, None)
        if place is not None:
            self.places[thing] = place
        for changed in filter(None, (before, place)):
            if changed == DOCK:
                self.hold(f"dock-{split(thing)[1]}", place == DOCK)
            else:
                uids = tuple(uid(each) for each, its in self.places.items() if its == changed)
                self._pad_nodes[changed].set_tags(uids)

    def token(self, space: str, on: bool) -> None:
        self.tokens = self.tokens | {space} if on else self.tokens - {space}
        self.nodes[BOARDS].set_magnets(frozenset(map(self.registry.spaces.index, self.tokens)))

    def plug(self, device: str, plugged: bool) -> None:
        """A node by its role, the `display`, or the wire of one reader, such as `pad-2`."""
        self.unplugged = self.unplugged - {device} if plugged else self.unplugged | {device}
        if device == "display":
            self.panel.plugged = plugged
        elif device in self.nodes:
            (self._hub.plug if plugged else self._hub.unplug)(self.nodes[device])
        else:
            self._pad_nodes[device].break_part("pad", not plugged)

    def power_cut(self) -> None:
        self._power.cut()
        self.daemon.drop()
        self.switch_on()
        for listener in self.on_boot:
            listener(self.table)

    def close(self) -> None:
        for listener in self.on_close:
            listener()
        self.daemon.close()
        self._power.cut()

    def lay_as_stored(self, journal: Journal) -> None:
        """Before the first start, put things where the last daemon knew them to lie.

        On a real table they are still there, and so nothing counts as moved.
        """
        try:
            known = msgspec.json.decode(journal.kept("sensed") or b"{}", type=Known)
        except msgspec.DecodeError:
            return  # the daemon deals with damaged data
        for place, things in known.places.items() if self._new else ():
            kind, number = split(place)
            if kind == DOCK:
                resting = self.registry.docked[number - 1]
                if not things and self.places.get(resting) == DOCK:
                    self.put(resting, None)
            elif place in self.registry.spaces:
                self.token(place, bool(things))
            elif place in self._pad_nodes:
                for thing in (thing for thing in things if thing in self._tagged):
                    self.put(thing, place)

    def switch_on(self) -> None:
        self._power = PoweredClock(self.clock)
        hardware = Hardware(self._pins, self._hub, self.panel.open_bus, self._loop)
        enrolment = Enrolment(
            nodes={node.id: role for role, node in self.nodes.items()},
            stickers={uid(thing): thing for thing in self._tagged},
            spaces=dict(enumerate(self.registry.spaces)),
        )
        self.daemon = self._boot(hardware, self._power, enrolment)
        self._new = False


def uid(thing: str) -> str:
    """The seven bytes of a thing's tag. They begin with NXP's code, as an NTAG's do."""
    return "04" + hashlib.blake2s(thing.encode(), digest_size=6).hexdigest()
