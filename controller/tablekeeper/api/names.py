"""Players' names, and other text that users type."""

import unicodedata
from functools import lru_cache
from typing import Annotated

from msgspec import Meta

from tablekeeper.errors import BadInput

NAME_LIMIT = 40
TEAM_LIMIT = 12
LONGEST_TITLE = 120
"""Of a game on the shelf."""

Typed = Annotated[str, Meta(max_length=10_000)]
"""Text from a page. A request that holds more is refused as it is read."""

_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_BLANKS = frozenset("\u115f\u1160\u2800\u3164\uffa0")
"""Unicode counts these as letters or symbols, but they draw nothing."""


def tidy_name(text: str) -> str:
    """A player's name as typed. Empty means no name."""
    if len(name := one_line(text[: NAME_LIMIT * 20])) > NAME_LIMIT:
        raise BadInput(f"A name has at most {NAME_LIMIT} letters. Shorten it.")
    return name


def one_line(text: str) -> str:
    """On one line and without control characters. Empty if none of it shows."""
    words = unicodedata.normalize("NFC", text).split()
    line = "".join(letter for letter in " ".join(words) if not _steers(letter)).strip()
    return line if any(map(_shows, line)) else ""


@lru_cache(16384)
def searchable(name: str) -> str:
    """Without letter case, accents or extra spaces, as people search."""
    letters = unicodedata.normalize("NFKD", " ".join(name.split())).casefold()
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache(4096)
def name_key(name: str) -> str:
    """The same for two names that differ only in letter case, or in what cannot be seen."""
    letters = unicodedata.normalize("NFC", name[: NAME_LIMIT * 20].casefold())
    seen = (each for each in letters if unicodedata.category(each) != "Cf" and each not in _BLANKS)
    return " ".join("".join(seen).split())


def printable(text: str) -> str:
    """Text that cannot steer a terminal."""
    if text.isprintable():
        return text
    return "".join(" " if _steers(letter) else letter for letter in text)


def _shows(letter: str) -> bool:
    return unicodedata.category(letter) not in ("Cf", "Zs", "Mn", "Me") and letter not in _BLANKS


def _steers(letter: str) -> bool:
    return unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") or (
        letter in _DIRECTION_OVERRIDES
    )
