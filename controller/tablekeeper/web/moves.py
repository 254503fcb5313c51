"""What a seat's page asks of the table."""

from typing import Annotated

import segno
from msgspec import Meta

from tablekeeper import engine
from tablekeeper.api.places import Seat
from tablekeeper.engine import Table
from tablekeeper.engine.commands.lobby import ChooseGame
from tablekeeper.engine.commands.match import PausePlay, ResumePlay
from tablekeeper.web.admitted_devices import Device
from tablekeeper.web.page_connection import PageRequest
from tablekeeper.web.permissions import Permissions
from tablekeeper.web.phones import Phones
from tablekeeper.web.protocol import InvitationCard
from tablekeeper.web.refusal import raise_if_refused
from tablekeeper.web.seating import Seating

_LONGEST_TEXT = 10_000


class Sit(PageRequest, frozen=True):
    """Take a seat, or rename one's own. With no name, the seat keeps the one that it has."""

    seat: Seat
    name: str = ""
    leaving: Seat | None = None
    """The seat that its player moves from. Without it, the device plays one more."""


class HandOn(PageRequest, frozen=True):
    seat: Seat


class Dismiss(PageRequest, frozen=True):
    """Its owner has read why the device lost a seat."""


class Answer(PageRequest, frozen=True):
    seat: Seat
    question: str
    answer: str | int
    text: Annotated[str, Meta(max_length=_LONGEST_TEXT)] = ""


class Pause(PageRequest, frozen=True):
    """Says which way, so that two people who pause at once do not cancel out."""

    paused: bool


class Choose(PageRequest, frozen=True):
    game: str
    preset: str | None = None


class Invite(PageRequest, frozen=True):
    """Show the code on the table's display, or take it down."""

    shown: bool = True


class Invitation(PageRequest, frozen=True):
    """Asks for the code, to show on this phone."""


Move = Sit | HandOn | Dismiss | Answer | Pause | Choose | Invite | Invitation


def play(
    table: Table, phones: Phones, may: Permissions, seating: Seating, device: Device, move: Move
) -> object:
    match move:
        case Sit(seat, name, leaving):
            may.check_holds(device, leaving)
            seating.sit(device, seat, name, leaving)
        case HandOn(seat):
            may.check_holds(device, seat)
            seating.hand_on(seat)
        case Dismiss():
            seating.lost.pop(device, None)
        case Answer(seat, question, answer, text):
            may.check_holds(device, seat)
            if table.view.menu:  # from which a game can be ended, and phones turned off
                may.check_player(device)
            raise_if_refused(table.submit(engine.Answer(seat, question, answer, text)))
        case Pause(paused):
            may.check_player(device)
            raise_if_refused(table.submit(PausePlay() if paused else ResumePlay()))
        case Choose(game, preset):
            may.check_seated(device)
            raise_if_refused(table.submit(ChooseGame(game, preset)))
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
