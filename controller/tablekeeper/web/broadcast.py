"""Sends the table's view and signals to every page. Each is encoded once, and only if wanted."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from msgspec.structs import replace
from starlette.websockets import WebSocket

from tablekeeper import __version__
from tablekeeper.api.signals import Signal
from tablekeeper.api.view import Poster, View
from tablekeeper.clock import Job
from tablekeeper.engine.table import Table
from tablekeeper.outputs.tunes import BLINKS, TUNES
from tablekeeper.web.page_connection import Line, encoded
from tablekeeper.web.phones import Phones


class Broadcast:
    def __init__(self, phones: Phones, post: Callable[[Job], object]) -> None:
        self.phones = phones
        self.lines: set[Line] = set()
        self.on_change: list[Job] = []
        """Called after the view has gone out, and when a page has come or gone."""
        self._post = post
        self._followed: Table | None = None
        self._encoded: tuple[View | None, str] = None, ""
        self._signals: list[Signal] = []
        self._due = False
        phones.on_change.append(self._follow)
        self._follow()

    @property
    def table(self) -> Table:
        """A new one after a virtual power cut."""
        return self.phones.table

    @contextmanager
    def line(self, socket: WebSocket) -> Iterator[Line]:
        """A page's line, which gets `hello`, `view` and `signal` for as long as it is open."""
        line = Line(socket, self.table.clock.now)
        now = self.table.clock.now()
        hello = encoded("hello", version=__version__, now=now, tunes=TUNES, blinks=BLINKS)
        line.show("hello", hello)
        self.lines.add(line)
        try:
            self.flush()
            yield line
        finally:
            self.lines.discard(line)
            self.changed()

    def changed(self, *_: object) -> None:
        """The pages wait until the table's own display and buzzer have been served."""
        if self.lines and not self._due:
            self._due = True
            self._post(self.flush)

    def flush(self) -> None:
        signals, self._signals, self._due = self._signals, [], False
        news = [encoded("signal", cue=signal.cue, seat=signal.seat) for signal in signals]
        for line in self.lines:
            if not self.phones.knows(line.device):
                line.hang_up("Phones have been turned off at the table.")
                continue
            line.show("view", self._view())
            for text in news:
                line.tell(text)
        for listener in self.on_change:
            listener()

    def _follow(self) -> None:
        if self._followed is not self.table:
            self._followed = self.table
            self.table.on_view.append(self.changed)
            self.table.on_signal.append(self._signal)
        self.changed()

    def _signal(self, signal: Signal) -> None:
        if self.lines:
            self._signals.append(signal)
            self.changed()

    def _view(self) -> str:
        view = self.table.view
        if self._encoded[0] is not view:
            self._encoded = view, encoded("view", view=for_pages(view))
        return self._encoded[1]


def for_pages(view: View) -> View:
    """Without what only the display may show, or rounds that would add up to a secret total."""
    return replace(
        view,
        poster=view.poster and Poster(view.poster.title),
        sheet=tuple(row for row in view.sheet if row.scores is not None),
        fields={},
        seat_fields={},
    )
