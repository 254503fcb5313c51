"""What a page asks for, and only somebody at the table can give: the referee's role, and a tag."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from tablekeeper.api.gestures import Button, Key
from tablekeeper.api.places import box
from tablekeeper.api.signals import Cue
from tablekeeper.api.text import Text, _, verbatim
from tablekeeper.api.view import Poster
from tablekeeper.clock import Alarm
from tablekeeper.devices.readings import PAD, Reading, Tags, Tap, is_phone
from tablekeeper.engine import Mode, Table
from tablekeeper.sensing.input_mapper import Input
from tablekeeper.web.admitted_devices import Device
from tablekeeper.web.permissions import in_play
from tablekeeper.web.phones import Phones
from tablekeeper.web.rate_limit import RateLimit
from tablekeeper.web.refusal import NotAllowed

WAIT_SECONDS = 60.0


class Prompt(Mode):
    """A question on the display. It hears the table's own keys and pads, and never a page."""

    exclusive = True

    def __init__(self, table: Table) -> None:
        self._table = table
        self._timeout = Alarm(table.clock, self.close)

    def open(self) -> None:
        self._timeout.set(self._table.clock.now() + WAIT_SECONDS)
        self._table.open(self)
        self._table.sound(Cue.YOUR_TURN)

    def close(self) -> None:
        self._table.close_mode(self)

    def closed(self) -> None:
        self._timeout.set(None)

    def read(self, reading: Reading, inputs: Sequence[Input]) -> None:
        for each in inputs:
            match each:
                case Button("menu") | Key(key="*"):
                    self.close()

    def _finish(self, news: Text) -> None:
        self.close()
        self._table.sound(Cue.ACCEPTED)
        self._table.say(news)


class RefereePrompt(Prompt):
    """Asks whether a device may be the referee."""

    def __init__(self, table: Table, device: Device, appoint: Callable[[Device], None]) -> None:
        super().__init__(table)
        self.device = device
        self._appoint = appoint

    def poster(self) -> Poster:
        about = _("A phone asks to run the games.")
        return Poster(_("New referee?"), (about,), buttons=(_("* No"), "", _("{enter} Yes")))

    def read(self, reading: Reading, inputs: Sequence[Input]) -> None:
        super().read(reading, inputs)
        for each in inputs:
            match each:
                case Button("glass") | Key(key="#"):
                    self._appoint(self.device)
                    self._finish(_("That phone is now the referee."))


class BoxPrompt(Prompt):
    """Waits for the tag on a game's box, which from then on chooses a preset."""

    def __init__(self, table: Table, game: str, preset: str, label: Text) -> None:
        super().__init__(table)
        self.wanted = game, preset
        self._label = label

    def poster(self) -> Poster:
        advice = _("Tap the tag of its box on a pad.")
        return Poster(self._label, (advice,), buttons=(_("* Back"), "", ""))

    def read(self, reading: Reading, inputs: Sequence[Input]) -> None:
        super().read(reading, inputs)
        match reading:
            case Tap(uid=uid):
                self._enrol([uid])
            case Tags(uids=uids) if uids:
                self._enrol(uids)

    def _enrol(self, uids: Sequence[str]) -> None:
        """A box can be given another preset, but a piece or a card stays what it is."""
        enrolment = self._table.sensing.enrolment
        things = {uid: enrolment.stickers.get(uid, "box:") for uid in uids if not is_phone(uid)}
        free = [uid for uid, thing in things.items() if thing.startswith("box:")]
        if not free:
            self._table.sound(Cue.REFUSED)
            self._table.say(_("That tag cannot be used. Try another."))
            return
        tags = {**enrolment.stickers, free[-1]: box(*self.wanted)}
        self._table.enrol(replace(enrolment, stickers=tags))
        self._finish(_("That box now chooses {preset}.", preset=self._label))


class TablePrompts:
    """Puts one such question on the display at a time, and never over a game that is running."""

    def __init__(self, phones: Phones) -> None:
        self._phones = phones
        self._latest: Prompt | None = None
        # Each request holds the table up, so a guest who keeps asking is made to wait.
        self._requests = RateLimit(phones.table.clock.now, burst=3, seconds_each=60)

    @property
    def would_be_referee(self) -> Device | None:
        prompt = self._shown
        return prompt.device if isinstance(prompt, RefereePrompt) else None

    @property
    def enrolling(self) -> tuple[str, str] | None:
        prompt = self._shown
        return prompt.wanted if isinstance(prompt, BoxPrompt) else None

    @property
    def can_enrol(self) -> bool:
        return any(each.part == PAD for each in self._phones.table.sensing.enrolment.bindings())

    def ask_for_referee(self, device: Device, asking: bool) -> None:
        if self._shown and self.would_be_referee == device:
            if not asking:
                self._shown.close()
        elif asking:
            self._check_display_is_free()
            if not self._requests.take(device.id):
                raise NotAllowed(_("You have asked several times. Wait a minute."))
            self._open(RefereePrompt(self._phones.table, device, self._phones.appoint))

    def ask_for_box(self, game: str, preset: str | None) -> None:
        if self._shown and self.enrolling:
            self._shown.close()
        if preset is None:
            return
        table = self._phones.table
        offers = (each for offer in table.view.games if offer.key == game for each in offer.presets)
        if (offer := next((each for each in offers if each.name == preset), None)) is None:
            raise NotAllowed(_("Save the preset first."))
        if not self.can_enrol:
            raise NotAllowed(_("This table has no pad to read a tag."))
        self._check_display_is_free()
        self._open(BoxPrompt(table, game, preset, verbatim(str(offer.label))))

    @property
    def _shown(self) -> Prompt | None:
        return self._latest if self._latest and self._phones.table.is_open(self._latest) else None

    def _check_display_is_free(self) -> None:
        view = self._phones.table.view
        if in_play(view) and not view.menu:
            raise NotAllowed(_("A game is running. Ask a player to pause it first."))
        if view.menu and (view.menu.holder or (view.poster and not self._phones.join_poster.shown)):
            raise NotAllowed(_("Somebody is using the table's display. Try again in a moment."))

    def _open(self, prompt: Prompt) -> None:
        self._latest = prompt
        prompt.open()
