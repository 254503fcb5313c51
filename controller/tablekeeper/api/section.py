"""One table of settings. Reading a value here declares it; an unread key is an error."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, NoReturn, TypeVar, Unpack

from msgspec.structs import replace

from tablekeeper.api.setting import About, BadSetting, Setting, SettingKind, declared, kind_of
from tablekeeper.api.text import Message, Text, _, any_of, message, named, sentences, verbatim
from tablekeeper.api.toml_text import toml_key, toml_value
from tablekeeper.errors import listed, quoted, suggestion

T = TypeVar("T")

_BARE = "without quotes"
_QUOTED = "in quotes"
_LISTED = "in square brackets"

HIDDEN = "(set, but not shown)"
"""What `Section.applied` gives in place of a secret."""


class Secret:
    """A password. Only `reveal` gives its text, so it cannot slip into a log or a message."""

    def __init__(self, text: str) -> None:
        self._text = text

    def reveal(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return HIDDEN


class Section:
    """One `[section]` of the settings. Each call declares a setting, checks it and returns it.

        seconds = section.integer("seconds", 30, low=1, high=3600, label="Seconds of sand")

    That is all that `tablekeeper check` and the form on a phone need. `About` lists what else a
    call can tell the form.
    """

    def __init__(self, values: Mapping[str, Any], source: str, *path: str) -> None:
        self._values = values
        self._source = source
        self._path = path
        self._name = ".".join(map(_shown_key, path))
        self._where = f"[{self._name}] " if path else ""
        self._beneath: Mapping[str, Any] = {}
        self._read: dict[str, Any] = {}
        self._declared: dict[str, Setting] = {}

    def __iter__(self) -> Iterator[str]:
        """The keys that the user wrote here, in their order. `key in section` works too."""
        return iter(self._values)

    def section(self, key: str, over: Mapping[str, Any] | None = None) -> "Section":
        """A group of settings. A preset lies `over` other values, which stand for the defaults."""
        if key not in self._read:
            values = self._values.get(key, {})
            inner = Section(values, self._source, *self._path, key)
            inner._beneath = over or {}
            if not isinstance(values, Mapping):
                self.refuse(
                    key, f"is a group of settings. Write them under a line [{inner._name}]."
                )
            self._read[key] = inner
        section: Section = self._read[key]
        return section

    def value(
        self,
        key: str,
        default: T,
        fits: Callable[[Any], bool],
        wanted: Text,
        syntax: str = "",
        **about: Unpack[About],
    ) -> T:
        """The value of `key`, which must satisfy `fits`.

        `wanted` says what would, and `syntax` how a file writes that, such as "in quotes".
        """
        if not isinstance(default, Mapping):  # no form can tell what belongs in it
            self._declare(key, kind_of(default), about)
        return self._checked(key, default, fits, _use(wanted, syntax))

    def integer(self, key: str, default: int, low: int, high: int, **about: Unpack[About]) -> int:
        self._declare(key, "integer", about, low=low, high=high)
        fix = _use(_whole_number(low, high), _BARE)
        return self._checked(key, default, lambda value: is_integer(value, low, high), fix)

    def duration(self, key: str, default: int, low: int, high: int, **about: Unpack[About]) -> int:
        """Whole seconds, which a form takes as minutes and seconds."""
        self._declare(key, "duration", about, low=low, high=high)
        on_pages = _("Use {low} to {high} whole seconds in all.", low=low, high=high)
        fix = _use(_whole_number(low, high), _BARE).on_pages(on_pages)
        return self._checked(key, default, lambda value: is_integer(value, low, high), fix)

    def flag(self, key: str, default: bool, **about: Unpack[About]) -> bool:
        self._declare(key, "flag", about)
        fix = _use("true or false", _BARE)
        return self._checked(key, default, lambda flag: isinstance(flag, bool), fix)

    def text(self, key: str, default: str, longest: int = 200, **about: Unpack[About]) -> str:
        def fits(value: Any) -> bool:
            return isinstance(value, str) and len(value) <= longest and value.isprintable()

        self._declare(key, "text", about, high=longest)
        wanted = _("one line of up to {most} letters", most=longest)
        return self._checked(key, default, fits, _use(wanted, _QUOTED))

    def secret(self, key: str) -> Secret | None:
        """A text that no message or form shows, and `applied` hides. None if it is not set."""
        value = self._values.get(key, "")
        if not isinstance(value, str):
            self.refuse(key, "must be a text. Put it in quotes.")
        self._read[key] = HIDDEN if value else ""
        return Secret(value) if value else None

    def choice(
        self, key: str, default: T, options: Sequence[T] | Mapping[T, Text], **about: Unpack[About]
    ) -> T:
        """One of `options`, which may each have a label. Words match in any letter case."""
        labels = options if isinstance(options, Mapping) else {each: str(each) for each in options}
        shown = tuple((option, message(label)) for option, label in labels.items())
        self._declare(key, "choice", about, options=shown)
        known = {_folded(option): option for option in options}
        in_a_file = verbatim(f"Use {listed(map(toml_value, options), 'or')}.")
        fix = in_a_file.on_pages(_use(any_of(label for _option, label in shown)))
        value = self._checked(key, default, lambda value: _folded(value) in known, fix)
        self._read[key] = chosen = known[_folded(value)]
        return chosen

    def integers(
        self, key: str, default: Sequence[int], low: int, high: int, **about: Unpack[About]
    ) -> tuple[int, ...]:
        self._declare(key, "integers", about, low=low, high=high)
        wanted = _("a list of whole numbers from {low} to {high}", low=low, high=high)
        return self._list(key, default, lambda item: is_integer(item, low, high), wanted)

    def texts(self, key: str, default: Sequence[str], **about: Unpack[About]) -> tuple[str, ...]:
        self._declare(key, "texts", about)
        return self._list(
            key, default, lambda item: isinstance(item, str), "a list of quoted texts"
        )

    def by_seat(
        self,
        key: str,
        default: Mapping[int, int],
        seats: Collection[int],
        low: int,
        high: int,
        **about: Unpack[About],
    ) -> dict[int, int]:
        """A whole number for some of the seats, written `{ 3 = 15 }`."""
        labels = tuple((str(seat), _("Seat {number}", number=seat)) for seat in seats)
        self._declare(key, "by_seat", about, low=low, high=high, options=labels)
        example = f"Write it like this: {key} = {{ {max(seats)} = {min(max(low, 15), high)} }}."
        written = self._checked(key, default, lambda it: isinstance(it, Mapping), verbatim(example))
        known = {str(seat): seat for seat in seats}
        numbers = {str(seat): _whole(number) for seat, number in written.items()}
        for seat, number in numbers.items():
            if seat not in known:
                fix = f"The seats are {listed(known)}. {example}"
                self.refuse(key, f"names the seat {quoted(seat)}. {fix}")
            if not is_integer(number, low, high):
                where = _("for seat {number}", number=seat)
                reason = sentences(where, _cannot_be(number), _use(_whole_number(low, high)))
                self.refuse(key, reason, seat)
        self._read[key] = numbers
        return {known[seat]: number for seat, number in numbers.items()}

    def rows(
        self, key: str, read: Callable[["Section"], T], most: int, **about: Unpack[About]
    ) -> tuple[T, ...]:
        """A list, each row of which is a name or a table: `["Birds", { name = "Eggs", per = 2 }]`.

        `read` declares a row's settings, `name` first. It must accept a row with only a name.
        """
        sample = Section({"name": "A"}, self._source)
        read(sample)
        self._declare(key, "rows", about, high=most, row=tuple(sample.form()))
        wanted = "a list of quoted names or of tables"
        written: tuple[Any, ...] = self._list(
            key, (), lambda row: isinstance(row, str | Mapping), wanted
        )
        if len(written) > most:
            self.refuse(
                key, _("has {count} rows. Keep {most} at most.", count=len(written), most=most)
            )
        rows = []
        for number, each in enumerate(written, start=1):
            values = {"name": each} if isinstance(each, str) else each
            row = Section(values, self._source, *self._path, key, str(number))
            row._where = f"{self._where}{key}, row {number}: "
            rows.append(read(row))
            row.finish()
        return tuple(rows)

    def refuse(self, key: str, reason: Text, *within: object) -> NoReturn:
        """Stop with `file: [section] key reason`, which a form shows beside that field.

        `within` names the seat at fault, or the line or row, from 1, and then the row's setting.
        """
        label = self._declared[key].label if key in self._declared else verbatim(key)
        in_a_file = f"{self._source}: {self._where}{_shown_key(key)} {named(_text(reason), {})}"
        raise BadSetting(in_a_file, (*self._path, key, *map(str, within)), label, _text(reason))

    def finish(self, root: "Section | None" = None) -> None:
        """Refuse any key, here or below, that nobody has read."""
        root = root or self
        for key in self._values:
            if key not in self._read:
                where = f"{self._where.rstrip(': ')} has" if self._where else "there is"
                home = root._home_of(key)
                fix = f"Move it under {home}." if home else suggestion(key, self._read)
                in_a_file = f"{self._source}: {where} no setting {quoted(key)}. {fix}"
                reason = _("is not a setting of this game.")
                raise BadSetting(in_a_file, (*self._path, key), verbatim(key), reason)
        for section in self._sections():
            section.finish(root)

    def applied(self) -> dict[str, Any]:
        """Every value that was read, the defaults included, and no secret."""
        return {
            key: value.applied() if isinstance(value, Section) else value
            for key, value in self._read.items()
        }

    def form(self) -> Iterator[Setting]:
        """Every setting that was declared, here or below, with its value. No preset's are."""
        for key, value in self._read.items():
            if key in self._declared:
                yield replace(self._declared[key], value=value)
            elif isinstance(value, Section) and not value._beneath:
                yield from (replace(each, path=(key, *each.path)) for each in value.form())

    def _declare(self, key: str, kind: SettingKind, about: About, **limits: Any) -> None:
        unlabelled = " ".join((*self._path[1:], key)).replace("_", " ").capitalize()
        self._declared[key] = declared(
            key, kind, {"label": verbatim(unlabelled), **about}, **limits
        )

    def _checked(self, key: str, default: T, fits: Callable[[Any], bool], fix: Message) -> T:
        value: T = _whole(self._values.get(key, self._beneath.get(key, default)))
        if key in self._values and not fits(value):
            self.refuse(key, sentences(_cannot_be(value), fix))
        self._read[key] = value
        return value

    def _list(
        self, key: str, default: Sequence[T], fits: Callable[[Any], bool], wanted: Text
    ) -> tuple[T, ...]:
        def all_fit(value: Any) -> bool:
            return isinstance(value, list | tuple) and all(map(fits, value))

        return tuple(self._checked(key, default, all_fit, _use(wanted, _LISTED)))

    def _sections(self) -> list["Section"]:
        return [value for value in self._read.values() if isinstance(value, Section)]

    def _home_of(self, key: str) -> str | None:
        if self._name and key in self._read:
            return f"[{self._name}]"
        return next(filter(None, (section._home_of(key) for section in self._sections())), None)


def is_integer(value: object, low: int, high: int) -> bool:
    return type(value) is int and low <= value <= high


def _whole(value: Any) -> Any:
    """45.0 as 45, in a list too: spreadsheets and programs write whole numbers that way."""

    def whole(item: Any) -> Any:
        exact = isinstance(item, float) and item.is_integer() and abs(item) < 2**53
        return int(item) if exact else item

    return [whole(item) for item in value] if isinstance(value, list) else whole(value)


def _folded(value: object) -> str:
    return toml_value(value.strip().lower() if isinstance(value, str) else value)


def _text(text: Text) -> Message:
    """A plain string may quote what the user wrote, so it is no template."""
    return verbatim(text) if isinstance(text, str) else text


def _cannot_be(value: object) -> Message:
    if value == "":
        return _("cannot be empty.")
    # A group of settings may hold a secret.
    if any(isinstance(each, Mapping) for each in (value if isinstance(value, list) else [value])):
        return _("cannot be a group of settings.")
    text = toml_value(value)
    text = text if len(text) <= 60 else f"{text[:60]}..."
    in_a_file = _("cannot be {value}.", value=text)
    typed = text.strip("[]") if isinstance(value, list) else text
    return in_a_file.on_pages(_("cannot be {value}.", value=typed))


def _use(wanted: Text, syntax: str = "") -> Message:
    advice = _("Use {wanted}.", wanted=_text(wanted))
    if not syntax:
        return advice
    return verbatim(f"Use {named(_text(wanted), {})}, {syntax}.").on_pages(advice)


def _whole_number(low: int, high: int) -> Message:
    return _("a whole number from {low} to {high}", low=low, high=high)


def _shown_key(key: str) -> str:
    return key if key == toml_key(key) and len(key) <= 60 else quoted(key)
