"""The people, games and plays of a BG Stats export, or of a `.bgsplay` file."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from typing import TypeVar

import msgspec
from msgspec.structs import asdict, replace

from tablekeeper.api.game import WonBy
from tablekeeper.api.names import LONGEST_TITLE, NAME_LIMIT
from tablekeeper.api.text import Message, _
from tablekeeper.records.exchange import bgstats_format as bg
from tablekeeper.records.exchange.bgstats_sheets import read_sheet
from tablekeeper.records.exchange.playlog import PlayLog, lasting_id
from tablekeeper.records.exchange.report import WrongFile
from tablekeeper.records.model import Person, Play, Player, SheetRow, ShelfGame
from tablekeeper.records.offers import score_pad
from tablekeeper.records.written import MOST_PLAYERS, YEARS, paragraphs, read_score, short_line

T = TypeVar("T")

_LONGEST_NOTES = 4000
_MOST_MINUTES = 366 * 24 * 60

_decode_play = msgspec.json.Decoder(bg.Play, strict=False).decode


class _OddPlay(Exception):
    def __init__(self, reason: Message) -> None:
        self.reason = reason


def read_bgstats(data: bytes, source: str, progress: Callable[[float], None]) -> PlayLog:
    try:
        file = msgspec.json.decode(data, type=bg.File)
    except msgspec.ValidationError as error:
        advice = _("It is JSON, but not from BG Stats ({fault}).", fault=str(error))
        raise WrongFile(source, advice) from None
    reader = _Reader(file)
    for number, raw in enumerate(file.plays, start=1):
        reader.read_play(raw, number)
        progress(number / len(file.plays))
    return reader.finish()


class _Reader:
    def __init__(self, file: bg.File) -> None:
        self._log = PlayLog()
        self._unmarked = Counter[tuple[str, ...]]()
        self._people = {each.id: self._person(each) for each in self._each(file.players, bg.Player)}
        games = {each.id: each for each in self._each(file.games, bg.Game)}
        self._expansions = {n for n, g in games.items() if g.is_expansion and not g.is_base_game}
        self._wins = {ref: _wins(game) for ref, game in games.items()}
        self._games = {ref: game for ref, each in games.items() if (game := self._game(each))}
        places = self._each(file.locations or (), bg.Named)
        self._places = {each.id: short_line(each.name, LONGEST_TITLE) for each in places}
        self._plays: dict[str, Play] = {}
        self._latest_rows: dict[int, tuple[int, list[object]]] = {}

    def _each(self, records: Sequence[msgspec.Raw], kind: type[T]) -> Iterator[T]:
        for raw in records:
            try:
                yield msgspec.json.decode(raw, type=kind, strict=False)
            except msgspec.ValidationError as error:
                self._log.skipped_people += kind is bg.Player
                self._log.skipped_games += kind is bg.Game
                self._log.remarks.add(_("People, games or places that cannot be read"), str(error))

    def _id(self, uuid: str | None, *description: str) -> str:
        """Records that have no uuid, and look alike, are told apart by their order."""
        if uuid:
            return lasting_id(uuid, *description)
        self._unmarked[description] += 1
        return lasting_id(None, *description, str(self._unmarked[description]))

    def _person(self, player: bg.Player) -> Person | None:
        name = "" if player.is_anonymous else self._log.name(player.name, NAME_LIMIT)
        key = self._id(player.uuid, "person", name.casefold())
        return Person(key, name, aliases=(key,)) if name else None

    def _game(self, game: bg.Game) -> ShelfGame | None:
        name = self._log.name(game.name, LONGEST_TITLE)
        if not (name := name or self._log.name(game.bgg_name, LONGEST_TITLE)):
            self._log.skipped_games += 1
            self._log.remarks.add(_("Games with no name"), f"#{game.id}")
            return None
        bgg = game.bgg_id if game.bgg_id and 0 < game.bgg_id < 10**9 else None
        key = self._id(game.uuid, "game", name.casefold())
        return ShelfGame(key, name, bgg=bgg, imported=True, aliases=(key,))

    def read_play(self, raw: msgspec.Raw, number: int) -> None:
        try:
            written = _decode_play(raw)
        except msgspec.ValidationError as error:
            self._skip(_("Plays that cannot be read"), f"#{number}: {error}")
            return
        game = self._games.get(written.game_ref_id)
        place = f"{game.name if game else f'#{number}'}, {written.play_date[:16]}"
        try:
            play = self._play(written, place)
        except _OddPlay as odd:
            self._skip(odd.reason, place)
            return
        if twin := self._plays.get(play.id):
            self._skip(_("Plays that are in the file twice"), place)
        if not twin or play.modified > twin.modified:
            self._plays[play.id] = play

    def _skip(self, reason: Message, place: str) -> None:
        self._log.skipped_plays += 1
        self._log.remarks.add(reason, place)

    def _play(self, play: bg.Play, place: str) -> Play:
        game, scores = self._games.get(play.game_ref_id), play.player_scores or []
        if game is None or any(score.player_ref_id not in self._people for score in scores):
            raise _OddPlay(_("Plays whose game or players are not in the file"))
        if len(scores) > MOST_PLAYERS:
            raise _OddPlay(_("Plays with over {most} players", most=MOST_PLAYERS))
        if (started := _date(play.play_date)) is None:
            raise _OddPlay(_("Plays whose date is not written like 2024-12-31 20:15:00"))
        own = _notes(play.meta_data, bg.PlayNotes).tablekeeper
        seated = list(_seated(scores, own is not None))
        minutes = play.duration_min or 0
        read = Play(
            self._id(play.uuid, "play", game.id, str(started)),
            game.id,
            started,
            tuple(self._player(seat, score, play, place) for seat, score in seated),
            wins=self._wins[play.game_ref_id],
            seconds=round(minutes * 60) if 0 < minutes < _MOST_MINUTES else None,
            round=min(max(play.rounds or 1, 1), 10**6),
            sheet=self._sheet(play, seated, started, place),
            source="imported",
            modified=_date(play.modification_date) or 0,
            struck=bool(play.ignored),
            place=self._places.get(play.location_ref_id or -1, ""),
            comment=paragraphs(play.comments),
        )
        self._expansions.discard(play.game_ref_id)
        return _with_own_notes(read, own) if own else read

    def _player(self, seat: int, score: bg.Score, play: bg.Play, place: str) -> Player:
        person = self._people[score.player_ref_id]
        try:
            points = read_score(score.score)
        except ValueError:
            reason = _("Scores that are no number, and are left empty")
            self._log.remarks.add(reason, f"“{short_line(score.score, 20)}”: {place}")
            points = None
        return Player(
            seat,
            person.id if person else None,
            person.name if person else short_line(score.anonymous_name, NAME_LIMIT),
            points,
            bool(score.winner),
            short_line(score.team, NAME_LIMIT) if play.uses_teams else "",
            bool(score.start_player),
        )

    def _sheet(
        self, play: bg.Play, seated: Sequence[tuple[int, bg.Score]], started: int, place: str
    ) -> tuple[SheetRow, ...]:
        if not play.scoresheet:
            return ()
        seats = {_notes(each.meta_data, bg.ScoreNotes).score_uuid: seat for seat, each in seated}
        try:
            sheet, rows = read_sheet(play.scoresheet, seats)
        except (ValueError, RecursionError):
            self._log.remarks.add(_("Score sheets that cannot be read, and are left out"), place)
            return ()
        latest = self._latest_rows.get(play.game_ref_id)
        if latest is None or started > latest[0]:
            self._latest_rows[play.game_ref_id] = started, rows
        return sheet

    def finish(self) -> PlayLog:
        log = self._log
        log.people = list({each.id: each for each in self._people.values() if each}.values())
        games = {}
        run_by = {play.shelf_game: play.game for play in self._plays.values()}
        for ref, game in self._games.items():
            if ref in self._expansions:
                log.skipped_games += 1
                log.remarks.add(_("Expansions, which get no place on the shelf"), game.name)
            elif run_by.get(game.id, game.game) != game.game:  # such as another table's Adigma
                games[game.id] = replace(game, game=run_by[game.id], imported=False)
            else:
                _started, rows = self._latest_rows.get(ref, (0, []))
                games[game.id] = replace(game, rules=score_pad(self._wins[ref], rows))
        log.games = list(games.values())
        log.plays = sorted(self._plays.values(), key=lambda play: play.started)
        return log


def _wins(game: bg.Game) -> WonBy:
    if game.cooperative:
        return "co-op"
    return "chosen" if game.no_points else "lowest" if game.highest_wins is False else "highest"


def _seated(scores: Sequence[bg.Score], by_a_table: bool) -> Iterator[tuple[int, bg.Score]]:
    """In a table's own file the order is the seat, which a team shares. Elsewhere it is often 0."""
    for position, score in enumerate(sorted(scores, key=lambda s: s.seat_order or 0), start=1):
        seat = score.seat_order or 0
        yield seat if by_a_table and 0 < seat <= MOST_PLAYERS else position, score


def _with_own_notes(play: Play, own: bg.OwnNotes) -> Play:
    """The app's own fields win where they disagree, since they may have been edited there."""
    kept = asdict(own)
    if own.seconds is None or round(own.seconds / 60) != round((play.seconds or 0) / 60):
        del kept["seconds"]
    if own.status == "finished" or not play.struck:
        kept |= {"status": "finished", "struck": play.struck}
    return replace(play, **kept)


def _notes(text: str | None, kind: type[T]) -> T:
    if text and len("{}") < len(text) < _LONGEST_NOTES:
        with suppress(msgspec.DecodeError, RecursionError):
            return msgspec.json.decode(text, type=kind)
    return kind()


def _date(text: str | None) -> int | None:
    try:
        date = datetime.fromisoformat((text or "").strip().replace("/", "-"))
    except ValueError:
        return None
    return int(date.timestamp()) if date.year in YEARS and date.astimezone().year in YEARS else None
