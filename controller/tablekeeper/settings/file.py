"""`table.toml` as text: parsing it, and writing out the settings as they apply."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from tablekeeper.api.section import HIDDEN
from tablekeeper.api.toml_text import toml_key, toml_value
from tablekeeper.errors import BadInput, quoted
from tablekeeper.textfile import read_text

_WIDTH = 100
_LONGEST_WORD = 200
_DEEPEST = 10
_PLACE = re.compile(r"\(at line (\d+), column \d+\)$")
_TEXT_OR_COMMENT = re.compile(
    r"""
    "{3} (?: \\. | [^"\\] | "(?!"") )*+ "{0,5}
    | '{3} (?: [^'] | '(?!'') )*+ '{0,5}
    | " (?: \\[^\n] | [^"\\\n] )*+ "?
    | ' [^'\n]*+ '?
    | \# [^\n]*+
    """,
    re.VERBOSE | re.DOTALL,
)
# A line that cannot be parsed has no key yet, so a secret is known by its look, misspelt or not.
_SECRET = re.compile(r"(?i)(?:\bpa?s+w\w*|\bpass\b|pass\w*(?:rd|se)\b|\bpwd?\b|secret\w*|token\b)")


def read_settings(path: Path) -> dict[str, Any]:
    return parse_settings(read_text(path), str(path))


def parse_settings(text: str, source: str) -> dict[str, Any]:
    _check_limits(text, source)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise BadInput(_syntax_message(source, text, str(error))) from None


def _outline(text: str) -> str:
    """The text without its comments, and with each quoted text as one `"`. Lines stay in place."""
    return _TEXT_OR_COMMENT.sub(
        lambda found: "" if found[0][0] == "#" else '"' + "\n" * found[0].count("\n"), text
    )


def _check_limits(text: str, source: str) -> None:
    """tomllib has no limits: a dotted key of 40 kB takes it a gigabyte."""
    depth = 0
    for number, line in enumerate(_outline(text).split("\n"), start=1):
        for word in re.split(r"([][{}=,])", line):
            depth = max(0, depth + (word in ("[", "{")) - (word in ("]", "}")))
            if depth > _DEEPEST or word.count(".") > _DEEPEST:
                fix = f"Use at most {_DEEPEST} dots in a name, and {_DEEPEST} levels of brackets."
                raise BadInput(f"{source}:{number}: is too deeply nested. {fix}")
            if len(word.strip()) > _LONGEST_WORD:
                fix = f"Use at most {_LONGEST_WORD} characters, or put a text in quotes."
                raise BadInput(f"{source}:{number}: a name or a number is too long. {fix}")


def _syntax_message(source: str, text: str, complaint: str) -> str:
    lines = text.rstrip("\n").split("\n")
    place = _PLACE.search(complaint)
    number = min(int(place[1]), len(lines)) if place else len(lines)
    line = quoted(lines[number - 1].strip(" \t"))
    if _may_show_a_secret(lines[:number]):
        line = "this line, which may hold a password,"
    return f"{source}:{number}: {line} is not valid TOML. {complaint}."


def _may_show_a_secret(lines: list[str]) -> bool:
    """Whether the last of these lines sets a secret, or carries on from one that does."""
    for line in reversed(lines):
        if _SECRET.search(_outline(line)) or _SECRET.match(line.lstrip(" \t\"'")):
            return True
        if re.match(r"\s*(\[|[\w.-]+\s*=\s*\S)", line):
            break
    return False


def as_toml(settings: Mapping[str, Any]) -> str:
    """The settings as a file that reads back the same, but for its secrets."""
    return "\n\n".join(_blocks(settings, "")) + "\n"


def _blocks(settings: Mapping[str, Any], name: str) -> Iterator[str]:
    groups = {
        key: value
        for key, value in settings.items()
        if isinstance(value, Mapping) and not (name and _is_by_seat(value))
    }
    if lines := [_line(key, value) for key, value in settings.items() if key not in groups]:
        yield "\n".join([f"[{name}]", *lines] if name else lines)
    for key, group in groups.items():
        yield from _blocks(group, f"{name}.{toml_key(key)}" if name else toml_key(key))


def _is_by_seat(table: Mapping[str, Any]) -> bool:
    return all(key.isdecimal() and isinstance(value, int) for key, value in table.items())


def _line(key: str, value: Any) -> str:
    if value is HIDDEN:
        return f"# {toml_key(key)} = {HIDDEN}"
    line = f"{toml_key(key)} = {toml_value(value)}"
    if len(line) <= _WIDTH or not isinstance(value, list | tuple):
        return line
    rows = [" "]
    for item in map(toml_value, value):
        if len(rows[-1]) + len(item) + 2 > _WIDTH and rows[-1].strip():
            rows.append(" ")
        rows[-1] += f" {item},"
    return "\n".join([f"{toml_key(key)} = [", *rows, "]"])
