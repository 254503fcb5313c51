"""The steps and events that read the same in every game."""

from collections.abc import Iterable

from msgspec.structs import replace

from tablekeeper.api.game import Change, Event, Row, S
from tablekeeper.api.places import Seat
from tablekeeper.api.signals import Cue
from tablekeeper.api.text import Text, _, ngettext, who


def followed(change: Change[S], state: S, *events: Event) -> Change[S]:
    """The same step, with what came of it by itself."""
    return replace(change, state=state, events=(*change.events, *events))


def wins(seats: Iterable[Seat]) -> list[Event]:
    return [
        Event("win", ngettext("{player} wins.", "{player} win.", player=who(seat)), seat, Cue.WIN)
        for seat in seats
    ]


def ended(state: S) -> Change[S]:
    return Change(state, (Event("ended", _("The game is ended.")),), _("the ending"))


def corrected(state: S, seat: Seat, score: int, row: Row | None, text: Text = "") -> Change[S]:
    """`text` is for a correction of something else than a score that all may know."""
    text = text or _("{player}'s score is corrected to {score}.", player=who(seat), score=score)
    step = _("the correction for {player}", player=who(seat))
    return Change(state, (Event("corrected", text, seat),), step, row=row)
