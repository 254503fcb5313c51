"""Keeps the lobby's people, a match's players and the lasting records of people in step."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from tablekeeper.api.places import Seat
from tablekeeper.api.text import _, name_of
from tablekeeper.engine.lobby import Lobby, Team
from tablekeeper.engine.match import Match
from tablekeeper.engine.notices import Notices
from tablekeeper.engine.roster import Roster, ids_of, roster_of, seated, team_name
from tablekeeper.journal.contract import MatchRecord
from tablekeeper.records.live import Records
from tablekeeper.records.model import Person
from tablekeeper.records.people import forget_if_a_slip


class Seating:
    def __init__(
        self,
        records: Records,
        notices: Notices,
        newcomers: frozenset[str],
        ended_with: dict[Seat, tuple[Person, ...]],
    ) -> None:
        self.newcomers = newcomers
        """Those of the latest match who had played nothing before it. This is stored."""
        self.ended_with = ended_with
        """While a result shows, its players as they were called at the end. This is stored."""
        self._records = records
        self._notices = notices
        self._roster: tuple[object, Roster] | None = None
        self._settled: object = None
        self._present: set[str] = set()

    def roster(self, lobby: Lobby, match: Match | None) -> Roster:
        players = _players(match)
        state = lobby, players, self._records.version
        if self._roster is None or self._roster[0] != state:
            self._roster = state, roster_of(self._records, lobby, players)
        return self._roster[1]

    def entered(self, record: MatchRecord, lobby: Lobby, seats: Sequence[Seat]) -> MatchRecord:
        """A match's record, with the lobby's people at these seats as its players there."""
        sitting, names, people = seated(self._records, lobby.people), {}, dict(record.people)
        if not record.names:
            self.newcomers = frozenset()
        for seat in seats:
            team = sitting.get(seat, ())
            self.unplay({*people.pop(seat, ())} - {*ids_of(team)})
            self.newcomers |= {person.id for person in team if person.last_played is None}
            names[seat] = team_name(team) if team else name_of(seat, {})
            for other, theirs in list(people.items()):
                if other not in seats and {*theirs} & {*ids_of(team)}:  # a latecomer, since undone
                    people[other], names[other] = (), name_of(other, {})
            people |= {seat: ids_of(team)} if team else {}
        return replace(record, names=record.names | names, people=people)

    def unplay(self, people: Iterable[str]) -> None:
        """The match no longer counts for these people, so its newcomers have no plays again."""
        for person_id in self.newcomers.intersection(people):
            self.newcomers -= {person_id}
            if person := self._records.people.get(person_id):
                self._records.put(replace(person, last_played=None))

    def settled(self, lobby: Lobby, match: Match | None, last_match: Match | None) -> Lobby:
        """The lobby as it must be at the end of a turn. Slips who have left are forgotten."""
        running = _players(match) if match and not match.over else {}
        kept = match or last_match
        self.newcomers -= self._records.credited
        self._note_ending(match if match and match.over else None)
        if self._settled == (lobby, running, kept, self._records.version):
            return lobby
        sitting = seated(self._records, lobby.people)
        lobby = replace(lobby, people={seat: ids_of(team) for seat, team in sitting.items()})
        lobby = self._with_players(lobby, running) if running else lobby.with_nobody_twice()
        teams = (*lobby.people.values(), *(kept.record.people.values() if kept else ()))
        present = {person_id for team in teams for person_id in team}
        for person_id in self._present - present:
            forget_if_a_slip(self._records, person_id)
        self._present, self._settled = present, (lobby, running, kept, self._records.version)
        return lobby

    def _note_ending(self, ended: Match | None) -> None:
        if ended is None:
            self.ended_with = {}
        elif not self.ended_with:
            players = _players(ended)
            self.ended_with = seated(self._records, players)
            played = {person_id for team in players.values() for person_id in team}
            self.unplay(self.newcomers - played)  # latecomers who were undone

    def _with_players(self, lobby: Lobby, running: dict[Seat, Team]) -> Lobby:
        """People may have moved while the game was over. If it is reopened, they go back."""
        playing = seated(self._records, running)
        players = {seat: ids_of(playing.get(seat, ())) for seat in running}
        if all(lobby.people.get(seat, ()) == team for seat, team in players.items()):
            return lobby
        self._notices.warn(_("The game is open again. Everybody is back in their seat."))
        return lobby.with_players(players)


def _players(match: Match | None) -> dict[Seat, Team]:
    return {seat: match.record.people.get(seat, ()) for seat in match.seats} if match else {}
