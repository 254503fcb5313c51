"""Leads people through dialogs on the display, with play paused. No page can answer them."""

from collections.abc import Callable, Sequence

from tablekeeper.api.gestures import Button, Key, Press
from tablekeeper.api.places import TABLE, Seat
from tablekeeper.api.signals import Cue
from tablekeeper.api.text import Text, named
from tablekeeper.api.view import Poster, View
from tablekeeper.clock import Alarm, Job
from tablekeeper.devices.readings import USB, KeyPress, Reading, Switch
from tablekeeper.engine import Dialog, ListDialog, Mode, Option, Table
from tablekeeper.engine.commands.daemon import Close, Open, Say, Sound
from tablekeeper.errors import BadInput, listed
from tablekeeper.sensing.input_mapper import Input

TIMEOUT_SECONDS = 600.0


class Prompt(Dialog):
    """A dialog that also listens to devices, a timer or a terminal."""

    takes_new_keypads = False
    """Otherwise an unknown USB keyboard is let be: its owner may be typing commands on it."""
    take_text: Callable[[str], None] | None = None
    """If set, a terminal's line is the answer itself, and not the name of an option."""

    def take_key(self, device: str, key: str) -> bool:
        """False leaves the key to the options."""
        return False

    def sense(self, reading: Reading) -> None:
        """Something changed on a pad or a board, or a device came or went."""

    def wake(self) -> None:
        """The time given to `Wizard.wake_at` has come."""


class Wizard(Mode):
    """Shows one dialog after another, at the table and in any terminal.

    An option that leads to no other dialog closes it:

        Wizard(table).show(confirmation(_("Ring?"), _("It is loud."), _("Ring"), bell.ring))
    """

    exclusive = True

    def __init__(
        self, table: Table, seconds: float = TIMEOUT_SECONDS, then: Job | None = None
    ) -> None:
        """Left alone for `seconds`, it closes. `then` follows that, and any other `close`."""
        self.table = table
        self.on_change: list[Job] = []
        """The terminals that look on. While one does, it never times out."""
        self.on_news: list[Callable[[Text], None]] = []
        self.on_close: list[Job] = []
        self._seconds = seconds
        self._then = then
        self._trail: list[Dialog] = []
        """The dialog on show, after those that led to it."""
        self._is_the_menu = False
        self._news: Text = ""
        self._timer = Alarm(table.clock, self._wake)
        self._timeout = Alarm(table.clock, self._give_up)

    @property
    def dialog(self) -> Dialog | None:
        return self._trail[-1] if self._trail else None

    def show(self, dialog: Dialog, is_the_menu: bool = False) -> None:
        self._trail, self._is_the_menu = [dialog], is_the_menu
        self._timer.set(None)
        self._redraw()

    def close(self) -> None:
        """A game in progress stays paused."""
        self.table.submit(Close(self))
        if self._then:
            self._then()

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
        """A line from a terminal. Raises `BadInput` if it means nothing here."""
        if isinstance(dialog := self.dialog, Prompt) and dialog.take_text:
            dialog.take_text(text)
        elif dialog and self._is_the_menu:  # whose options may run only within a turn
            raise BadInput("The table's menu is open. Use its buttons.")
        elif dialog:
            self._choose(_named_option(dialog, text.lower()))
        self._redraw()

    def poster(self) -> Poster | None:
        return self.dialog.poster() if self.dialog else None

    def read(self, reading: Reading, inputs: Sequence[Input]) -> None:
        if (dialog := self.dialog) is None:
            return
        before, prompt = dialog.poster(), dialog if isinstance(dialog, Prompt) else None
        match inputs, reading:
            case [Button() | Press() as press], _:
                option = dialog.chosen_by(press)
                self.table.submit(Sound(Cue.CLICK if option else Cue.REFUSED))
                self._choose(option)
            case [Key(seat)], KeyPress():
                self._key(dialog, reading, seat)
            case _, KeyPress(device):  # a keypad that is not set up yet
                if device.startswith(USB) and not (prompt and prompt.takes_new_keypads):
                    return
                self._key(dialog, reading, TABLE)
            case _, Switch():
                return
            case _:
                if prompt:
                    prompt.sense(reading)
                if self.poster() == before:
                    return  # a flickering sensor is nobody's touch
        self._redraw()

    def gives_way(self, before: View, after: View) -> bool:
        """A phone can end the pause, and then the players want their display and keys back."""
        return after.menu is None

    def closed(self) -> None:
        self._trail = []
        self._timer.set(None)
        self._timeout.set(None)
        for listener in list(self.on_close):
            listener()
        if news := self.take_news():
            self.table.submit(Say(news))
        self._changed()

    def _key(self, dialog: Dialog, press: KeyPress, seat: Seat) -> None:
        self.table.submit(Sound(Cue.CLICK, seat or None))
        if isinstance(dialog, Prompt) and dialog.take_key(press.device, press.key):
            return
        if (option := dialog.chosen_by(Key(seat, press.key))) is None:
            self.table.submit(Sound(Cue.REFUSED, seat or None))
        self._choose(option)

    def _choose(self, option: Option | None) -> None:
        if option is None:
            return
        trail = self._trail
        following = option.run() if option.run else None
        if self._trail is not trail or following is self.dialog:
            return  # the option has itself shown what comes next
        if following:
            trail.append(following)
        elif option.run is None and len(trail) > 1:
            trail.pop()
        else:
            self.close()

    def _redraw(self) -> None:
        if self.dialog:
            self._timeout.set(self.table.clock.now() + self._seconds)
            self.table.submit(Open(self))
            self._changed()

    def _wake(self) -> None:
        if isinstance(self.dialog, Prompt):
            self.dialog.wake()
            self._redraw()

    def _give_up(self) -> None:
        if self.on_change:
            self._timeout.set(self.table.clock.now() + self._seconds)
        else:
            self.close()

    def _changed(self) -> None:
        for listener in list(self.on_change):
            listener()


def _named_option(dialog: Dialog, word: str) -> Option:
    """A button goes by the start of its English label, and a row by its number or its name."""
    if isinstance(dialog, ListDialog):
        buttons = [dialog.back]
        rows = [row for row in dialog.rows if word in (row.key, _in_english(row))]
        advice = f"Type a number or a name from the list, or {_in_english(dialog.back)}."
    else:
        buttons, rows = [each for each in dialog.buttons if each], []
        names = [_in_english(each) for each in buttons]
        advice = f"Type {listed(names, 'or')}." if names else "Wait for the table."
    options = [each for each in buttons if _in_english(each).startswith(word)] + rows
    if not (word and options):
        raise BadInput(advice)
    return options[0]


def _in_english(option: Option) -> str:
    return named(option.label, {}).lower()
