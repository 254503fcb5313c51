"""An event in the public form that `/api/events` and MQTT give to other programs."""

from typing import Any

from msgspec import Struct

from tablekeeper.api.game import Event
from tablekeeper.api.names import printable
from tablekeeper.api.places import Seat
from tablekeeper.api.text import name_of
from tablekeeper.engine import Table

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

# The seats' hues on the pages and on paper, as strong as a lamp needs them.
_COLOURS: dict[Seat, tuple[int, int, int]] = {
    1: (255, 90, 0),
    2: (170, 0, 255),
    3: (0, 255, 90),
    4: (0, 130, 255),
    5: (255, 190, 40),
}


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
        colour=_COLOURS.get(seat or 0),
        text=words(event.text),
        detail=event.detail,
    )
