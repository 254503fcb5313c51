"""What the table has to say by sound and light. How it sounds is up to `screens`."""

from enum import StrEnum

from msgspec import Struct

from tablekeeper.api.places import Seat


class Cue(StrEnum):
    CLICK = "click"
    CHIRP = "chirp"
    ACCEPTED = "accepted"
    REFUSED = "refused"
    WARNING = "warning"
    YOUR_TURN = "your-turn"
    CHALLENGED = "challenged"
    TICK = "tick"
    TIME_UP = "time-up"
    GO = "go"
    SHOUT = "shout"
    SURPRISE = "surprise"
    ROLL = "roll"
    WIN = "win"


class Signal(Struct, frozen=True):
    cue: Cue
    seat: Seat | None = None
    """The seat that it concerns, if any."""


class Light(StrEnum):
    """What a seat's LED says for as long as it is so."""

    OFF = "off"
    READY = "ready"
    WAITED_FOR = "waited-for"
    CHALLENGED = "challenged"
    OVERDUE = "overdue"
    REFUSED = "refused"
    WINNER = "winner"
