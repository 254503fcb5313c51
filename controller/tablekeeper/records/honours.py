"""The new records and personal bests of a play."""

from collections.abc import Iterator

from tablekeeper.api.text import Message, _, all_of
from tablekeeper.records.model import Play
from tablekeeper.records.naming import unnamed
from tablekeeper.records.statistics import bests_before
from tablekeeper.records.store import Store


def honours_in(store: Store, play: Play) -> list[Message]:
    """A sentence for a new record, and one for personal bests. A first score beats nothing."""
    if play.status != "finished" or play.struck or play.demo:
        return []
    return list(_honours(store, play))


def _honours(store: Store, play: Play) -> Iterator[Message]:
    sign = -1 if play.wins == "lowest" else 1
    bests = {person: best * sign for person, best in bests_before(store, play).items()}
    rows = store.sql(
        """SELECT person, json_extract(record, '$.name'), seat, score * ? FROM results
        LEFT JOIN people ON id = person WHERE play = ? AND score NOTNULL
        ORDER BY 4 DESC, position""",
        *(sign, play.number),
    )
    if not (rows and bests):
        return
    top, record = rows[0][3], max(bests.values())
    if top > record:
        holders = [name or unnamed(play, seat) for _id, name, seat, score in rows if score == top]
        yield _(
            "A new record: {score} by {players}. It was {before}.",
            players=all_of(holders),
            score=top * sign,
            before=record * sign,
        )
    better = [
        (name, score * sign, bests[person] * sign)
        for person, name, _seat, score in rows
        if name and score > bests.get(person, score) and not score == top > record
    ]
    if len(better) == 1:
        [(name, score, before)] = better
        yield _(
            "A personal best for {player}: {score}. It was {before}.",
            player=name,
            score=score,
            before=before,
        )
    elif better:
        players = all_of(f"{name} ({score})" for name, score, _before in better)
        yield _("Personal bests for {players}.", players=players)
