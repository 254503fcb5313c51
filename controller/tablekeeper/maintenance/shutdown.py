"""Shutting down: finish saving, say so, and only then ask the system."""

from collections.abc import Callable

from tablekeeper.api.signals import Cue
from tablekeeper.api.text import Text, _
from tablekeeper.engine import BACK, Dialog, Option
from tablekeeper.engine.commands.daemon import Sound
from tablekeeper.maintenance.wizard import Prompt, Wizard

PowerOff = Callable[[Callable[[Text], None]], None]
"""Asks the system to power off. If it will not, the callback gets a sentence, on the loop."""

SAVING_SECONDS = 5.0
READING_SECONDS = 3.0
"""The display goes dark with the daemon, so its last words come first."""
DYING_SECONDS = 90.0

_LOOK_EVERY = 0.05


def stay_on(refuse: Callable[[Text], None]) -> None:
    refuse(_("A virtual table leaves its computer on."))


def shut_down(wizard: Wizard, power_off: PowerOff) -> None:
    wizard.show(_Saving(wizard, power_off))
    wizard.wake_at(wizard.table.clock.now())


class _Saving(Prompt):
    """Waits for the disk."""

    def __init__(self, wizard: Wizard, power_off: PowerOff) -> None:
        super().__init__(_("Shutting down"), (_("Saving…"),))
        self._wizard = wizard
        self._power_off = power_off
        self._until = wizard.table.clock.now() + SAVING_SECONDS

    def wake(self) -> None:
        wizard, now = self._wizard, self._wizard.table.clock.now()
        if not wizard.table.saving:
            self._leave()
        elif now < self._until:
            wizard.wake_at(now + _LOOK_EVERY)
        else:
            wizard.table.submit(Sound(Cue.WARNING))
            lines = (_("The latest play would be lost. Shut down anyway?"),)
            options = (Option("*", _("No")), Option("#", _("Yes"), self._leave))
            wizard.show(Dialog(_("The disk is failing"), lines, options))

    def _leave(self) -> None:
        wizard = self._wizard
        wizard.table.submit(Sound(Cue.ACCEPTED))
        wizard.show(_Leaving(wizard, self._power_off))
        wizard.wake_at(wizard.table.clock.now() + READING_SECONDS)


class _Leaving(Prompt):
    """Says when to switch off, and then asks the system to stop."""

    def __init__(self, wizard: Wizard, power_off: PowerOff) -> None:
        super().__init__(
            _("Shutting down"), (_("When this display goes dark, count to 20. Then switch off."),)
        )
        self._wizard = wizard
        self._power_off = power_off
        self._asked = False

    def wake(self) -> None:
        if self._asked:
            self._refused(_("The Pi did not stop. Run sudo poweroff on it."))
            return
        self._asked = True
        self._wizard.wake_at(self._wizard.table.clock.now() + DYING_SECONDS)
        self._power_off(self._refused)

    def _refused(self, reason: Text) -> None:
        wizard = self._wizard
        wizard.table.submit(Sound(Cue.WARNING))
        wizard.show(Dialog(_("Still running"), (reason,), (BACK,)))
