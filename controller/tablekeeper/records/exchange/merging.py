"""Laying a file's records over the table's own, and saying what came of each."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from tablekeeper.api.text import _
from tablekeeper.records.exchange.bgstats_writer import local_time
from tablekeeper.records.exchange.matching import Matches, R, match_games, match_people
from tablekeeper.records.exchange.playlog import PlayLog
from tablekeeper.records.exchange.report import Remarks, Report, Tally
from tablekeeper.records.live import resolved
from tablekeeper.records.model import Person, Play, Player, Record, ShelfGame
from tablekeeper.records.offers import MOST_GAMES, Offer, as_play_of, own_games, score_pad
from tablekeeper.records.store import Store

Put = Callable[[Record], None]


class Merging:
    """Call `people_and_games` once, and then `play` for each of the file's."""

    def __init__(self, log: PlayLog, offers: Mapping[str, Offer], now: int) -> None:
        self._log, self._now = log, now
        self._offers = offers
        self._people: dict[str, Person] = {}
        self._games: dict[str, ShelfGame] = {}
        self._all_people: dict[str, Person] = {}
        self._remarks = Remarks()
        self._report = Report(
            Tally(skipped=log.skipped_people),
            Tally(skipped=log.skipped_games),
            Tally(skipped=log.skipped_plays),
        )

    @property
    def report(self) -> Report:
        return replace(self._report, remarks=[*self._remarks.values(), *self._log.remarks.values()])

    def people_and_games(self, store: Store, put: Put) -> None:
        people, shelf = store.people(), store.shelf()
        self._meet_people(people)
        self._meet_games({key: offer.game for key, offer in self._offers.items()} | shelf)
        self._all_people = people | {person.id: person for person in self._people.values()}
        self._date_people()
        for before, after in ((people, self._all_people.values()), (shelf, self._games.values())):
            for record in after:
                if record != before.get(record.id):
                    self._report.changes = True
                    put(record)

    def _meet_people(self, ours: Mapping[str, Person]) -> None:
        matches = match_people(self._log.people, ours.values())
        names = {person.name.casefold() for person in ours.values() if not person.removed}
        for theirs in self._log.people:
            self._people[theirs.id] = _met(theirs, matches, self._report.people)
            if theirs.id not in matches.found and theirs.name.casefold() in names:
                self._remarks.add(_("People who share a name, and are kept apart"), theirs.name)
            elif theirs.id in matches.found and theirs.id not in matches.by_id:
                self._remarks.add(_("People who are matched by their names"), theirs.name)
            names.add(theirs.name.casefold())

    def _date_people(self) -> None:
        latest = {
            player.person: min(play.started, self._now)
            for play in self._log.plays
            for player in play.players
            if player.person
        }
        for their_id, date in latest.items():
            person = resolved(self._all_people, self._people[their_id].id)
            if person and (person.last_played is None or person.last_played < date):
                self._all_people[person.id] = replace(person, last_played=date)

    def _meet_games(self, ours: Mapping[str, ShelfGame]) -> None:
        matches = match_games(self._log.games, ours.values())
        room = MOST_GAMES - own_games(ours.values())
        played = {play.shelf_game for play in self._log.plays}
        for theirs in sorted(self._log.games, key=lambda game: game.id not in played):
            found = matches.found.get(theirs.id)
            if found is None and (room := room - 1) < 0:
                full = _("Games that the shelf of {most} has no room for", most=MOST_GAMES)
                self._remarks.add(full, theirs.name)
                if theirs.id not in played:
                    self._report.games.skipped += 1
                    continue
            game = _met(theirs, matches, self._report.games)
            self._games[theirs.id] = (
                _completed(game, theirs) if found else replace(game, removed=room < 0)
            )
            if found and theirs.id not in matches.by_id:
                name = game.name if game.name == theirs.name else f"{theirs.name} → {game.name}"
                self._remarks.add(_("Games that are matched by their numbers or names"), name)

    def play(self, theirs: Play, store: Store, put: Put) -> None:
        play, tally = self._with_our_ids(theirs), self._report.plays
        old = store.play(play.id)
        if old is None and not self._is_sent_back(play, store):
            tally.added += 1
        elif old is None or play.modified <= old.modified or _is_same(play, old):
            tally.matched += 1
            return
        elif old.edited:
            tally.skipped += 1
            place = f"{self._games[theirs.shelf_game].name}, {local_time(play.started)[:16]}"
            self._remarks.add(_("Newer copies of plays that were edited here"), place)
            return
        else:
            tally.replaced += 1
        self._report.changes = True
        put(_renewed(old, play) if old else play)

    def _with_our_ids(self, play: Play) -> Play:
        game = self._games[play.shelf_game]
        play = replace(play, shelf_game=game.id, players=tuple(map(self._player, play.players)))
        return play if play.title else as_play_of(play, game, self._offers)

    def _player(self, player: Player) -> Player:
        if player.person is None:
            return player
        person = self._people[player.person]
        name = player.name if resolved(self._all_people, person.id) else ""
        return replace(player, person=person.id, name=name)

    def _is_sent_back(self, play: Play, store: Store) -> bool:
        """The app gives a play that it gets by a link a uuid of its own, but keeps its minute."""
        minute = play.started - play.started % 60
        clause = "WHERE shelf_game = ? AND started BETWEEN ? AND ?"
        return any(
            other.source != "imported" and _outcome(other) == _outcome(play)
            for other in store.plays(clause, play.shelf_game, minute, minute + 59)
        )


def _met(theirs: R, matches: Matches[R], tally: Tally) -> R:
    """The table's record, or a new one, which from now on knows the file's id."""
    ours = matches.found.get(theirs.id)
    if ours is None:
        tally.added += 1
        return theirs
    tally.matched += 1
    return replace(ours, aliases=tuple(dict.fromkeys(ours.aliases + theirs.aliases)))


def _completed(ours: ShelfGame, theirs: ShelfGame) -> ShelfGame:
    """A collection does not say how a game is won, so a later file may. The host's rules stay."""
    untouched = ours.imported and ours.rules == score_pad()
    return replace(
        ours, bgg=ours.bgg or theirs.bgg, rules=theirs.rules if untouched else ours.rules
    )


def _renewed(old: Play, new: Play) -> Play:
    """A play of this table keeps its steps, and what it was played under."""
    if old.source == "imported":
        return replace(new, number=old.number)
    theirs = ("started", "players", "seconds", "sheet", "status", "struck", "place", "comment")
    return replace(old, modified=new.modified, **{name: getattr(new, name) for name in theirs})


def _is_same(new: Play, old: Play) -> bool:
    return replace(_renewed(old, new), modified=old.modified) == old


def _outcome(play: Play) -> list[tuple[bool, float]]:
    return sorted((player.won, player.score or 0) for player in play.players)
