"""The names, comments and scores that people write into a play, in a form or in a file."""

import math
import re
from decimal import Decimal

from tablekeeper.api.names import one_line

MOST_PLAYERS = 200
YEARS = range(1900, 2200)

_LONGEST_COMMENT = 4000
_LARGEST = 10**15
_FACTOR = r"(?:\d{1,15}(?:[.,]\d{0,9})?|[.,]\d{1,9})"
_TERM = re.compile(rf"([-+]*)({_FACTOR}(?:[*x×]{_FACTOR})*)", re.ASCII)
_SUM = re.compile(rf"{_TERM.pattern}(?:(?=[-+]){_TERM.pattern})*[-+]*", re.ASCII)
_THOUSANDS_OR_DECIMALS = re.compile(r"(?<![\d.,])[1-9]\d{0,2},\d{3}(?!\d)")


def short_line(written: object, limit: int) -> str:
    return one_line("" if written is None else str(written)[: limit * 4])[:limit].rstrip()


def paragraphs(written: object) -> str:
    lines = str(written or "")[:_LONGEST_COMMENT].splitlines()
    return "\n".join(short_line(line, _LONGEST_COMMENT) for line in lines).strip()


def read_score(written: str | float | None) -> int | float | None:
    """Reads `12`, `-3`, `21,7`, or a sum such as `78+73-6`. None if nothing is written.

    Raises `ValueError` for what is not certainly a number.
    """
    text = "" if written is None else "".join(str(written).split()).replace("−", "-")
    if not text.strip("+-"):
        return None
    if text.isascii() and text.isdecimal() and len(text) < 15:
        return int(text)
    if len(text) > 500 or not _SUM.fullmatch(text) or _THOUSANDS_OR_DECIMALS.search(text):
        raise ValueError(text)
    total = sum(
        (-1) ** signs.count("-") * math.prod(map(Decimal, re.split("[*x×]", factors)))
        for signs, factors in _TERM.findall(text.replace(",", "."))
    )
    if abs(total) >= _LARGEST:
        raise ValueError(text)
    return int(total) if total == int(total) else float(total)


def score_text(score: float | None) -> str:
    """As `read_score` reads it back."""
    return "" if score is None else format(Decimal(str(score)), "f")
