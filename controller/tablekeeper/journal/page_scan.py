"""Finds the rows in a damaged file and its log, without SQLite.

SQLite gives up at a bad header or index, and silently drops all of its log that follows a bad
frame. Here each page is read by itself, and the checksums say which rows are real.
The layout is that of https://www.sqlite.org/fileformat2.html.
"""

import struct
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import BinaryIO

from tablekeeper.journal.connections import LOG_HEADER_BYTES, PAGE_BYTES, companions
from tablekeeper.journal.database import Damaged, checked_row
from tablekeeper.journal.rows import ALL_TABLES, StoredRow

_TABLE_LEAF = 13
_FRAME_HEADER_BYTES = 24
_MOST_LOCAL = PAGE_BYTES - 35
_LEAST_LOCAL = (PAGE_BYTES - 12) * 32 // 255 - 23
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {8: 0, 9: 1}
_LONGEST_ROW = 10_000_000
"""A damaged size must not lead round a circle of overflow pages for ever."""

_Place = tuple[BinaryIO, int]


def rows_in(path: Path) -> Iterator[StoredRow]:
    """Every good row, old versions included, in no order."""
    with ExitStack() as files:
        places: list[_Place] = []
        latest: dict[int, _Place] = {}
        for each, pages_of in ((path, _file_pages), (companions(path)[0], _log_pages)):
            if each.is_file():
                file = files.enter_context(each.open("rb", buffering=0))
                for number, offset in pages_of(file, each.stat().st_size):
                    places.append((file, offset))
                    latest[number] = file, offset
        for place in places:
            yield from _rows_on(_read(*place), lambda number: _read(*latest[number]))


def _file_pages(file: BinaryIO, size: int) -> Iterator[tuple[int, int]]:
    return enumerate(range(0, size, PAGE_BYTES), start=1)


def _log_pages(file: BinaryIO, size: int) -> Iterator[tuple[int, int]]:
    """A frame with another salt is left over from an earlier log, so it is nobody's latest page."""
    start = _read(file, 0, LOG_HEADER_BYTES + _FRAME_HEADER_BYTES)
    salts = start[16:24], start[LOG_HEADER_BYTES + 8 : LOG_HEADER_BYTES + 16]
    for offset in range(LOG_HEADER_BYTES, size, _FRAME_HEADER_BYTES + PAGE_BYTES):
        header = _read(file, offset, _FRAME_HEADER_BYTES)
        yield (
            int.from_bytes(header[:4]) if header[8:16] in salts else 0,
            offset + _FRAME_HEADER_BYTES,
        )


def _read(file: BinaryIO, offset: int, size: int = PAGE_BYTES) -> bytes:
    """What is cut off, or lies in a bad sector, reads as zeros."""
    data = b""
    with suppress(OSError):
        file.seek(offset)
        data = file.read(size)
    return data.ljust(size, b"\0")


def _rows_on(page: bytes, overflow: Callable[[int], bytes]) -> Iterator[StoredRow]:
    if page[0] != _TABLE_LEAF:
        return
    # The page's own count of cells may be the damaged part.
    for index, (cell,) in enumerate(struct.iter_unpack(">H", page[8:])):
        if index >= int.from_bytes(page[3:5]) and not 0 < cell < PAGE_BYTES:
            return
        try:
            columns = _columns(_payload(page, cell, overflow))
        except (LookupError, ValueError):
            continue
        for kind in ALL_TABLES:
            if len(columns) == len(kind.__struct_fields__) + 1:
                with suppress(Damaged):
                    yield checked_row(kind, columns)


def _payload(page: bytes, cell: int, overflow: Callable[[int], bytes]) -> bytes:
    size, at = _varint(page, cell)
    _, at = _varint(page, at)
    if size <= _MOST_LOCAL:
        return page[at : at + size]
    if size > _LONGEST_ROW:
        raise ValueError("no row is this long")
    local = _LEAST_LOCAL + (size - _LEAST_LOCAL) % (PAGE_BYTES - 4)
    end = at + (local if local <= _MOST_LOCAL else _LEAST_LOCAL)
    payload, link = bytearray(page[at:end]), page[end : end + 4]
    while len(payload) < size:
        more = overflow(int.from_bytes(link))
        link = more[:4]
        payload += more[4:]
    return bytes(payload[:size])


def _columns(record: bytes) -> list[int | str]:
    """The journal stores only integers and text."""
    header_end, at = _varint(record, 0)
    body = header_end
    columns: list[int | str] = []
    while at < header_end:
        kind, at = _varint(record, at)
        if kind in _CONSTANTS:
            columns.append(_CONSTANTS[kind])
            continue
        is_text = kind >= 13 and kind % 2 == 1
        end = body + ((kind - 13) // 2 if is_text else _INTEGER_BYTES[kind])
        value, body = record[body:end], end
        columns.append(value.decode() if is_text else int.from_bytes(value, signed=True))
    return columns


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """The value, and where it ends."""
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return value, end + 1
    raise ValueError("no number in the journal is this long")
