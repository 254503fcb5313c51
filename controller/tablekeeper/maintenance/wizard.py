"""Leads people through prompts on the display, with play paused.

The three table buttons do what their labels say. On a keypad, `*` stands for the first of them,
and `#` for the last.
"""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from tablekeeper.api.gestures import BUTTONS, Button, Key, Press
from tablekeeper.api.places import Seat
from tablekeeper.api.signals import Cue
from tablekeeper.api.text import Text, _, named
from tablekeeper.api.view import Poster, View
from tablekeeper.clock import Alarm, Job
from tablekeeper.devices.readings import USB, KeyPress, Reading, Switch
from tablekeeper.engine import Mode, Option, Table
from tablekeeper.engine.commands.daemon import Close, Open, Say, Sound
from tablekeeper.errors import BadInput, listed
from tablekeeper.sensing.input_mapper import Input

TIMEOUT_SECONDS = 600.0
"""Left alone for this long, with no terminal looking on, the wizard gives the table back."""

Buttons = tuple[Option | None, Option | None, Option | None]
"""What each table button does. On one prompt, each English label has its own first letter."""


def button(label: Text, run: Job) -> Option:
    def press() -> None:
        run()

    return Option("", label, press)


class Prompt:
    """What the display asks for now. A subclass may also listen to keys, pads and a timer."""

    wants_text = False
    """A terminal's line is the answer itself, and not the name of a button."""
    takes_new_keypads = False
    """Otherwise an unknown USB keyboard is let be: its owner may be typing commands on it."""

    def __init__(
        self, title: Text, lines: tuple[Text, ...] = (), buttons: Buttons = (None, None, None)
    ) -> None:
        self.title = title
        self.lines = lines
        self.buttons = buttons

    def poster(self) -> Poster:
        labels = tuple(each.label if each else "" for each in self.buttons)
        return Poster(self.title, self.lines, buttons=labels)

    def key(self, device: str, key: str) -> bool:
        """False if the key means nothing here."""
        if option := {"*": self.buttons[0], "#": self.buttons[2]}.get(key):
            option.run()
        return option is not None

    def sense(self, reading: Reading) -> None:
        """Something changed on a pad or a board, or a device came or went."""

    def wake(self) -> None:
        """The time given to `Wizard.wake_at` has come."""

    def type(self, text: str) -> None:
        """A line from a terminal. Raises `BadInput` if it means nothing here."""
        options = {_typed_as(each): each for each in self.buttons if each}
        for word, option in options.items():
            if text and word.startswith(text.lower()):
                option.run()
                return
        raise BadInput(f"Type {listed(options, 'or')}." if options else "Wait for the table.")


class ListPrompt(Prompt):
    """A list of options. A digit chooses at once; in a list with longer numbers, `#` ends each."""

    def __init__(self, title: Text, rows: Sequence[Option], back: Option, cursor: int = 0) -> None:
        buttons = (back, button(_("Next"), self._next), button(_("Choose"), self._choose))
        super().__init__(title, (), buttons)
        self._rows = rows
        self._back = back
        self._cursor = cursor
        self._typed = ""

    def poster(self) -> Poster:
        rows = tuple((row.key, row.label, row.remark) for row in self._rows)
        title = _("{digits}, then {enter}", digits=self._typed) if self._typed else self.title
        return replace(super().poster(), title=title, rows=rows, cursor=self._cursor)

    def key(self, device: str, key: str) -> bool:
        typed, self._typed = self._typed, ""
        keys = [row.key for row in self._rows]
        if key == "*" and typed:
            return True
        if not key.isdigit():
            return (not typed or typed in keys) and super().key(device, key)
        typed += key
        if not any(each.startswith(typed) for each in keys):
            return False
        self._cursor = keys.index(typed) if typed in keys else self._cursor
        if max(map(len, keys)) == 1:
            self._choose()
        else:
            self._typed = typed
        return True

    def type(self, text: str) -> None:
        word, back = text.lower(), _typed_as(self._back)
        matches = [row for row in self._rows if word in (row.key, _typed_as(row))]
        if not word or not (matches or back.startswith(word)):
            raise BadInput(f"Type a number or a name from the list, or {back}.")
        (self._back if back.startswith(word) else matches[0]).run()

    def _next(self) -> None:
        self._cursor, self._typed = (self._cursor + 1) % len(self._rows), ""

    def _choose(self) -> None:
        self._rows[self._cursor].run()


class Wizard(Mode):
    """The mode that shows one prompt after another, at the table and in any terminal."""

    exclusive = True

    def __init__(self, table: Table) -> None:
        self.table = table
        self.prompt: Prompt | None = None
        self.on_change: list[Job] = []
        """The terminals that look on."""
        self.on_news: list[Callable[[Text], None]] = []
        self.on_close: list[Job] = []
        self._news: Text = ""
        self._timer = Alarm(table.clock, self._wake)
        self._timeout = Alarm(table.clock, self._give_up)

    def show(self, prompt: Prompt) -> None:
        self.prompt = prompt
        self._timer.set(None)
        self._redraw()

    def close(self) -> None:
        """A game in progress stays paused."""
        self.table.submit(Close(self))

    def wake_at(self, when: float | None) -> None:
        self._timer.set(when)

    def tell(self, news: Text) -> None:
        """Say what has just been done."""
        self._news = news
        for listener in self.on_news:
            listener(news)

    def take_news(self) -> Text:
        news, self._news = self._news, ""
        return news

    def type(self, text: str) -> None:
        if self.prompt:
            self.prompt.type(text)
            self._redraw()

    def poster(self) -> Poster | None:
        return self.prompt.poster() if self.prompt else None

    def read(self, reading: Reading, inputs: Sequence[Input]) -> None:
        if (prompt := self.prompt) is None:
            return
        before = prompt.poster()
        match inputs, reading:
            case [Button(name)], _:
                self._press(prompt.buttons[BUTTONS.index(name)])
            case [Press()], _:
                self._press(None)
            case [Key(seat)], KeyPress(device, key):
                self._key(prompt, device, key, seat or None)
            case _, KeyPress(device, key):  # a keypad that is not set up yet
                if device.startswith(USB) and not prompt.takes_new_keypads:
                    return
                self._key(prompt, device, key, None)
            case _, Switch():
                return
            case _:
                prompt.sense(reading)
                if self.poster() == before:
                    return  # a flickering sensor is nobody's touch
        self._redraw()

    def gives_way(self, before: View, after: View) -> bool:
        """A phone can end the pause, and then the players want their display and keys back."""
        return after.menu is None

    def closed(self) -> None:
        self.prompt = None
        self._timer.set(None)
        self._timeout.set(None)
        for listener in list(self.on_close):
            listener()
        if news := self.take_news():
            self.table.submit(Say(news))
        self._changed()

    def _press(self, option: Option | None) -> None:
        self.table.submit(Sound(Cue.CLICK if option else Cue.REFUSED))
        if option:
            option.run()

    def _key(self, prompt: Prompt, device: str, key: str, seat: Seat | None) -> None:
        self.table.submit(Sound(Cue.CLICK, seat))
        if not prompt.key(device, key):
            self.table.submit(Sound(Cue.REFUSED, seat))

    def _redraw(self) -> None:
        if self.prompt:
            self._timeout.set(self.table.clock.now() + TIMEOUT_SECONDS)
            self.table.submit(Open(self))
            self._changed()

    def _wake(self) -> None:
        if self.prompt:
            self.prompt.wake()
            self._redraw()

    def _give_up(self) -> None:
        if self.on_change:
            self._timeout.set(self.table.clock.now() + TIMEOUT_SECONDS)
        else:
            self.close()

    def _changed(self) -> None:
        for listener in list(self.on_change):
            listener()


def _typed_as(option: Option) -> str:
    """Terminals speak English."""
    return named(option.label, {}).lower()
