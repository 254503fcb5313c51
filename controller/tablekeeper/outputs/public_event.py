"""An event in the public form that `/api/events` and MQTT give to other programs."""

from typing import Any

from msgspec import Struct

from tablekeeper.api.game import Event
from tablekeeper.api.names import printable
from tablekeeper.api.places import Seat
from tablekeeper.api.text import name_of
from tablekeeper.engine import Table
from tablekeeper.seats import LOOKS

NAMES = (
    "game-started",
    "turn",
    "challenge",
    "time-up",
    "roll",
    "shout",
    "score",
    "winner",
    "pause",
    "resume",
    "fault",
)
"""The events that will keep their names and meanings. Each game has others of its own."""


class PublicEvent(Struct, frozen=True):
    event: str
    game: str
    seat: Seat | None
    player: str | None
    colour: tuple[int, int, int] | None
    """The seat's, as red, green and blue."""
    text: str
    """In the table's language."""
    detail: dict[str, Any]


def public_event(table: Table, event: Event) -> PublicEvent:
    words, seat = table.shown.wording(for_pages=True), event.seat
    return PublicEvent(
        event=printable(event.kind),
        game=table.view.game,
        seat=seat,
        player=name_of(seat, words.names) if seat else None,
        colour=LOOKS[seat].as_light if seat in LOOKS else None,
        text=words(event.text),
        detail=event.detail,
    )
