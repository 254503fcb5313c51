"""The address and the code on the table's display, for as long as people are joining."""

from collections.abc import Sequence

from tablekeeper.api.text import _
from tablekeeper.api.view import Poster, View
from tablekeeper.clock import Alarm
from tablekeeper.devices.readings import KeyPress, Reading, Switch
from tablekeeper.engine import Mode, Table
from tablekeeper.sensing.input_mapper import Input

SHOWN_FOR_SECONDS = 180.0
TITLE = _("Scan to join")


class JoinPoster(Mode):
    """It gives way to play: to any key or button at the table, and to a new phase."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._poster: Poster | None = None
        self._alarm = Alarm(table.clock, self.hide)

    @property
    def shown(self) -> bool:
        return self._table.is_open(self)

    def show(self, address: str, port: int, digits: str) -> None:
        # After "#", the code stays out of requests, and so out of any log or link preview.
        url, code = f"http://{address}:{port}/#{digits}", f"{digits[:3]} {digits[3:]}"
        self._poster = Poster(TITLE, (f"{address}:{port}", f"Code {code}"), qr=url, code=code)
        self._alarm.set(self._table.clock.now() + SHOWN_FOR_SECONDS)
        self._table.open(self)

    def hide(self) -> None:
        self._table.close_mode(self)

    def poster(self) -> Poster | None:
        return self._poster

    def read(self, reading: Reading, inputs: Sequence[Input]) -> None:
        match reading:
            case Switch(pressed=True) | KeyPress():
                self.hide()

    def gives_way(self, before: View, after: View) -> bool:
        return super().gives_way(before, after) or bool(after.glass and after.glass.running)

    def closed(self) -> None:
        self._alarm.set(None)
