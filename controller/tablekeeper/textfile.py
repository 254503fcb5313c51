"""Text files as editors really save them: in any line ending, and in most encodings."""

import codecs
import logging
import re
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from tablekeeper.errors import BadInput, quoted

MEBIBYTE = 1 << 20

_SAVE_AS = 'Save the file as UTF-8 (in a spreadsheet, as "CSV UTF-8").'
# UTF-32 comes first, since its little-endian mark begins with UTF-16's.
_WIDE_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_MARKDOWN_FENCE = re.compile(rb"```\w*\n(.*\n)```\s*+", re.DOTALL)
_CONTROL = r"[\x00-\x08\x0e-\x19]"


def _without_comment_lines(text: str) -> str:
    return re.sub(r"(?m)^[ \t]*#.*", "", text)


def read_text(
    path: Path,
    limit: int = MEBIBYTE,
    without_comments: Callable[[str], str] = _without_comment_lines,
    warn: Callable[[str], None] | None = None,
) -> str:
    """A comment may be in any encoding, since nothing shows it.

    `warn` hears of every guess at an encoding. Without it, only a doubtful one is logged.
    """
    try:
        with path.open("rb") as stream:
            return read_stream(stream, str(path), limit, without_comments, warn)
    except OSError as error:
        raise BadInput(f"{path}: cannot be read ({error.strerror}). Check the path.") from None


def read_stream(
    stream: BinaryIO,
    name: str,
    limit: int = MEBIBYTE,
    without_comments: Callable[[str], str] = _without_comment_lines,
    warn: Callable[[str], None] | None = None,
) -> str:
    data = stream.read(limit + 1)
    if len(data) > limit:
        raise BadInput(f"{name}: is over the limit of {limit // MEBIBYTE} MiB. Make it shorter.")
    if b"\0" in data or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = _from_wide(data, name).encode()
    data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n").removesuffix(b"\x1a")
    if fenced := _MARKDOWN_FENCE.fullmatch(data):  # as copied from a page or a chat
        data = b"\n" + fenced[1]
    if data.isascii():
        return data.decode()

    from tablekeeper import text_encodings  # its patterns take time to compile

    lines, guessed = text_encodings.decode_lines(data)
    text = "\n".join(lines)
    kept = without_comments(text).split("\n") if guessed else []
    if doubt := text_encodings.doubt({number: kept[number - 1] for number in guessed}):
        place = f"{name}:{doubt.line}: is not Unicode"
        if doubt.garbled:
            raise BadInput(f"{place}, and {doubt.garbled}. {_SAVE_AS}")
        if warn or doubt.other_reading:
            guess = f"{place}, so {quoted(doubt.word, 30)} is a guess. If it is wrong: {_SAVE_AS}"
            (warn or logging.getLogger(__name__).warning)(guess)
    # Files that were joined together have a byte-order mark at the start of each.
    return re.sub("(?m)^\ufeff+", "", text)


def _from_wide(data: bytes, name: str) -> str:
    """UTF-16 or UTF-32. With no byte-order mark, the place of the zeros tells the order."""
    marked = next((encoding for mark, encoding in _WIDE_MARKS if data.startswith(mark)), None)
    order = "le" if data[1::2].count(0) > data[::2].count(0) else "be"
    # A shell's >> adds lines in its own encoding, which UTF-16 would read as Chinese.
    mixed = re.match(rb"(\xef\xbb\xbf)?[\t\n\r -~]{4}", data) or re.search(
        rb"[ -~]{2}\r?\n\Z", data[-4:]
    )
    try:
        text = "\0" if mixed else data.decode(marked or f"utf-16-{order}")
    except UnicodeError:
        text, mixed = "\0", mixed or re.search(rb"[ -~]{3}\Z", data[-3:])
    if not re.search(_CONTROL, text) and (marked or "\n" in text or "\r" in text or text.isascii()):
        return text
    has_wide_letters = re.search(rb"(?:[ -~]\0){3}", data)
    if mixed and has_wide_letters and not re.search(_CONTROL.encode(), data.replace(b"\0", b"")):
        raise BadInput(f"{name}: mixes two encodings, UTF-16 and another. {_SAVE_AS}")
    if data.count(0) == 1:
        line = data.count(b"\n", 0, data.index(0)) + 1
        raise BadInput(
            f"{name}:{line}: has a zero byte, so it is not a text file. Retype the line."
        )
    raise BadInput(f"{name}: is not a text file. Save it as plain text, in UTF-8.")
