"""Shutting down: finish saving, say so, and only then ask the system."""

from collections.abc import Callable

from tablekeeper.api.signals import Cue
from tablekeeper.maintenance.wizard import Page, Way, Wizard

PowerOff = Callable[[Callable[[str], None]], None]
"""Asks the system to power off. If it will not, the callback gets a sentence, on the loop."""

QUESTION = "Shut the table down?"
SAVING_SECONDS = 5.0
READING_SECONDS = 3.0
"""The display goes dark with the daemon, so its last words come first."""
DYING_SECONDS = 90.0

_LOOK_EVERY = 0.05


def stay_on(refuse: Callable[[str], None]) -> None:
    refuse("A virtual table leaves its computer on.")


def confirmation(wizard: Wizard, power_off: PowerOff, back: Way) -> Page:
    go = Way("Yes", lambda: shut_down(wizard, power_off))
    return Page(QUESTION, ("The game is kept for next time.",), (back, None, go))


def shut_down(wizard: Wizard, power_off: PowerOff) -> None:
    wizard.turn_to(_Saving(wizard, power_off))
    wizard.wake_at(wizard.table.clock.now())


class _Saving(Page):
    def __init__(self, wizard: Wizard, power_off: PowerOff) -> None:
        super().__init__("Shutting down", ("Saving…",))
        self._wizard = wizard
        self._power_off = power_off
        self._until = wizard.table.clock.now() + SAVING_SECONDS

    def wake(self) -> None:
        wizard, now = self._wizard, self._wizard.table.clock.now()
        if not wizard.table.save_queue.saving:
            self._leave()
        elif now < self._until:
            wizard.wake_at(now + _LOOK_EVERY)
        else:
            wizard.sound(Cue.WARNING)
            lines = ("The latest play would be lost. Shut down anyway?",)
            ways = (Way("No", wizard.close), None, Way("Yes", self._leave))
            wizard.turn_to(Page("The disk is failing", lines, ways))

    def _leave(self) -> None:
        wizard = self._wizard
        wizard.sound(Cue.ACCEPTED)
        wizard.turn_to(_Leaving(wizard, self._power_off))
        wizard.wake_at(wizard.table.clock.now() + READING_SECONDS)


class _Leaving(Page):
    def __init__(self, wizard: Wizard, power_off: PowerOff) -> None:
        super().__init__(
            "Shutting down", ("When this display goes dark, count to 20. Then switch off.",)
        )
        self._wizard = wizard
        self._power_off = power_off
        self._asked = False

    def wake(self) -> None:
        if self._asked:
            self._refused("The Pi did not stop. Run sudo poweroff on it.")
            return
        self._asked = True
        self._wizard.wake_at(self._wizard.table.clock.now() + DYING_SECONDS)
        self._power_off(self._refused)

    def _refused(self, reason: str) -> None:
        wizard = self._wizard
        wizard.sound(Cue.WARNING)
        wizard.turn_to(Page("Still running", (reason,), (Way("Back", wizard.close), None, None)))
