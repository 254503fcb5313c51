"""Rows of text by their headings, from a CSV file with any separator, or from a Markdown table."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NoReturn

from msgspec import Struct

from tablekeeper.errors import BadInput, listed, quoted
from tablekeeper.textfile import read_text, tidied

_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADINGS = 100
_MOST_COLUMNS = 200
_WORKBOOKS = (".xlsx", ".xls", ".xlsm", ".ods", ".numbers")
_MARKDOWN_RULE = re.compile(r"(?m)^ *+\|?+ *+:?+-++:?+ *+(?:\| *+:?+-++:?+ *+)++\|?+ *+$")
_USE_QUOTES = "Put quotes round a cell that holds the separator."


def plain(heading: str) -> str:
    """A heading without its capitals, accents, spaces and remarks: "Réponse (s)" is "reponse"."""
    words = re.sub(r"(?s)\(.*\)| [-–] .*", "", heading[:200].casefold().replace("#", "number"))
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", words))


class Column(Struct, frozen=True):
    heading: str
    patterns: tuple[str, ...]
    """What it may be headed, made `plain`. A later pattern counts only if no earlier one does."""
    vague: tuple[str, ...] = ()
    """Patterns of last resort, such as "text", which could as well be an ordinary cell."""
    needed: bool = True
    group_of: int = 0
    """If it is a group of columns, such as the choices, the fewest that make one."""


def _places(
    cells: Sequence[str], columns: Sequence[Column], vague: bool = True
) -> dict[str, list[int]]:
    """Where these cells head each column. Groups choose first: A beside B is no answer."""
    free = dict(enumerate(map(plain, cells)))
    places: dict[str, list[int]] = {column.heading: [] for column in columns}
    for column in sorted(columns, key=lambda column: not column.group_of):
        for pattern in (*column.patterns, *column.vague * vague):
            found = [at for at, heading in free.items() if re.fullmatch(pattern, heading)]
            if len(found) >= max(1, column.group_of):
                places[column.heading] = found
                free = {at: heading for at, heading in free.items() if at not in found}
                break
    return places


def _missing(cells: Sequence[str], columns: Sequence[Column], vague: bool = True) -> list[str]:
    places = _places(cells, columns, vague)
    return [column.heading for column in columns if column.needed and not places[column.heading]]


class CsvRow(Struct, frozen=True):
    source: str
    number: int
    """As a spreadsheet counts: a cell may hold several lines."""
    cells: dict[str, str] = {}
    groups: dict[str, list[tuple[str, str]]] = {}
    """For each group of columns, its headings as written, with this row's cells."""

    def refuse(self, reason: str) -> NoReturn:
        raise BadInput(f"{self.source}: row {self.number} {reason}")


class _Record(Struct, frozen=True):
    number: int
    cells: list[str]
    typed: str = ""


def read_rows(
    path: Path, columns: Sequence[Column], tell: Callable[[str], None]
) -> Iterator[CsvRow]:
    if path.suffix.lower() in _WORKBOOKS:
        fix = 'Save it from your spreadsheet as "CSV UTF-8".'
        raise BadInput(f"{path}: is a workbook, not a CSV file. {fix}")
    return parse_rows(read_text(path), str(path), columns, tell)


def parse_rows(
    text: str, source: str, columns: Sequence[Column], tell: Callable[[str], None]
) -> Iterator[CsvRow]:
    """The rows below the headings that hold anything in these columns, with each cell tidied.

    The first of `columns` holds sentences. A later row of headings takes over from the first.
    """
    records = _from_the_headings(source, text, columns)
    sheet = _Headings(source, next(records), columns)
    for record in (record for record in records if any(record.cells)):
        if not _missing(record.cells, columns, vague=False):
            sheet = _Headings(source, record, columns)
        elif sheet.is_repeated_by(record):
            tell(f"{source}: row {record.number} looks like headings, so it is left out.")
        elif row := sheet.row(record):
            yield row
    if sheet.unused:
        tell(f"{source}: columns that are left out: {_some(sheet.unused)}.")


class _Headings:
    """A row of headings, which says where each column is in the rows below it."""

    def __init__(self, source: str, record: _Record, columns: Sequence[Column]) -> None:
        self._source, self._record, self._columns = source, record, columns
        self._places = places = _places(record.cells, columns)
        for column in columns:
            if len(found := places[column.heading]) > 1 and not column.group_of:
                both = listed(quoted(record.cells[at]) for at in found[:2])
                reason = f"heads two {column.heading} columns, {both}. Rename one."
                CsvRow(source, record.number).refuse(reason)
        used = {at for found in places.values() for at in found}
        self.unused = [cell for at, cell in enumerate(record.cells) if cell and at not in used]
        self._sentences = places[columns[0].heading][0]

    def is_repeated_by(self, record: _Record) -> bool:
        """As on each page of a long list, or when new headings were put on top of old ones."""
        sentence = record.cells[self._sentences : self._sentences + 1]
        is_next = record.number == self._record.number + 1
        is_heading = is_next and not _missing(sentence, self._columns[:1], vague=False)
        return is_heading or record.cells == self._record.cells

    def row(self, record: _Record) -> CsvRow | None:
        headings = self._record.cells
        cells = record.cells + [""] * (len(headings) - len(record.cells))
        used = [cells[at] for places in self._places.values() for at in places]
        if all(re.fullmatch(r"|[-=]{3,}", cell) for cell in used):
            return None
        row = CsvRow(self._source, record.number)
        for column in self._columns:
            found = [(headings[at], cells[at]) for at in self._places[column.heading]]
            if column.group_of:
                row.groups[column.heading] = found
            else:
                row.cells[column.heading] = found[0][1] if found else ""
        self._check_width(row, cells)
        self._check_for_a_cut_sentence(row, cells, record.typed)
        return row

    def _check_width(self, row: CsvRow, cells: Sequence[str]) -> None:
        """A spreadsheet pads its heading row. So a longer row was typed, with a stray separator."""
        headings = self._record.cells
        headed = max(at for at, heading in enumerate(headings, start=1) if heading)
        if len(cells) > len(headings) and (extra := next(filter(None, cells[headed:]), None)):
            row.refuse(f"has {quoted(extra, 30)} beyond the last heading. {_USE_QUOTES}")

    def _check_for_a_cut_sentence(self, row: CsvRow, cells: Sequence[str], typed: str) -> None:
        """A bare comma in a sentence moves the later cells along, into a column left empty."""
        start, rest, moved, *_ = [*cells[self._sentences :], "", ""]
        if not (moved and start[-1:].isalnum()):
            return
        spaced_only_there = f"{start}, {rest},{moved}" in typed and ", " not in self._record.typed
        runs_on = rest.endswith("?") and not (rest[0].isupper() or rest[0] == "¿")
        if spaced_only_there or (runs_on and re.search(f"{re.escape(start)}[,;]", typed)):
            where = f"between {quoted(start[-20:])} and {quoted(rest, 20)}"
            row.refuse(f"seems to be cut in two by the separator {where}. {_USE_QUOTES}")


def _from_the_headings(source: str, text: str, columns: Sequence[Column]) -> Iterator[_Record]:
    seen: list[_Record] = []
    for separator in "|" if _MARKDOWN_RULE.search(text) else _SEPARATORS:
        with suppress(BadInput):
            for record in islice(_records(source, text, separator), _ROWS_ABOVE_HEADINGS):
                if not _missing(record.cells, columns):
                    from_there = _records(source, text, separator, strict_from=record.number)
                    return (each for each in from_there if each.number >= record.number)
                seen.append(record)
    raise BadInput(f"{source}: {_what_to_rename(seen, columns)}")


def _what_to_rename(records: Sequence[_Record], columns: Sequence[Column]) -> str:
    def missing(record: _Record) -> list[str]:
        return _missing(record.cells, columns, vague=False)

    needed = [column for column in columns if column.needed]
    wide = [record for record in records if sum(map(bool, record.cells)) >= len(needed)]
    names = listed(column.heading for column in needed)
    if not wide:
        return f"has no columns. Make the columns {names}, with those words in the first row."
    # A row with a heading that is known, and else the first that is not a title.
    record = min(wide, key=lambda record: (len(missing(record)), record.number))
    found, lacking = _some([cell for cell in record.cells if cell]), missing(record)
    fix = ", and ".join(f'the one over the {name.lower()}s to "{name}"' for name in lacking)
    if len(lacking) < len(needed):
        return f"row {record.number} has the headings {found}. Rename {fix}."
    other = f"If they are not, add a row above them with the headings {names}."
    return f"row {record.number} has {found}. If those are headings, rename {fix}. {other}"


def _some(cells: Sequence[str]) -> str:
    return listed([quoted(cell, 20) for cell in cells[:10]] + ["more"] * (len(cells) > 10))


def _records(source: str, text: str, separator: str, strict_from: int = 0) -> Iterator[_Record]:
    """Quotes are checked from row `strict_from` on: a title may use them as it likes."""
    if _MARKDOWN_RULE.search(text):
        yield from _markdown_records(text)
        return
    text = re.sub(r'(?i)\A"?sep=."?\n', "", text)  # a hint for Excel, which does not show it
    padded_quotes = rf'(?m)((?:^|[{separator}]) *+"(?:[^"]|"")*+") *+(?=[{separator}]|$)'
    text = re.sub(padded_quotes, r"\1", text)
    lines = io.StringIO(text)
    number = 1
    while True:
        strict, start = 0 < strict_from <= number, lines.tell()
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
        try:
            cells = next(reader, None)
        except csv.Error as error:
            CsvRow(source, number).refuse(_complaint(str(error)))
        if cells is None:
            return
        if any(cells):
            yield _Record(number, _tidy(cells), text[start : lines.tell()])
        number += 1


def _markdown_records(text: str) -> Iterator[_Record]:
    """Quotes mean nothing in Markdown, and lines with no bar are prose round the table."""
    for number, line in enumerate(text.split("\n"), start=1):
        if "|" in line and not _MARKDOWN_RULE.match(line):
            cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|").removesuffix("|"))
            bare = (re.sub(r"\A\s*+\*\*(.+)\*\*\s*+\Z", r"\1", cell) for cell in cells)
            yield _Record(
                number, _tidy([re.sub(r"<br ?/?>", "\n", c).replace("\\|", "|") for c in bare])
            )


def _tidy(cells: Sequence[str]) -> list[str]:
    return [tidied(cell) for cell in cells[:_MOST_COLUMNS]]


def _complaint(error: str) -> str:
    if "limit" in error:
        return "has a cell that is far too long, or a quote that is never closed. Fix it."
    return 'has a quote out of place. Put the whole cell in quotes, and write "" for one inside it.'
