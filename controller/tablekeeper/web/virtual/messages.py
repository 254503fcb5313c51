"""What the virtual table's page may ask for."""

from typing import Annotated, Literal

from msgspec import Meta

from tablekeeper.api.places import SEATS
from tablekeeper.virtual.session import VirtualSession
from tablekeeper.web.page_connection import PageRequest
from tablekeeper.web.phones import Phones

Words = Annotated[str, Meta(max_length=200)]


class Act(PageRequest, frozen=True):
    line: Words
    """As a script would have it."""


class Hold(PageRequest, frozen=True):
    """The menu button is held down."""


class Move(PageRequest, frozen=True):
    item: Words
    to: Words


class Chore(PageRequest, frozen=True):
    pass


class Answer(PageRequest, frozen=True):
    """An action that has no key."""

    seat: Annotated[int, Meta(ge=SEATS[0], le=SEATS[-1])]
    action: Words


class Choose(PageRequest, frozen=True):
    game: Words
    confirmed: bool = False


class Demo(PageRequest, frozen=True):
    game: Words
    confirmed: bool = False


class Hurry(PageRequest, frozen=True):
    fast: bool


class Stop(PageRequest, frozen=True):
    pass


class Invite(PageRequest, frozen=True):
    phones: Literal["show", "hide", "off"]


Request = Act | Hold | Move | Chore | Answer | Choose | Demo | Hurry | Stop | Invite


def carry_out(session: VirtualSession, phones: Phones, message: Request) -> None:
    if isinstance(message, Invite):
        ways = {"show": phones.turn_on, "hide": phones.join_poster.hide, "off": phones.turn_off}
        ways[message.phones]()
    else:
        _dispatch(session, message)


def _dispatch(session: VirtualSession, message: Request) -> None:
    match message:
        case Act():
            session.act(message.line)
        case Hold():
            session.hold_menu()
        case Move():
            session.move(message.item, message.to)
        case Chore():
            session.do_chore()
        case Answer():
            session.answer(message.seat, message.action)
        case Choose():
            session.choose(message.game, message.confirmed)
        case Demo():
            session.start_demo(message.game, message.confirmed)
        case Hurry():
            session.set_demo_fast(message.fast)
        case Stop():
            session.stop_demo()
