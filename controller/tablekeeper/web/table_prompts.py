"""What a page asks for, and only somebody at the table can give: the referee's role, and a tag."""

from collections.abc import Callable, Sequence

from tablekeeper.api.gestures import Button, Key
from tablekeeper.api.places import box
from tablekeeper.api.signals import Cue
from tablekeeper.api.text import _
from tablekeeper.api.view import Poster
from tablekeeper.clock import Alarm
from tablekeeper.devices.readings import PAD, Reading
from tablekeeper.engine import Mode, Table
from tablekeeper.engine.commands.daemon import Close, Open, Say, Sound
from tablekeeper.maintenance.setup.flow import Setup
from tablekeeper.maintenance.wizard import Wizard
from tablekeeper.sensing.input_mapper import Input
from tablekeeper.web.admitted_devices import Device
from tablekeeper.web.permissions import in_play
from tablekeeper.web.phones import Phones
from tablekeeper.web.rate_limit import RateLimit
from tablekeeper.web.refusal import NotAllowed

WAIT_SECONDS = 60.0


class RefereePrompt(Mode):
    """Asks whether a device may be the referee. It hears the table's own keys, and never a page."""

    exclusive = True

    def __init__(self, table: Table, phones: Phones, device: Device) -> None:
        self.device = device
        self._phones = phones
        self._table = table
        self._covers_the_code = phones.join_poster.shown
        self._timeout = Alarm(table.clock, self.close)
        self._timeout.set(table.clock.now() + WAIT_SECONDS)

    def poster(self) -> Poster:
        about = _("A phone asks to run the games.")
        return Poster(_("New referee?"), (about,), buttons=(_("* No"), "", _("{enter} Yes")))

    def read(self, reading: Reading, inputs: Sequence[Input]) -> None:
        match inputs:
            case [Button("menu") | Key(key="*")]:
                self.close()
            case [Button("glass") | Key(key="#")]:
                self._phones.admission.appoint(self.device)
                self._table.submit(Sound(Cue.ACCEPTED))
                self._table.submit(Say(_("That phone is now the referee.")))
                self.close()

    def close(self) -> None:
        self._table.submit(Close(self))
        if self._covers_the_code:  # the guests are still arriving
            self._phones.show_code()

    def closed(self) -> None:
        self._timeout.set(None)


class TablePrompts:
    """Puts one such question on the display at a time, and never over a game that is running."""

    def __init__(self, table: Callable[[], Table], phones: Phones) -> None:
        self._table = table
        self._phones = phones
        self._referee: RefereePrompt | None = None
        self._box: tuple[Wizard, str, str] | None = None
        # Each request holds the table up, so a guest who keeps asking is made to wait.
        self._requests = RateLimit(table().clock.now, burst=3, seconds_each=60)

    @property
    def would_be_referee(self) -> Device | None:
        prompt = self._referee
        return prompt.device if prompt and self._table().is_open(prompt) else None

    @property
    def enrolling(self) -> tuple[str, str] | None:
        """The game and the preset whose box the table is waiting for."""
        return self._box[1:] if self._box and self._table().is_open(self._box[0]) else None

    @property
    def can_enrol(self) -> bool:
        return any(each.part == PAD for each in self._table().sensing.enrolment.bindings())

    def ask_for_referee(self, device: Device, asking: bool) -> None:
        if self._referee and self.would_be_referee == device:
            if not asking:
                self._referee.close()
        elif asking:
            self._check_display_is_free()
            if not self._requests.take(device.id):
                raise NotAllowed(_("You have asked several times. Wait a minute."))
            self._referee = RefereePrompt(self._table(), self._phones, device)
            self._table().submit(Open(self._referee))
            self._table().submit(Sound(Cue.YOUR_TURN))

    def ask_for_box(self, game: str, preset: str | None) -> None:
        if self._box and self.enrolling:
            self._box[0].close()
        if preset is None:
            return
        table = self._table()
        if game not in table.games or preset not in table.games[game].presets:
            raise NotAllowed(_("Save the preset first."))
        if not self.can_enrol:
            raise NotAllowed(_("This table has no pad to read a tag."))
        self._check_display_is_free()
        self._box = Wizard(table), game, preset
        Setup(self._box[0]).begin(box(game, preset))

    def _check_display_is_free(self) -> None:
        view = self._table().view
        if in_play(view) and not view.menu:
            raise NotAllowed(_("A game is running. Ask a player to pause it first."))
        if view.menu and (view.menu.holder or (view.poster and not self._phones.join_poster.shown)):
            raise NotAllowed(_("Somebody is using the table's display. Try again in a moment."))
