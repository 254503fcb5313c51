"""Past games, read from a data directory while a table may be playing on it.

The field names are those of the JSON export. No command or state is given out: they hold secrets.
"""

from datetime import datetime
from itertools import chain
from pathlib import Path
from typing import Any

from msgspec import Struct

from tablekeeper.api.game import WonBy
from tablekeeper.api.names import printable
from tablekeeper.api.places import Seat
from tablekeeper.api.text import Wording, _, verbatim
from tablekeeper.errors import BadInput
from tablekeeper.journal import store
from tablekeeper.journal.record_tables import RecordTables
from tablekeeper.journal.steps import PastStep, local_date, steps_of
from tablekeeper.records import model
from tablekeeper.records.exchange.bgstats_writer import bgstats_file
from tablekeeper.records.live import resolved
from tablekeeper.records.model import Person, Play, SheetRow, ShelfGame, Status
from tablekeeper.records.naming import name_of, shown_name, team_of

_ENGLISH = Wording()


class Player(Struct, frozen=True):
    seat: Seat
    name: str
    score: int | float | None
    """None while it is secret."""
    won: bool
    person: str | None
    """Their lasting id. None for nobody in particular."""
    team: str


class PastGame(Struct, frozen=True):
    number: int
    game: str
    started: datetime
    last_played: datetime
    status: Status
    """A game that was `ended` from the menu has no winner. An `unreadable` one lost its result."""
    round: int
    players: tuple[Player, ...]
    settings: dict[str, Any]
    id: str
    title: str
    """With the preset's label, if there was one."""
    preset: str | None
    seconds_played: int
    lowest_wins: bool
    unnamed: tuple[Seat, ...]
    """The seats that were played with no name."""
    demo: bool
    struck: bool
    lost_play: bool
    """A fault may have taken some of its steps."""
    shelf_game: str
    wins: WonBy
    source: str
    sheet: tuple[SheetRow, ...]
    place: str
    comment: str


class History(Struct, frozen=True):
    games: list[PastGame]
    """Oldest first."""
    incomplete: bool
    """The files are damaged, and something may be missing."""


class Story(Struct, frozen=True):
    game: PastGame
    steps: list[PastStep]


def read(data: Path, words: Wording = _ENGLISH) -> History:
    def all_games(tables: RecordTables) -> History:
        people, shelf = tables.people(), tables.shelf()
        games = [_game(play, people, shelf, words) for play in tables.every_play()]
        return History(games, tables.incomplete)

    return store.read(data, all_games)


def games(data: Path) -> list[PastGame]:
    return read(data).games


def story(data: Path, number: int, words: Wording = _ENGLISH) -> Story:
    """One game, step by step."""

    def one_game(tables: RecordTables) -> Story:
        play = _numbered(tables, number, data)
        people = tables.people()
        game = _game(play, people, tables.shelf(), words)
        return Story(game, steps_of(tables.db, play, people, words))

    return store.read(data, one_game)


def for_bgstats(data: Path, number: int | None) -> list[bytes]:
    """All plays, or one, as the pieces of a file."""

    def pieces(tables: RecordTables) -> list[bytes]:
        plays = tables.every_play() if number is None else [_numbered(tables, number, data)]
        return list(bgstats_file(plays, tables.people(), tables.shelf()))

    return store.read(data, pieces)


def _numbered(tables: RecordTables, number: int, data: Path) -> Play:
    """That there is none is certain only once every play has been counted."""
    for play in chain(tables.plays("WHERE number = ?", number), tables.every_play()):
        if play.number == number:
            return play
    raise BadInput(f"{data} has no game {number}. Leave out the number to list its games.")


def _game(
    play: Play, people: dict[str, Person], shelf: dict[str, ShelfGame], words: Wording
) -> PastGame:
    return PastGame(
        number=play.number,
        game=printable(play.game),
        started=local_date(play.started),
        last_played=local_date(play.last_played or play.started + (play.seconds or 0)),
        status=play.status,
        round=play.round,
        players=tuple(_player(player, play, people, words) for player in play.players),
        settings=play.rules,
        id=play.match or play.id,
        title=printable(_title(play, shelf.get(play.shelf_game), words)),
        preset=play.preset and printable(play.preset),
        seconds_played=play.seconds or 0,
        lowest_wins=play.wins == "lowest",
        unnamed=tuple(player.seat for player in play.players if not name_of(player, people)),
        demo=play.demo,
        struck=play.struck,
        lost_play=play.lost_play,
        shelf_game=play.shelf_game,
        wins=play.wins,
        source=play.source,
        sheet=play.sheet,
        place=play.place,
        comment=play.comment,
    )


def _player(player: model.Player, play: Play, people: dict[str, Person], words: Wording) -> Player:
    person, name = resolved(people, player.person), shown_name(player, play, people, words)
    person_id = person.id if person else None
    return Player(
        player.seat, printable(name), player.score, player.won, person_id, team_of(player, play)
    )


def _title(play: Play, game: ShelfGame | None, words: Wording) -> str:
    title = words(play.title or (verbatim(play.game) if play.game else _("Unknown game")))
    if play.preset is None:
        return title
    is_own = game and (game.rules is not None or game.removed)
    if game and is_own and game.name != play.preset:  # it has been renamed
        return f"{title}: {game.name}"
    return f"{title}: {words(play.preset_label or verbatim(play.preset))}"
