"""Sentences about seats. Rules write `{2}` for seat 2, and the name goes in when it is shown."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from tablekeeper.api.places import Seat
from tablekeeper.errors import BadInput, listed

NAME_LIMIT = 40

_MARK = re.compile(r"\{\{|\{([1-5])\}")
_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def who(seat: Seat) -> str:
    return f"{{{seat}}}"


def whom(seats: Iterable[Seat]) -> str:
    return listed(map(who, seats))


def verbatim(text: str) -> str:
    """A user's text, made safe to put in a sentence."""
    return text.replace("{", "{{")


def named(sentence: str, names: Mapping[Seat, str]) -> str:
    if "{" not in sentence:
        return sentence
    return _MARK.sub(lambda mark: name_of(int(mark[1]), names) if mark[1] else "{", sentence)


def name_of(seat: Seat, names: Mapping[Seat, str]) -> str:
    return names.get(seat) or f"Seat {seat}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if abs(number) == 1 else f"{number} {noun}s"


def tidy_name(text: str) -> str:
    """A name as typed, on one line and without control characters. Empty means no name."""
    words = unicodedata.normalize("NFC", text[: NAME_LIMIT * 20]).split()
    name = "".join(letter for letter in " ".join(words) if not _steers(letter)).strip()
    if len(name) > NAME_LIMIT:
        raise BadInput(f"A name has at most {NAME_LIMIT} letters. Shorten it.")
    return name


def printable(text: str) -> str:
    """Text that cannot steer a terminal."""
    if text.isprintable():
        return text
    return "".join(" " if _steers(letter) else letter for letter in text)


def _steers(letter: str) -> bool:
    return unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") or (
        letter in _DIRECTION_OVERRIDES
    )
