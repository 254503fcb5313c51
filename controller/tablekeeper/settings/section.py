"""One table of settings. Whoever needs a value reads it here; an unread key is an error."""

import json
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, NoReturn, TypeVar

from tablekeeper.errors import BadInput, listed, quoted, suggestion

T = TypeVar("T")

_BARE = "without quotes"

HIDDEN = "(set, but not shown)"
"""What `Section.applied` gives in place of a secret."""


class BadSetting(BadInput):
    """A refused setting. A form can show `reason`, which has no file syntax, beside its field."""

    def __init__(self, message: str, path: tuple[str, ...], reason: str) -> None:
        super().__init__(message)
        self.path = path
        self.reason = reason


class Secret:
    """A password. Only `reveal` gives its text, so it cannot slip into a log or a message."""

    def __init__(self, text: str) -> None:
        self._text = text

    def reveal(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return HIDDEN


class Section:
    """One `[section]` of the settings. It checks each value, and remembers which were read.

    seconds = section.integer("hourglass_seconds", 30, low=1, high=3600)
    presets = section.section("presets")
    rounds = {name: presets.section(name).integer("rounds", 1, 1, 9) for name in presets}
    """

    def __init__(self, values: Mapping[str, Any], source: str, *path: str) -> None:
        self._values = values
        self._source = source
        self._path = path
        self._name = ".".join(map(_shown_key, path))
        self._read: dict[str, Any] = {}

    def __iter__(self) -> Iterator[str]:
        """The keys that the user wrote here, in their order. `key in section` works too."""
        return iter(self._values)

    def section(self, key: str) -> "Section":
        if key not in self._read:
            values = self._values.get(key, {})
            inner = Section(values, self._source, *self._path, key)
            if not isinstance(values, Mapping):
                fix = f"Write them under a line [{inner._name}]."
                self._refuse(key, "is a group of settings.", f"is a group of settings. {fix}")
            self._read[key] = inner
        section: Section = self._read[key]
        return section

    def value(
        self, key: str, default: T, fits: Callable[[Any], bool], wanted: str, syntax: str = ""
    ) -> T:
        """The value of `key`, which must satisfy `fits`.

        `wanted` says what would, and `syntax` how a file writes that, such as "in quotes".
        """
        value: T = _whole(self._values.get(key, default))
        if key in self._values and not fits(value):
            reason = f"cannot be {_shown(value)}. Use {wanted}"
            self._refuse(key, f"{reason}.", f"{reason}, {syntax}." if syntax else f"{reason}.")
        self._read[key] = value
        return value

    def integer(self, key: str, default: int, low: int, high: int) -> int:
        wanted = f"a whole number from {low} to {high}"
        return self.value(key, default, lambda value: is_integer(value, low, high), wanted, _BARE)

    def flag(self, key: str, default: bool) -> bool:
        return self.value(key, default, lambda flag: isinstance(flag, bool), "true or false", _BARE)

    def text(self, key: str, default: str, longest: int = 200) -> str:
        def fits(value: Any) -> bool:
            return isinstance(value, str) and len(value) <= longest and value.isprintable()

        return self.value(key, default, fits, f"one line of up to {longest} letters", "in quotes")

    def secret(self, key: str) -> Secret | None:
        """A text that no message shows, and `applied` hides. None if it is not set."""
        value = self._values.get(key, "")
        if not isinstance(value, str):
            self.refuse(key, "must be a text. Put it in quotes.")
        self._read[key] = HIDDEN if value else ""
        return Secret(value) if value else None

    def choice(self, key: str, default: T, options: Sequence[T]) -> T:
        """One of `options`. Words match in any letter case."""
        known = {_folded(option): option for option in options}
        wanted = listed(map(toml_value, options), "or")
        value = self.value(key, default, lambda value: _folded(value) in known, wanted)
        self._read[key] = chosen = known[_folded(value)]
        return chosen

    def integers(self, key: str, default: Sequence[int], low: int, high: int) -> tuple[int, ...]:
        wanted = f"a list of whole numbers from {low} to {high}"
        return self._list(key, default, lambda item: is_integer(item, low, high), wanted)

    def texts(self, key: str, default: Sequence[str]) -> tuple[str, ...]:
        wanted = "a list of quoted texts"
        return self._list(key, default, lambda item: isinstance(item, str), wanted)

    def by_seat(
        self, key: str, default: Mapping[int, int], seats: Collection[int], low: int, high: int
    ) -> dict[int, int]:
        """A whole number for some of the seats, written `{ 3 = 15 }`."""
        written = self._values.get(key, default)
        example = f"Write it like this: {key} = {{ {max(seats)} = {min(max(low, 15), high)} }}."
        if not isinstance(written, Mapping):
            self.refuse(key, f"cannot be {_shown(written)}. {example}")
        known = {str(seat): seat for seat in seats}
        numbers = {str(seat): _whole(number) for seat, number in written.items()}
        for seat, number in numbers.items():
            if seat not in known:
                fix = f"The seats are {listed(known)}. {example}"
                self.refuse(key, f"names the seat {quoted(seat)}. {fix}")
            if not is_integer(number, low, high):
                fix = f"Use a whole number from {low} to {high}."
                self.refuse(key, f"cannot be {_shown(number)} for seat {seat}. {fix}")
        self._read[key] = numbers
        return {known[seat]: number for seat, number in numbers.items()}

    def _list(
        self, key: str, default: Sequence[T], fits: Callable[[Any], bool], wanted: str
    ) -> tuple[T, ...]:
        def all_fit(value: Any) -> bool:
            return isinstance(value, list | tuple) and all(map(fits, value))

        return tuple(self.value(key, default, all_fit, wanted, "in square brackets"))

    def refuse(self, key: str, reason: str) -> NoReturn:
        """Stop with `file: [section] key reason`."""
        self._refuse(key, reason, reason)

    def _refuse(self, key: str, reason: str, in_a_file: str) -> NoReturn:
        where = f"[{self._name}] " if self._name else ""
        message = f"{self._source}: {where}{_shown_key(key)} {in_a_file}"
        raise BadSetting(message, (*self._path, key), reason)

    def finish(self, root: "Section | None" = None) -> None:
        """Refuse any key, here or below, that nobody has read."""
        root = root or self
        for key in self._values:
            if key not in self._read:
                where = f"[{self._name}] has" if self._name else "there is"
                home = root._home_of(key)
                fix = f"Move it under {home}." if home else suggestion(key, self._read)
                message = f"{self._source}: {where} no setting {quoted(key)}. {fix}"
                raise BadSetting(message, (*self._path, key), "is not a setting.")
        for section in self._sections():
            section.finish(root)

    def applied(self) -> dict[str, Any]:
        """Every value that was read, the defaults included, and no secret."""
        return {
            key: value.applied() if isinstance(value, Section) else value
            for key, value in self._read.items()
        }

    def _sections(self) -> list["Section"]:
        return [value for value in self._read.values() if isinstance(value, Section)]

    def _home_of(self, key: str) -> str | None:
        if self._name and key in self._read:
            return f"[{self._name}]"
        return next(filter(None, (section._home_of(key) for section in self._sections())), None)


def is_integer(value: object, low: int, high: int) -> bool:
    return type(value) is int and low <= value <= high


def toml_value(value: object) -> str:
    """A value as TOML writes it. But for an inline table, that is as JSON does."""
    if isinstance(value, Mapping):
        pairs = ", ".join(f"{toml_key(key)} = {toml_value(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    return json.dumps(value, ensure_ascii=False, default=str).replace("\x7f", "\\u007f")


def toml_key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else toml_value(key)


def _whole(value: Any) -> Any:
    """45.0 as 45, in a list too: spreadsheets and programs write whole numbers that way."""

    def whole(item: Any) -> Any:
        exact = isinstance(item, float) and item.is_integer() and abs(item) < 2**53
        return int(item) if exact else item

    return [whole(item) for item in value] if isinstance(value, list) else whole(value)


def _folded(value: object) -> str:
    return toml_value(value.strip().lower() if isinstance(value, str) else value)


def _shown(value: object) -> str:
    # A group of settings may hold a secret.
    groups = value if isinstance(value, list) else [value]
    if any(isinstance(group, Mapping) for group in groups):
        return "a group of settings"
    text = toml_value(value)
    return text if len(text) <= 60 else f"{text[:60]}..."


def _shown_key(key: str) -> str:
    return key if key == toml_key(key) and len(key) <= 60 else quoted(key)
