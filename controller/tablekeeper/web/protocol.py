"""What the table tells its pages, besides the view. The pages' types are made from these."""

from typing import Any

from msgspec import Struct

from tablekeeper.api.places import Seat
from tablekeeper.api.text import Text
from tablekeeper.engine.commands.people import Someone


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


class Sitting(Struct, frozen=True):
    name: str
    people: list[Someone]


class Company(ToPage, frozen=True):
    """Who is at the table. It can be long and seldom changes, so it is no part of the view."""

    sitting: dict[Seat, Sitting]
    """Who sits where now. After a game, the view still names those who played each seat."""
    teams: dict[Seat, list[str]]
    """The members of each team that the view names."""


class You(ToPage, frozen=True):
    """What one device is, and may do."""

    here: bool
    seats: tuple[Seat, ...]
    next_game: tuple[Seat, ...]
    """Those of its seats that wait for the next game."""
    barred: dict[Seat, Barred | None]
    away: tuple[Seat, ...]
    """The seats whose phones are not connected."""
    lost: Text | None
    """Why it no longer has some seats."""
    referee: bool
    has_referee: bool
    asking: Text | None
    """While the table asks for a press on its behalf: how to give one."""
    denied: Text | None
    """Once that is over: why it came to nothing."""
    not_judge: Text | None
    """Why it may not use the Judge's page."""
    may_pause: bool
    phones_on: bool
    inviting: bool


class JudgeInfo(ToPage, frozen=True, tag="judge"):
    """What only the Judge's page knows."""

    boxes: list[str]
    """Those that have a tag."""
    can_enrol: bool
    enrolling: str | None
    """The box whose tag the table is waiting for."""
    people: int
    """Changes with the list of people, so that the page fetches it again."""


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


class KnownPerson(Struct, frozen=True):
    id: str
    name: str
    piece: int | None
    last_played: int | None


class PeopleList(Struct, frozen=True):
    people: list[KnownPerson]
    more: int


TO_PAGES = (Company, PeopleList, Hello, You, JudgeInfo, GameEvent, InvitationCard)
