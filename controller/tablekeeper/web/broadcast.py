"""Sends the table's view, signals and events to every page. Each is encoded once a language."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import msgspec
from msgspec.structs import replace

from tablekeeper import __version__
from tablekeeper.api.game import Event
from tablekeeper.api.signals import Signal
from tablekeeper.api.text import Wording, _, message
from tablekeeper.api.view import Poster, View
from tablekeeper.clock import Job
from tablekeeper.engine import Table
from tablekeeper.engine.commands.daemon import SetFault
from tablekeeper.outputs.tunes import BLINKS, TUNES
from tablekeeper.web.admission import Admission
from tablekeeper.web.languages import language_of
from tablekeeper.web.page_connection import PageConnection, Replies, encoded
from tablekeeper.web.protocol import GameEvent, Hello, ToPage
from tablekeeper.web.transports import Transport
from tablekeeper.web.view_changes import ViewEdition

PHONES_ARE_OFF = _("Phones are off at the table. This page comes back when they are on again.")
FORGOTTEN = _("The table has a new code. Type it to come back.")

log = logging.getLogger(__name__)


class Broadcast:
    """Follows the table, and keeps every open page up to date."""

    def __init__(
        self, table: Callable[[], Table], admission: Admission, post: Callable[[Job], object]
    ) -> None:
        self.table = table
        """Gives a new one after a virtual power cut."""
        self._admission = admission
        self.pages: dict[PageConnection, bool] = {}
        """Each open page, and whether it has keypads."""
        self.on_change: list[Job] = []
        """Called after the view has gone out, and when a page has come or gone."""
        self.on_view: list[Job] = []
        """Called at once with each new view, even while no page is open."""
        self.on_event: list[Callable[[Event], object]] = []
        self._post = post
        self._replies = Replies()
        self._followed: Table | None = None
        self._view: View | None = None
        self._editions: dict[tuple[str | None, bool], ViewEdition] = {}
        self._news: list[Signal | Event] = []
        self._due = False
        self._failing = False
        self.web_folders = {
            key: home / "web"
            for key, game in table().registry.games.items()
            if (home := game.folder()) and (home / "web").is_dir()
        }
        """Where each game keeps its part of the pages, if it has one."""
        self._with_pages = [
            key for key, folder in self.web_folders.items() if (folder / "pages.js").exists()
        ]
        admission.on_change.append(self._follow)
        self._follow()

    def wording(self, language: str | None) -> Wording:
        return self.table().shown.wording(language, for_pages=True)

    def in_words(self, message: ToPage, language: str | None) -> str:
        return msgspec.json.encode(self.wording(language).apply(message)).decode()

    @contextmanager
    def connect(self, transport: Transport, keypads: bool = False) -> Iterator[PageConnection]:
        """A page, which gets `hello`, `view`, `signal` and `event` for as long as it is open.

        One that has `keypads`, as the virtual table does, gets the view as the display words it.
        """
        now, language = self.table().clock.now, language_of(transport.request)
        page = PageConnection(transport, now, language, self.wording, self._replies)
        hello = Hello(__version__, now(), TUNES, BLINKS, self._with_pages)
        page.show("hello", msgspec.json.encode(hello).decode())
        self.flush()  # what happened before it came is no news to it
        self.pages[page] = keypads
        try:
            self.flush()
            yield page
        finally:
            del self.pages[page]
            self.changed()

    def changed(self) -> None:
        """The pages wait until the table's own display and buzzer have been served."""
        if self.pages and not self._due:
            self._due = True
            self._post(self._flush_if_still_due)

    def _flush_if_still_due(self) -> None:
        if self._due:
            self.flush()

    def flush(self) -> None:
        """An error here is a named fault, as in any output. On the bare loop it would stop play."""
        try:
            self._send_to_all()
        except Exception:
            if not self._failing:
                log.exception("The pages have a fault.")
                self._set_failing(True)
        else:
            if self._failing:
                self._set_failing(False)

    def _set_failing(self, failing: bool) -> None:
        self._failing = failing
        self.table().submit(SetFault("pages", _("The web pages have a fault") if failing else None))

    def _send_to_all(self) -> None:
        news, self._news, self._due = self._news, [], False
        languages = {page.language for page in self.pages}
        told = {each: [self._encoded_news(item, each) for item in news] for each in languages}
        for page, keypads in self.pages.items():
            if not self._admission.knows(page.device):
                page.hang_up(FORGOTTEN if self._admission.is_open() else PHONES_ARE_OFF)
                continue
            page.show("view", self._edition(page.language, keypads))
            for text in told[page.language]:
                page.tell(text)
        for listener in self.on_change:
            listener()

    def _follow(self) -> None:
        if self._followed is not self.table():
            self._followed = self.table()
            self.table().subscribe(
                "web", view=self._note_view, signal=self._note, event=self._note_event
            )
        self.changed()

    def _note_view(self, view: View) -> None:
        for listener in self.on_view:
            listener()
        self.changed()

    def _note(self, news: Signal | Event) -> None:
        if self.pages:
            self._news.append(news)
            self.changed()

    def _note_event(self, event: Event) -> None:
        self._note(event)
        for listener in self.on_event:
            listener(event)

    def _encoded_news(self, news: Signal | Event, language: str | None) -> str:
        if isinstance(news, Signal):
            return encoded("signal", cue=news.cue, seat=news.seat)
        text, now = message(news.text), self.table().clock.now()
        event = GameEvent(news.kind, text, news.seat, news.announce, news.detail, now)
        return self.in_words(event, language)

    def _edition(self, language: str | None, keypads: bool) -> ViewEdition:
        if self._view is not self.table().view:
            self._view, self._editions = self.table().view, {}
        if (language, keypads) not in self._editions:
            view = without_secrets(self.table().shown.in_words(language, for_pages=not keypads))
            self._editions[language, keypads] = ViewEdition(view)
        return self._editions[language, keypads]


def without_secrets(view: View) -> View:
    """Without what pages never draw, or rounds that would add up to a secret total."""
    return replace(
        view,
        poster=view.poster and Poster(view.poster.title),
        sheet=tuple(row for row in view.sheet if row.scores is not None),
        fields={},
        seat_fields={},
    )
