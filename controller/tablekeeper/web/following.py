"""Which phone plays which seat, once people have moved."""

from collections import Counter
from collections.abc import Mapping

from tablekeeper.api.places import SEATS, Seat
from tablekeeper.engine import Roster
from tablekeeper.web.admitted_devices import Device


def followed(
    holders: Mapping[Seat, Device], before: Roster, now: Roster
) -> tuple[dict[Seat, Device], list[tuple[Seat, Device]]]:
    """Each seat's phone, and the phones whose people now all sit where another phone plays."""
    phone_of = {p.id: phone for s, phone in holders.items() for p in before.sitting.get(s, ())}
    phones_at = {
        seat: [phone_of[person.id] for person in team if person.id in phone_of]
        for seat, team in now.sitting.items()
    }
    chosen: dict[Seat, Device] = {}
    load: Counter[Device] = Counter()
    for seat in SEATS:
        if phones := phones_at.get(seat):
            chosen[seat] = min(phones, key=load.__getitem__)
            load[chosen[seat]] += 1
        elif seat in holders and not _was_left(seat, before, now):
            chosen[seat] = holders[seat]
    present = ((seat, phone) for seat, phones in phones_at.items() for phone in phones)
    return chosen, [(seat, phone) for seat, phone in present if phone not in chosen.values()]


def _was_left(seat: Seat, before: Roster, now: Roster) -> bool:
    """A seat that has only been given another name was not."""
    people = before.sitting.get(seat, ())
    return any(seat in now.free or now.seat_of(person.id) for person in people)
