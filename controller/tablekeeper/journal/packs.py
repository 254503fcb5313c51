"""The entries of past matches, compressed. Each holds a whole state, so they shrink twentyfold."""

import itertools
import zlib
from collections.abc import Iterator

import msgspec
from msgspec import Raw, Struct

from tablekeeper.journal.database import Damaged, Database
from tablekeeper.journal.rows import EntryRow, MatchRow, PackRow, ScoreRow

ENTRIES_A_PACK = 500


class Packed(Struct, frozen=True, array_like=True):
    """The columns of an `EntryRow`. A pack is a JSON array of these. This form is stored."""

    at: int
    after_gap: int
    entry: Raw


def pack(db: Database, match: MatchRow) -> None:
    """Leave nothing of a match but its packs. It cannot be resumed afterwards."""
    entries = _unpacked(db, match)
    run = list(itertools.islice(entries, ENTRIES_A_PACK))
    for number in itertools.count():
        later = list(itertools.islice(entries, ENTRIES_A_PACK))
        db.put(PackRow(match.id, number, int(not later), zlib.compress(msgspec.json.encode(run))))
        if not (run := later):
            break
    forget(db, match.id)


def forget(db: Database, match_id: str) -> None:
    db.delete(MatchRow, "WHERE id = ?", match_id)
    for kind in (EntryRow, ScoreRow):
        db.delete(kind, "WHERE match = ?", match_id)


def is_packed(db: Database, match_id: str) -> bool:
    return db.get(PackRow, match_id, 0) is not None


def entries_of(db: Database, match_id: str) -> Iterator[Packed]:
    """All of a match's entries in order, whether or not it is packed yet."""
    if match := db.get(MatchRow, match_id):
        yield from _unpacked(db, match)
        return
    for number in itertools.count():
        if (row := db.get(PackRow, match_id, number)) is None:
            raise Damaged("the steps of a game are missing")
        yield from msgspec.json.decode(zlib.decompress(row.entries), type=list[Packed])
        if row.is_last:
            return


def _unpacked(db: Database, match: MatchRow) -> Iterator[Packed]:
    expected = 0
    for row in db.select(EntryRow, "WHERE match = ? ORDER BY number", match.id):
        in_order = row.number >= expected if row.after_gap else row.number == expected
        if row.match != match.id or not in_order:
            break
        yield Packed(row.at, row.after_gap, Raw(row.entry))
        expected = row.number + 1
    if expected != match.last_entry + 1:
        raise Damaged("an entry of a game is missing")
