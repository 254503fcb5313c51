"""The page that waits for one item: a key at a seat, a sticker on a pad, or a token on a space."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct

from tablekeeper.api.places import BOARDS
from tablekeeper.api.signals import Cue
from tablekeeper.clock import Job
from tablekeeper.devices.readings import Health, Magnets, Reading, Stickers, is_phone
from tablekeeper.maintenance.setup import changes
from tablekeeper.maintenance.setup.parts import Item, label_of
from tablekeeper.maintenance.wizard import Prompt, button
from tablekeeper.sensing.enrolment import Enrolment
from tablekeeper.sensing.occupancy import AWAY_SECONDS

if TYPE_CHECKING:
    from tablekeeper.maintenance.setup.flow import Setup

REST_SECONDS = 0.4
"""A token that lies this long on a sensor was put there, and not dragged across it."""


class Exits(Struct, frozen=True):
    stop: Job
    skip: Job
    taken: Callable[[str], None]
    """Is given the node that the item was found on."""
    forget: Job


class Step(Prompt):
    instruction = ""

    def __init__(self, setup: "Setup", item: Item, exits: Exits) -> None:
        super().__init__(item.label.capitalize())
        self.setup = setup
        self.item = item
        self._exits = exits
        self._news = setup.wizard.take_news()
        self._ask()

    def lack(self) -> str:
        """What to say if nothing is there that could answer."""
        return "" if self.setup.inputs.nodes else "No node answers. Plug one in."

    def key(self, node: str, key: str) -> bool:
        if key == "#":
            self._exits.skip()
            return True
        return super().key(node, key)

    def sense(self, reading: Reading) -> None:
        if isinstance(reading, Health):
            self._ask()

    def offer(self, node: str, enrolment: Enrolment, holder: str | None, reason: str) -> None:
        """Take the new enrolment, unless it would rob a `holder`: that needs a person's word."""
        take = partial(self._take, node, enrolment)
        if holder in (None, self.item.thing):
            take()
        else:
            label = label_of(self.setup.parts, self.item.sort, holder or "")
            self.refuse(node, reason.format("the boards" if holder == BOARDS else label), take)

    def refuse(self, node: str, reason: str, insist: Job | None = None) -> None:
        self.setup.sound(Cue.REFUSED, node)
        self._ask()
        self.lines = (reason,)
        if insist:
            self.buttons = (*self.buttons[:2], button("Move", insist))

    def _ask(self) -> None:
        exits, done = self._exits, self.item.is_done(self.setup.enrolment)
        news = (f"✓ {self._news}",) if self._news else ()
        self.lines = (*news, self.lack() or self.instruction)
        forget = button("Forget", exits.forget) if done else None
        self.buttons = (button("Done", exits.stop), button("Skip", exits.skip), forget)

    def _take(self, node: str, enrolment: Enrolment) -> None:
        self.setup.enrol(enrolment)
        self.setup.sound(Cue.ACCEPTED, node)
        self.setup.wizard.tell(f"{self.title} is set up.")
        self._exits.taken(node)


class SeatStep(Step):
    instruction = "Press any key at this seat."

    def key(self, node: str, key: str) -> bool:
        enrolment = self.setup.enrolment
        bound = changes.with_node(enrolment, node, self.item.thing)
        self.offer(node, bound, enrolment.nodes.get(node), "That keypad is {}'s. Use another.")
        return True


class StickerStep(Step):
    """Only a sticker that arrives counts, so the pads need not be cleared."""

    instruction = "Tap it on any pad."

    def __init__(self, setup: "Setup", item: Item, exits: Exits) -> None:
        super().__init__(setup, item, exits)
        self._lying = {node: pad.uids for node, pad in setup.inputs.pads.items()}
        self._left_at: dict[str, float] = {}

    def lack(self) -> str:
        return super().lack() or ("" if self.setup.inputs.pads else "No pad answers.")

    def sense(self, reading: Reading) -> None:
        super().sense(reading)
        if not isinstance(reading, Stickers):
            return
        node, new = reading.node, self._arrivals(reading)
        stickers = [uid for uid in new if not is_phone(uid)]
        if reading.crowded or len(stickers) > 1:
            self.refuse(node, "That is more than one sticker. Clear the pad, and tap one.")
        elif stickers:
            enrolment = self.setup.enrolment
            bound = changes.with_sticker(enrolment, stickers[0], self.item.thing)
            reason = "That sticker is on {} already. Tap another."
            self.offer(node, bound, enrolment.stickers.get(stickers[0]), reason)
        elif new:
            self.refuse(node, "That is a phone: its ID changes at each tap. Use a sticker.")

    def _arrivals(self, reading: Stickers) -> list[str]:
        before = self._lying.get(reading.node)
        self._lying[reading.node] = reading.uids
        if before is None:  # a reader that has just come up
            self._ask()
            return []
        self._left_at |= {uid: reading.at for uid in before if uid not in reading.uids}
        flickered = {uid for uid, at in self._left_at.items() if reading.at - at < AWAY_SECONDS}
        return [uid for uid in reading.uids if uid not in (*before, *flickered)]


class SpaceStep(Step):
    """Only a token that arrives and stays counts, so others may lie about."""

    instruction = "Put a token on this space."

    def __init__(self, setup: "Setup", item: Item, exits: Exits) -> None:
        super().__init__(setup, item, exits)
        self._covered = {node: chain.inputs for node, chain in setup.inputs.chains.items()}
        self._came_at: dict[tuple[str, int], float] = {}

    def lack(self) -> str:
        return super().lack() or ("" if self.setup.inputs.chains else "No board answers.")

    def sense(self, reading: Reading) -> None:
        super().sense(reading)
        if isinstance(reading, Magnets):
            if reading.node not in self._covered:  # a chain that has just come up
                self._ask()
            before = self._covered.get(reading.node, reading.inputs)
            self._covered[reading.node] = reading.inputs
            self._came_at |= {(reading.node, n): reading.at for n in reading.inputs - before}
        chains = self.setup.inputs.chains
        self._came_at = {
            (node, index): at
            for (node, index), at in self._came_at.items()
            if node in chains and index in chains[node].inputs
        }
        first = min(self._came_at.values(), default=None)
        self.setup.wizard.wake_at(None if first is None else first + REST_SECONDS)

    def wake(self) -> None:
        # A sensor that flickers is never on for long, so it is no rival.
        early = min(self._came_at.values()) + REST_SECONDS / 2
        (node, index), *rivals = (each for each, at in self._came_at.items() if at <= early)
        self._came_at.clear()
        if rivals:
            self.refuse(node, "Two spaces felt a token. Lift it, and put it in the middle of one.")
            return
        enrolment = self.setup.enrolment
        bound = changes.with_space(enrolment, node, index, self.item.thing)
        reason = "That space is {}. Move the token on."
        self.offer(node, bound, enrolment.spaces.get(index), reason)


STEPS = {"seat": SeatStep, "sticker": StickerStep, "space": SpaceStep}
