"""What a page asks for, and only somebody at the table can give: the referee's role, and a tag."""

from collections.abc import Callable

from tablekeeper.api.places import box
from tablekeeper.api.signals import Cue
from tablekeeper.api.text import _
from tablekeeper.devices.readings import PAD
from tablekeeper.engine import Table, confirmation
from tablekeeper.engine.commands.daemon import Say, Sound
from tablekeeper.maintenance.setup.flow import Setup
from tablekeeper.maintenance.wizard import Wizard
from tablekeeper.web.admitted_devices import Device
from tablekeeper.web.permissions import in_play
from tablekeeper.web.phones import Phones
from tablekeeper.web.rate_limit import RateLimit
from tablekeeper.web.refusal import NotAllowed

WAIT_SECONDS = 60.0


class TablePrompts:
    """Puts one such question on the display at a time, and never over a game that is running."""

    def __init__(self, table: Callable[[], Table], phones: Phones) -> None:
        self._table = table
        self._phones = phones
        self._referee: tuple[Wizard, Device] | None = None
        self._box: tuple[Wizard, str, str] | None = None
        # Each request holds the table up, so a guest who keeps asking is made to wait.
        self._requests = RateLimit(table().clock.now, burst=3, seconds_each=60)

    @property
    def would_be_referee(self) -> Device | None:
        return self._referee[1] if self._referee and self._referee[0].dialog else None

    @property
    def enrolling(self) -> tuple[str, str] | None:
        """The game and the preset whose box the table is waiting for."""
        return self._box[1:] if self._box and self._box[0].dialog else None

    @property
    def can_enrol(self) -> bool:
        return any(each.part == PAD for each in self._table().sensing.enrolment.bindings())

    def ask_for_referee(self, device: Device, asking: bool) -> None:
        if self._referee and self.would_be_referee == device:
            if not asking:
                self._referee[0].close()
        elif asking:
            self._check_display_is_free()
            if not self._requests.take(device.id):
                raise NotAllowed(_("You have asked several times. Wait a minute."))
            self._ask_about(device)

    def _ask_about(self, device: Device) -> None:
        table, phones = self._table(), self._phones

        def appoint() -> None:
            phones.admission.appoint(device)
            table.submit(Sound(Cue.ACCEPTED))
            table.submit(Say(_("That phone is now the referee.")))

        guests_are_arriving = phones.join_poster.shown
        wizard = Wizard(table, WAIT_SECONDS, phones.show_code if guests_are_arriving else None)
        self._referee, about = (wizard, device), _("A phone asks to run the games.")
        wizard.show(confirmation(_("New referee?"), about, _("Yes"), appoint, unasked=True))
        table.submit(Sound(Cue.YOUR_TURN))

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
