"""What a page asks for, and only somebody at the table can give: the referee's role, and a tag."""

from collections.abc import Callable

from tablekeeper.api.text import _
from tablekeeper.devices.readings import PAD
from tablekeeper.engine import Table
from tablekeeper.engine.commands.daemon import Say
from tablekeeper.maintenance.setup.flow import Setup
from tablekeeper.maintenance.wizard import Wizard
from tablekeeper.web.admission import Admission
from tablekeeper.web.admitted_devices import Device
from tablekeeper.web.consent import Consent, Petition
from tablekeeper.web.refusal import NotAllowed


class TablePrompts:
    def __init__(self, table: Callable[[], Table], admission: Admission, consent: Consent) -> None:
        self._table = table
        self._admission = admission
        self._consent = consent
        self._box: tuple[Wizard, str] | None = None

    @property
    def enrolling(self) -> str | None:
        """The box whose tag the table is waiting for."""
        return self._box[1] if self._box and self._box[0].dialog else None

    @property
    def can_enrol(self) -> bool:
        return any(each.part == PAD for each in self._table().sensing.enrolment.bindings())

    def ask_for_referee(self, device: Device, asking: bool) -> None:
        def appoint() -> None:
            self._admission.appoint(device)
            self._table().submit(Say(_("That phone is now the referee.")))

        if asking:
            about = _("A phone asks to run the games.")
            self._consent.ask(device, Petition(_("New referee?"), about, appoint))
        else:
            self._consent.withdraw(device)

    def ask_for_box(self, game: str, preset: str | None) -> None:
        if self._box and self.enrolling:
            self._box[0].close()
        if preset is None:
            return
        table = self._table()
        if (shelved := table.shelf.get(game, preset)) is None:
            raise NotAllowed(_("Save the preset first."))
        if not self.can_enrol:
            raise NotAllowed(_("This table has no pad to read a tag."))
        self._consent.check_display_is_free()
        self._box = Wizard(table), shelved.box
        Setup(self._box[0]).begin(shelved.box)
