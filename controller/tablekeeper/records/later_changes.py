"""A play that the Judge has edited, and that then changes at the table. The later word counts."""

from collections.abc import Iterator
from itertools import count

from msgspec.structs import replace

from tablekeeper.api.places import Seat
from tablekeeper.records.model import Play, Player


def carried_over(edited: Play, before: Play, after: Play) -> Play:
    """`edited`, with only what the table has changed between its own `before` and `after`."""
    judged_anew = _verdict(before) != _verdict(after)
    players = tuple(_players(edited, before, after, judged_anew))
    seats = {player.seat for player in players}
    longer = (after.seconds or 0) - (before.seconds or 0)
    return replace(
        edited,
        players=players,
        status=after.status if judged_anew else edited.status,
        seconds=None if edited.seconds is None else edited.seconds + longer,
        round=after.round,
        sheet=tuple(
            replace(row, cells={seat: cell for seat, cell in row.cells.items() if seat in seats})
            for row in after.sheet
        ),
        last_played=after.last_played,
        modified=after.modified,
        lost_play=after.lost_play,
    )


def _players(edited: Play, before: Play, after: Play, judged_anew: bool) -> Iterator[Player]:
    """New winners come with the table's scores, since the Judge's might not bear them out."""
    judges, old, new = _by_seat(edited), _by_seat(before), _by_seat(after)
    for seat, team in new.items():
        if [each.person for each in team] != [each.person for each in old.get(seat, ())]:
            yield from team
            continue
        score, won = team[0].score, team[0].won
        rescored = score != old[seat][0].score or (judged_anew and score is not None)
        for player in judges.get(seat, ()):
            yield replace(
                player,
                score=score if rescored else player.score,
                won=won if judged_anew else player.won,
            )
    spare = count(max([*judges, *new], default=0) + 1)
    for added in (player for player in edited.players if player.seat not in old):
        seat = next(spare) if added.seat in new else added.seat  # a latecomer has taken it
        yield replace(added, seat=seat, won=added.won and not judged_anew)


def _verdict(play: Play) -> object:
    return play.status, {player.seat for player in play.players if player.won}


def _by_seat(play: Play) -> dict[Seat, list[Player]]:
    seats: dict[Seat, list[Player]] = {}
    for player in play.players:
        seats.setdefault(player.seat, []).append(player)
    return seats
