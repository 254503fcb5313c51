"""BG Stats' score sheets: the cells of a play, and the rows that its game is scored in."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import msgspec

from tablekeeper.api.names import NAME_LIMIT
from tablekeeper.api.places import Seat
from tablekeeper.records.exchange import bgstats_format as bg
from tablekeeper.records.model import SheetRow
from tablekeeper.records.written import read_score, score_text, short_line

_MOST_NAMED_ROWS = 60
"""What Any game's `rows` takes."""
_ROUND = "{row}."
"""The label of a row that is only numbered."""

_decode = msgspec.json.Decoder(bg.Sheet, strict=False).decode


def read_sheet(text: str, seats: Mapping[str, Seat]) -> tuple[tuple[SheetRow, ...], list[object]]:
    """The rows that have cells, and the setting `rows` that makes such a sheet, if any does."""
    sheet, setting = [], list[object]()
    rows = list(_rows_in_use(_decode(text)))
    for name, row in zip(_names(rows), (row for *_group, row in rows), strict=True):
        scores = {seats[key]: read_score(cell) for key, cell in row.scores.items() if key in seats}
        sign = -1 if row.negative else 1
        if cells := {seat: sign * score for seat, score in scores.items() if score is not None}:
            sheet.append(SheetRow(name, dict(sorted(cells.items())), not row.ignored_for_total))
        if not row.ignored_for_total:
            setting.append({"name": name, "times": -1} if name and row.negative else name)
    return tuple(sheet), setting if all(setting) and len(setting) <= _MOST_NAMED_ROWS else []


def _rows_in_use(sheet: bg.Sheet) -> Iterator[tuple[int, bg.Group, bg.Row]]:
    """A sheet also carries the rows of every expansion, and of solo play."""
    for number, group in enumerate(sheet.groups or sheet.rounds, start=1):
        rare = group.show_with_expansions or group.max_player_count or group.max_real_player_count
        for row in group.rows:
            optional = row.show_with_expansions or row.min_player_count or row.max_player_count
            if any(row.scores.values()) or not (rare or optional):
                yield number, group, row


def _names(rows: Sequence[tuple[int, bg.Group, bg.Row]]) -> Iterator[str | None]:
    """A label that comes again is told apart by its group: "Coins (Spring)", or "Coins 2"."""
    labels = [short_line(row.label, NAME_LIMIT) for *_group, row in rows]
    times, used = Counter(label.casefold() for label in labels), set()
    for label, (number, group, _row) in zip(labels, rows, strict=True):
        if not label or "{row}" in label:
            yield None
            continue
        name = label
        if times[label.casefold()] > 1:
            name = f"{label} ({short_line(group.label, NAME_LIMIT)})" if group.label else ""
        while not name or len(name) > NAME_LIMIT or name.casefold() in used:
            name, number = f"{label[: NAME_LIMIT - 6].rstrip()} {number}", number + 1
        used.add(name.casefold())
        yield name


def sheet_text(rows: Sequence[SheetRow], columns: Mapping[str, Seat]) -> str:
    """`columns` gives the seat of each player's score uuid."""
    written = [
        {
            "templateId": f"row{number}",
            "repetition": 1,
            "label": row.name or _ROUND,
            "ignoredForTotal": not row.counts,
            "scores": {
                key: score_text(row.cells[seat])
                for key, seat in columns.items()
                if seat in row.cells
            },
        }
        for number, row in enumerate(rows, start=1)
    ]
    group = {"templateId": "1", "repetition": 1, "rows": written}
    sheet = {"version": 1, "langCode": "en", "scoreType": "bestTotalWins", "groups": [group]}
    return msgspec.json.encode(sheet).decode()
