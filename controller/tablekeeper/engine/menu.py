"""What a menu is made of. The same pages are worked by a keypad, a phone or the table's buttons."""

from collections.abc import Callable

from msgspec import Struct

from tablekeeper.api.questions import Ask
from tablekeeper.api.text import Text

Choice = Callable[[], "Page | None"]
"""What an option does. It may return the next page."""


class Option(Struct, frozen=True):
    key: str
    """Its key on a keypad. One with no key is reached only by the table's buttons."""
    label: Text
    run: Choice
    icon: str = ""
    offered: bool = True
    """One that is not offered still runs, so that it can refuse with its own reason."""
    remark: Text = ""
    keypad_only: bool = False
    """Neither phones nor the table's buttons offer it."""
    needs_number: bool = False
    """It leads to a number, which the table's buttons cannot type."""


class Page(Struct, frozen=True):
    title: Text
    options: tuple[Option, ...] = ()
    lines: tuple[Text, ...] = ()
    ask: Ask | None = None
    """A number to type, which goes to `enter`."""
    enter: Callable[[int], None] | None = None
    cursor: int = 0
    """The option at which the table's buttons start."""

    @property
    def confirms(self) -> bool:
        return any(option.key == "#" for option in self.options)


def confirmation(question: Text, consequence: Text, label: Text, run: Choice) -> Page:
    """A page on which `#` does something that should not happen by accident."""
    return Page(question, (Option("#", label, run, "confirm"),), (consequence,))
