"""What a page asks for, and only a press at the table can grant."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from tablekeeper.api.places import Seat
from tablekeeper.api.refusals import Refused
from tablekeeper.api.signals import Cue
from tablekeeper.api.text import Text, _
from tablekeeper.clock import Job
from tablekeeper.engine import Table, confirmation
from tablekeeper.engine.commands.daemon import Sound
from tablekeeper.engine.commands.match import ResumePlay
from tablekeeper.maintenance.wizard import Wizard
from tablekeeper.web.admitted_devices import Device
from tablekeeper.web.page_connection import PageRequest
from tablekeeper.web.phones import Phones
from tablekeeper.web.rate_limit import RateLimit
from tablekeeper.web.refusal import NotAllowed

WAIT_SECONDS = 60.0


class Withdraw(PageRequest, frozen=True):
    """The device no longer wants what the table is asking about."""


class Petition(Struct, frozen=True):
    question: Text
    about: Text
    grant: Job
    seat: Seat | None = None
    """The seat that must agree. Such a petition may pause a running game, to be answered."""


class Consent:
    """Puts one petition on the display at a time, and tells its device what came of it."""

    def __init__(self, table: Callable[[], Table], phones: Phones) -> None:
        self.denied: dict[Device, Text] = {}
        """Why each device's last petition came to nothing."""
        self._table = table
        self._phones = phones
        self._open: tuple[Wizard, Device, Petition] | None = None
        # Each petition holds the table up, so a guest who keeps asking in vain is made to wait.
        self._failures = RateLimit(table().clock.now, burst=3, seconds_each=60)
        self._failed_in: dict[Device, str | None] = {}

    def asking(self, device: Device) -> Text | None:
        """How to say yes, while the table is asking for this device."""
        if not (self._open and self._open[1] == device and self._table().is_open(self._open[0])):
            return None
        if seat := self._open[2].seat:
            return _("Seat {number} must agree, with its big button or its Enter key.", number=seat)
        return _("Its display asks. Press the hourglass button, or Enter on a keypad.")

    def ask(self, device: Device, petition: Petition) -> None:
        self.withdraw(device)
        table, view = self._table(), self._table().view
        self.check_display_is_free(
            bool(petition.seat) and self._failed_in.get(device) != view.match
        )
        if self._failures.wait(device.id):
            raise NotAllowed(_("You have asked several times. Wait a minute."))
        interrupts, covers_code = view.in_play and not view.menu, self._phones.join_poster.shown
        until = table.clock.now() + WAIT_SECONDS
        self.denied[device] = _("The answer at the table was no.")

        def closed() -> None:
            if device in self.denied:
                self._failures.take(device.id)
                self._failed_in[device] = view.match
                if table.clock.now() >= until:
                    self.denied[device] = _("Nobody answered at the table.")

        def afterwards() -> None:
            if interrupts:
                table.submit(ResumePlay())
            if covers_code:  # the guests are still arriving
                self._phones.show_code()

        agree = partial(self._grant, device, petition)
        dialog = confirmation(petition.question, petition.about, _("Yes"), agree, unasked=True)
        dialog.seat = petition.seat
        wizard = Wizard(table, WAIT_SECONDS, afterwards)
        wizard.on_close.append(closed)
        self._open = wizard, device, petition
        wizard.show(dialog)
        table.submit(Sound(Cue.YOUR_TURN, petition.seat))

    def withdraw(self, device: Device) -> None:
        if self._open and self.asking(device):
            self._open[0].close()

    def check_display_is_free(self, may_pause: bool = False) -> None:
        view = self._table().view
        if view.in_play and not (view.menu or may_pause):
            raise NotAllowed(_("A game is running. Ask a player to pause it first."))
        if view.menu and (view.menu.holder or (view.poster and not self._phones.join_poster.shown)):
            raise NotAllowed(_("Somebody is using the table's display. Try again in a moment."))

    def _grant(self, device: Device, petition: Petition) -> None:
        """The table may have changed while it asked, so this can still be refused."""
        try:
            petition.grant()
        except (NotAllowed, Refused) as error:
            self.denied[device] = error.advice
        else:
            del self.denied[device]
            self._table().submit(Sound(Cue.ACCEPTED))
