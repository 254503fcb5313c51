"""Saying who sits at a seat with only a keypad: one of the people who played most recently."""

from functools import partial

from tablekeeper.api.places import SEATS, Seat
from tablekeeper.api.signals import Cue
from tablekeeper.api.text import _, verbatim, who
from tablekeeper.engine.commands.people import SeatPeople, Someone
from tablekeeper.engine.dialog import Dialog, ListDialog, Option
from tablekeeper.engine.session import Session
from tablekeeper.records.model import Person
from tablekeeper.records.people import known, most_recent

_NAMES_A_PAGE = 9


def anybody_to_choose(session: Session) -> bool:
    return any(not session.roster.seat_of(person.id) for person in known(session.records))


def which_seat(session: Session) -> Dialog | None:
    """For the keypad in the middle."""
    seats = session.lobby.seats or SEATS
    if len(session.lobby.seats) < 2:
        return who_sits(session, seats[0])
    options = [
        Option(str(seat), who(seat), partial(who_sits, session, seat), who="table")
        for seat in seats
    ]
    return ListDialog(_("Which seat?"), options)


def who_sits(session: Session, seat: Seat, first: int = 0) -> Dialog | None:
    def sit(person: Person) -> None:
        SeatPeople(seat, (Someone(person.name, person.id),)).run(session)
        session.lobby = session.lobby.join(seat)
        session.notices.sound(Cue.ACCEPTED, seat)

    people = [each for each in most_recent(session.records) if not session.roster.seat_of(each.id)]
    following = first + _NAMES_A_PAGE
    options = [
        Option(str(key), verbatim(person.name), partial(sit, person), who="table")
        for key, person in enumerate(people[first:following], start=1)
    ]
    if not options:  # they have all sat down meanwhile
        return None
    if people[following:]:
        more = partial(who_sits, session, seat, following)
        options.append(Option("0", _("More names"), more, who="table"))
    dialog = ListDialog(_("Who is in seat {number}?", number=seat), options)
    dialog.seat = seat
    return dialog
