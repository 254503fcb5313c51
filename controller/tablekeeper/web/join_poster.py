"""The address and the code on the table's display, for as long as people are joining."""

from functools import partial

from tablekeeper.api.view import Poster, View
from tablekeeper.clock import Alarm
from tablekeeper.devices.readings import KeyPress, Reading, Switch
from tablekeeper.engine.table import Table

SHOWN_FOR_SECONDS = 180.0
TITLE = "Scan to join"


class JoinPoster:
    """It gives way to play: to any key or button at the table, and to a new phase."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._poster: Poster | None = None
        self._stage: object = None
        self._alarm = Alarm(table.clock, self.hide)
        table.on_reading.append(self._read)
        table.on_view.append(self._follow)

    @property
    def shown(self) -> bool:
        return self._poster is not None and self._table.view.poster == self._poster

    def show(self, address: str, port: int, digits: str) -> None:
        table, spaced = self._table, f"{digits[:3]} {digits[3:]}"
        # After "#", the code stays out of requests, and so out of any log or link preview.
        url = f"http://{address}:{port}/#{digits}"
        self._poster = Poster(TITLE, (f"{address}:{port}", f"Code {spaced}"), qr=url)
        self._stage = _stage(table.view)
        self._alarm.set(table.clock.now() + SHOWN_FOR_SECONDS)
        table.show(self._poster)

    def hide(self) -> None:
        shown, self._poster = self.shown, None
        self._alarm.set(None)
        if shown:
            self._table.show(None)

    def _read(self, reading: Reading) -> bool:
        match reading:
            case Switch(pressed=True) | KeyPress():
                self._hide_soon()
        return False

    def _follow(self, view: View) -> None:
        if _stage(view) != self._stage or (view.glass and view.glass.running):
            self._hide_soon()

    def _hide_soon(self) -> None:
        if self._poster:
            self._table.clock.post(partial(self._hide_if_still, self._poster))

    def _hide_if_still(self, poster: Poster) -> None:
        if self._poster is poster:
            self.hide()


def _stage(view: View) -> object:
    return view.phase, view.round, view.menu is None
