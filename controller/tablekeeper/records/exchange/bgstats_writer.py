"""Plays as a file in the format of BG Stats."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime

import msgspec

from tablekeeper.records.exchange import bgstats_format as bg
from tablekeeper.records.exchange.bgstats_link import ANONYMOUS_NAME, minutes_of
from tablekeeper.records.exchange.bgstats_sheets import sheet_text
from tablekeeper.records.live import resolved
from tablekeeper.records.model import Person, Play, Player, ShelfGame, derived_id
from tablekeeper.records.naming import team_of
from tablekeeper.records.written import score_text

_ABOUT = "Plays from Tablekeeper. Open this file with Board Game Stats."
_ANONYMOUS = Person(derived_id("anonymous"), ANONYMOUS_NAME)
_LONG_AGO = "2000-01-01 00:00:00"
"""As the date of a person's or a game's last change, so that the app's own copy stays."""


def bgstats_file(
    plays: Iterable[Play], people: dict[str, Person], shelf: Mapping[str, ShelfGame]
) -> Iterator[bytes]:
    """A piece for each play, so that only one of them is unpacked at a time."""
    writer = _Writer(people, shelf)
    yield b'{"about":%b,"plays":[' % msgspec.json.encode(_ABOUT)
    for index, play in enumerate(play for play in plays if not play.demo):
        fields = msgspec.to_builtins(writer.play(play)).items()
        given = {key: value for key, value in fields if value is not None}
        yield (b",\n" if index else b"\n") + msgspec.json.encode(given)
    for key, records in writer.referred_to().items():
        yield b'],\n"%b":%b' % (key.encode(), msgspec.json.encode(records).removesuffix(b"]"))
    yield b"]}\n"


class _Writer:
    """Numbers the people, games and places as the plays come to them."""

    def __init__(self, people: dict[str, Person], shelf: Mapping[str, ShelfGame]) -> None:
        self._people, self._shelf = people, shelf
        self._players: dict[str, bg.Player] = {}
        self._games: dict[str, bg.Game] = {}
        self._places: dict[str, bg.Named] = {}

    def referred_to(self) -> dict[str, list[object]]:
        players, games, places = self._players.values(), self._games.values(), self._places.values()
        return {"players": [*players], "games": [*games], "locations": [*places]}

    def play(self, play: Play) -> bg.Play:
        positions = range(1, len(play.players) + 1)
        keys = [derived_id(play.id, str(n)).upper() if play.sheet else "" for n in positions]
        columns = {key: player.seat for key, player in zip(keys, play.players, strict=True)}
        own = bg.OwnNotes(**{name: getattr(play, name) for name in bg.OwnNotes.__struct_fields__})
        return bg.Play(
            uuid=play.id.upper(),
            game_ref_id=self._game(play),
            play_date=local_time(play.started),
            entry_date=local_time(play.started),
            modification_date=local_time(play.modified or play.started),
            duration_min=minutes_of(play),
            ignored=play.struck or play.status != "finished",
            uses_teams=any(player.team for player in play.players),
            rounds=play.round if play.round > 1 else 0,
            location_ref_id=self._place(play.place) if play.place else None,
            comments=play.comment,
            player_scores=[
                self._score(*each, play) for each in zip(play.players, keys, strict=True)
            ],
            scoresheet=sheet_text(play.sheet, columns) if play.sheet else None,
            meta_data=_json(bg.PlayNotes(tablekeeper=own)),
        )

    def _score(self, player: Player, key: str, play: Play) -> bg.Score:
        person = resolved(self._people, player.person) or _ANONYMOUS
        if person.id not in self._players:
            self._players[person.id] = bg.Player(
                id=len(self._players) + 1,
                uuid=_known_as(person),
                name=person.name,
                is_anonymous=person is _ANONYMOUS,
                modification_date=_LONG_AGO,
            )
        return bg.Score(
            player_ref_id=self._players[person.id].id,
            score=score_text(player.score),
            winner=player.won,
            start_player=player.started,
            seat_order=player.seat,
            team=team_of(player, play),
            anonymous_name="" if player.person else player.name,
            meta_data=_json(bg.ScoreNotes(score_uuid=key)) if key else "{}",
        )

    def _game(self, play: Play) -> int:
        if play.shelf_game not in self._games:
            game = self._shelf[play.shelf_game]
            wins = (game.rules or {}).get("wins", play.wins)
            self._games[game.id] = bg.Game(
                id=len(self._games) + 1,
                uuid=_known_as(game),
                name=game.name,
                modification_date=_LONG_AGO,
                bgg_id=game.bgg or 0,
                cooperative=wins == "co-op",
                highest_wins=wins != "lowest",
                no_points=wins == "chosen",
                is_base_game=1,
            )
        return self._games[play.shelf_game].id

    def _place(self, name: str) -> int:
        if name not in self._places:
            uuid = derived_id("place", name).upper()
            number = len(self._places) + 1
            self._places[name] = bg.Named(
                id=number, uuid=uuid, name=name, modification_date=_LONG_AGO
            )
        return self._places[name].id


def _known_as(record: Person | ShelfGame) -> str:
    """The app's own uuid, if an import has told it, so that the app does not double the record."""
    return (record.aliases[0] if record.aliases else record.id).upper()


def local_time(date: int) -> str:
    return f"{datetime.fromtimestamp(date, UTC).astimezone():%Y-%m-%d %H:%M:%S}"


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
