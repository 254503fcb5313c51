"""Scoring a round that was played as on paper: the table asks for the counts and the spaces."""

from msgspec import Struct
from msgspec.structs import replace

from tablekeeper.api.game import Change, Event
from tablekeeper.api.places import Seat
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.signals import Cue
from tablekeeper.api.text import Message, _, ngettext, who
from tablekeeper.games.mediums import rounds, scoring, turns
from tablekeeper.games.mediums.settings import (
    CARDS,
    COLOUR_NAMES,
    COLOUR_TITLES,
    COLOURS,
    DEALT,
    Settings,
)
from tablekeeper.games.mediums.state import COUNT, Entry, State, all_in_the_centre

BY_NAME = "enter"
"""The action by which a page sets any entry. Its text is "COLOUR SEAT VALUE", as in `Entry`."""

_COUNTED = COLOURS[:-1]  # the last colour follows from the others


class Blank(Struct, frozen=True):
    """What an `Entry` is about."""

    colour: str
    seat: Seat


def begin(state: State) -> Change[State]:
    event = Event("tally", _("All cards are played."), cue=Cue.ACCEPTED)
    step = _("the end of round {number}", number=state.round)
    return Change(replace(state, phase="tally"), (event,), step)


def blanks(state: State) -> list[Blank]:
    """What has yet to be entered, in the order of asking."""
    filled = {Blank(entry.colour, entry.seat) for entry in state.entries}
    return [blank for blank in _all_blanks(state) if blank not in filled]


def asked_of(state: State, seat: Seat) -> Blank:
    """After the counts, a seat is asked for its own tokens, and may then help with the others'."""
    return min(blanks(state), key=lambda blank: (blank.seat != COUNT, blank.seat != seat))


def possible_counts(state: State, colour: str) -> range:
    """Those with which the other colours can still make up the cards that were dealt."""
    known = {other: count for other, count in state.counts.items() if other != colour}
    left = DEALT - sum(known.values())
    unknown = sum(CARDS[other] for other in COLOURS if other not in (colour, *known))
    return range(max(0, left - unknown), min(CARDS[colour], left) + 1)


def parse(state: State, text: str, by: Seat) -> Entry:
    colour, *numbers = text.split(" ")
    if len(numbers) == 2 and all(number.isdecimal() and len(number) < 4 for number in numbers):
        seat, value = map(int, numbers)
        if Blank(colour, seat) in _all_blanks(state):
            return Entry(colour, seat, value, by)
    raise Refused(Code.OUT_OF_RANGE, _("Choose a token, then its space."))


def enter(settings: Settings, state: State, entry: Entry) -> Change[State]:
    """The last entry scores the round. One that comes after that scores it again."""
    _check(settings, state, entry)
    if state.round_is_done:
        points = scoring.round_points(settings, state)
        state = replace(state, scores={s: state.scores[s] - points[s] for s in state.seats})
    others = (it for it in state.entries if (it.colour, it.seat) != (entry.colour, entry.seat))
    state = _with_entries(state, (*others, entry))
    event = Event("entry", described(entry), entry.seat or None, Cue.ACCEPTED)
    if blanks(state):
        return Change(state, (event,), named(entry))
    return rounds.finish(settings, Change(replace(state, moves=DEALT), (event,), named(entry)))


def latest(state: State, by: Seat | None) -> Entry | None:
    """Of that seat's entries, or with None of everybody's."""
    return next((entry for entry in reversed(state.entries) if by in (entry.by, None)), None)


def take_back(state: State, by: Seat | None) -> Change[State]:
    if (entry := latest(state, by)) is None:
        raise Refused(Code.WRONG_PHASE, _("You have entered nothing to take back."))
    text = _("Taken back: {entry}.", entry=named(entry))
    event = Event("taken-back", text, cue=Cue.ACCEPTED, announce=True)
    others = tuple(other for other in state.entries if other != entry)
    return Change(_with_entries(state, others), (event,), _("the taking back"))


def described(entry: Entry) -> Message:
    if entry.seat == COUNT:
        colour = COLOUR_TITLES[entry.colour]
        return ngettext(
            "{colour}: {count} card", "{colour}: {count} cards", entry.value, colour=colour
        )
    player, colour = who(entry.seat), COLOUR_NAMES[entry.colour]
    return ngettext(
        "{player} is on {colour} {space}.",
        "{player} are on {colour} {space}.",
        player=player,
        colour=colour,
        space=entry.value,
    )


def named(entry: Entry) -> Message:
    colour = COLOUR_NAMES[entry.colour]
    if entry.seat == COUNT:
        return _("the count of {colour}", colour=colour)
    return _("{player}'s {colour} space", player=who(entry.seat), colour=colour)


def _all_blanks(state: State) -> list[Blank]:
    spaces = [Blank(colour, seat) for seat in state.seats for colour in COLOURS]
    return [Blank(colour, COUNT) for colour in _COUNTED] + spaces


def _check(settings: Settings, state: State, entry: Entry) -> None:
    if entry.seat != COUNT:
        turns.check_space(settings.boards[entry.colour], state, entry.seat, entry.value)
    elif entry.value not in (counts := possible_counts(state, entry.colour)):
        advice = _(
            "{colour} can only have {fewest} to {most} cards. Count again.",
            colour=COLOUR_TITLES[entry.colour],
            fewest=counts[0],
            most=counts[-1],
        )
        raise Refused(Code.OUT_OF_RANGE, advice)


def _with_entries(state: State, entries: tuple[Entry, ...]) -> State:
    tokens = all_in_the_centre(state.seats)
    for entry in entries:
        if entry.seat != COUNT:
            tokens[entry.colour][entry.seat] = entry.value
    return replace(state, entries=entries, tokens=tokens)
