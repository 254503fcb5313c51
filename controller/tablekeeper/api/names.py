"""Players' names, and other text that users type."""

import unicodedata

from tablekeeper.errors import BadInput

NAME_LIMIT = 40

_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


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
