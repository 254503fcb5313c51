"""What pages may ask about the people whom the table knows, and change."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta

from tablekeeper.api.places import split
from tablekeeper.engine import Table
from tablekeeper.engine.commands.people import EditPerson, MergePeople, RemovePerson, Someone
from tablekeeper.records import people
from tablekeeper.records.model import Person
from tablekeeper.web.admitted_devices import Device
from tablekeeper.web.guard import Guard
from tablekeeper.web.page_connection import PageRequest
from tablekeeper.web.permissions import Permissions
from tablekeeper.web.protocol import KnownPerson, PeopleList
from tablekeeper.web.refusal import raise_if_refused

MOST_OFFERED = 24
MOST_LISTED = 100

Search = Annotated[str, Meta(max_length=1000)]


class FindPeople(PageRequest, frozen=True):
    """Asks for names to tap. `first` is whoever used that phone last."""

    search: Search = ""
    first: Someone | None = None


class ListPeople(PageRequest, frozen=True):
    search: Search = ""


AboutPeople = FindPeople | ListPeople | EditPerson | MergePeople | RemovePerson


class PeopleRequests:
    def __init__(self, table: Callable[[], Table], permissions: Permissions, guard: Guard) -> None:
        self._table = table
        self._permissions = permissions
        self._guard = guard

    def answer(self, device: Device, request: AboutPeople) -> object:
        if isinstance(request, FindPeople):
            return self._offers(request)
        self._permissions.check_judge(device)
        if isinstance(request, ListPeople):
            found = self._found(request.search)
            return PeopleList([*map(_listed, found[:MOST_LISTED])], len(found[MOST_LISTED:]))
        self._guard.check(device)
        raise_if_refused(self._table().submit(request))
        return None

    def _offers(self, request: FindPeople) -> list[Someone]:
        """A phone's owner is offered even if the table has forgotten them, for want of a play."""
        found, records = self._found(request.search)[:MOST_OFFERED], self._table().records
        offers = [Someone(each.name, each.id) for each in found]
        if request.search or not (first := request.first):
            return offers
        known = records.person(first.id) or people.called(records, first.name)
        first = Someone(known.name, known.id) if known else Someone(first.name)
        return [first, *(each for each in offers if each != first)]

    def _found(self, search: str) -> list[Person]:
        table = self._table()
        seated = {person.id for team in table.roster.sitting.values() for person in team}
        return people.most_recent(table.records, search, seated)


def _listed(person: Person) -> KnownPerson:
    piece = split(person.piece)[1] if person.piece else None
    return KnownPerson(person.id, person.name, piece, person.last_played)
