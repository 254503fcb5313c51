"""What the seat's page asks of the table."""

from collections.abc import Set
from functools import partial

from tablekeeper.api.names import tidy_name
from tablekeeper.api.places import Seat
from tablekeeper.api.signals import Cue
from tablekeeper.engine.dispatcher import Refusal
from tablekeeper.engine.session import Session
from tablekeeper.engine.table import Table
from tablekeeper.errors import BadInput
from tablekeeper.web import permissions
from tablekeeper.web.admitted_devices import Device
from tablekeeper.web.page_connection import PageRequest
from tablekeeper.web.phones import Phones


class Sit(PageRequest, frozen=True):
    """Take a seat, or rename one's own. With no name, the seat keeps the one that it has."""

    seat: Seat
    name: str = ""


class HandOn(PageRequest, frozen=True):
    seat: Seat


class Answer(PageRequest, frozen=True):
    seat: Seat
    question: str
    answer: str | int


class Pause(PageRequest, frozen=True):
    """Says which way, so that two people who pause at once do not cancel out."""

    paused: bool


class Invite(PageRequest, frozen=True):
    shown: bool = True


Move = Sit | HandOn | Answer | Pause | Invite


def play(phones: Phones, device: Device, move: Move, present: Set[Device]) -> None:
    table = phones.table
    match move:
        case Sit(seat, name):
            permissions.check_may_sit(phones, device, seat, present)
            _sit(phones, device, seat, tidy_name(name))
        case HandOn(seat):
            permissions.check_holds(phones, device, seat)
            phones.free(seat)
        case Answer(seat, question, answer):
            permissions.check_holds(phones, device, seat)
            heed(table.answer(seat, question, answer))
        case Pause(paused):
            permissions.check_seated(phones, device)
            table.order(table.session.pause if paused else table.session.resume)
        case Invite(shown):
            permissions.check_seated(phones, device)
            (phones.turn_on if shown else phones.join_poster.hide)()


def heed(refusal: Refusal | None) -> None:
    if refusal:
        raise BadInput(refusal.advice)


def _sit(phones: Phones, device: Device, seat: Seat, name: str) -> None:
    table = phones.table
    if phones.guests.seats.get(seat) != device:
        phones.seat(device, seat)
        table.order(partial(_arrive, table, table.session, seat), seat)
    if name:
        table.rename(seat, name)


def _arrive(table: Table, session: Session, seat: Seat) -> None:
    table.notices.sound(Cue.ACCEPTED, seat)
    if session.match is None:
        session.lobby = session.lobby.join(seat)
    elif seat in session.lobby.seats:
        table.notices.say(f"A phone now plays seat {seat}.")
