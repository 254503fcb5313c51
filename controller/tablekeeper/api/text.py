"""What players read. A message is an English template with its arguments.

It is put into words only where it is shown, in that reader's language and with the players' names:

    _("{player} rolls {face}.", player=who(2), face=6)    # "Ada rolls 6."

Every template may also use `{enter}`, the name of the key that enters a number on this table.
"""

import math
import re
from collections.abc import Iterable, Mapping
from functools import reduce
from typing import Any, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tablekeeper.seats import SEATS, Seat

T = TypeVar("T")

ENGLISH = "en"
TEAM_NAME = re.compile(r"(?P<first>[^ ,…]+).*(?: & .+| (?P<more>\+\d+))")
"""Such as "Ann & Ben" or "Ann +3"."""

_PLAIN = (str, int, bool, float, type(None))
_SEAT_NAMED = {str(seat): seat for seat in SEATS}
_NO_WORDS = {"", "{text}", "{first} {last}", "{first}, {last}", *(f"{{{seat}}}" for seat in SEATS)}
_PLACEHOLDER = re.compile(r"\{\{|\{(\w+)\}")


class Message(Struct, frozen=True, omit_defaults=True):
    """A sentence or a label. Make one with `_` or `ngettext`. This form is stored."""

    template: str
    args: dict[str, "Message | str | int | float"] = {}
    """An argument that is a `str` is shown exactly as it is."""
    plural: str = ""
    """The template for more than one. See `ngettext`."""
    page: "Message | None" = None
    capital: bool = False

    def on_pages(self, message: "Message") -> "Message":
        """Give this message other words on web pages, whose readers have no keypad."""
        return replace(self, page=message)

    def capitalised(self) -> "Message":
        """With a capital first letter, whatever the language makes of it."""
        return replace(self, capital=True)

    def __str__(self) -> str:
        """In English, as a template that has only the seats' names left to fill in."""
        return _cased(_PLACEHOLDER.sub(self._fill, _english(self, {})), self)

    def _fill(self, placeholder: re.Match[str]) -> str:
        value = self.args.get(placeholder[1])
        if value is None:
            return placeholder[0]
        return value.replace("{", "{{") if isinstance(value, str) else str(value)


Text = Message | str
"""A game may give a plain string in place of a message, such as `f"{who(seat)} rolls."`."""

Argument = Message | str | int | float


def _(template: str, /, **args: Argument) -> Message:
    """A message that is marked for translation."""
    return Message(template, args)


def ngettext(singular: str, plural: str, count: int | None = None, /, **args: Argument) -> Message:
    """A message that depends on a number: `ngettext("{count} coin", "{count} coins", 3)`.

    With no number, it depends on who its first argument is. A team, or several seats, are plural:

        ngettext("{player} wins.", "{player} win.", player=who(2))
    """
    return Message(singular, args if count is None else {"count": count, **args}, plural)


def message(text: Text) -> Message:
    if isinstance(text, Message):
        return text
    if not isinstance(text, str):
        raise TypeError(f"{text!r} is no text")
    return Message(text)


def verbatim(text: str) -> Message:
    """Text that is neither a template nor to be translated, such as what a user typed."""
    return Message("{text}", {"text": text})


def who(seat: Seat) -> Message:
    """The name of whoever plays a seat."""
    return Message(f"{{{seat}}}")


def whom(seats: Iterable[Seat]) -> Message:
    """Several players: "Ada, Ben and Cy"."""
    return all_of(map(who, seats))


def all_of(items: Iterable[Argument]) -> Message:
    """A list: "1, 2 and 3"."""
    return _listed(items, _("{first} and {last}"))


def any_of(items: Iterable[Argument]) -> Message:
    """A choice: "1, 2 or 3"."""
    return _listed(items, _("{first} or {last}"))


def sentences(*texts: Text) -> Message:
    """Whole sentences, one after another. Empty ones are left out."""
    return _joined([message(text) for text in texts if text], " ")


def clock_face(seconds: float) -> str:
    """Such as "0:07", "-1:05" or "2:00:00". A second counts until all of it has gone."""
    whole = math.ceil(round(seconds, 6))
    minutes, second = divmod(abs(whole), 60)
    hours = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else minutes
    return f"{'-' if whole < 0 else ''}{hours}:{second:02}"


def _listed(items: Iterable[Argument], pair: Message) -> Message:
    *rest, last = list(items) or [""]
    return replace(pair, args={"first": _joined(rest, ", "), "last": last}) if rest else _one(last)


def _joined(items: Iterable[Argument], gap: str) -> Message:
    def join(first: Message, last: Message) -> Message:
        return Message(f"{{first}}{gap}{{last}}", {"first": first, "last": last})

    return reduce(join, [_one(item) for item in items] or [verbatim("")])


def _one(item: Argument) -> Message:
    return item if isinstance(item, Message) else verbatim(str(item))


class Catalogue(Protocol):
    """One language's translations, as the `gettext` module gives them."""

    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...


class Wording(Struct, frozen=True):
    """Puts messages into words for one kind of reader."""

    names: Mapping[Seat, str] = {}
    catalogue: Catalogue | None = None
    """None is English."""
    enter_key: str = "#"
    for_pages: bool = False

    def __call__(self, text: Text) -> str:
        chosen = message(text)
        if self.for_pages and chosen.page:
            return _cased(self(chosen.page), chosen)

        def fill(placeholder: re.Match[str]) -> str:
            name = placeholder[1]
            if name in chosen.args:
                value = chosen.args[name]
                return self(value) if isinstance(value, Message) else str(value)
            if name in _SEAT_NAMED:
                return self.name(_SEAT_NAMED[name])
            return {None: "{", "enter": self.enter_key}.get(name, placeholder[0])

        template = self._template(chosen)
        return _cased(_PLACEHOLDER.sub(fill, template) if "{" in template else template, chosen)

    def name(self, seat: Seat) -> str:
        return self.names.get(seat) or self(_("Seat {number}", number=seat))

    def apply(self, value: T) -> T:
        """A copy of some plain data, with every message in it replaced by its words."""
        worded: T = self._apply(value)
        return worded

    def _apply(self, value: Any) -> Any:
        kind = type(value)
        if kind in _PLAIN:
            return value
        if kind is Message:
            return self(value)
        if kind is tuple or kind is list:
            return kind([self._apply(item) for item in value])
        if kind is dict:
            return {key: self._apply(item) for key, item in value.items()}
        if isinstance(value, Struct):
            fields = value.__struct_fields__
            return replace(value, **{name: self._apply(getattr(value, name)) for name in fields})
        return value

    def _template(self, message: Message) -> str:
        if self.catalogue is None or message.template in _NO_WORDS:
            return _english(message, self.names)
        if message.plural:
            count = _count(message, self.names)
            return self.catalogue.ngettext(message.template, message.plural, count)
        if (words := self.catalogue.gettext(message.template)) != message.template:
            return words
        # A stored message may since have gained a plural. Python 3.11.2's gettext misses those.
        return self.catalogue.ngettext(words, words, 1)


def _english(message: Message, names: Mapping[Seat, str]) -> str:
    return message.plural if message.plural and _count(message, names) != 1 else message.template


def _cased(words: str, message: Message) -> str:
    return words[:1].upper() + words[1:] if message.capital else words


def _count(message: Message, names: Mapping[Seat, str]) -> int:
    match message.args.get("count", next(iter(message.args.values()), None)):
        case int(count):
            return abs(count)
        case Message(template) if seat := _SEAT_NAMED.get(template.strip("{}")):
            return 2 if TEAM_NAME.fullmatch(names.get(seat, "")) else 1
    return 2


def name_of(seat: Seat, names: Mapping[Seat, str]) -> str:
    """A seat's name in English, as reports and stored games have it."""
    return names.get(seat) or f"Seat {seat}"


def named(text: Text, names: Mapping[Seat, str]) -> str:
    return Wording(names)(text)
