"""The owned games of a collection, as BoardGameGeek exports it."""

import re

from tablekeeper.api.names import LONGEST_TITLE
from tablekeeper.api.text import _
from tablekeeper.csvfile import Column, CsvRow, parse_rows
from tablekeeper.records.exchange.playlog import PlayLog
from tablekeeper.records.model import ShelfGame, derived_id
from tablekeeper.records.offers import score_pad

_COLUMNS = (
    Column("objectname", ("objectname",)),
    Column("objectid", ("objectid",)),
    Column("own", ("own(ed)?",)),
    Column("itemtype", ("itemtype",), needed=False),
)
# A spreadsheet may have made 8203 into 8203.0 or 8,203, and 1 into TRUE.
_NUMBER = re.compile(r"(\d{1,9}|\d{1,3}(?:[ ,.']\d{3}){1,2})(?:[.,]0{1,2})?", re.ASCII)
_YES = re.compile(r"1([.,]0+)?|true|yes|y|x|wahr|ja|verdadero|s[ií]", re.IGNORECASE)
_NO = re.compile(r"|0([.,]0+)?|false|no|n|falsch|nein|falso", re.IGNORECASE)


def read_collection(text: str, source: str) -> PlayLog:
    log = PlayLog()
    games: dict[str, ShelfGame] = {}
    for row in parse_rows(text, source, _COLUMNS, lambda unused_columns: None):
        game = _game(row, log)
        if not row.cells["objectname"] or not _is_flag(row.cells["own"]):
            reason = _("Rows with no name, or with neither 1 nor 0 under “own”")
        elif not _YES.fullmatch(row.cells["own"]):
            reason = _("Games that are not owned")
        elif row.cells["itemtype"].lower() == "expansion":
            reason = _("Expansions, which get no place on the shelf")
        elif games.setdefault(game.id, game) is not game:
            reason = _("Second copies of a game")
        else:
            continue
        log.skipped_games += 1
        log.remarks.add(reason, game.name or f"#{row.number}")
    log.games = list(games.values())
    return log


def _is_flag(cell: str) -> bool:
    return bool(_YES.fullmatch(cell) or _NO.fullmatch(cell))


def _game(row: CsvRow, log: PlayLog) -> ShelfGame:
    name = log.name(row.cells["objectname"], LONGEST_TITLE)
    number = _NUMBER.fullmatch(row.cells["objectid"])
    bgg = int(re.sub(r"\D", "", number[1])) if number else 0
    game_id = derived_id("bgg", str(bgg or name.casefold()))
    return ShelfGame(game_id, name, rules=score_pad(), bgg=bgg or None, imported=True)
