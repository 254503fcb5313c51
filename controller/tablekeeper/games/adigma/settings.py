"""Adigma's house rules: the hourglass, and the surprise under each square."""

from msgspec import Struct

from tablekeeper.api.places import SEATS, Seat
from tablekeeper.errors import quoted, suggestion
from tablekeeper.settings.section import Section

LONGEST_GLASS = 3600
MOST_SQUARES = 99
LARGEST_AMOUNT = 999
LONGEST_SAYING = 200

DEFAULT_SQUARES = (
    *("double", "double", "halve", "gain 2", "gain 2", "gain 3", "lose 2", "lose 2"),
    *("back 2", "back 2", "back 3", "back 3", "forward 2", "forward 2", "forward 3", "origin"),
    *("nothing", "nothing", "nothing", "nothing"),
)

_PLAIN = ("double", "halve", "origin", "nothing")
_WITH_AMOUNT = ("gain", "lose", "back", "forward")


class Surprise(Struct, frozen=True):
    kind: str
    amount: int = 0
    text: str = ""
    """What a `say` square says."""


class Settings(Struct, frozen=True):
    hourglass_seconds: int
    squares: tuple[Surprise, ...]
    """By printed number, from 1."""
    track_envelopes: bool
    """False is the light way: the table does not know who holds what."""
    extra_seconds: dict[Seat, int]
    """Added to the glass while that seat is the known holder."""

    @property
    def destination(self) -> int:
        return len(self.squares) + 1


def read_settings(section: Section) -> Settings:
    seconds = section.integer("hourglass_seconds", 30, 1, LONGEST_GLASS)
    track_envelopes = section.flag("track_envelopes", True)
    extra_seconds = section.by_seat("extra_seconds", {}, SEATS, 0, LONGEST_GLASS)
    lines = section.texts("squares", DEFAULT_SQUARES)
    if not 1 <= len(lines) <= MOST_SQUARES:
        section.refuse("squares", f"lists {len(lines)} squares. List 1 to {MOST_SQUARES}.")
    squares = []
    for number, line in enumerate(lines, start=1):
        try:
            squares.append(_surprise(line))
        except ValueError as fix:
            section.refuse("squares", f"has {quoted(line)} as square {number}. {fix}")
    return Settings(seconds, tuple(squares), track_envelopes, extra_seconds)


def _surprise(line: str) -> Surprise:
    word, *words = line.split() or [""]
    kind, rest = word.lower(), " ".join(words)
    if kind in _PLAIN:
        if rest:
            raise ValueError(f'Write just "{kind}".')
        return Surprise(kind)
    if kind in _WITH_AMOUNT:
        if not (rest.isdecimal() and len(rest) < 10 and 1 <= int(rest) <= LARGEST_AMOUNT):
            raise ValueError(f'Give an amount from 1 to {LARGEST_AMOUNT}, such as "{kind} 2".')
        return Surprise(kind, int(rest))
    if kind == "say":
        if not 1 <= len(rest) <= LONGEST_SAYING:
            raise ValueError(f'Follow "say" with a text of up to {LONGEST_SAYING} letters.')
        return Surprise(kind, text=rest)
    raise ValueError(suggestion(word, (*_PLAIN, *_WITH_AMOUNT, "say")))
