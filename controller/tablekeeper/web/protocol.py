"""What the table tells its pages, besides the view. The pages' types are made from these."""

from typing import Any

from msgspec import Struct

from tablekeeper.api.game import Rules
from tablekeeper.api.places import Seat
from tablekeeper.api.text import Text


class ToPage(Struct, frozen=True, tag_field="type", tag=str.lower):
    """A message to a page, named by `type`."""


class Hello(ToPage, frozen=True):
    version: str
    now: float
    tunes: Any
    blinks: Any
    pages: list[str]
    """The games that have a `pages.js`."""


class Barred(Struct, frozen=True):
    """Why a device cannot take a seat."""

    text: Text
    until: float | None = None
    """When it can, if it need only wait."""


class LostSeat(Struct, frozen=True):
    seat: Seat
    text: Text


class You(ToPage, frozen=True):
    """What one device is, and may do."""

    here: bool
    seats: tuple[Seat, ...]
    next_game: tuple[Seat, ...]
    """Those of its seats that wait for the next game."""
    barred: dict[Seat, Barred | None]
    away: tuple[Seat, ...]
    """The seats whose phones are not connected."""
    lost: LostSeat | None
    referee: bool
    has_referee: bool
    asking_to_referee: bool
    not_judge: Text | None
    """Why it may not use the Judge's page."""
    may_pause: bool
    phones_on: bool
    inviting: bool


class JudgeInfo(ToPage, frozen=True, tag="judge"):
    """What only the Judge's page knows."""

    rules: dict[str, Rules]
    """Each game's, from the settings file."""
    changes: dict[str, Rules]
    """The house rules that lie over those."""
    boxes: dict[str, list[str]]
    """Each game's presets that have a tag."""
    can_enrol: bool
    enrolling: tuple[str, str] | None
    """The game and the preset whose tag the table is waiting for."""
    strikes: int
    """Goes up whenever a past game is struck or put back, so that pages fetch history again."""
    presets: dict[str, dict[str, Rules]]
    """What each preset of each game sets, the host's own too."""


class GameEvent(ToPage, frozen=True, tag="event"):
    kind: str
    text: Text
    seat: Seat | None
    announce: bool
    detail: dict[str, Any]
    at: float


class InvitationCard(Struct, frozen=True):
    """What one phone shows to the next."""

    address: str
    code: str
    qr: str
    """A picture, as a data URL."""


TO_PAGES = (Hello, You, JudgeInfo, GameEvent, InvitationCard)
