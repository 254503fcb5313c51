"""Who sits where, and who plays which seat of the match. After a game the two can differ."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from tablekeeper.api.places import Seat
from tablekeeper.engine.lobby import Lobby, Team
from tablekeeper.records.live import Records
from tablekeeper.records.model import Person

Seated = Mapping[Seat, tuple[Person, ...]]

_LONGEST_TEAM = 16
"""What the display and a phone show of a name without cutting it."""


class Roster(Struct, frozen=True):
    """Seats with nobody known are left out of the first three."""

    sitting: Seated
    """As things are now, and will be in the next game."""
    shown: Seated
    """Whom the view and the report name: at a match's seats, its own players."""
    names: Mapping[Seat, str]
    """Of those who are shown."""
    plays_as: Mapping[Seat, Seat]
    """For each seat that a player of the match sits at, their seat in the match."""
    free: Sequence[Seat]

    def seat_of(self, person_id: str) -> Seat | None:
        seats = (seat for seat, team in self.sitting.items() if person_id in ids_of(team))
        return next(seats, None)


def roster_of(records: Records, lobby: Lobby, in_match: Mapping[Seat, Team]) -> Roster:
    """`in_match` has every seat of the match, if there is one."""
    sitting, playing = seated(records, lobby.people), seated(records, in_match)
    played = {person.id: seat for seat, team in playing.items() for person in team}
    plays_as = {seat: seat for seat in in_match if seat not in playing and seat not in sitting}
    for seat, team in sitting.items():
        if theirs := next((played[person.id] for person in team if person.id in played), None):
            plays_as[seat] = theirs
    waiting = {s: team for s, team in sitting.items() if s not in in_match and s not in plays_as}
    shown = waiting | playing
    names = {seat: team_name(team) for seat, team in shown.items()}
    return Roster(sitting, shown, names, plays_as, lobby.free)


def seated(records: Records, ids: Mapping[Seat, Sequence[str]]) -> dict[Seat, tuple[Person, ...]]:
    """Who these ids stand for today. Somebody who was merged may stand there twice."""
    found = {seat: filter(None, map(records.person, team)) for seat, team in ids.items()}
    teams = {seat: tuple(dict.fromkeys(team)) for seat, team in found.items()}
    return {seat: team for seat, team in teams.items() if team}


def ids_of(people: Sequence[Person]) -> tuple[str, ...]:
    return tuple(person.id for person in people)


def team_name(people: Sequence[Person]) -> str:
    """Such as "Ann & Ben" or "Ann, Ben & Cy", and "Ann +3" where that would be long."""
    *others, last = (person.name for person in people)
    if not others:
        return last
    listed, more = f"{', '.join(others)} & {last}", f" +{len(others)}"
    if len(listed) <= _LONGEST_TEAM:
        return listed
    # Cut here, since whatever else shortens a name would take the number off first.
    room, names = _LONGEST_TEAM - len(more), (*others, last)
    first_names = (name.split()[0] for name in names if name.split())
    leader = next((name for name in (*names, *first_names) if len(name) <= room), None)
    return (leader or f"{names[0][: room - 1].rstrip()}…") + more
