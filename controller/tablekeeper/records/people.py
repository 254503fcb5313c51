"""Finding the people whom the table knows, and changing their records."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from tablekeeper.api.names import name_key, searchable
from tablekeeper.records.live import Records
from tablekeeper.records.model import Person


def known(records: Records) -> Iterator[Person]:
    return (each for each in records.people.values() if not (each.merged_into or each.removed))


def most_recent(records: Records, search: str = "", seated: Collection[str] = ()) -> list[Person]:
    """Those whose names contain `search`, whatever the accents. A name's start counts for most."""
    sought = searchable(search.strip())

    def rank(person: Person) -> tuple[bool, bool, int]:
        is_new = person.last_played is None and person.id in seated
        return (
            not searchable(person.name).startswith(sought),
            not is_new,
            -(person.last_played or 0),
        )

    return sorted((each for each in known(records) if sought in searchable(each.name)), key=rank)


def called(records: Records, name: str) -> Person | None:
    """In any letter case. Of namesakes, which an import can bring, the latest to have played."""
    key = name_key(name)
    namesakes = (each for each in known(records) if name_key(each.name) == key)
    return max(namesakes, key=lambda each: each.last_played or 0, default=None)


def owner_of(records: Records, piece: str) -> Person | None:
    return next((each for each in known(records) if each.piece == piece), None)


def give_piece(records: Records, piece: str, person: Person | None) -> None:
    """It leaves whoever had it."""
    if owner := owner_of(records, piece):
        records.put(replace(owner, piece=None))
    if person:
        records.put(replace(person, piece=piece))


def merge(records: Records, person: Person, into: Person) -> None:
    dates = filter(None, (person.last_played, into.last_played))
    for each in [each for each in records.people.values() if each.merged_into == person.id]:
        records.put(replace(each, merged_into=into.id))
    records.put(replace(person, merged_into=into.id, piece=None))
    records.put(
        replace(into, piece=into.piece or person.piece, last_played=max(dates, default=None))
    )


def remove(records: Records, person: Person) -> None:
    records.put(replace(person, removed=True, piece=None))


def forget_if_a_slip(records: Records, person_id: str) -> None:
    """Somebody with no plays and no piece leaves no trace, unless another program knows them."""
    person = records.people.get(person_id)
    if person is None or person.last_played or person.piece or person.aliases:
        return
    if not (person.merged_into or any(p.merged_into == person_id for p in records.people.values())):
        records.delete(person)
