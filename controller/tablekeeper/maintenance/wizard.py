"""Leads people through pages on the display, with play paused. It is synchronous.

The three table buttons do what their labels say. On a keypad, `*` stands for the first.
"""

from collections.abc import Callable

from msgspec import Struct

from tablekeeper.api.gestures import BUTTONS
from tablekeeper.api.places import split
from tablekeeper.api.signals import Cue
from tablekeeper.api.text import verbatim
from tablekeeper.api.view import Poster, View
from tablekeeper.clock import Alarm, Job
from tablekeeper.devices.readings import Health, KeyPress, Reading, Switch
from tablekeeper.engine.table import Table
from tablekeeper.errors import BadInput, listed

PATIENCE_SECONDS = 600.0
"""Left alone for this long, with no terminal looking on, the guide gives the table back."""


class Way(Struct, frozen=True):
    """What a table button does on a page. On one page, each label has its own first letter."""

    label: str
    run: Job


Ways = tuple[Way | None, Way | None, Way | None]
NO_WAYS: Ways = (None, None, None)


class Page:
    wants_text = False
    """A terminal's line is the answer itself, and not the name of a button."""

    def __init__(self, title: str, lines: tuple[str, ...] = (), ways: Ways = NO_WAYS) -> None:
        self.title = title
        self.lines = lines
        self.ways = ways

    def poster(self) -> Poster:
        labels = tuple(way.label if way else "" for way in self.ways)
        return Poster(self.title, self.lines, buttons=labels)

    def key(self, node: str, key: str) -> bool:
        """False if the key means nothing here."""
        way = {"*": self.ways[0], "#": self.ways[2]}.get(key)
        if way:
            way.run()
        return way is not None

    def sense(self, reading: Reading) -> None:
        """Something changed on a pad or a board, or a device came or went."""

    def wake(self) -> None:
        """The time given to `Wizard.wake_at` has come."""

    def type(self, text: str) -> None:
        """A line from a terminal. Raises `BadInput` if it means nothing here."""
        ways = [way for way in self.ways if way]
        for way in ways:
            if text and way.label.lower().startswith(text.lower()):
                way.run()
                return
        words = listed((way.label.lower() for way in ways), "or")
        raise BadInput(f"Type {words}." if ways else "Wait for the table.")


class Wizard:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.page: Page | None = None
        self.on_change: list[Job] = []
        """The terminals that look on."""
        self.on_news: list[Callable[[str], None]] = []
        self._news = ""
        self._timer = Alarm(table.clock, self._wake)
        self._patience = Alarm(table.clock, self._give_up)
        table.on_view.append(self._follow)

    def turn_to(self, page: Page) -> None:
        """Never from inside one of the table's turns."""
        if self.page is None:
            self.table.order(self._pause)
        self.page = page
        self._timer.set(None)
        self.redraw()

    def close(self) -> None:
        """A game in progress stays paused."""
        if self.page is None:
            return
        news, self.page = self.take_news(), None
        self._timer.set(None)
        self._patience.set(None)
        self.table.order(lambda: self._hand_back(news))
        self.table.show(None)
        self._changed()

    def redraw(self) -> None:
        if self.page:
            self._patience.set(self.table.clock.now() + PATIENCE_SECONDS)
            self.table.show(self.page.poster())
            self._changed()

    def wake_at(self, when: float | None) -> None:
        self._timer.set(when)

    def tell(self, news: str) -> None:
        """Say what has just been done."""
        self._news = news
        for listener in self.on_news:
            listener(news)

    def take_news(self) -> str:
        news, self._news = self._news, ""
        return news

    def sound(self, cue: Cue, node: str = "") -> None:
        """At the node's own seat, if it has one."""
        self.table.sound(
            cue, split(self.table.input_mapper.enrolment.nodes.get(node, ""))[1] or None
        )

    def type(self, text: str) -> None:
        if self.page:
            self.page.type(text)
            self.redraw()

    def read(self, reading: Reading) -> bool:
        """Whether the reading was the guide's, and so is not to be played."""
        if (page := self.page) is None:
            return False
        match reading:
            case Switch(name):
                if not reading.pressed:
                    return False
                self._press(page.ways[BUTTONS.index(name)] if name in BUTTONS else None)
            case KeyPress(node, key):
                self.sound(Cue.CLICK, node)
                if not page.key(node, key):
                    self.sound(Cue.REFUSED, node)
            case _:
                page.sense(reading)
                if self.page is page and page.poster() == self.table.view.poster:
                    return not isinstance(reading, Health)  # a flickering sensor is nobody's touch
        self.redraw()
        return not isinstance(reading, Health)

    def _press(self, way: Way | None) -> None:
        self.sound(Cue.CLICK if way else Cue.REFUSED)
        if way:
            way.run()

    def _pause(self) -> None:
        self.table.notices.notice = None
        self.table.router.menu.close()
        if not self.table.session.paused:
            self.table.session.pause()

    def _hand_back(self, news: str) -> None:
        session = self.table.session
        self.table.router.menu.close()
        if session.paused and (session.match is None or session.match.over):
            session.resume()
        if news:
            self.table.notices.say(str(verbatim(news)))

    def _follow(self, view: View) -> None:
        """A phone can end the pause, and then the players want their display and keys back."""
        if self.page and view.menu is None:
            self.table.clock.post(self._give_way)

    def _give_way(self) -> None:
        if not self.table.session.paused:
            self.close()

    def _wake(self) -> None:
        if self.page:
            self.page.wake()
            self.redraw()

    def _give_up(self) -> None:
        if self.on_change:
            self._patience.set(self.table.clock.now() + PATIENCE_SECONDS)
        else:
            self.close()

    def _changed(self) -> None:
        for listener in list(self.on_change):
            listener()
