"""What a table offers when it has neither keypads nor phones, and so no way to start a game."""

from tablekeeper.api.gestures import BUTTONS
from tablekeeper.api.signals import Cue
from tablekeeper.api.view import Poster, View
from tablekeeper.clock import Job
from tablekeeper.devices.readings import Reading, Switch
from tablekeeper.engine.table import Table

WAY_BACK = "For phones, set-up or shutting down, hold the menu button."


class Welcome:
    """It never holds up play: a big button takes it down, and joins as ever."""

    def __init__(self, table: Table, phones: Job | None, set_up: Job) -> None:
        self._table = table
        self._jobs = dict(zip(BUTTONS, (self._decline, phones, set_up), strict=True))
        lines = ("Play on your phones, or set up keypads and pads.",)
        self._poster = Poster(
            "Welcome",
            lines if phones else ("Set up the keypads and pads to play.",),
            buttons=("Later", "Phones" if phones else "", "Set up"),
        )
        self._joined = table.view.joined
        table.on_view.append(self._follow)
        table.show(self._poster)

    @property
    def shown(self) -> bool:
        return self._table.view.poster == self._poster

    def hide(self) -> None:
        if self.shown:
            self._table.show(None)

    def read(self, reading: Reading) -> bool:
        if not (isinstance(reading, Switch) and reading.pressed and self.shown):
            return False
        self.hide()
        job = self._jobs.get(reading.name)
        self._table.clock.post(job or self._decline)
        if job:
            self._table.sound(Cue.CLICK)
        return job is not None

    def _decline(self) -> None:
        self._table.order(lambda: self._table.notices.say(WAY_BACK))

    def _follow(self, view: View) -> None:
        """Somebody plays from a browser on the Pi itself."""
        if self.shown and (view.joined != self._joined or view.menu or view.glass):
            self._table.clock.post(self.hide)
