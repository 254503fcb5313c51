"""Whatever the table asks outside a game's rules: the menu, set-up, or a plain yes or no.

A dialog is written once. That gives its keys, its poster on the display and its buttons on a page.
"""

from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tablekeeper.api.gestures import BUTTONS, Button, Gesture, Key, Press
from tablekeeper.api.places import TABLE, Seat
from tablekeeper.api.questions import Action, Ask, Question
from tablekeeper.api.signals import Light
from tablekeeper.api.text import Text, _, sentences
from tablekeeper.api.view import Poster

Choice = Callable[[], "Dialog | None"]
"""What an option does. It may return the next dialog."""


class Option(Struct, frozen=True):
    key: str
    """Its key on a keypad. One with no key is reached only by the table's buttons."""
    label: Text
    run: Choice | None = None
    """With none, it leads back."""
    icon: str = ""
    offered: bool = True
    """One that is not offered still runs, so that it can refuse with its own reason."""
    short: Text = ""
    """Stands for the label over one of the table's buttons."""
    remark: Text = ""
    who: Literal["anybody", "referee", "table", "keypad"] = "referee"
    """The phones that may choose it: all; all unless one is the referee; none; or none, and not
    the table's buttons either. A keypad may choose anything."""
    needs_number: bool = False
    """It leads to a number, which the table's buttons cannot type."""


BACK = Option("*", _("Back"), icon="back", who="anybody")

Buttons = tuple[Option | None, Option | None, Option | None]


class Dialog:
    """Up to three options: `*` is also the table's first button, and `#` its last."""

    seat: Seat | None = None
    """If set, other seats cannot answer, and this seat's big button is `#` too."""
    ask: Ask | None = None

    def __init__(
        self, title: Text, lines: tuple[Text, ...] = (), options: Sequence[Option] = ()
    ) -> None:
        self.title = title
        self.lines = lines
        self.options = options

    @property
    def buttons(self) -> Buttons:
        middle = next((each for each in self.options if each.key not in ("*", "#")), None)
        return self.keyed("*"), middle, self.keyed("#")

    def keyed(self, key: str) -> Option | None:
        return next((each for each in self.options if each.key == key), None)

    def poster(self) -> Poster:
        labels = tuple((each.short or each.label) if each else "" for each in self.buttons)
        return Poster(self.title, self.lines, buttons=labels)

    def question(self, under_a_referee: bool = False) -> Question:
        """For one seat, whose phone may be one that a referee outranks."""
        phone_may = ("anybody",) if under_a_referee else ("anybody", "referee")
        actions = tuple(
            Action(each.key, each.label, each.icon, keypad_only=each.who not in phone_may)
            for each in self.options
            if each.offered and each.key
        )
        return Question(sentences(self.title, *self.lines), actions, self.ask, Light.WAITED_FOR)

    def chosen_by(self, gesture: Gesture) -> Option | None:
        """While its poster is on the display."""
        match gesture:
            case Button(name):
                return self.buttons[BUTTONS.index(name)]
            case Key(seat, key, shared) if shared or seat in (self.seat or seat, TABLE):
                return self._typed(key)
            case Press(self.seat):
                return self.keyed("#")
        return None

    def _typed(self, key: str) -> Option | None:
        return self.keyed(key)


class ListDialog(Dialog):
    """Any number of options. The table's buttons go back, step through them, and choose."""

    def __init__(
        self, title: Text, options: Sequence[Option], back: Option = BACK, cursor: int = 0
    ) -> None:
        super().__init__(title, (), (*options, back))
        self.rows = [o for o in options if o.offered and o.who != "keypad" and not o.needs_number]
        """Those that its poster lists."""
        self.back = back
        self._cursor = cursor
        self._digits = ""

    @property
    def buttons(self) -> Buttons:
        choose = replace(self.rows[self._cursor], short=_("Choose"))
        return self.back, Option("", _("Next"), self._next), choose

    def poster(self) -> Poster:
        rows = tuple((row.key, row.label, row.remark) for row in self.rows)
        title = _("{digits}, then {enter}", digits=self._digits) if self._digits else self.title
        return replace(super().poster(), title=title, rows=rows, cursor=self._cursor)

    def _typed(self, key: str) -> Option | None:
        """A digit chooses at once. In a list with longer numbers, `#` ends each."""
        digits, self._digits = self._digits, ""
        keys, stay = [row.key for row in self.rows], Option("", "", lambda: self)
        if key == "*":
            return stay if digits else self.back
        if key == "#":
            return self.rows[self._cursor] if not digits or digits in keys else None
        digits += key
        if digits in keys:
            self._cursor = keys.index(digits)
            if max(map(len, keys)) == 1 or not digits.isdigit():
                return self.rows[self._cursor]
        elif not any(each.startswith(digits) for each in keys):
            return None
        self._digits = digits
        return stay

    def _next(self) -> Dialog:
        self._cursor, self._digits = (self._cursor + 1) % len(self.rows), ""
        return self


class NumberDialog(Dialog):
    """A number to type, on a keypad or a phone."""

    def __init__(self, title: Text, ask: Ask, enter: Callable[[int], Dialog | None]) -> None:
        """`enter` may return the next dialog."""
        super().__init__(title, options=(BACK,))
        self.ask = ask
        self.enter = enter


def confirmation(
    question: Text, consequence: Text, label: Text, run: Choice, unasked: bool = False
) -> Dialog:
    """A yes or a no. `label` says on a page what the yes does.

    One that comes `unasked` names its keys on the display too, since nobody has a button in hand.
    """
    yes, no = (_("{enter} Yes"), _("* No")) if unasked else (_("Yes"), _("No"))
    options = Option("#", label, run, "confirm", short=yes), replace(BACK, short=no)
    return Dialog(question, (consequence,), options)
