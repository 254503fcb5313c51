"""What a seat's page asks of the table."""

from typing import Annotated

import segno
from msgspec import Meta

from tablekeeper import engine
from tablekeeper.api.names import Typed
from tablekeeper.api.places import Seat
from tablekeeper.engine import Table
from tablekeeper.engine.commands.lobby import ChooseGame
from tablekeeper.engine.commands.match import PausePlay, ResumePlay
from tablekeeper.engine.commands.people import Someone
from tablekeeper.engine.commands.rulings import AdmitLatecomer, GiveRuling
from tablekeeper.web.admitted_devices import Device
from tablekeeper.web.page_connection import PageRequest
from tablekeeper.web.permissions import Permissions
from tablekeeper.web.phones import Phones
from tablekeeper.web.protocol import InvitationCard
from tablekeeper.web.refusal import raise_if_refused
from tablekeeper.web.seating import Seating

Team = Annotated[tuple[Someone, ...], Meta(max_length=1000)]


class Sit(PageRequest, frozen=True):
    """Take a seat, or with none the first free one, or say who sits at one's own."""

    seat: Seat | None = None
    name: str | None = None
    people: Team = ()
    """With neither these nor a typed `name`, the seat keeps those that it has."""
    replacing: bool = False
    """In a game, they take the result too, and do not just play for the seat's people."""


class MoveTo(PageRequest, frozen=True):
    seat: Seat
    leaving: Seat


class Deal(PageRequest, frozen=True):
    people: Team
    teams: Annotated[int, Meta(ge=2)]


class HandOn(PageRequest, frozen=True):
    seat: Seat


class Dismiss(PageRequest, frozen=True):
    """Its owner has read why the device lost a seat."""


class Answer(PageRequest, frozen=True):
    seat: Seat
    question: str
    answer: str | int
    text: Typed = ""


class Pause(PageRequest, frozen=True):
    """Says which way, so that two people who pause at once do not cancel out."""

    paused: bool


class Invite(PageRequest, frozen=True):
    """Show the code on the table's display, or take it down."""

    shown: bool = True


class Invitation(PageRequest, frozen=True):
    """Asks for the code, to show on this phone."""


SeatMove = Sit | MoveTo | Deal | HandOn | Dismiss
Move = Answer | GiveRuling | AdmitLatecomer | Pause | ChooseGame | Invite | Invitation


def take_seats(seating: Seating, may: Permissions, device: Device, move: SeatMove) -> Seat | None:
    match move:
        case Sit(seat, name, people, replacing):
            return seating.sit(device, seat, people if name is None else [Someone(name)], replacing)
        case MoveTo(seat, leaving):
            may.check_holds(device, leaving)
            seating.move(device, leaving, seat)
        case Deal(people, teams):
            may.check_judge(device)
            seating.deal(device, people, teams)
        case HandOn(seat):
            may.check_holds(device, seat)
            seating.hand_on(seat)
        case Dismiss():
            seating.lost.pop(device, None)
    return None


def play(table: Table, phones: Phones, may: Permissions, device: Device, move: Move) -> object:
    match move:
        case Answer(seat, question, answer, text):
            may.check_holds(device, seat)
            if table.view.menu:  # from which a game can be ended, and phones turned off
                may.check_player(device)
            raise_if_refused(table.submit(engine.Answer(seat, question, answer, text)))
        case GiveRuling():
            may.check_rules(device)
            raise_if_refused(table.submit(move))
        case AdmitLatecomer(seat, name=name):
            may.check_admits(device, seat, naming=bool(name.strip()))
            raise_if_refused(table.submit(move))
        case Pause(paused):
            may.check_player(device)
            raise_if_refused(table.submit(PausePlay() if paused else ResumePlay()))
        case ChooseGame():
            may.check_seated(device)
            raise_if_refused(table.submit(move))
        case Invite(shown):
            may.check_player(device)  # it can pause the game
            (phones.turn_on if shown else phones.join_poster.hide)()
        case Invitation():
            may.check_seated(device)
            return _invitation_card(phones)
    return None


def _invitation_card(phones: Phones) -> InvitationCard:
    invitation = phones.invitation()
    picture = segno.make_qr(invitation.url).svg_data_uri(omitsize=True, light="#fff")
    return InvitationCard(invitation.address, invitation.code, picture)
