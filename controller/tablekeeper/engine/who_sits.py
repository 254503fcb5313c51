"""Saying who sits at a seat with only a keypad: one of the people who played most recently."""

from functools import partial

from tablekeeper.api.gestures import Gesture, Key
from tablekeeper.api.places import SEATS, Seat
from tablekeeper.api.signals import Cue
from tablekeeper.api.text import _, verbatim, who
from tablekeeper.devices.readings import KEYPAD
from tablekeeper.engine.commands.people import SeatPeople, Someone
from tablekeeper.engine.dialog import Dialog, ListDialog, Option
from tablekeeper.engine.session import Session
from tablekeeper.records.model import Person
from tablekeeper.records.people import known, most_recent

_NAMES_A_PAGE = 9


def offer(session: Session, seat: Seat) -> None:
    """Tell somebody who has just joined, if there is a keypad to choose with."""
    has_keys = any(each.part == KEYPAD for each in session.sensing.enrolment.bindings())
    if has_keys and seat not in session.names and _anybody_to_choose(session):
        session.notices.say(_("Press * to choose your name."), seat=seat)


def opened_by(session: Session, gesture: Gesture) -> bool:
    match gesture:
        case Key(seat, "*", shared) if not session.dialog and _anybody_to_choose(session):
            session.notices.clear()
            session.dialog = _first_dialog(session, None if shared else seat)
            return True
    return False


def _first_dialog(session: Session, seat: Seat | None) -> Dialog | None:
    """With no seat, it is for the keypad in the middle, which asks whose."""
    seats = [seat] if seat else session.lobby.seats or SEATS[:1]
    if len(seats) == 1:
        return _names(session, seats[0])
    options = [
        Option(str(seat), who(seat), partial(_names, session, seat), who="table") for seat in seats
    ]
    return ListDialog(_("Which seat?"), options)


def _names(session: Session, seat: Seat, first: int = 0) -> Dialog | None:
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
        more = partial(_names, session, seat, following)
        options.append(Option("0", _("More names"), more, who="table"))
    names = ListDialog(_("Who is in seat {number}?", number=seat), options)
    names.seat = seat
    return names


def _anybody_to_choose(session: Session) -> bool:
    return any(not session.roster.seat_of(person.id) for person in known(session.records))
