"""Sends the table's view and signals to every page. Each is encoded once, and only if wanted."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from msgspec.structs import replace
from starlette.websockets import WebSocket

from tablekeeper import __version__
from tablekeeper.api.signals import Signal
from tablekeeper.api.text import Wording, _
from tablekeeper.api.view import Poster, View
from tablekeeper.clock import Job
from tablekeeper.engine.table import Table
from tablekeeper.outputs.tunes import BLINKS, TUNES
from tablekeeper.web.files import web_folder
from tablekeeper.web.page_connection import PageConnection, Replies, encoded
from tablekeeper.web.phones import Phones
from tablekeeper.web.transports import SocketTransport, Transport


class Broadcast:
    def __init__(self, phones: Phones, post: Callable[[Job], object]) -> None:
        self.phones = phones
        self.lines: set[PageConnection] = set()
        self._replies = Replies()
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
    def connect(self, transport: Transport) -> Iterator[PageConnection]:
        """A page's line, which gets `hello`, `view` and `signal` for as long as it is open."""
        line = PageConnection(
            transport, self.table.clock.now, lambda _, text: Wording()(text), self._replies
        )
        now = self.table.clock.now()
        hello = encoded(
            "hello",
            version=__version__,
            now=now,
            tunes=TUNES,
            blinks=BLINKS,
            pages=[
                key
                for key, game in self.table.session.registry.games.items()
                if (web_folder(game) / "pages.js").exists()
            ],
        )
        line.show("hello", hello)
        self.lines.add(line)
        try:
            self.flush()
            yield line
        finally:
            self.lines.discard(line)
            self.changed()

    def line(self, socket: WebSocket) -> AbstractContextManager[PageConnection]:
        return self.connect(SocketTransport(socket))

    def changed(self, *unused: object) -> None:
        """The pages wait until the table's own display and buzzer have been served."""
        if self.lines and not self._due:
            self._due = True
            self._post(self.flush)

    def flush(self) -> None:
        signals, self._signals, self._due = self._signals, [], False
        news = [encoded("signal", cue=signal.cue, seat=signal.seat) for signal in signals]
        for line in self.lines:
            if not self.phones.knows(line.device):
                line.hang_up(_("Phones have been turned off at the table."))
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
