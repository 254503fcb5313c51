"""The play that a match makes. It is written at the first step, and follows every later one."""

import itertools
from collections.abc import Iterable, Mapping

import msgspec
from msgspec.structs import replace

from tablekeeper.api.game import OVER, Row, Standing
from tablekeeper.api.places import Seat
from tablekeeper.api.text import name_of
from tablekeeper.journal.contract import Entry, MatchRecord
from tablekeeper.journal.database import Damaged, Database
from tablekeeper.journal.record_tables import RecordTables
from tablekeeper.journal.rows import EntryRow, MatchRow, PersonRow, ScoreRow
from tablekeeper.records.later_changes import carried_over
from tablekeeper.records.model import Play, Player, SheetRow, Status, derived_id

MOST_ROUNDS = 500
"""A longer game's play has no sheet, which every list of plays would have to read."""


def play_id(match_id: str) -> str:
    return derived_id("play", match_id)


def follow(db: Database, match: MatchRow, stepped: bool, before: MatchRow | None = None) -> None:
    """Bring a match's play up to date. `before` is the match as it was, if play has gone on."""
    tables = RecordTables(db)
    old = tables.play(play_id(match.id))
    if match.last_entry < 0 or not (old or stepped or match.lost_play):
        return
    play = play_of(db, match)
    if old:
        play = replace(play, modified=max(play.modified, old.modified + 1))
    if old and old.edited:
        play = carried_over(old, play_of(db, before) if before else play, play)
    elif old:
        play = replace(play, struck=old.struck, place=old.place, comment=old.comment)
        times = {name: getattr(old, name) for name in ("seconds", "last_played", "modified")}
        if not stepped and replace(play, number=old.number, **times) == old:
            return  # most moves change nothing else, and are not worth the card's wear
    tables.put(play)


def play_of(db: Database, match: MatchRow) -> Play:
    row = db.get(EntryRow, match.id, match.last_entry)
    if row is None:
        raise Damaged("the last entry of a game is missing")
    record, entry = match.decoded(), msgspec.json.decode(row.entry, type=Entry)
    standing, sheet = entry.standing, entry.sheet
    if standing.phase == OVER and not (sheet or standing.secret):
        rows = db.select(
            ScoreRow, "WHERE match = ? AND number < ? ORDER BY number", match.id, entry.after.rows
        )
        sheet = _sheet(msgspec.json.decode(each.row, type=Row) for each in rows)
    return Play(
        id=play_id(match.id),
        shelf_game=record.on_the_shelf,
        started=match.started,
        players=tuple(_players(db, record, standing)),
        status=_status(standing),
        wins="lowest" if standing.lowest_wins else standing.won_by,
        seconds=round(max(0, row.at) if entry.played is None else entry.played),
        round=standing.round,
        sheet=sheet,
        game=record.game,
        preset=record.preset,
        title=record.title,
        preset_label=record.preset_label,
        rules=record.rules,
        match=match.id,
        last_played=match.started + row.at,
        modified=match.started + row.at,
        demo=record.demo,
        lost_play=bool(match.lost_play),
    )


def _status(standing: Standing) -> Status:
    if standing.phase != OVER:
        return "unfinished"
    return "finished" if standing.winners or standing.decided else "ended"


def _players(db: Database, record: MatchRecord, standing: Standing) -> Iterable[Player]:
    scores = standing.scores if standing.scored and not standing.secret else {}
    for seat, label in record.names.items():
        if standing.scores and seat not in standing.scores:  # a latecomer, who was undone
            continue
        name = "" if label == name_of(seat, {}) else label
        won, started = seat in standing.winners, seat == record.starter
        player = Player(seat, None, name, scores.get(seat), won, started=started)
        people = record.people.get(seat, ())
        if len(people) < 2:
            yield replace(player, person=people[0] if people else None)
            continue
        for person in people:
            row = db.get(PersonRow, person)
            yield replace(player, person=person, name=row.decoded().name if row else "", team=label)


def _sheet(rows: Iterable[Row]) -> tuple[SheetRow, ...]:
    """Each round's own points, from the running totals."""
    rounds = {row.round: row.scores for row in rows}
    if len(rounds) > MOST_ROUNDS:
        return ()
    totals: list[Mapping[Seat, int]] = [{}, *rounds.values()]
    return tuple(
        SheetRow(None, {seat: score - before.get(seat, 0) for seat, score in after.items()})
        for before, after in itertools.pairwise(totals)
    )
