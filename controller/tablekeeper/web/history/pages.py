"""The history's pages, made from a snapshot of the records, away from the table's loop."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct

from tablekeeper.api.names import searchable
from tablekeeper.api.text import Message, Wording, _
from tablekeeper.records import statistics
from tablekeeper.records.exchange.bgstats_link import bgstats_link
from tablekeeper.records.honours import honours_in
from tablekeeper.records.live import resolved
from tablekeeper.records.model import Person, Play, Player, ShelfGame
from tablekeeper.records.naming import shown_name, team_of
from tablekeeper.records.offers import Offer
from tablekeeper.records.statistics import Totals
from tablekeeper.records.store import Store
from tablekeeper.web.history import replies

PLAYS_A_PAGE = 20
LISTED_A_PAGE = 30

_EVENING_SECONDS = 12 * 3600
_SHOWN_OF_AN_EVENING = 8
_MONTHS = 12

Date = Annotated[int, Meta(gt=-(2**40), lt=2**40)]


class Missing(Exception):
    """The history has no such play, person or game."""


class Wanted(Struct, frozen=True, rename={"since": "from", "until": "to"}):
    """The query of an address."""

    page: Annotated[int, Meta(ge=1, le=10**6)] = 1
    person: str = ""
    game: str = ""
    since: Date | None = None
    until: Date | None = None
    find: Annotated[str, Meta(max_length=200)] = ""
    order: Literal["plays", "latest"] = "plays"


class Pages(Struct, frozen=True):
    store: Store
    people: dict[str, Person]
    shelf: Mapping[str, ShelfGame]
    offers: Mapping[str, Offer]
    words: Wording

    def plays(self, wanted: Wanted) -> replies.PlayList:
        person = self._person(wanted.person) if wanted.person else None
        filters = {
            "number IN (SELECT play FROM results WHERE person = ?)": person and person.id,
            "shelf_game = ?": wanted.game or None,
            "started >= ?": wanted.since,
            "started <= ?": wanted.until,
        }
        given = {clause: value for clause, value in filters.items() if value is not None}
        index = "plays_by_game" if wanted.game else "plays_by_date"
        those = f"FROM plays INDEXED BY {index} WHERE {' AND '.join(given) or 1}"
        count = self.store.sql(f"SELECT count(*) {those}", *given.values())[0][0]
        page, pages = _paged(wanted, count, PLAYS_A_PAGE)
        latest_first = "ORDER BY started DESC, number DESC"
        plays = self.store.plays(
            f"WHERE number IN (SELECT number {those} {latest_first} LIMIT ?, ?) {latest_first}",
            *(*given.values(), (page - 1) * PLAYS_A_PAGE, PLAYS_A_PAGE),
        )
        names = person.name if person else "", self._game_name(wanted.game) if wanted.game else ""
        lines = list(map(self._line, plays))
        return replies.PlayList(lines, count, page, pages, *names, self.store.incomplete)

    def play_if_any(self, play_id: str) -> replies.PlayPage | None:
        """A game that was ended before its first step has none."""
        play = self.store.play(play_id)
        return self.play(play) if play else None

    def play(self, play: Play) -> replies.PlayPage:
        game = self.shelf.get(play.shelf_game)
        may_send = play.status == "finished" and play.source != "imported" and not play.demo
        return replies.PlayPage(
            self._line(play),
            play.seconds,
            [
                replies.SheetLine(self._row_name(row.name, play), row.cells, row.counts)
                for row in play.sheet
            ],
            play.place,
            play.comment,
            play.source,
            play.edited,
            play.match is not None,
            list(map(self.words, honours_in(self.store, play))),
            bgstats_link(play, self.people, game) if game and may_send else None,
        )

    def tonight(self, now: int) -> replies.Evening:
        plays = self.store.plays(
            """WHERE started BETWEEN ? AND ? AND status = 'finished' AND NOT left_out
            ORDER BY started DESC, number DESC LIMIT 100""",
            *(now - _EVENING_SECONDS, now + _EVENING_SECONDS),
        )
        lines = list(map(self._line, plays))
        winners = (p for line in lines if line.wins != "co-op" for p in line.players if p.won)
        wins = Counter((player.person, player.name) for player in winners)
        best = [(name, count) for (_id, name), count in wins.most_common(_SHOWN_OF_AN_EVENING)]
        return replies.Evening(len(lines), lines[:_SHOWN_OF_AN_EVENING], best)

    def everybody(self, wanted: Wanted) -> replies.Listing:
        """In the order `latest`, also those with no play that counts."""
        totals = statistics.everybody(self.store)
        items = (
            replies.Listed(person.id, person.name, plays, person.last_played, decided, won)
            for person in self.people.values()
            if not (person.removed or person.merged_into)
            for plays, decided, won in [totals.get(person.id, (0, 0, 0))]
            if plays or wanted.order == "latest"
        )
        return _listing(items, wanted)

    def games(self, wanted: Wanted, unplayed: bool = False) -> replies.Listing:
        played = statistics.plays_by_game(self.store)
        games = {key: offer.game for key, offer in self.offers.items()} | dict(self.shelf)
        items = (
            replies.Listed(key, self._name_of(game), plays, latest, wins=_wins(game))
            for key, game in games.items()
            for plays, latest in [played.get(key, (0, None))]
            if plays or (unplayed and not game.removed)
        )
        return _listing(items, wanted)

    def person(self, person_id: str) -> replies.PersonPage:
        person = self._person(person_id)
        latest = statistics.latest_of(self.store, person.id)
        months = statistics.months_of(self.store, person.id, latest, _MONTHS) if latest else []
        games = statistics.games_of(self.store, person.id)
        rivals = statistics.rivals_of(self.store, person.id)
        return replies.PersonPage(
            person.id,
            person.name,
            latest,
            [replies.NamedTotals(self._game_name(each.id), each) for each in games],
            [replies.Rival(self._name(each.id), each) for each in rivals],
            [replies.Month(*month) for month in months],
        )

    def game(self, game: str) -> replies.GamePage:
        if game not in self.shelf:
            raise Missing
        people = statistics.people_of(self.store, game)
        contests = [
            self._contest(each, people) for each in statistics.contests_of(self.store, game)
        ]
        latest, lengths = statistics.dates_and_lengths(self.store, game)
        return replies.GamePage(self._game_name(game), latest, lengths, contests)

    def _contest(self, totals: Totals, people: Iterable[Totals]) -> replies.ContestPage:
        record = None
        if found := statistics.record_of(self.store, totals.id, totals.contest):
            score, number = found
            line = self._line(next(self.store.plays("WHERE number = ?", number)))
            names = [player.name for player in line.players if player.score == score]
            record = replies.RecordLine(score, names, number, line.started)
        ranking = (each for each in people if each.contest == totals.contest)
        scores = statistics.winning_scores(self.store, totals.id, totals.contest)
        return replies.ContestPage(
            totals,
            [replies.NamedTotals(self._name(each.id), each) for each in ranking],
            record,
            [replies.WinningScore(*each) for each in scores],
        )

    def _line(self, play: Play) -> replies.PlayLine:
        players = [self._player(player, play) for player in play.players]
        return replies.PlayLine(
            play.number,
            play.shelf_game,
            self._game_name(play.shelf_game),
            play.started,
            play.status,
            play.wins,
            players,
            play.struck,
            play.demo,
            play.lost_play,
        )

    def _player(self, player: Player, play: Play) -> replies.PlayerLine:
        person = resolved(self.people, player.person)
        return replies.PlayerLine(
            person.id if person else None,
            shown_name(player, play, self.people, self.words),
            player.seat,
            player.score,
            player.won,
            team_of(player, play),
        )

    def _person(self, person_id: str) -> Person:
        if person := resolved(self.people, person_id):
            return person
        raise Missing

    def _name(self, person_id: str) -> str:
        person = self.people.get(person_id)
        return person.name if person else self.words(_("Anonymous"))

    def _game_name(self, game_id: str) -> str:
        game = self.shelf.get(game_id)
        return self._name_of(game) if game else self.words(_("Unknown game"))

    def _name_of(self, game: ShelfGame) -> str:
        offer = self.offers.get(game.id)
        return self.words(offer.preset_label or offer.title) if offer else game.name

    def _row_name(self, name: str | None, play: Play) -> str | None:
        """The rows of the table's own presets are stored under their English names."""
        is_ours = name and "{" not in name and play.shelf_game in self.offers
        return self.words(Message(name)) if name and is_ours else name


def _wins(game: ShelfGame) -> str:
    return str((game.rules or {}).get("wins", ""))


def _paged(wanted: Wanted, count: int, size: int) -> tuple[int, int]:
    pages = max(1, -(-count // size))
    return min(wanted.page, pages), pages


def _listing(items: Iterable[replies.Listed], wanted: Wanted) -> replies.Listing:
    sought = searchable(wanted.find)

    def rank(item: replies.Listed) -> tuple[bool, int, str]:
        weight = item.plays if wanted.order == "plays" else item.latest or 0
        return searchable(item.name) != sought, -weight, searchable(item.name)

    words = sought.split()
    found = sorted(
        (i for i in items if all(word in searchable(i.name) for word in words)), key=rank
    )
    page, pages = _paged(wanted, len(found), LISTED_A_PAGE)
    return replies.Listing(found[(page - 1) * LISTED_A_PAGE : page * LISTED_A_PAGE], page, pages)
