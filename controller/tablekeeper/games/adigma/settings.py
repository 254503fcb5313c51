"""Adigma's house rules: the hourglass, and the surprise under each square."""

from msgspec import Struct

from tablekeeper.api.places import SEATS, Seat
from tablekeeper.api.section import Section
from tablekeeper.api.text import Message, _, any_of, sentences, verbatim
from tablekeeper.errors import quoted, suggestion

LONGEST_GLASS = 3600
MOST_SQUARES = 99
LARGEST_AMOUNT = 999
LONGEST_SAYING = 200

DEFAULT_SQUARES = (
    *("double", "double", "halve", "gain 2", "gain 2", "gain 3", "lose 2", "lose 2"),
    *("back 2", "back 2", "back 3", "back 3", "forward 2", "forward 2", "forward 3", "origin"),
    *("nothing", "nothing", "nothing", "nothing"),
)

# Translators: a host types these words to list the squares, one a line, such as "gain 2".
_WORDS = {
    "double": _("double"),
    "halve": _("halve"),
    "origin": _("origin"),
    "nothing": _("nothing"),
    "gain": _("gain"),
    "lose": _("lose"),
    "back": _("back"),
    "forward": _("forward"),
    "say": _("say"),
}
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
    seconds = section.integer(
        "hourglass_seconds",
        30,
        1,
        LONGEST_GLASS,
        label=_("Hourglass, in seconds"),
        hint=_("How long a challenged player may keep the envelope."),
    )
    track_envelopes = section.flag(
        "track_envelopes",
        True,
        label=_("Track who holds each envelope"),
        hint=_("Without this, one tap turns the glass and one shouts."),
    )
    extra_seconds = section.by_seat(
        "extra_seconds",
        {},
        SEATS,
        0,
        LONGEST_GLASS,
        label=_("Extra seconds for some seats"),
        hint=_("A longer glass, for a child."),
    )
    return Settings(seconds, _read_squares(section), track_envelopes, extra_seconds)


def _read_squares(section: Section) -> tuple[Surprise, ...]:
    kinds = any_of([*(_WORDS[kind] for kind in _PLAIN), *map(_with_amount, _WITH_AMOUNT)])
    hint = _(
        "One a line, by printed number: {kinds}, or {say} and your own words.",
        kinds=kinds,
        say=_WORDS["say"],
    )
    lines = section.texts("squares", DEFAULT_SQUARES, label=_("Squares"), hint=hint, words=_WORDS)
    if not 1 <= len(lines) <= MOST_SQUARES:
        reason = _("lists {count} squares. List 1 to {most}.", count=len(lines), most=MOST_SQUARES)
        section.refuse("squares", reason)
    squares = []
    for number, line in enumerate(lines, start=1):
        square = _surprise(line)
        if isinstance(square, Message):
            in_a_file = verbatim(f"has {quoted(line)} as square {number}.")
            slip = in_a_file.on_pages(_("has a mistake in line {number}.", number=number))
            section.refuse("squares", sentences(slip, square), number)
        squares.append(square)
    return tuple(squares)


def _surprise(line: str) -> Surprise | Message:
    """What a line stands for, or else how to fix it."""
    word, *words = line.split() or [""]
    kind, rest = word.lower(), " ".join(words)
    if kind in _PLAIN:
        return _('Write just "{word}".', word=_WORDS[kind]) if rest else Surprise(kind)
    if kind in _WITH_AMOUNT:
        if rest.isdecimal() and len(rest) < 10 and 1 <= int(rest) <= LARGEST_AMOUNT:
            return Surprise(kind, int(rest))
        return _(
            'Give an amount from 1 to {most}, such as "{example}".',
            most=LARGEST_AMOUNT,
            example=_with_amount(kind),
        )
    if kind == "say":
        if 1 <= len(rest) <= LONGEST_SAYING:
            return Surprise(kind, text=rest)
        return _(
            'Follow "{word}" with a text of up to {most} letters.',
            word=_WORDS[kind],
            most=LONGEST_SAYING,
        )
    on_pages = _("Begin it with {words}.", words=any_of(_WORDS.values()))
    return verbatim(suggestion(word, _WORDS)).on_pages(on_pages)


def _with_amount(kind: str) -> Message:
    return sentences(_WORDS[kind], verbatim("2"))
