"""A setting as it was declared, which is all that a form needs to show it."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict

from msgspec import Struct

from tablekeeper.api.refusals import TranslatableError
from tablekeeper.api.text import Message, Text, _, message, sentences

SettingKind = Literal[
    "integer", "duration", "flag", "text", "choice", "integers", "texts", "by_seat", "rows"
]


class About(TypedDict, total=False):
    """How a form shows a setting. Each of `Section`'s calls takes these."""

    label: Text
    """Without one, the key serves."""
    hint: Text
    when: Mapping[str, Sequence[object] | bool]
    """Shown only while those settings are, and have one of those values. True is any but empty."""
    empty: tuple[object, Text]
    """The value that an empty field stands for, and its name: `(0, "No limit")`."""
    examples: Sequence[str]
    under: Text
    """The heading under which it is tucked away."""
    words: Mapping[str, Text]
    """What a page calls some values of a `text`, or the first words of the lines of `texts`."""


class Setting(Struct, frozen=True):
    path: tuple[str, ...]
    """Its key, after those of any groups around it."""
    kind: SettingKind
    value: Any
    label: Text
    hint: Text = ""
    when: dict[str, Any] = {}
    empty: tuple[Any, Text] | None = None
    examples: tuple[str, ...] = ()
    under: Text = ""
    words: dict[str, Text] = {}
    low: int = 0
    high: int = 0
    """Of a number, or else the most letters or rows."""
    options: tuple[tuple[Any, Text], ...] = ()
    """What can be chosen, or the seats, each with its label."""
    row: tuple["Setting", ...] = ()
    """The settings of a row, with their defaults. The first is its name."""


def declared(key: str, kind: SettingKind, about: About, **limits: Any) -> Setting:
    """A plug-in's plain strings become messages, so that its own catalogue can translate them."""
    hint, empty, under = about.get("hint"), about.get("empty"), about.get("under")
    return Setting(
        path=(key,),
        kind=kind,
        value=None,
        label=message(about["label"]),
        hint=message(hint) if hint else "",
        when=dict(about.get("when", {})),
        empty=(empty[0], message(empty[1])) if empty else None,
        examples=tuple(about.get("examples", ())),
        under=message(under) if under else "",
        words=dict(about.get("words", {})),
        **limits,
    )


def kind_of(default: object) -> SettingKind:
    """The field that suits a setting of which only the default is known."""
    match default:
        case bool():
            return "flag"
        case int() | float():
            return "integer"
        case [*items]:
            return "texts" if any(isinstance(item, str) for item in items) else "integers"
    return "text"


class BadSetting(TranslatableError):
    """A refused setting. As text it names the place in the file; `advice` is for a page."""

    def __init__(self, in_a_file: str, path: tuple[str, ...], label: Text, reason: Message) -> None:
        super().__init__(sentences(_("“{name}”", name=label), reason), in_a_file)
        self.path = path
        """The field at fault, which may be one seat, line or row of a setting."""
