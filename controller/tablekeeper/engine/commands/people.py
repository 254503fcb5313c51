"""Saying who sits where, and keeping the list of people. Naming a seat never renames a person."""

import itertools
from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from tablekeeper.api.names import NAME_LIMIT, TEAM_LIMIT, name_key, tidy_name
from tablekeeper.api.places import PIECE, SEATS, Seat
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.signals import Cue
from tablekeeper.api.text import _, name_of
from tablekeeper.engine.commands import Command, Move
from tablekeeper.engine.roster import ids_of
from tablekeeper.engine.session import Session
from tablekeeper.errors import BadInput
from tablekeeper.records import people
from tablekeeper.records.model import Person, new_id

_TOO_MANY = _("A team has at most {most} people.", most=TEAM_LIMIT)


class Someone(Struct, frozen=True):
    """A known person, or with no id that the table knows, whoever goes by that name."""

    name: str
    id: str = ""


class SeatPeople(Command, frozen=True):
    """In a running game they take the seat over, with its score and its result."""

    seat: Seat
    team: tuple[Someone, ...]

    def run(self, session: Session) -> None:
        if len(self.team) > TEAM_LIMIT:
            raise Refused(Code.OUT_OF_RANGE, _TOO_MANY)
        team = _identify(session, self.team, self.seat)
        for person in team:
            if session.roster.seat_of(person.id) != self.seat:
                _check_not_playing(session, person)
        _remember(session, team)
        session.lobby = session.lobby.seat(self.seat, ids_of(team))
        if self.seat in session.seats_in_play:
            session.enter_in_match(self.seat)


class BringPiece(Command, frozen=True):
    """A piece joins a seat, and its owner moves there."""

    seat: Seat
    piece: str

    def run(self, session: Session) -> None:
        owner = people.owner_of(session.records, self.piece)
        if owner and session.roster.seat_of(owner.id) != self.seat:
            session.lobby = session.lobby.seat(self.seat, (owner.id,))
        session.lobby = session.lobby.join(self.seat)
        session.notices.sound(Cue.ACCEPTED, self.seat)


class DealTeams(Move, frozen=True):
    """The teams take the seats that those people had, and then free ones."""

    present: tuple[Someone, ...]
    teams: int

    def run(self, session: Session) -> None:
        session.check_in_the_lobby()
        if len(self.present) > TEAM_LIMIT * min(self.teams, len(SEATS)):
            raise Refused(Code.OUT_OF_RANGE, _TOO_MANY)
        present = _identify(session, self.present, None)
        if len(present) < self.teams:
            raise Refused(Code.OUT_OF_RANGE, _("Tick more people, or choose fewer teams."))
        before, lobby = session.lobby, session.lobby.without(ids_of(present))
        if len(lobby.free) < self.teams:
            raise Refused(Code.PLAYER_COUNT, _("There are too few free seats for so many teams."))
        _remember(session, present)
        chance = session.equipment.world.chance
        shuffled = [present.pop(chance(left)) for left in range(len(present), 0, -1)]
        seats = sorted(lobby.free, key=lambda seat: seat not in before.seats)[: self.teams]
        for place, seat in enumerate(seats):
            lobby = lobby.seat(seat, ids_of(shuffled[place :: self.teams])).join(seat)
        session.lobby = lobby
        session.notices.sound(Cue.ACCEPTED)
        session.notices.say(_("The teams are dealt."))


class GivePiece(Command, frozen=True):
    """To whoever goes by that name, or with none, to nobody."""

    piece: str
    name: str

    def run(self, session: Session) -> None:
        records, owner = session.records, None
        if name := tidy_name(self.name):
            owner = people.called(records, name) or Person(new_id(), name)
        former = people.owner_of(records, self.piece)
        people.give_piece(records, self.piece, owner)
        if former and not session.roster.seat_of(former.id):
            people.forget_if_a_slip(records, former.id)


class EditPerson(Move, frozen=True, tag="editperson"):
    person: str
    name: str
    piece: Annotated[int, Meta(ge=1, le=PIECE.count)] | None = None

    def run(self, session: Session) -> None:
        records, person = session.records, _known(session, self.person)
        name = checked_name(self.name)
        if name_key(name) != name_key(person.name) and people.called(records, name):
            advice = _(
                "Somebody is called {name} already. Merge them, or choose another name.", name=name
            )
            raise Refused(Code.OUT_OF_RANGE, advice)
        records.put(person := replace(person, name=name, piece=None))
        if self.piece:
            people.give_piece(records, PIECE.things[self.piece - 1], person)


class MergePeople(Move, frozen=True, tag="mergepeople"):
    """The plays of `person` count for `into` from now on."""

    person: str
    into: str

    def run(self, session: Session) -> None:
        person, into = _known(session, self.person), _known(session, self.into)
        if person == into:
            return
        if session.roster.seat_of(into.id):
            _check_not_playing(session, person)
            session.lobby = session.lobby.without([person.id])
        people.merge(session.records, person, into)
        session.seating.newcomers -= {person.id, into.id}


class RemovePerson(Move, frozen=True, tag="removeperson"):
    """Their plays stay, unnamed."""

    person: str

    def run(self, session: Session) -> None:
        person = _known(session, self.person)
        _check_not_playing(session, person)
        session.lobby = session.lobby.without([person.id])
        people.remove(session.records, person)


def _identify(session: Session, wanted: Sequence[Someone], seat: Seat | None) -> list[Person]:
    """Who they are. A name that sits at another seat is a newcomer's, who becomes "Sam 2"."""
    records, others = session.records, [each for each in SEATS if each != seat]
    known = [records.person(each.id) for each in wanted]
    elsewhere = (person for each in others for person in session.roster.sitting.get(each, ()))
    taken = {name_key(person.name) for person in (*elsewhere, *filter(None, known))}
    taken |= {name_key(name_of(each, {})) for each in others}

    def by_name(typed: str) -> Person:
        name = _distinct(checked_name(typed), taken)
        taken.add(name_key(name))
        return people.called(records, name) or Person(new_id(), name)

    found = (person or by_name(each.name) for each, person in zip(wanted, known, strict=True))
    return list(dict.fromkeys(found))


def _distinct(name: str, taken: set[str]) -> str:
    numbered = (f"{name[: NAME_LIMIT - len(str(n)) - 1].rstrip()} {n}" for n in itertools.count(2))
    return next(each for each in itertools.chain([name], numbered) if name_key(each) not in taken)


def checked_name(typed: str) -> str:
    """Tidied, or else refused."""
    try:
        name = tidy_name(typed)
    except BadInput:
        advice = _("A name has at most {most} letters. Shorten it.", most=NAME_LIMIT)
        raise Refused(Code.OUT_OF_RANGE, advice) from None
    if not name:
        raise Refused(Code.NOTHING_TYPED, _("That name is blank. Type some letters."))
    return name


def _remember(session: Session, team: Iterable[Person]) -> None:
    for person in team:
        if person.id not in session.records.people:
            session.records.put(person)


def _known(session: Session, person_id: str) -> Person:
    if (person := session.records.person(person_id)) is None:
        raise Refused(Code.OUT_OF_RANGE, _("The table no longer knows that person."))
    return person


def _check_not_playing(session: Session, person: Person) -> None:
    if (seat := session.roster.seat_of(person.id)) and seat in session.seats_in_play:
        advice = _(
            "{name} is playing in seat {number}. Wait until the game is over.",
            name=person.name,
            number=seat,
        )
        raise Refused(Code.WRONG_PHASE, advice)
