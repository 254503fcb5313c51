"""Problems that a person can mend. The command line prints them as one sentence."""

from collections.abc import Iterable
from difflib import get_close_matches


class TablekeeperError(Exception):
    """A sentence that names the place and the fix."""

    exit_status = 1


class BadInput(TablekeeperError):
    """A file, flag or value cannot be used as it stands."""

    exit_status = 2


class CheckFailed(TablekeeperError):
    """The input was fine, but a check or an expectation did not hold."""


def quoted(value: object, limit: int = 60) -> str:
    """A user's text, short and on one line, for use inside a message."""
    text = "".join(c if c.isprintable() else repr(c)[1:-1] for c in str(value)[: limit + 1])
    return f'"{text[:limit]}..."' if len(text) > limit else f'"{text}"'


def listed(items: Iterable[object], word: str = "and") -> str:
    """`a, b and c`."""
    *rest, last = [str(item) for item in items] or [""]
    return f"{', '.join(rest)} {word} {last}" if rest else last


def suggestion(wrong: str, known: Iterable[str], otherwise: str = "") -> str:
    """A sentence that offers the nearest known word, or `otherwise`, or else all of them."""
    words = list(known)
    if close := get_close_matches(wrong[:80].lower(), words, n=1):
        return f'Did you mean "{close[0]}"?'
    return otherwise or (f"Use {listed(words, 'or')}." if words else "Remove it.")


def counted(number: int, noun: str) -> str:
    """`3 pages`, for the commands, which speak only English."""
    return f"{number} {noun}" if abs(number) == 1 else f"{number} {noun}s"
