"""The Judge's changes to the history: adding a play, putting one right, and striking one."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from itertools import count
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from tablekeeper.api.game import WonBy
from tablekeeper.api.names import LONGEST_TITLE, NAME_LIMIT, name_key
from tablekeeper.api.refusals import TranslatableError
from tablekeeper.api.text import _
from tablekeeper.records import people
from tablekeeper.records.live import Records
from tablekeeper.records.model import (
    Person,
    Play,
    Player,
    ShelfGame,
    Status,
    derived_id,
    new_id,
)
from tablekeeper.records.offers import MOST_GAMES, Offer, as_play_of, own_games, score_pad
from tablekeeper.records.written import MOST_PLAYERS, YEARS, paragraphs, read_score, short_line

_EARLIEST = datetime(YEARS.start, 1, 2, tzinfo=UTC).timestamp()
_LATEST = datetime(YEARS.stop - 1, 12, 30, tzinfo=UTC).timestamp()


class PlayerForm(Struct, frozen=True):
    position: int | None = None
    """In the play as it is stored. None for a player who is added."""
    person: str | None = None
    name: str = ""
    """Of a new person, if there is no `person` and the player is added or `renamed`."""
    renamed: bool = False
    score: str = ""
    won: bool = False


class PlayForm(Struct, frozen=True):
    started: int
    players: Annotated[list[PlayerForm], Meta(max_length=MOST_PLAYERS)]
    game: str | None = None
    game_name: str = ""
    """Of a new game, if there is no `game`."""
    wins: WonBy = "highest"
    nobody_won: bool = False
    minutes: str = ""
    place: str = ""
    comment: str = ""
    token: str = ""
    """The same form, sent twice, adds one play."""

    @property
    def new_id(self) -> str:
        return derived_id("added", self.token) if self.token else new_id()


class BadForm(TranslatableError):
    """A play that cannot be saved as it was filled in."""


def strike(records: Records, play: Play, struck: bool) -> None:
    _put(records, replace(play, struck=struck))


def save(records: Records, offers: Mapping[str, Offer], form: PlayForm, old: Play | None) -> str:
    """Returns the play's id. Raises `BadForm`, and then has changed nothing."""
    game = _game(records, offers, form)
    new_people: dict[str, Person] = {}
    play = old or Play(form.new_id, game.id, form.started, (), source="added")
    if not (form.players or (old and not old.players)):
        raise BadForm(_("Add at least one player."))
    if not _EARLIEST <= form.started <= _LATEST:
        raise BadForm(_("Check the year of this play."))
    players = tuple(_players(records, form, play, new_people))
    _check_nobody_is_twice(records, players, play)
    if old is None or old.shelf_game != game.id:
        play = as_play_of(play, game, offers)
    seats = {player.seat for player in players}
    play = replace(
        play,
        started=play.started if 0 <= play.started - form.started < 60 else form.started,
        players=players,
        status=_status(form, play),
        wins=form.wins,
        seconds=_seconds(form.minutes, play.seconds),
        sheet=tuple(
            replace(row, cells={seat: cell for seat, cell in row.cells.items() if seat in seats})
            for row in play.sheet
        ),
        place=short_line(form.place, LONGEST_TITLE),
        comment=paragraphs(form.comment),
    )
    if game.id not in records.shelf:
        records.put(game)
    date = min(play.started, records.now())
    known = filter(None, (records.person(player.person) for player in players))
    for person in [*known, *new_people.values()]:
        if person.last_played is None or person.last_played < date:
            records.put(replace(person, last_played=date))
    _put(records, play)
    return play.id


def _put(records: Records, play: Play) -> None:
    records.put(replace(play, edited=True, modified=max(records.now(), play.modified + 1)))


def _game(records: Records, offers: Mapping[str, Offer], form: PlayForm) -> ShelfGame:
    games = {key: offer.game for key, offer in offers.items()} | records.shelf
    if form.game in games:
        return games[form.game]
    if form.game or not (name := short_line(form.game_name, LONGEST_TITLE)):
        raise BadForm(_("Choose the game."))
    shelved, key = [game for game in games.values() if not game.removed], name.casefold()
    if namesake := next((game for game in shelved if game.name.casefold() == key), None):
        return namesake
    is_full = own_games(shelved) >= MOST_GAMES
    return ShelfGame(new_id(), name, rules=score_pad(form.wins), imported=True, removed=is_full)


def _players(
    records: Records, form: PlayForm, play: Play, new_people: dict[str, Person]
) -> Iterator[Player]:
    stored = dict(enumerate(play.players))
    seats = count(max((player.seat for player in play.players), default=0) + 1)
    for each in form.players:
        old = stored.pop(each.position, None) if each.position is not None else None
        player = old or Player(next(seats))
        if old is None or each.renamed:
            person = _person(records, each, new_people)
            player = replace(player, person=person.id, name=person.name)
        try:
            yield replace(player, score=read_score(each.score), won=each.won)
        except ValueError:
            advice = _(
                "“{score}” is no score for {name}. Write a number or a sum, such as 12+7.",
                score=short_line(each.score, 20),
                name=short_line(each.name, NAME_LIMIT),
            )
            raise BadForm(advice) from None


def _person(records: Records, form: PlayerForm, new_people: dict[str, Person]) -> Person:
    name = short_line(form.name, NAME_LIMIT + 1)
    if person := records.person(form.person) or people.called(records, name):
        return person
    if not 0 < len(name) <= NAME_LIMIT:
        raise BadForm(_("A name has 1 to {most} letters.", most=NAME_LIMIT))
    return new_people.setdefault(name_key(name), Person(new_id(), name))


def _check_nobody_is_twice(records: Records, players: tuple[Player, ...], old: Play) -> None:
    """Unless they were so before, as a merge can make them."""

    def who(player: Player) -> str | None:
        return person.id if (person := records.person(player.person)) else player.person

    before, after = list(map(who, old.players)), list(map(who, players))
    for person, player in zip(after, players, strict=True):
        if person and after.count(person) > max(1, before.count(person)):
            raise BadForm(_("{name} is in this play twice.", name=player.name))


def _status(form: PlayForm, old: Play) -> Status:
    if form.nobody_won or any(player.won for player in form.players):
        return "finished"
    return "ended" if old.status == "finished" else old.status


def _seconds(minutes: str, old: int | None) -> int | None:
    """The form shows whole minutes, so the seconds stay unless those were changed."""
    text = minutes.strip()
    if text and not (text.isascii() and text.isdecimal() and len(text) <= 5):
        raise BadForm(_("Write the length as whole minutes, such as 45."))
    seconds = int(text or 0) * 60
    return old if old and text and abs(seconds - old) <= 30 else seconds or None
