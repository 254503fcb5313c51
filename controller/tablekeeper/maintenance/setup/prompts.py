"""The prompts that wait for one item: a key on a keypad, a tag on a pad, or a token on a space."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct

from tablekeeper.api.places import BOARDS
from tablekeeper.api.signals import Cue
from tablekeeper.api.text import Message, Text, _
from tablekeeper.devices.readings import USB, Health, Magnets, Reading, Tags, Tap, is_phone
from tablekeeper.engine import Option
from tablekeeper.engine.commands.daemon import Enrol, Sound
from tablekeeper.maintenance.setup import changes
from tablekeeper.maintenance.setup.parts import Item, Part, label_of
from tablekeeper.maintenance.wizard import Prompt, Wizard
from tablekeeper.sensing.enrolment import SEAT_OF, TABLE_ROLE, Enrolment
from tablekeeper.sensing.occupancy import AWAY_SECONDS

REST_SECONDS = 0.4
"""A token that lies this long on a sensor was put there, and not dragged across it."""


class Exits(Struct, frozen=True):
    """Where an item's prompt leads."""

    stop: Callable[[], None]
    skip: Callable[[], None]
    taken: Callable[[str], None]
    """Is given the device that the item was found on."""
    forget: Callable[[], None]


class ItemPrompt(Prompt):
    """Asks for one item, and stores it as soon as it is shown to the table."""

    instruction: Text = ""

    def __init__(self, wizard: Wizard, parts: Sequence[Part], item: Item, exits: Exits) -> None:
        super().__init__(item.label.capitalised())
        self.wizard = wizard
        self.parts = parts
        self.item = item
        self.devices = wizard.table.sensing.devices
        self._exits = exits
        self._news = wizard.take_news()
        self.begin()
        self.instruct()

    def begin(self) -> None:
        """Note what lies about already."""

    @property
    def enrolment(self) -> Enrolment:
        return self.wizard.table.sensing.enrolment

    def lack(self) -> Text:
        """What to say if nothing is there that could answer."""
        return "" if self.devices.working else _("No device answers. Plug one in.")

    def take_key(self, device: str, key: str) -> bool:
        """`#` skips, so that no key forgets or moves anything."""
        if key == "#":
            self._exits.skip()
        return key == "#"

    def sense(self, reading: Reading) -> None:
        if isinstance(reading, Health):
            self.instruct()

    def instruct(self) -> None:
        exits, enrolment = self._exits, self.enrolment
        news = (Message("✓ {news}", {"news": self._news}),) if self._news else ()
        self.lines = (*news, self.lack() or self.instruction)
        can_forget = changes.without(enrolment, [self.item]) != changes.without(enrolment, [])
        forget = [Option("#", _("Forget"), exits.forget)] if can_forget else []
        done, skip = Option("*", _("Done"), exits.stop), Option("", _("Skip"), exits.skip)
        self.options = (done, skip, *forget)

    def take(self, device: str, enrolment: Enrolment) -> None:
        self.wizard.table.submit(Enrol(enrolment))
        self._sound(Cue.ACCEPTED, device)
        self.wizard.tell(_("{item} is set up.", item=self.title))
        self._exits.taken(device)

    def refuse(self, device: str, reason: Text, moved: Enrolment | None = None) -> None:
        """`moved` would take something from another item, so it needs a person's word."""
        self._sound(Cue.REFUSED, device)
        self.instruct()
        self.lines = (reason,)
        if moved is not None:
            move = Option("#", _("Move"), partial(self.take, device, moved))
            self.options = (*self.options[:2], move)

    def bind(self, device: str) -> None:
        """Make a device this item's keypad or pad."""
        enrolment, item = self.enrolment, self.item
        role = next((each.role for each in enrolment.bindings() if each.device == device), None)
        bound = changes.with_device(enrolment, device, item, self.devices.working)
        if device in enrolment.devices_of(item.thing, item.sort):
            self.take(device, enrolment)
        elif role is None:
            self.take(device, bound)
        elif device in enrolment.wired_pads:
            self.refuse(device, _("The settings put that reader at {place}.", place=_place(role)))
        else:
            self.refuse(
                device, _("That one serves {place}. Use another.", place=_place(role)), bound
            )

    def _sound(self, cue: Cue, device: str) -> None:
        self.wizard.table.submit(Sound(cue, self.enrolment.seat_of(device) or None))


class KeypadPrompt(ItemPrompt):
    instruction = _("Press a number on this keypad.")
    takes_new_keypads = True

    def take_key(self, device: str, key: str) -> bool:
        # The owner's own keyboard is heard too, as a word and Enter are typed in a terminal.
        if key.isdigit() or not device.startswith(USB):
            self.bind(device)
        elif self.enrolment.seat_of(device) is not None:
            return super().take_key(device, key)
        return True


class _ArrivalPrompt(ItemPrompt):
    """Only a tag that arrives counts, so the pads need not be cleared."""

    def begin(self) -> None:
        self._lying = {device: pad.uids for device, pad in self.devices.pads.items()}
        self._left_at: dict[str, float] = {}

    def arrive(self, device: str, uids: list[str], crowded: bool) -> None:
        raise NotImplementedError

    def lack(self) -> Text:
        any_usb = any(device.startswith(USB) for device in self.devices.working)
        return super().lack() or ("" if self.devices.pads or any_usb else _("No pad answers."))

    def sense(self, reading: Reading) -> None:
        super().sense(reading)
        if isinstance(reading, Tap):
            self.arrive(reading.device, [reading.uid], crowded=False)
        elif isinstance(reading, Tags) and ((new := self._arrivals(reading)) or reading.crowded):
            self.arrive(reading.device, [uid for uid in new if not is_phone(uid)], reading.crowded)

    def _arrivals(self, reading: Tags) -> list[str]:
        before = self._lying.get(reading.device)
        self._lying[reading.device] = reading.uids
        if before is None:  # a reader that has just come up
            self.instruct()
            return []
        self._left_at |= {uid: reading.at for uid in before if uid not in reading.uids}
        flickered = {uid for uid, at in self._left_at.items() if reading.at - at < AWAY_SECONDS}
        return [uid for uid in reading.uids if uid not in (*before, *flickered)]


class PadPrompt(_ArrivalPrompt):
    instruction = _("Tap any tag on this reader.")

    def arrive(self, device: str, uids: list[str], crowded: bool) -> None:
        self.bind(device)


class TagPrompt(_ArrivalPrompt):
    instruction = _("Tap it on any pad.")
    adding = False

    def arrive(self, device: str, uids: list[str], crowded: bool) -> None:
        if crowded or len(uids) > 1:
            self.refuse(device, _("That is more than one tag. Clear the pad, and tap one."))
        elif not uids:
            self.refuse(device, _("That is a phone: its ID changes at each tap. Use a tag."))
        else:
            tagged = changes.with_tag(self.enrolment, uids[0], self.item.thing, self.adding)
            holder = self.enrolment.stickers.get(uids[0], self.item.thing)
            if holder == self.item.thing:
                self.take(device, tagged)
            else:
                label = label_of(self.parts, "tag", holder)
                reason = _("That tag is on {thing} already. Tap another.", thing=label)
                self.refuse(device, reason, tagged)


class AnotherTagPrompt(TagPrompt):
    """Readers of two models may write one tag's ID differently."""

    instruction = _("Tap it on the other kind of reader.")
    adding = True


class SpacePrompt(ItemPrompt):
    """Only a token that arrives and stays counts, so others may lie about."""

    instruction = _("Put a token on this space.")

    def begin(self) -> None:
        self._covered = {device: chain.inputs for device, chain in self.devices.chains.items()}
        self._came_at: dict[tuple[str, int], float] = {}

    def lack(self) -> Text:
        return super().lack() or ("" if self.devices.chains else _("No board answers."))

    def sense(self, reading: Reading) -> None:
        super().sense(reading)
        if isinstance(reading, Magnets):
            if reading.device not in self._covered:  # a chain that has just come up
                self.instruct()
            before = self._covered.get(reading.device, reading.inputs)
            self._covered[reading.device] = reading.inputs
            self._came_at |= {(reading.device, n): reading.at for n in reading.inputs - before}
        chains = self.devices.chains
        self._came_at = {
            (device, index): at
            for (device, index), at in self._came_at.items()
            if device in chains and index in chains[device].inputs
        }
        first = min(self._came_at.values(), default=None)
        self.wizard.wake_at(None if first is None else first + REST_SECONDS)

    def wake(self) -> None:
        # A sensor that flickers is never on for long, so it is no rival.
        early = min(self._came_at.values()) + REST_SECONDS / 2
        (device, index), *rivals = (each for each, at in self._came_at.items() if at <= early)
        self._came_at.clear()
        placed = changes.with_space(self.enrolment, device, index, self.item.thing)
        holder = self.enrolment.spaces.get(index, self.item.thing)
        if rivals:
            self.refuse(device, _("Two spaces sense it. Lift it, and put it in the middle of one."))
        elif holder == self.item.thing:
            self.take(device, placed)
        else:
            label = label_of(self.parts, "space", holder)
            self.refuse(device, _("That space is {space}. Move the token on.", space=label), placed)


PROMPTS = {"keypad": KeypadPrompt, "pad": PadPrompt, "tag": TagPrompt, "space": SpacePrompt}


def _place(role: str) -> Message:
    named = {BOARDS: _("the boards"), TABLE_ROLE: _("the middle")}
    return named.get(role) or _("seat {number}", number=SEAT_OF[role])
